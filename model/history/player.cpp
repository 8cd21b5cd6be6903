#include "model/history/player.h"

#include "model/display/arrows.h"
#include "model/display/presentation.h"
#include "model/edit/footprint.h"
#include "model/run/free_bodies.h"
#include "model/run/resume.h"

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
    forgetAwaited();
    timeline_ = {};
    ghostTimeline_ = {};
    ghostRun_.reset();
    ghostState_.reset();
    backfills_ = {};
    recording_.clear();
    recording_.follow(design, {.view = true});
    return resumeFrom(moment.value_or(Moment{}));
}

QString Player::resumeFrom(const Moment& moment) {
    if (moment.step == 0) {
        reset();
        return {};
    }
    if (branchAt(moment))
        return {};
    forgetAwaited();
    Resumed resumed = resume(design_, moment, systems_);
    startRun(std::move(resumed.run), resumed.curves);
    return resumed.whyInexact;
}

bool Player::branchAt(const Moment& moment) {
    constexpr std::int64_t kLongestReplay = 200;
    if (timeline_.empty() || moment.step < firstStep() || moment.step > lastStep() ||
        moment.step - timeline_.keyframeAtOrBefore(moment.step).step > kLongestReplay)
        return false;
    const QDeadlineTimer patience(std::chrono::seconds(2));
    if (!seek(moment.step, [&] { return patience.hasExpired(); }) ||
        patchBetween(run().design(), design_).affectsRun() || !run().engine().releases().empty() ||
        momentOf(run()) != moment)
        return false;
    branch(inputsReplayed_);
    return true;
}

void Player::reset() {
    if (inputsReplayed_ && firstStep() == 0)
        awaitInputsAfter(-1);
    else
        forgetAwaited();
    startRun(std::nullopt);
}

void Player::startRun(std::optional<Run> next, const QByteArray& curves) {
    keepAsGhost();
    timeline_ = {};
    run_ = std::move(next);
    vanished_.clear();
    backfills_.front().stop();
    recording_.forgetAfter(-1);
    recording_.restore(curves, step());
    journal_.forgetAfter(-1);
    noteChange();
}

void Player::keepAsGhost() {
    if (timeline_.empty() || timeline_.lastStep() == timeline_.firstStep())
        return;
    ghostTimeline_ = timeline_;
    ghostTimeline_.fitInto(memoryCap_ / kGhostShare);
    recording_.keepAsGhost();
    backfills_.back().start(backfills_.front().isUnderWay() ? ghostTimeline_ : Timeline());
    ghostRun_.reset();
    ghostState_.reset();
}

Run& Player::run() {
    if (!run_)
        run_.emplace(controlReplay_.appliedTo(design_), Moment{}, systems_);
    return *run_;
}

void Player::beginTimeline() {
    if (timeline_.empty())
        timeline_.reach(run(), keyframeInterval_);
}

void Player::apply(const Edit& edit) {
    const Patch patch = patchBetween(design_, edit.design);
    const Scene before = std::exchange(design_, edit.design);
    if (recording_.follow(design_, patch)) {
        backfills_.front().start(timeline_);
        backfills_.back().start(ghostTimeline_);
    }
    ghostState_.reset();
    if (!patch.affectsRun() && (edit.motions.empty() || step() == 0)) {
        noteChange();
    } else if (step() == 0) {
        reset();
        adaptAwaited(before);
        noteChange();
    } else {
        branch(inputsReplayed_);
        adaptAwaited(before);
        record(Edit{controlReplay_.appliedTo(design_), edit.motions});
    }
}

void Player::apply(const Input& input) {
    if (isFreshStart(input)) {
        branch();
        if (!std::exchange(awaited_, {}).empty()) // The person takes over.
            letGoOfAll();
        controlReplay_ = {};
        if (patchBetween(run().design(), design_).affectsRun())
            record(Edit{design_, {}});
        record(input);
    } else if (step() < lastStep()) {
        if (!std::holds_alternative<Drag>(input))
            timeline_.add(input, 0);
    } else if (run_ && !run().engine().releases().empty()) {
        record(input);
    }
}

void Player::awaitInputsAfter(std::int64_t step) {
    auto inputs = timeline_.inputsAfter(step);
    inputs.insert(inputs.end(), awaited_.begin(), awaited_.end());
    awaited_ = std::move(inputs);
    if (!timeline_.empty())
        controlReplay_.await(timeline_, step, step < 0 ? timeline_.keyframeAtOrBefore(0).scene : run().design());
}

void Player::forgetAwaited() {
    awaited_.clear();
    controlReplay_ = {};
}

