#pragma once

#include "model/edit/draft.h"

#include <QObject>

#include <deque>
#include <functional>

namespace topple {

/// Commits that share a gesture make one undo step.
enum class Gesture : std::uint64_t { None };
Gesture newGesture();

/// Past this many bytes the oldest undo steps are forgotten. The last one is always kept.
inline constexpr std::size_t kUndoMemoryCap = std::size_t{256} * 1024 * 1024;

/// The design and its undo stack. Lives on the window's thread.
class Document : public QObject {
    Q_OBJECT

public:
    const Scene& scene() const { return present_.scene; }
    const std::vector<Snapshot>& snapshots() const { return *present_.snapshots; }

    /// Starts over with a valid scene and an empty, clean undo stack.
    void open(Scene scene, std::vector<Snapshot> snapshots = {});

    /// Validates the draft whole and commits it, or returns why not and changes nothing. The title names the undo step.
    std::optional<Problem> commit(const QString& title, Draft draft, Gesture gesture = Gesture::None);
    /// Commits a change that the user did not make, such as a picture that changed on disk. What could be redone still
    /// can be, and has the change too.
    std::optional<Problem> commitKeepingRedo(const QString& title, const std::function<void(Scene&)>& change);
    /// Makes a change that comes from outside and cannot be undone, such as a running game's new bodies. Every undo
    /// step gets it too. A change that is not valid is refused.
    std::optional<Problem> takeOutsideChange(const std::function<void(Scene&)>& change);
    /// Takes back what the gesture has committed, leaving nothing to redo.
    void cancel(Gesture gesture);

    bool canUndo() const { return done_ > 0; }
    bool canRedo() const { return done_ < steps_.size(); }
    QString undoTitle() const { return canUndo() ? steps_[done_ - 1].title : QString(); }
    QString redoTitle() const { return canRedo() ? steps_[done_].title : QString(); }
    void undo();
    bool isUndoing() const { return isUndoing_; }
    void redo();

    /// Names the present contents: undoing back to them gives the same number.
    std::uint64_t revision() const { return present_.revision; }
    bool isModified() const { return savedRevision_ != revision(); }
    void markSaved(std::uint64_t revision);
    void markModified();

Q_SIGNALS:
    /// The run must follow. Sent before changed(), and not by open().
    void edited(const topple::Edit& edit);
    /// The design or the snapshots changed. Also sent by open().
    void changed(const topple::Patch& patch);
    /// Sent after changed() when the whole document was replaced.
    void opened();
    /// What can be undone or redone, or whether the document is modified.
    void historyChanged();

private:
    struct Version {
        Scene scene;
        std::shared_ptr<const std::vector<Snapshot>> snapshots = std::make_shared<const std::vector<Snapshot>>();
        std::map<BodyId, PartialMotion> motions; ///< To set on arriving at this version.
        std::uint64_t revision = 0;
    };
    struct Step {
        QString title;
        Gesture gesture = Gesture::None;
        Version before;
        Version after;
        std::size_t bytes = 0;
    };

    static std::size_t footprintOfStep(const Step& step);
    void discardRedo();
    void fitMemory();
    void show(const Version& version);

    Version present_;
    std::deque<Step> steps_;
    std::size_t stepBytes_ = 0;
    bool isUndoing_ = false;
    std::size_t done_ = 0;
    std::uint64_t lastRevision_ = 0;
    std::optional<std::uint64_t> savedRevision_ = 0;
};

} // namespace topple
