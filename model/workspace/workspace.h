#pragma once

#include "model/workspace/control_overrides.h"
#include "model/workspace/document.h"
#include "model/workspace/selection.h"
#include "model/workspace/simulation.h"

namespace topple {

/// An open scene: its document, its running simulation and the selection, wired together. Every widget works on one.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    Document& document() { return document_; }
    Selection& selection() { return selection_; }
    Simulation& simulation() { return simulation_; }
    /// The latest design. The frame's scene follows it a moment later, and is an older one while scrubbing.
    const Scene& design() const { return document_.scene(); }
    /// The same, followed by the bodies that were spawned in the run on screen. With a recording, it is only what the
    /// frame has.
    const Scene& designAndSpawned() const;
    const Selected& selected() const { return selection_.items(); }
    /// The frame on screen. It changes only just before frameChanged().
    const FramePtr& frame() const { return frame_; }

    /// The design and its snapshots.
    SceneFile file() const { return {design(), {}, document_.snapshots()}; }
    void open(SceneFile file);
    /// The number that the frames of the open scene carry.
    std::uint64_t sceneNumber() const { return sceneNumber_; }

    /// The one way to change anything: fills a draft and commits it. A refusal is returned, and changes nothing.
    std::optional<Problem> tryEdit(const QString& title, const std::function<void(Draft&)>& fill,
                                   Gesture gesture = Gesture::None);
    /// The same, with a refusal sent out as refused(). True if it was committed.
    bool edit(const QString& title, const std::function<void(Draft&)>& fill, Gesture gesture = Gesture::None);

    /// The same, and then selects what the edit returns, if anything.
    bool editAndSelect(const QString& title, const std::function<Selected(Draft&)>& fill);

    /// While this is on, edits make overrides in the copies of prefabs. It goes off when the selection changes.
    bool makesOverrides() const { return makesOverrides_; }
    void setMakesOverrides(bool isOn) { makesOverrides_ = isOn; }

    /// Sets a slider or a switch, or holds a button at its maximum and lets it go at its minimum. One that sets a start
    /// value restarts the run. The move is an edit, unless it is for show: then it overrides the design in the run
    /// only.
    void moveControl(ControlId id, float value, Gesture gesture, bool isForShow = false);
    /// A move for show that discards no future. If nobody can reset the run, a change of its set-up restarts it too.
    void moveControlForViewer(ControlId id, float value, bool canReset);
    /// Takes back all moves for show. A run that is rewound follows at its end, unless it is about to be replaced.
    void restoreControls(bool atOnce = false);
    void addTrials(std::span<const TrialRow> rows);
    /// The design that the run has: with the controls where an audience has put them.
    const Scene& designAsItRuns() { return overrides_.applyTo(design()); }

    /// The moment on screen, to save with the design. A seek that is still on its way ends there.
    std::future<Moment> moment();

    /// Blocks until the simulation has caught up, and takes its frame.
    void settle();

Q_SIGNALS:
    void frameChanged();
    /// An edit was refused, and the window should show why.
    void refused(const QString& reason);

private:
    void takeFrame();
    /// The design that the run is to have.
    const Scene& designToRun();
    /// Gives the design to run, if the move is taken and changes it.
    std::optional<Scene> overrideControl(ControlId id, float value);

    Document document_;
    Selection selection_{document_.scene(), [this](BodyId id) { return frame_->world->templateOf(id) != kWorld; }};
    ControlOverrides overrides_;
    bool wasOverridden_ = false; ///< Since the scene was opened.
    bool makesOverrides_ = false;
    Simulation simulation_;
    FramePtr frame_ = simulation_.frame();
    std::uint64_t sceneNumber_ = 0;
    mutable std::optional<Scene> designAndSpawned_;
};

} // namespace topple
