#include "model/history/take.h"

#include "model/display/annotations.h"
#include "model/display/presentation.h"
#include "model/edit/footprint.h"
#include "model/fields/arrow_scales.h"
#include "model/run/free_bodies.h"
#include "model/run/resume.h"
#include "model/scene/state/pools.h"

namespace topple {

Take::Take(TakeRole role, SystemTypes systems, std::function<Scene()> sceneAtStart)
    : role_(role), systems_(systems), sceneAtStart_(std::move(sceneAtStart)),
      trails_(role == TakeRole::Ghost ? Trail::Style::Ghost : Trail::Style::Trace) {}

void Take::open(const Scene& design) {
    discardTimeline();
    curves_->assign({});
    follow(design, {.view = true});
}

void Take::restart(std::optional<Run> run, const Bytes& savedCurves) {
    discardTimeline();
    run_ = std::move(run);
    curves_->forgetAfter(-1);
    curves_->restore(savedCurves, step());
    journal_.forgetAfter(-1);
    noteChange();
}

void Take::showRecording(std::shared_ptr<const FrameLog> log, std::int64_t step) {
    discardTimeline();
    curves_->forgetAfter(-1);
    journal_.forgetAfter(-1);
    playback_.emplace(std::move(log)).seek(step);
    startBackfill();
    noteChange();
}

void Take::useCopyOfRecording(std::shared_ptr<const FrameLog> copy) {
    const std::int64_t playhead = step();
    playback_.emplace(std::move(copy)).seek(playhead);
}

void Take::noteNewFrame(bool follows) {
    if (follows)
        playback_->seek(lastStep());
    if (follows || step() == firstStep()) // The oldest frame may have been given up.
        state_.reset();
    follows ? recordCurves() : recordCurvesOfFrame(lastStep());
}

void Take::recordCurvesOfFrame(std::int64_t step) {
    if (curves_->empty())
        return;
    WorldState then = playback_->stateAt(step, design_);
    applyPresentation(then, design_);
    curves_->record(step, then);
}

std::int64_t Take::firstStep() const {
    return playback_ ? playback_->frames().firstStep() : timeline_.empty() ? step() : timeline_.firstStep();
}

std::int64_t Take::lastStep() const {
    return playback_ ? playback_->frames().lastStep() : timeline_.empty() ? step() : timeline_.lastStep();
}

void Take::copyHistoryOf(const Take& other, std::optional<Run> run) {
    discardTimeline();
    design_ = other.design_;
    run_ = std::move(run);
    timeline_ = other.timeline_;
    playback_ = other.playback_;
    curves_->assign(*other.curves_);
    if (other.backfill_.lastStep >= 0)
        startBackfill();
}

void Take::follow(const Scene& design, const Patch& patch) {
    design_ = design;
    state_.reset();
    if (curves_->follow(design, patch))
        startBackfill();
}

const Run& Take::run() {
    if (!run_)
        run_.emplace(sceneAtStart_(), systems_);
    return *run_;
}

void Take::beginTimeline() {
    if (timeline_.empty())
        timeline_.reach(run(), 1);
}

Edit Take::withReturns(Edit edit, const Patch& patch) const {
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

void Take::record(Edit edit) {
    beginTimeline();
    const Patch patch = patchBetween(run_->design(), edit.design);
    for (const Change<Body>& change : patch.bodies) {
        if (change.after)
            continue;
        auto& places = vanished_[change.id()];
        places[step()] = *run_->motionOf(change.id());
        while (places.size() > 1 && std::next(places.begin())->first <= firstStep())
            places.erase(places.begin());
    }
    edit = withReturns(std::move(edit), patch);
    const std::size_t bytes = footprintOf(run_->design(), edit.design) + sizeof(MotionEdit) * edit.motions.capacity();
    run_->apply(edit);
    addToTimeline(std::move(edit), bytes);
}

void Take::record(Input input) {
    beginTimeline();
    run_->apply(input);
    const Body* body = bodyOf(input) ? run_->scene().bodies.find(*bodyOf(input)) : nullptr;
    const bool isNamed = body && body->enabled && bodiesNamed(body->name).size() == 1;
    addToTimeline(input, 0, isNamed ? body->name : "");
}

void Take::addToTimeline(Action action, std::size_t bytes, const std::string& bodyName) {
    timeline_.add(std::move(action), bytes, bodyName);
    timeline_.foldLastEvents(*run_);
    noteChange();
}

void Take::discardFuture() {
    timeline_.discardAfter(step());
    journal_.forgetAfter(step());
    curves_->forgetAfter(step());
    backfill_.lastStep = std::min(backfill_.lastStep, step() - 1);
    for (auto& [id, places] : vanished_)
        places.erase(places.upper_bound(step()), places.end());
}

void Take::discardTimeline() {
    timeline_ = {};
    playback_.reset();
    run_.reset();
    vanished_.clear();
    backfill_ = {};
    state_.reset();
}

std::optional<Halt> Take::advance(const Stop& stop, const StepOptions& options) {
    beginTimeline();
    justLost_.clear();
    const bool wasAtRest = run_->isAtRest();
    if (stop && run_->hasLongSteps())
        shownState(); // The Stop may ask for it in mid-step.
    const std::int64_t lastGood = step();
    const bool replays = isInPast();
    if (auto halt = replays ? timeline_.replayStep(*run_, stop, options.logsContacts)
                            : run_->advance(stop, options.logsContacts)) {
        if (!halt->undone)
            returnTo(lastGood);
        return halt;
    }
    if (!replays) {
        justLost_ = run_->justLost();
        timeline_.reach(*run_, options.keyframeInterval);
    }
    if (options.keepsEvents)
        journal_.record(step(), run_->events());
    if (!wasAtRest || !run_->isAtRest())
        state_.reset();
    recordCurves();
    return std::nullopt;
}

void Take::returnTo(std::int64_t lastGood) {
    run_ = timeline_.runNear(lastGood);
    while (step() < lastGood) {
        if (const std::int64_t before = step(); timeline_.replayStep(*run_)) {
            lastGood = before;
            run_ = timeline_.runNear(lastGood);
        }
    }
    noteChange();
}

void Take::approach(std::int64_t target) {
    if (playback_ && target != step()) {
        playback_->seek(target);
        state_.reset();
    }
    if (timeline_.empty() || timeline_.leadsTo(*run_, target))
        return;
    run_ = timeline_.runNear(target);
    noteChange();
}

bool Take::replayTowards(std::int64_t target, const Stop& stop) {
    if (playback_)
        return approach(target), false;
    if (!run_ || !timeline_.leadsTo(*run_, target)) {
        run_ = timeline_.runNear(target);
    } else if (const std::int64_t lastGood = step(); lastGood < target) {
        if (stop && run_->hasLongSteps())
            shownState();
        if (const auto halt = timeline_.replayStep(*run_, stop); halt && !halt->requested) {
            timeline_.discardAfter(lastGood);
            run_.reset();
        }
    } else {
        return false;
    }
    state_.reset();
    return true;
}

void Take::startBackfill() {
    backfill_ = {.lastStep = hasHistory() ? lastStep() : -1};
}

bool Take::fillIn(const Stop& stop) {
    auto& [last, past, nextFrame] = backfill_;
    if (last < 0)
        return false;
    if (playback_) {
        nextFrame = std::max({nextFrame, firstStep(), last - Curves::kMaxSteps});
        if (nextFrame > last || curves_->empty())
            backfill_ = {};
        else
            recordCurvesOfFrame(nextFrame++);
        shownStateIsOf_.reset();
        return true;
    }
    std::optional<Halt> halt;
    const bool isDone = timeline_.firstStep() > last || (past && past->step() >= last);
    if (!isDone && (!past || past->step() < timeline_.firstStep()))
        past = timeline_.runNear(last - Curves::kMaxSteps);
    else if (!isDone)
        halt = timeline_.replayStep(*past, stop);

    if (isDone || (halt && !halt->requested)) {
        backfill_ = {};
    } else if (!halt) {
        WorldState then = past->state();
        applyPresentation(then, design_);
        curves_->record(past->step(), then);
    }
    shownStateIsOf_.reset();
    return true;
}

void Take::noteChange() {
    state_.reset();
    recordCurves();
}

void Take::recordCurves() {
    if (!curves_->empty())
        curves_->record(step(), *state());
}

const std::shared_ptr<const WorldState>& Take::state() {
    if (!state_) {
        const Scene start = run_ || playback_ ? Scene() : sceneAtStart_();
        WorldState fresh = playback_ ? playback_->stateAt(step(), design_)
                           : run_    ? run_->state(contactsShown_)
                                     : stateWithLiquids(start, {}, startMasses_.of(start.bodies));
        applyPresentation(fresh, design_, shownImages_);
        shownImages_ = ofKind<Image>(fresh.scene);
        state_ = std::make_shared<const WorldState>(std::move(fresh));
    }
    return state_;
}

const std::shared_ptr<const WorldState>& Take::shownState() {
    const Scene& scene = state()->scene;
    const bool showsTime =
        !ofKind<Tracer>(design_).empty() || std::ranges::any_of(ofKind<Label>(scene), &Label::isLive);
    if (shownStateIsOf_.lock() == state_ && (!showsTime || shownStep_ == step()))
        return shownState_;
    shownStateIsOf_ = shownState_ = state_;
    shownStep_ = step();
    const bool hasArrows = role_ == TakeRole::Present && (scene.view.showsTension || !bodiesWithArrows(scene).empty());
    if (showsTime || hasArrows) {
        WorldState shown = *state_;
        shown.time = scene.timeAt(step());
        shown.trails = trails_.trailsAt(step(), design_, *curves_);
        if (hasArrows && !playback_) // A recording has no forces.
            run_ ? addFreeBodies(shown, *run_) : addFreeBodies(shown, Run(sceneAtStart_(), systems_));
        if (hasArrows)
            std::ranges::copy(legendOf(shown), std::back_inserter(shown.values));
        shownState_ = std::make_shared<const WorldState>(std::move(shown));
    }
    return shownState_;
}

void Take::setContactsShown(bool shown) {
    contactsShown_ = shown;
    state_.reset();
}

Moment Take::momentFor(const Scene& design) {
    if (playback_)
        return playback_->momentAt(step(), design);
    if (step() == 0)
        return {};
    const auto withCurves = [this](Moment moment) {
        moment.engine->curves = curves_->capture(step());
        return moment;
    };
    const std::vector<Input> releases = run_->releases();
    const Patch patch = patchBetween(run_->design(), design);
    if (releases.empty() && !patch.affectsRun())
        return withCurves(momentOf(*run_));
    Run copy(run_->keyframe());
    for (const Input& release : releases)
        copy.apply(release);
    copy.apply(withReturns({design, {}}, patch));
    return withCurves(momentOf(copy));
}

} // namespace topple
