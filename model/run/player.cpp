#include "model/run/player.h"

#include "model/run/resume.h"

namespace topple {
namespace {

/// The table nodes that an edit copies, and an item with a shape or two.
constexpr std::size_t kBytesPerEdit = 3000;
constexpr std::size_t kBytesPerChange = 500;
/// The share of the memory cap that the previous run may keep.
constexpr std::size_t kGhostShare = 4;

} // namespace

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
    seek(moment.step);
    if (patchBetween(engine().scene(), design_).affectsRun() || !engine().releases().empty() ||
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
    for (const Input& release : engine().releases()) // Whoever held these does so no longer.
        record(release);
}

void Player::record(Edit edit) {
    beginTimeline();
    const Patch patch = patchBetween(engine().scene(), edit.design);
    std::vector<MotionEdit> returns;
    for (const Change<Body>& change : patch.bodies) {
        if (!change.after)
            vanished_[change.id()] = engine().motionOf(change.slot);
        else if (const auto gone = change.before ? decltype(vanished_)::node_type() : vanished_.extract(change.id()))
            returns.push_back({change.id(), PartialMotion::all(gone.mapped())});
    }
    edit.motions.insert(edit.motions.begin(), returns.begin(), returns.end());
    engine().apply(edit);
    const std::size_t bytes = kBytesPerEdit + kBytesPerChange * (patch.bodies.size() + patch.joints.size()) +
                              sizeof(MotionEdit) * edit.motions.size();
    timeline_.add(std::move(edit), bytes);
    noteChange();
}

void Player::record(const Input& input) {
    beginTimeline();
    engine().apply(input);
    timeline_.add(input, 0);
    noteChange();
}

void Player::noteChange() {
    state_.reset();
    if (recording_.isWanted())
        recording_.record(step(), *state());
}

std::optional<Halt> Player::advance() {
    beginTimeline();
    const bool wasAtRest = engine().isAtRest();
    if (step() < lastStep()) {
        playhead_->replayStep(timeline_);
    } else if (auto halt = engine().step()) {
        const std::int64_t lastGood = step();
        playhead_ = Playhead::near(timeline_, lastGood);
        while (step() < lastGood)
            playhead_->replayStep(timeline_);
        return halt;
    } else {
        timeline_.reach(++playhead_->step, engine(), keyframeInterval_);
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

void Player::seek(std::int64_t target) {
    target = std::clamp(target, firstStep(), lastStep());
    approach(target);
    while (step() < target)
        advance();
}

const std::shared_ptr<const WorldState>& Player::state() {
    if (!state_) {
        WorldState fresh = playhead_ ? playhead_->engine.state(contactsShown_) : WorldState::of(design_);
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
    if (releases.empty() && !patchBetween(engine().scene(), design_).affectsRun())
        return momentOf(engine(), step());
    Engine copy = Engine::restoreOwn(engine().scene(), engine().capture());
    for (const Input& release : releases)
        copy.apply(release);
    copy.apply(Edit{design_, {}});
    return momentOf(copy, step());
}

std::optional<Halt> Player::crowding() {
    return engine().crowding();
}

bool Player::advanceGhost() {
    if (!hasGhost() || step() < ghostTimeline_.firstStep())
        return false;
    const std::int64_t target = std::min(step(), ghostTimeline_.lastStep());
    if (!ghostPlayhead_ || !ghostPlayhead_->leadsTo(ghostTimeline_, target))
        ghostPlayhead_ = Playhead::near(ghostTimeline_, target);
    else if (ghostPlayhead_->step < target)
        ghostPlayhead_->replayStep(ghostTimeline_);
    else
        return false;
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
