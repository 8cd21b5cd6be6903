#pragma once

#include "io/tr.h"
#include "widgets/canvas/canvas.h"

namespace topple {

/// The commands that menus apply to the selection. Each edit is one undo step.
class SelectionCommands {
public:
    SelectionCommands(Workspace& workspace, Canvas& canvas) : workspace_(workspace), canvas_(canvas) {}

    /// Copies the selection as the text of a scene file.
    void copy();
    void cut();
    /// Pastes a picture, or text in any supported format. It goes to the cursor, or else beside where it was copied if
    /// that is in view.
    void paste();
    void duplicate();
    void remove(const QString& title = tr("Delete"));
    void selectAll();
    /// Adds to the selection the moving bodies that are joined to it.
    void selectJoined();

    void addMirrorImage();
    void merge();
    using Reshaping = std::function<std::set<BodyId>(Draft&, const std::set<BodyId>&)>;
    /// Selects the bodies that the work returns, and centres their origins.
    void reshape(const QString& title, const Reshaping& work);
    /// Cuts the frontmost selected body out of the others.
    void subtract();
    void askForGrid();
    void askForArray();
    void askForColor();
    /// Returns the selected joints that can have a motor or, if there are none, such joints of the selected bodies.
    std::vector<JointId> drivableJoints() const;
    void drive();
    /// Makes the camera follow the first selected body, or stops it following.
    void follow(bool wanted);

private:
    Vec2 besideShift() const;

    Workspace& workspace_;
    Canvas& canvas_;
};

} // namespace topple