void Player::adaptAwaited(const Scene& designBefore) {
    controlReplay_.giveWayTo(designBefore, design_);
    const double factor = double(design_.world.stepsPerSecond) / designBefore.world.stepsPerSecond;
    if (factor == 1)
        return;
    const auto rescale = [factor, now = step()](std::int64_t& due) {
        due = now + std::llround(double(due - now) * factor);
    };
    for (auto& [due, input] : awaited_)
        rescale(due);
    controlReplay_.reschedule(rescale);
}

void Player::playControlsUntil(std::int64_t last) {
    if (step() == lastStep() && controlReplay_.playUntil(last))
        record(Edit{controlReplay_.appliedTo(design_), {}});
}

void Player::letGoOfAll() {
    for (const Input& release : run().engine().releases())
        record(release);
}

void Player::setInputsReplayed(bool replayed) {
    inputsReplayed_ = replayed;
    if (!replayed) { // The controls go to their last values at the end of the run.
        controlReplay_.reschedule([](std::int64_t& due) { due = 0; });
        playControlsUntil(0);
    }
    if (replayed || std::exchange(awaited_, {}).empty() || step() < lastStep())
        return;
    letGoOfAll();
}

void Player::branch(bool keepsInputs) {
    if (step() == lastStep())
        return;
    if (step() == 0) {
        reset();
        return;
    }
    keepAsGhost();
    if (keepsInputs)
        awaitInputsAfter(step());
    timeline_.discardAfter(step());
    journal_.forgetAfter(step());
    recording_.forgetAfter(step());
    backfills_.front().endAt(step() - 1);
    for (auto& [id, places] : vanished_)
        places.erase(places.upper_bound(step()), places.end());
    if (!keepsInputs || awaited_.empty()) // Whoever held these does so no longer.
        letGoOfAll();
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
    const Patch patch = patchBetween(run().design(), edit.design);
    for (const Change<Body>& change : patch.bodies) {
        if (change.after)
            continue;
        auto& places = vanished_[change.id()];
        places[step()] = *run().motionOf(change.id());
        while (places.size() > 1 && std::next(places.begin())->first <= firstStep())
            places.erase(places.begin());
    }
    edit = withReturns(std::move(edit), patch);
    const std::size_t bytes = footprintOf(run().design(), edit.design) + sizeof(MotionEdit) * edit.motions.capacity();
    run().apply(edit);
    timeline_.add(std::move(edit), bytes);
    noteEvent();
}

void Player::record(const Input& input) {
    beginTimeline();
    run().apply(input);
    timeline_.add(input, 0);
    noteEvent();
}

void Player::noteEvent() {
    timeline_.foldLastEvents(run());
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

bool Player::logsContacts() {
    constexpr std::size_t kSmallScene = 500;
    return contactsLogged_ || (memoryCap_ > 0 && run().scene().bodies.size() <= kSmallScene);
}

std::optional<Halt> Player::advance(const Stop& stop) {
    beginTimeline();
    playControlsUntil(step());
    for (; step() == lastStep() && !awaited_.empty() && awaited_.front().first <= step(); awaited_.pop_front())
        record(awaited_.front().second);
    justLost_.clear();
    const bool wasAtRest = run().isAtRest();
    if (stop && hasLongSteps(run().design().world))
        shownState();
    const std::int64_t lastGood = step();
    const bool replays = lastGood < lastStep();
    if (auto halt = replays ? timeline_.replayStep(run(), stop, logsContacts()) : run().advance(stop, logsContacts())) {
        if (!halt->undone)
            returnTo(lastGood);
        return halt;
    }
    if (!replays) {
        justLost_ = run().justLost();
        timeline_.reach(run(), dueKeyframeInterval());
        fitMemory();
    }
    if (memoryCap_ > 0)
        journal_.record(step(), run().events());
    if (!wasAtRest || !run().isAtRest())
        state_.reset();
    if (recording_.isWanted())
        recording_.record(step(), *state());
    return std::nullopt;
}

void Player::returnTo(std::int64_t lastGood) {
    run_ = timeline_.runNear(lastGood);
    while (step() < lastGood) {
        if (const std::int64_t before = step(); timeline_.replayStep(*run_)) {
            lastGood = before;
            run_ = timeline_.runNear(lastGood);
        }
    }
    noteChange();
}

void Player::fitMemory() {
    if (ghostTimeline_.bytes() > memoryCap_ / 2) {
        ghostTimeline_ = {};
        ghostRun_.reset();
    }
    timeline_.fitInto(memoryCap_ - ghostTimeline_.bytes());
}

void Player::approach(std::int64_t target) {
    if (timeline_.empty() || timeline_.leadsTo(*run_, target))
        return;
    run_ = timeline_.runNear(target);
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
        const Scene start = run_ ? Scene() : controlReplay_.appliedTo(design_);
        WorldState fresh =
            run_ ? run_->state(contactsShown_) : WorldState::of(start, {}, startMasses_.of(start.bodies));
        takePresentation(fresh, design_, shownImages_);
        shownImages_ = ofKind<Image>(fresh.scene);
        state_ = std::make_shared<const WorldState>(std::move(fresh));
    }
    return state_;
}

