#include "model/history/player.h"

#include "model/core/text.h"
#include "model/run/resume.h"

#include <chrono>

namespace topple {

std::string lossNotice(std::span<const BodyId> bodies, const Scene& design) {
    return fmt::format("{} passed the edge of the world, 1,000 km out, and left the run", describe(bodies, design));
}

Player::Player(SystemTypes systems)
    : present_(TakeRole::Present, systems, [this] { return replay_.appliedTo(design()); }),
      ghost_(TakeRole::Ghost, systems, [this] { return design(); }) {}

void Player::record(const auto& editOrInput) {
    present_.record(editOrInput);
    fitMemory();
}

std::string Player::open(const Scene& design, const std::optional<Moment>& moment,
                         const std::shared_ptr<const FrameLog>& recording) {
    replay_ = {};
    log_ = recording ? std::make_shared<FrameLog>(*recording) : nullptr;
    present_.open(design);
    ghost_.open(design);
    return resumeFrom(moment.value_or(Moment{}));
}

std::string Player::resumeFrom(const Moment& moment) {
    if (moment.step == 0) {
        reset();
        return {};
    }
    if (log_ && !moment.engine && log_->at(moment.step) &&
        Playback(log_).momentAt(moment.step, design()).bodies == moment.bodies) {
        showRecording(moment.step);
        return {};
    }
    if (branchAt(moment))
        return {};
    replay_ = {};
    Resumed resumed = resume(design(), present_.systems(), moment);
    startTake(std::move(resumed.run), resumed.curves);
    return resumed.whyInexact;
}

bool Player::branchAt(const Moment& moment) {
    constexpr std::int64_t kLongestReplay = 200;
    const Timeline& timeline = present_.timeline();
    if (timeline.empty() || moment.step < timeline.firstStep() || moment.step > timeline.lastStep() ||
        moment.step - timeline.keyframeAtOrBefore(moment.step).step > kLongestReplay)
        return false;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    if (!seek(moment.step, [&] { return std::chrono::steady_clock::now() > deadline; }))
        return false;
    const Run& run = present_.run();
    if (patchBetween(run.design(), design()).affectsRun() || !run.releases().empty() || momentOf(run) != moment)
        return false;
    branch(inputsReplayed_);
    return true;
}

void Player::addFrame(RecordedFramePtr frame, bool follows) {
    if (!log_)
        return;
    follows = follows && !present_.isInPast();
    log_->append(std::move(frame));
    log_->fitInto(memoryCap_ / 4 * 3); // The rest is for a run that goes on from it.
    if (present_.isRecorded())
        present_.noteNewFrame(follows);
}

void Player::showRecording(std::int64_t step) {
    if (!log_)
        return;
    if (present_.isRecorded())
        return present_.approach(step);
    replay_ = {};
    keepAsGhost();
    isPartOfGhost_ = false;
    present_.showRecording(log_, step);
}

void Player::simulateOn() {
    if (!present_.isRecorded())
        return;
    Moment from = moment();
    from.step = std::max<std::int64_t>(from.step, 1); // Step 0 of a run is the design's start.
    startTake(Run(design(), present_.systems(), from), present_.curves()->capture(from.step));
}

void Player::reset() {
    if (log_)
        return showRecording(0);
    if (!inputsReplayed_ || present_.firstStep() > 0)
        replay_ = {};
    else if (const Timeline& timeline = present_.timeline(); !timeline.empty())
        replay_.queue(timeline, -1, timeline.keyframeAtOrBefore(0).scene);
    startTake();
}

void Player::startTake(std::optional<Run> run, const Bytes& savedCurves) {
    keepAsGhost();
    isPartOfGhost_ = isTrialVoid_ = false;
    present_.restart(std::move(run), savedCurves);
}

void Player::keepAsGhost() {
    constexpr std::size_t kGhostShareOfMemory = 4;
    if (present_.lastStep() == present_.firstStep() || isPartOfGhost_)
        return;
    ghost_.copyHistoryOf(present_);
    ghost_.fitInto(memoryCap_ / kGhostShareOfMemory);
}

void Player::branch(bool replaysInputs) {
    if (!present_.isInPast())
        return;
    if (step() == 0)
        return reset();
    keepAsGhost();
    if (replaysInputs)
        replay_.queue(present_.timeline(), step(), present_.run().design());
    isPartOfGhost_ = true;
    present_.discardFuture();
    if (!replaysInputs || !replay_.hasInputs()) // No later input would let go of what is held now.
        letGoOfAll();
}

void Player::apply(const Edit& edit) {
    if (!edit.motions.empty())
        simulateOn();
    const Scene before = design();
    const Patch patch = patchBetween(before, edit.design);
    present_.follow(edit.design, patch);
    ghost_.follow(edit.design, patch);
    if (present_.isRecorded() || (!patch.affectsRun() && (edit.motions.empty() || step() == 0))) {
        present_.noteChange();
    } else if (step() == 0) {
        reset();
        replay_.follow(before, design(), 0);
        present_.noteChange();
    } else {
        branch(inputsReplayed_);
        isTrialVoid_ |= !design().view.trials.when.empty() && !isAtRest() && movesSlider(before, design());
        replay_.follow(before, design(), step());
        record(Edit{replay_.appliedTo(design()), edit.motions});
    }
}

void Player::apply(const Input& input) {
    if (isFreshStart(input)) {
        simulateOn();
        branch();
        if (replay_.dropInputs()) // The person takes over from the replay.
            letGoOfAll();
        replay_ = {};
        if (patchBetween(present_.run().design(), design()).affectsRun())
            record(Edit{design(), {}});
        record(input);
    } else if (present_.isInPast()) {
        if (!isMove(input) && !present_.isRecorded())
            present_.recordAtEnd(input);
    } else if (present_.hasRun() && !present_.run().releases().empty()) {
        record(input);
    }
}

void Player::play(const PlayThrough& actions) {
    simulateOn();
    branch();
    replay_.play(actions);
    if (step() == 0)
        startTake();
}

std::optional<Halt> Player::perform(PlayerAction action) {
    if (const auto* move = std::get_if<ControlMove>(&action.action)) {
        replay_.hold(*move);
        record(Edit{replay_.appliedTo(design()), {}});
        return std::nullopt;
    }
    auto& input = std::get<Input>(action.action);
    if (BodyId* body = bodyOf(input); body && *body == kWorld && !action.bodyName.empty()) {
        const std::set<BodyId>& named = present_.bodiesNamed(action.bodyName);
        if (named.size() != 1) {
            replay_.dropInputs();
            return Halt{.reason = fmt::format("line {} of the play-through names \"{}\", and {}", action.line,
                                              firstCharacters(action.bodyName, 40),
                                              named.empty() ? "the run has no such body at this step"
                                                            : "several bodies have that name; give an id")};
        }
        *body = *named.begin();
    }
    record(input);
    return std::nullopt;
}

SceneFile Player::sceneAsItRuns() {
    const Scene asItRuns = replay_.appliedTo(design());
    return {asItRuns, present_.momentFor(asItRuns)};
}

void Player::replayControlsUntil(std::int64_t last) {
    if (!present_.isInPast() && replay_.moveControlsUntil(last))
        record(Edit{replay_.appliedTo(design()), {}});
}

void Player::letGoOfAll() {
    for (const Input& release : present_.run().releases())
        record(release);
}

void Player::setInputsReplayed(bool replayed) {
    inputsReplayed_ = replayed;
    if (replayed)
        return;
    replay_.makeAllMovesDue();
    replayControlsUntil(0);
    if (replay_.dropInputs() && !present_.isInPast())
        letGoOfAll();
}

std::int64_t Player::dueKeyframeInterval() const {
    constexpr std::size_t kEventShare = 8;
    constexpr double kCostlyStep = 100;
    if (present_.timeline().bytesSinceKeyframe() > memoryCap_ / kEventShare)
        return 1;
    return std::int64_t(double(keyframeInterval_) / std::max(1.0, costOfStep(design().world) / kCostlyStep));
}

std::optional<Halt> Player::advance(const Stop& stop) {
    constexpr std::size_t kBodiesInASmallScene = 500;
    if (present_.isRecorded() && present_.isInPast())
        return present_.approach(step() + 1), std::nullopt;
    simulateOn();
    present_.beginTimeline();
    const bool isNewStep = !present_.isInPast();
    replayControlsUntil(step());
    while (const auto action = isNewStep ? replay_.nextInputDueBy(step()) : std::nullopt) {
        if (std::optional<Halt> halt = perform(*action))
            return halt;
        if (stop && replay_.hasInputs() && stop())
            return Halt{.requested = true, .undone = true};
    }
    const bool hasHistory = memoryCap_ > 0;
    const bool isSmall = present_.run().scene().bodies.size() <= kBodiesInASmallScene;
    const auto isDue = [this] { return isTrialDue(*state(), design().timeAt(step())); };
    const bool awaitsTrial =
        isNewStep && !design().view.trials.when.empty() && trialRows_.size() < kMaxTrialRows && !isDue();
    std::optional<Halt> halt = present_.advance(stop, {.keyframeInterval = dueKeyframeInterval(),
                                                       .logsContacts = contactsLogged_ || (hasHistory && isSmall),
                                                       .keepsEvents = hasHistory});
    if (isNewStep && !halt) {
        isPartOfGhost_ = false;
        fitMemory();
    }
    if (awaitsTrial && !halt && isDue())
        trialRows_.push_back(std::exchange(isTrialVoid_, false) ? TrialRow()
                                                                : trialRowAt(*state(), design().timeAt(step())));
    return halt;
}

bool Player::seek(std::int64_t target, const Stop& stop) {
    target = std::clamp(target, present_.firstStep(), lastStep());
    present_.approach(target);
    while (step() < target) {
        if ((stop && stop()) || advance(stop))
            return false;
    }
    return true;
}

bool Player::advanceGhost(const Stop& stop) {
    return ghost_.hasHistory() && step() >= ghost_.firstStep() &&
           ghost_.replayTowards(std::min(step(), ghost_.lastStep()), stop);
}

Frame Player::completeFrame(bool withGhost) {
    while (fillIn() || (withGhost && advanceGhost())) {
    }
    return {.world = shownState(), .ghost = withGhost ? ghost() : nullptr, .step = step(), .lastStep = step()};
}

std::shared_ptr<const WorldState> Player::ghost() {
    return (ghost_.hasRun() || ghost_.isRecorded()) && step() >= ghost_.firstStep() ? ghost_.shownState() : nullptr;
}

std::unique_ptr<Player> Player::fork() {
    auto copy = std::make_unique<Player>(present_.systems());
    copy->present_.copyHistoryOf(present_,
                                 present_.hasRun() ? std::optional(Run(present_.run().keyframe())) : std::nullopt);
    copy->ghost_.copyHistoryOf(ghost_);
    if (log_) { // The recording may grow while the fork is in use.
        copy->log_ = std::make_shared<FrameLog>(*log_);
        for (Take* take : {&copy->present_, &copy->ghost_}) {
            if (take->isRecorded())
                take->useCopyOfRecording(copy->log_);
        }
    }
    copy->memoryCap_ = 2 * (present_.timeline().bytes() + ghost_.timeline().bytes()); // It need not keep what it adds.
    return copy;
}

void Player::fitMemory() {
    const std::size_t cap = memoryCap_ - std::min(log_ ? log_->bytes() : 0, memoryCap_ / 4 * 3);
    if (ghost_.timeline().bytes() > cap / 2)
        ghost_.discardTimeline();
    present_.fitInto(cap - ghost_.timeline().bytes());
}

void Player::setMemoryCap(std::size_t bytes) {
    memoryCap_ = bytes;
    if (!present_.isInPast())
        fitMemory();
}

void Player::keepNoHistory() {
    keyframeInterval_ = 300;
    setMemoryCap(0);
}

} // namespace topple
