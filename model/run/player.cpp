#include "model/run/player.h"

#include "model/run/resume.h"
#include "model/scene/footprint.h"

#include <QDeadlineTimer>

namespace topple {
namespace {

/// The share of the memory cap that the previous run may keep.
constexpr std::size_t kGhostShare = 4;

} // namespace

QString lossNotice(std::span<const BodyId> bodies, const Scene& design) {
    return QObject::tr("%1 passed the edge of the world, 1,000 km out, and left the run").arg(describe(bodies, design));
}

QString Player::open(const Scene& design, const std::optional<Moment>& moment) {
    design_ = design;
    timeline_ = {};
    ghostTimeline_ = {};
    ghostPlayhead_.reset();
    ghostState_.reset();
    recording_.follow(design.view.plots);
    return resumeFrom(moment.value_or(Moment{}));
}

QString Player::resumeFrom(const Moment& moment) {
    if (moment.step == 0) {
        reset();
        return {};
    }
    if (branchAt(moment))
        return {};
    Resumed resumed = resume(design_, moment);
    startRun(Playhead{std::move(resumed.engine), moment.step});
    return resumed.whyInexact;
}

bool Player::branchAt(const Moment& moment) {
    constexpr std::int64_t kLongestReplay = 200;
    if (timeline_.empty() || moment.step < firstStep() || moment.step > lastStep() ||
        moment.step - timeline_.keyframeAtOrBefore(moment.step).step > kLongestReplay)
        return false;
    const QDeadlineTimer patience(std::chrono::seconds(2));
    if (!seek(moment.step, [&] { return patience.hasExpired(); }) ||
        patchBetween(engine().scene(), design_).affectsRun() || !engine().releases().empty() ||
        momentOf(engine(), step()) != moment)
        return false;
    branch();
    return true;
}

void Player::reset() {
    startRun(std::nullopt);
}

void Player::startRun(std::optional<Playhead> playhead) {
    keepAsGhost();
    timeline_ = {};
    playhead_ = std::move(playhead);
    vanished_.clear();
    recording_.forgetAfter(-1);
    noteChange();
}

void Player::keepAsGhost() {
    if (timeline_.empty() || timeline_.lastStep() == timeline_.firstStep())
        return;
    ghostTimeline_ = timeline_;
    ghostTimeline_.fitInto(memoryCap_ / kGhostShare);
    ghostPlayhead_.reset();
    ghostState_.reset();
}

Engine& Player::engine() {
    if (!playhead_)
        playhead_ = Playhead{Engine(design_)};
    return playhead_->engine;
}

void Player::beginTimeline() {
    if (timeline_.empty())
        timeline_.reach(step(), engine(), keyframeInterval_);
}

void Player::apply(const Edit& edit) {
    const Patch patch = patchBetween(design_, edit.design);
    design_ = edit.design;
    if (patch.view)
        recording_.follow(design_.view.plots);
    if (!patch.affectsRun() && (edit.motions.empty() || step() == 0)) {
        noteChange();
    } else if (step() == 0) {
        reset();
    } else {
        branch();
        record(edit);
    }
}

void Player::apply(const Input& input) {
    const auto* key = std::get_if<KeyChange>(&input);
    if (std::holds_alternative<Grab>(input) || (key && key->down)) {
        branch();
        if (patchBetween(engine().scene(), design_).affectsRun())
            record(Edit{design_, {}});
        record(input);
    } else if (step() < lastStep()) {
        if (!std::holds_alternative<Drag>(input))
            timeline_.add(input, 0);
    } else if (playhead_ && !engine().releases().empty()) {
        record(input);
    }
}

void Player::branch() {
    if (step() == lastStep())
        return;
    if (step() == 0) {
        reset();
        return;
    }
    keepAsGhost();
    timeline_.discardAfter(step());
    recording_.forgetAfter(step());
    for (auto& [id, places] : vanished_)
        places.erase(places.upper_bound(step()), places.end());
    for (const Input& release : engine().releases()) // Whoever held these does so no longer.
        record(release);
}

Edit Player::withReturns(Edit edit, const Patch& patch) const {
    std::vector<MotionEdit> returns;
    for (const Change<Body>& change : patch.bodies) {
        const auto places = change.before ? vanished_.end() : vanished_.find(change.id());
        if (places == vanished_.end())
            continue;
        if (const auto later = places->second.upper_bound(step()); later != places->second.begin())
            returns.push_back({change.id(), PartialMotion::all(std::prev(later)->second)});
    }
    edit.motions.insert(edit.motions.begin(), returns.begin(), returns.end());
    return edit;
}

void Player::record(Edit edit) {
    beginTimeline();
    const Patch patch = patchBetween(engine().scene(), edit.design);
    for (const Change<Body>& change : patch.bodies) {
        if (change.after)
            continue;
        auto& places = vanished_[change.id()];
        places[step()] = engine().motionOf(change.slot);
        while (places.size() > 1 && std::next(places.begin())->first <= firstStep())
            places.erase(places.begin());
    }
    edit = withReturns(std::move(edit), patch);
    const std::size_t bytes = footprintOf(engine().scene(), edit.design) + sizeof(MotionEdit) * edit.motions.capacity();
    engine().apply(edit);
    timeline_.add(std::move(edit), bytes);
    noteEvent();
}

void Player::record(const Input& input) {
    beginTimeline();
    engine().apply(input);
    timeline_.add(input, 0);
    noteEvent();
}

void Player::noteEvent() {
    timeline_.foldLastEvents(engine());
    fitMemory();
    noteChange();
}

std::int64_t Player::dueKeyframeInterval() const {
    constexpr std::size_t kEventShare = 8;
    constexpr double kCostlyStep = 100;
    if (timeline_.bytesSinceKeyframe() > memoryCap_ / kEventShare)
        return 1;
    return std::int64_t(double(keyframeInterval_) / std::max(1.0, costOfStep(design_.world) / kCostlyStep));
}

void Player::noteChange() {
    state_.reset();
    if (recording_.isWanted())
        recording_.record(step(), *state());
}

std::optional<Halt> Player::advance(const Stop& stop) {
    beginTimeline();
    justLost_.clear();
    const bool wasAtRest = engine().isAtRest();
    if (stop && hasLongSteps(engine().scene().world))
        state();
    if (step() < lastStep()) {
        if (!playhead_->replayStep(timeline_, stop))
            return Halt{.requested = true};
    } else if (auto halt = engine().step(stop)) {
        const std::int64_t lastGood = step();
        if (!halt->undone)
            playhead_ = Playhead::near(timeline_, lastGood);
        while (step() < lastGood)
            playhead_->replayStep(timeline_);
        return halt;
    } else {
        justLost_ = engine().justLost();
        timeline_.reach(++playhead_->step, engine(), dueKeyframeInterval());
        fitMemory();
    }
    if (!wasAtRest || !engine().isAtRest())
        state_.reset();
    if (recording_.isWanted())
        recording_.record(step(), *state());
    return std::nullopt;
}

void Player::fitMemory() {
    if (ghostTimeline_.bytes() > memoryCap_ / 2) {
        ghostTimeline_ = {};
        ghostPlayhead_.reset();
    }
    timeline_.fitInto(memoryCap_ - ghostTimeline_.bytes());
}

void Player::approach(std::int64_t target) {
    if (timeline_.empty() || playhead_->leadsTo(timeline_, target))
        return;
    playhead_ = Playhead::near(timeline_, target);
    noteChange();
}

bool Player::seek(std::int64_t target, const Stop& stop) {
    target = std::clamp(target, firstStep(), lastStep());
    approach(target);
    while (step() < target) {
        if ((stop && stop()) || advance(stop))
            return false;
    }
    return true;
}

const std::shared_ptr<const WorldState>& Player::state() {
    if (!state_) {
        WorldState fresh = playhead_ ? playhead_->engine.state(contactsShown_)
                                     : WorldState::of(design_, {}, startMasses_.of(design_.bodies));
        fresh.scene.view = design_.view;
        fresh.scene.layers = design_.layers;
        state_ = std::make_shared<const WorldState>(std::move(fresh));
    }
    return state_;
}

Moment Player::moment() {
    if (step() == 0)
        return {};
    const std::vector<Input> releases = engine().releases();
    const Patch patch = patchBetween(engine().scene(), design_);
    if (releases.empty() && !patch.affectsRun())
        return momentOf(engine(), step());
    Engine copy = Engine::restoreOwn(engine().scene(), engine().capture());
    for (const Input& release : releases)
        copy.apply(release);
    copy.apply(withReturns({design_, {}}, patch));
    return momentOf(copy, step());
}

std::optional<Halt> Player::crowding() {
    return engine().crowding();
}

bool Player::advanceGhost(const Stop& stop) {
    if (!hasGhost() || step() < ghostTimeline_.firstStep())
        return false;
    const std::int64_t target = std::min(step(), ghostTimeline_.lastStep());
    if (!ghostPlayhead_ || !ghostPlayhead_->leadsTo(ghostTimeline_, target)) {
        ghostPlayhead_ = Playhead::near(ghostTimeline_, target);
    } else if (ghostPlayhead_->step < target) {
        if (stop && hasLongSteps(ghostPlayhead_->engine.scene().world))
            ghost();
        ghostPlayhead_->replayStep(ghostTimeline_, stop);
    } else {
        return false;
    }
    ghostState_.reset();
    return true;
}

const std::shared_ptr<const WorldState>& Player::ghost() {
    if (!ghostPlayhead_ || step() < ghostTimeline_.firstStep())
        ghostState_.reset();
    else if (!ghostState_)
        ghostState_ = std::make_shared<const WorldState>(ghostPlayhead_->engine.state());
    return ghostState_;
}

void Player::setContactsShown(bool shown) {
    contactsShown_ = shown;
    state_.reset();
}

void Player::keepNoHistory() {
    keyframeInterval_ = 300;
    setMemoryCap(0);
}

void Player::setMemoryCap(std::size_t bytes) {
    memoryCap_ = bytes;
    if (step() == lastStep())
        fitMemory();
}

} // namespace topple