const std::shared_ptr<const WorldState>& Player::shownState() {
    const Scene& scene = state()->scene;
    const bool showsTime =
        !ofKind<Tracer>(design_).empty() || std::ranges::any_of(ofKind<Label>(scene), &Label::isLive);
    if (shownStateIsOf_.lock() == state_ && (!showsTime || shownStep_ == step()))
        return shownState_;
    shownStateIsOf_ = shownState_ = state_;
    shownStep_ = step();
    if (const std::vector<ShownValue> legend = legendOf(scene); showsTime || !legend.empty()) {
        WorldState shown = *state_;
        shown.time = scene.timeAt(step());
        shown.trails = trails_.front().trailsAt(step(), design_, recording_);
        shown.values.insert(shown.values.end(), legend.begin(), legend.end());
        if (!legend.empty())
            run_ ? addFreeBodies(shown, *run_)
                 : addFreeBodies(shown, Run(controlReplay_.appliedTo(design_), {}, systems_));
        shownState_ = std::make_shared<const WorldState>(std::move(shown));
    }
    return shownState_;
}

bool Player::fillIn(const Stop& stop) {
    const auto take = backfills_.front().isUnderWay() ? Take::Present : Take::Ghost;
    Backfill& backfill = backfills_[std::size_t(take)];
    if (!backfill.isUnderWay())
        return false;
    if (const Run* past = backfill.next(take == Take::Present ? timeline_ : ghostTimeline_, stop)) {
        WorldState then = past->state();
        takePresentation(then, design_);
        recording_.record(past->step(), then, take);
    }
    shownStateIsOf_.reset();
    ghostState_.reset();
    return true;
}

std::unique_ptr<Player> Player::fork() {
    auto copy = std::make_unique<Player>(systems_);
    copy->design_ = design_;
    copy->timeline_ = timeline_;
    copy->ghostTimeline_ = ghostTimeline_;
    copy->recording_.takeOver(recording_);
    copy->memoryCap_ = 2 * (timeline_.bytes() + ghostTimeline_.bytes()); // It need not remember what it adds.
    if (run_)
        copy->run_.emplace(run_->keyframe());
    copy->backfills_.front().start(backfills_.front().isUnderWay() ? timeline_ : Timeline());
    copy->backfills_.back().start(backfills_.back().isUnderWay() ? ghostTimeline_ : Timeline());
    return copy;
}

Moment Player::momentFor(const Scene& design) {
    if (step() == 0)
        return {};
    const auto withCurves = [this](Moment moment) {
        moment.engine->curves = recording_.capture(step());
        return moment;
    };
    const std::vector<Input> releases = run().engine().releases();
    const Patch patch = patchBetween(run().design(), design);
    if (releases.empty() && !patch.affectsRun())
        return withCurves(momentOf(run()));
    Run copy(run().keyframe());
    for (const Input& release : releases)
        copy.apply(release);
    copy.apply(withReturns({design, {}}, patch));
    return withCurves(momentOf(copy));
}

bool Player::advanceGhost(const Stop& stop) {
    if (!hasGhost() || step() < ghostTimeline_.firstStep())
        return false;
    const std::int64_t target = std::min(step(), ghostTimeline_.lastStep());
    if (!ghostRun_ || !ghostTimeline_.leadsTo(*ghostRun_, target)) {
        ghostRun_ = ghostTimeline_.runNear(target);
    } else if (const std::int64_t lastGood = ghostRun_->step(); lastGood < target) {
        if (stop && hasLongSteps(ghostRun_->design().world))
            ghost();
        if (const auto halt = ghostTimeline_.replayStep(*ghostRun_, stop); halt && !halt->requested) {
            ghostTimeline_.discardAfter(lastGood);
            ghostRun_.reset();
        }
    } else {
        return false;
    }
    ghostState_.reset();
    return true;
}

const std::shared_ptr<const WorldState>& Player::ghost() {
    if (!ghostRun_ || step() < ghostTimeline_.firstStep()) {
        ghostState_.reset();
    } else if (!ghostState_) {
        WorldState fresh = ghostRun_->state();
        fresh.scene.metadata = design_.metadata;
        fresh.trails = trails_.back().trailsAt(ghostRun_->step(), design_, recording_);
        ghostState_ = std::make_shared<const WorldState>(std::move(fresh));
    }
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
