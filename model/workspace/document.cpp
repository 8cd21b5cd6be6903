#include "model/workspace/document.h"

#include "model/edit/arrange/linked_copies.h"
#include "model/edit/footprint.h"

#include <QScopedValueRollback>
#include <unordered_set>

namespace topple {

Gesture newGesture() {
    static std::uint64_t last = 0;
    return Gesture{++last};
}

void Document::open(Scene scene, std::vector<Snapshot> snapshots) {
    const Patch patch = patchBetween(present_.scene, scene);
    present_ = {
        std::move(scene), std::make_shared<const std::vector<Snapshot>>(std::move(snapshots)), {}, ++lastRevision_};
    done_ = 0;
    discardRedo();
    savedRevision_ = revision();
    Q_EMIT changed(patch);
    Q_EMIT opened();
    Q_EMIT historyChanged();
}

std::optional<Problem> Document::commit(const QString& title, Draft draft, Gesture gesture) {
    if (draft.refusal_)
        return draft.refusal_;
    draft.settleAssemblies();
    updateLinkedCopies(draft);
    const Patch patch = patchBetween(scene(), draft.scene);
    if (const Problems problems = problemsOf(draft.scene, patch); !problems.empty())
        return problems.front();
    const bool sameSnapshots = draft.snapshots == snapshots();
    if (patch.empty() && draft.motions_.empty() && sameSnapshots)
        return std::nullopt;

    discardRedo();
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
    const Version next{std::move(draft.scene),
                       sameSnapshots ? present_.snapshots
                                     : std::make_shared<const std::vector<Snapshot>>(std::move(draft.snapshots)),
                       std::move(draft.motions_), ++lastRevision_};
    step.after.scene = next.scene;
    step.after.snapshots = next.snapshots;
    step.after.revision = next.revision;
    fitMemory();
    show(next);
    return std::nullopt;
}

std::optional<Problem> Document::commitKeepingRedo(const QString& title, const std::function<void(Scene&)>& change) {
    std::vector<Step> undone(steps_.begin() + std::ptrdiff_t(done_), steps_.end());
    const std::uint64_t before = revision();
    Draft draft(scene(), nullptr, snapshots());
    change(draft.scene);
    if (auto problem = commit(title, std::move(draft)); problem || revision() == before)
        return problem;
    for (Step& step : undone) {
        step.before.scene = steps_.back().after.scene;
        step.before.revision = steps_.back().after.revision;
        change(step.after.scene);
        step.after.revision = ++lastRevision_;
        stepBytes_ += step.bytes = footprintOfStep(step);
        steps_.push_back(std::move(step));
    }
    Q_EMIT historyChanged();
    return std::nullopt;
}

std::optional<Problem> Document::takeOutsideChange(const std::function<void(Scene&)>& change) {
    Version next{scene(), present_.snapshots, {}, revision()};
    change(next.scene);
    if (const Problems problems = problemsOf(next.scene, patchBetween(scene(), next.scene)); !problems.empty())
        return problems.front();
    for (Step& step : steps_) {
        change(step.before.scene);
        change(step.after.scene);
    }
    savedRevision_.reset();
    show(next);
    return std::nullopt;
}

std::size_t Document::footprintOfStep(const Step& step) {
    constexpr std::size_t kBytesPerMotion = sizeof(MotionEdit) + 48; // In a map's node.
    std::size_t bytes = sizeof step + footprintOf(step.before.scene, step.after.scene) +
                        2 * kBytesPerMotion * step.after.motions.size();
    if (step.before.snapshots == step.after.snapshots)
        return bytes;
    std::unordered_set<const Moment*> kept;
    for (const Snapshot& snapshot : *step.after.snapshots)
        kept.insert(snapshot.moment.get());
    for (const Snapshot& snapshot : *step.before.snapshots)
        bytes += sizeof snapshot + (kept.contains(snapshot.moment.get()) ? 0 : footprintOf(*snapshot.moment));
    return bytes;
}

void Document::discardRedo() {
    for (; steps_.size() > done_; steps_.pop_back())
        stepBytes_ -= steps_.back().bytes;
}

void Document::fitMemory() {
    Step& last = steps_.back();
    stepBytes_ -= std::exchange(last.bytes, footprintOfStep(last));
    stepBytes_ += last.bytes;
    for (; stepBytes_ > kUndoMemoryCap && steps_.size() > 1; --done_) {
        stepBytes_ -= steps_.front().bytes;
        steps_.pop_front();
    }
}

void Document::cancel(Gesture gesture) {
    if (gesture == Gesture::None || !canUndo() || steps_[done_ - 1].gesture != gesture)
        return;
    const Version before = steps_[--done_].before;
    discardRedo();
    show(before);
}

void Document::undo() {
    if (!canUndo())
        return;
    steps_[--done_].gesture = Gesture::None;
    const QScopedValueRollback undoing(isUndoing_, true);
    show(steps_[done_].before);
}

void Document::redo() {
    if (canRedo())
        show(steps_[done_++].after);
}

void Document::show(const Version& version) {
    Edit edit{version.scene, {}};
    Kinds::forEach([&]<class Item>() { ofKind<Item>(edit.design).retireIdsOf(ofKind<Item>(scene())); });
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
