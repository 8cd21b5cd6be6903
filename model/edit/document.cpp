#include "model/edit/document.h"

namespace topple {

Gesture newGesture() {
    static std::uint64_t last = 0;
    return Gesture{++last};
}

void Document::open(Scene scene, std::vector<Snapshot> snapshots) {
    const Patch patch = patchBetween(present_.scene, scene);
    present_ = {std::move(scene), std::move(snapshots), {}, ++lastRevision_};
    steps_.clear();
    done_ = 0;
    savedRevision_ = revision();
    Q_EMIT changed(patch);
    Q_EMIT opened();
    Q_EMIT historyChanged();
}

std::optional<Problem> Document::commit(const QString& title, Draft draft, Gesture gesture) {
    if (draft.refusal_)
        return draft.refusal_;
    draft.settleAssemblies();
    const Patch patch = patchBetween(scene(), draft.scene);
    if (const Problems problems = problemsOf(draft.scene, patch); !problems.empty())
        return problems.front();
    if (patch.empty() && draft.motions_.empty() && draft.snapshots == snapshots())
        return std::nullopt;

    steps_.resize(done_);
    if (gesture == Gesture::None || steps_.empty() || steps_.back().gesture != gesture) {
        steps_.push_back({title, gesture, present_, {}});
        ++done_;
    }
    Step& step = steps_.back();
    for (const auto& [id, motion] : draft.motions_) {
        step.after.motions[id].overlay(motion);
        const Body* body = draft.scene.bodies.find(id);
        PartialMotion inverse = motion.sameFieldsOf(body ? draft.shownMotionOf(*body) : Motion{});
        inverse.overlay(step.before.motions[id]);
        step.before.motions[id] = inverse;
    }
    const Version next{std::move(draft.scene), std::move(draft.snapshots), std::move(draft.motions_), ++lastRevision_};
    step.after.scene = next.scene;
    step.after.snapshots = next.snapshots;
    step.after.revision = next.revision;
    show(next);
    return std::nullopt;
}

void Document::cancel(Gesture gesture) {
    if (gesture == Gesture::None || !canUndo() || steps_[done_ - 1].gesture != gesture)
        return;
    const Version before = steps_[--done_].before;
    steps_.resize(done_);
    show(before);
}

void Document::undo() {
    if (!canUndo())
        return;
    steps_[--done_].gesture = Gesture::None;
    show(steps_[done_].before);
}

void Document::redo() {
    if (canRedo())
        show(steps_[done_++].after);
}

void Document::show(const Version& version) {
    Edit edit{version.scene, {}};
    edit.design.bodies.retireIdsOf(scene().bodies);
    edit.design.joints.retireIdsOf(scene().joints);
    for (const auto& [id, motion] : version.motions)
        edit.motions.push_back({id, motion});
    const Patch patch = patchBetween(scene(), edit.design);
    present_ = {edit.design, version.snapshots, {}, version.revision};
    Q_EMIT edited(edit);
    Q_EMIT changed(patch);
    Q_EMIT historyChanged();
}

void Document::markSaved(std::uint64_t revision) {
    savedRevision_ = revision;
    Q_EMIT historyChanged();
}

void Document::markModified() {
    savedRevision_.reset();
    Q_EMIT historyChanged();
}

} // namespace topple
