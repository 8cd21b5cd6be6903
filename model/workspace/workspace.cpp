#include "model/workspace/workspace.h"

#include "model/edit/arrange/organising.h"
#include "model/fields/controls.h"
#include "model/fields/renaming.h"
#include "model/workspace/qt_text.h"

namespace topple {

Workspace::Workspace() {
    connect(&selection_, &Selection::changed, this, [this] { makesOverrides_ = false; });
    connect(&document_, &Document::edited, this, [this](const Edit& edit) {
        // The run in which the bodies were moved is over once the recording is shown again.
        const bool isMoot = document_.isUndoing() && simulation_.frame()->isRecorded;
        if (!isMoot && !edit.motions.empty() && simulation_.frame()->isRecorded)
            simulation_.setRunning(false); // What is typed into a live recording must stay until it is sent.
        simulation_.apply({designToRun(), isMoot ? decltype(edit.motions)() : edit.motions});
    });
    connect(&document_, &Document::changed, this, [this] { designAndSpawned_.reset(); });
    connect(&document_, &Document::changed, &selection_, &Selection::follow);
    connect(&simulation_, &Simulation::frameReady, this, &Workspace::takeFrame);
    connect(&simulation_, &Simulation::trialsMeasured, this,
            [this](std::uint64_t number, const std::vector<TrialRow>& rows) {
                if (number == sceneNumber_)
                    addTrials(rows);
            });
}

void Workspace::addTrials(std::span<const TrialRow> rows) {
    std::string notice;
    document_.commitKeepingRedo(tr("Add Trial"), [&](Scene& scene) { notice = addTrialRows(scene.view.trials, rows); });
    if (!notice.empty())
        Q_EMIT refused(withCapital(toQt(notice)));
}

const Scene& Workspace::designAndSpawned() const {
    const WorldState& state = *frame_->world;
    if (frame_->hasRecording) // Its design has all the bodies that were ever there.
        return state.scene;
    if (state.templateIds.empty())
        return design();
    if (!designAndSpawned_) {
        Table<Body>& bodies = designAndSpawned_.emplace(design()).bodies;
        const Slot first = bodies.slotCount();
        for (Slot index = 0; index < state.templateIds.size(); ++index) {
            if (const auto& body = state.scene.bodies.sharedAt(state.firstSpawnedSlot + index);
                body && !bodies.contains(body->id))
                bodies.putAt(first + index, body);
        }
    }
    return *designAndSpawned_;
}

void Workspace::open(SceneFile file) {
    selection_.clear();
    simulation_.open(file.design, std::move(file.moment), std::move(file.recording));
    ++sceneNumber_;
    overrides_.clear();
    wasOverridden_ = false;
    document_.open(std::move(file.design), std::move(file.snapshots));
}

std::optional<Problem> Workspace::tryEdit(const QString& title, const std::function<void(Draft&)>& fill,
                                          Gesture gesture) {
    if (frame_->sceneNumber < sceneNumber_) // The frame on screen is still one of the scene before.
        settle();
    const FramePtr shown = frame_;
    Draft draft(design(), shown->now(), document_.snapshots());
    draft.makesOverrides = makesOverrides_;
    try {
        fill(draft);
        nameNewItems(draft);
        followRenames(draft);
    } catch (const std::bad_alloc&) {
        draft.scene = {}; // Makes room for the message.
        return Problem{{}, toStd(tr("There is not enough memory for this"))};
    }
    return document_.commit(title, std::move(draft), gesture);
}

bool Workspace::edit(const QString& title, const std::function<void(Draft&)>& fill, Gesture gesture) {
    const std::optional<Problem> refusal = tryEdit(title, fill, gesture);
    if (refusal)
        Q_EMIT refused(toQt(refusal->text()));
    return !refusal;
}

bool Workspace::editAndSelect(const QString& title, const std::function<Selected(Draft&)>& fill) {
    Selected made;
    const bool committed = edit(title, [&](Draft& draft) { made = fill(draft); });
    if (committed && !made.empty())
        selection_.set(std::move(made));
    return committed;
}

const Scene& Workspace::designToRun() {
    if (wasOverridden_)
        simulation_.setDesignToSave(design());
    return overrides_.applyTo(design());
}

std::optional<Scene> Workspace::overrideControl(ControlId id, float value) {
    wasOverridden_ = true;
    const Scene before = designToRun();
    if (const std::optional<Problem> refusal = overrides_.set(design(), id, value)) {
        Q_EMIT refused(toQt(refusal->text()));
        return std::nullopt;
    }
    const Scene& after = designToRun();
    return patchBetween(before, after).empty() ? std::nullopt : std::optional(after);
}

void Workspace::moveControl(ControlId id, float value, Gesture gesture, bool isForShow) {
    if (!design().contains(id))
        return;
    const Control control = *design().find<Control>(id);
    bool changed = false;
    if (control.type == ControlType::Button && control.property.empty()) {
        // It only holds a key.
    } else if (!isForShow) {
        const std::uint64_t revision = document_.revision();
        changed = overrides_.remove(id);
        edit(
            tr("Set %1").arg(toQt(control.name)), [&](Draft& draft) { topple::moveControl(draft, id, value); },
            gesture);
        if (document_.revision() != revision)
            changed = true;
        else if (changed)
            simulation_.apply({designToRun(), {}});
    } else if (std::optional<Scene> overridden = overrideControl(id, value)) {
        changed = true;
        simulation_.apply({std::move(*overridden), {}});
    }
    if (changed && setsStart(control, design()) && !letsGoOfButton(control, value))
        simulation_.restart();
    if (const QString key = toQt(control.heldKey()); !key.isEmpty())
        simulation_.input(KeyChange{toStd(key), !letsGoOfButton(control, value)});
}

void Workspace::moveControlForViewer(ControlId id, float value, bool canReset) {
    const Control* control = design().find<Control>(id);
    if (!control)
        return;
    // The presenter may have gone back or closed the control while the move was on its way.
    const bool letsGo = letsGoOfButton(*control, value);
    if (!letsGo && (!control->audience || simulation_.frame()->inPast()))
        return;
    const bool restarts = !letsGo && (setsStart(*control, design()) ||
                                      (!canReset && control->type != ControlType::Button && setsSetUp(*control)));
    if (std::optional<Scene> overridden = overrideControl(id, value)) {
        simulation_.applyAtEnd({std::move(*overridden), {}});
        if (restarts)
            simulation_.restart();
    }
}

void Workspace::restoreControls(bool atOnce) {
    overrides_.clear();
    if (!wasOverridden_)
        return;
    Edit edit{designToRun(), {}};
    atOnce ? simulation_.apply(std::move(edit)) : simulation_.applyAtEnd(std::move(edit));
}

std::future<Moment> Workspace::moment() {
    takeFrame();
    if (frame_->seekTarget)
        simulation_.cancelSeek();
    return simulation_.moment();
}

void Workspace::settle() {
    simulation_.wait();
    takeFrame();
}

void Workspace::takeFrame() {
    FramePtr latest = simulation_.frame();
    if (latest == frame_)
        return;
    if (!std::exchange(frame_, std::move(latest))->world->scene.bodies.sharesAllWith(frame_->world->scene.bodies)) {
        designAndSpawned_.reset();
        if (!selected().spawned.empty())
            selection_.set(selected());
    }
    Q_EMIT frameChanged();
}

} // namespace topple
