#include "widgets/actions/canvas_actions.h"

#include "widgets/actions/action_lists.h"

namespace topple {

CanvasActions::CanvasActions(Workspace& workspace, Canvas& canvas, QObject* parent)
    : QObject(parent), commands_(workspace, canvas) {
    const ActionFactory make(workspace, canvas, *this);
    tools = makeToolActions(make, canvas);
    edit = makeEditActions(make, commands_);
    organise = makeOrganiseActions(make);
    arrange = organise + QList{make.separator()} + makeArrangeActions(make, commands_, canvas.context());
    view = makeViewActions(make, commands_, canvas);
    overlays = makeOverlayActions(make, canvas);
    arrows = makeArrowActions(make, workspace);
}

} // namespace topple
