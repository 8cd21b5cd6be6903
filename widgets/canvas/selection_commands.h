#pragma once

#include "widgets/canvas/canvas.h"

#include <QCoreApplication>

namespace topple {

/// What menus do with the selection. Each edit is one undo step.
class SelectionCommands {
    Q_DECLARE_TR_FUNCTIONS(SelectionCommands)

public:
    SelectionCommands(Workspace& workspace, Canvas& canvas) : workspace_(workspace), canvas_(canvas) {}

    /// As a scene file's text.
    void copy();
    void cut();
    /// A picture, or text in any supported format: at the cursor, or else beside where it was copied if that is in
    /// view.
    void paste();
    void duplicate();
    void remove(const QString& title = tr("Delete"));
    void selectAll();
    /// Adds the moving bodies that hang together with the selected ones.
    void selectJoined();

    void addMirrorImage();
    void merge();
    using Reshaping = std::function<std::set<BodyId>(Draft&, const std::set<BodyId>&)>;
    /// Selects the bodies that the work returns, and centres their origins.
    void reshape(const QString& title, const Reshaping& work);
    /// The selected body that is in front from the others.
    void subtract();
    void askForGrid();
    void askForArray();
    void askForColor();
    /// The selected joints that can have a motor; if there are none, those that the selected bodies have.
    std::vector<JointId> drivableJoints() const;
    void drive();
    /// The first selected body, or none.
    void follow(bool wanted);

private:
    Vec2 besideShift() const;

    Workspace& workspace_;
    Canvas& canvas_;
};

} // namespace topple
