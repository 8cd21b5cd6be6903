#include "widgets/actions/canvas_actions.h"

#include "widgets/actions/arrange_actions.h"
#include "widgets/actions/arrow_actions.h"
#include "widgets/actions/edit_actions.h"
#include "widgets/actions/tool_actions.h"
#include "widgets/actions/view_actions.h"

namespace topple {

CanvasActions::CanvasActions(Workspace& workspace, Canvas& canvas, QObject* parent)
    : QObject(parent), commands_(workspace, canvas) {
    const ActionFactory make(workspace, canvas, *this);
    tools_ = makeToolActions(make, canvas);
    edit_ = makeEditActions(make, commands_);
    organise_ = makeOrganiseActions(make);
    arrange_ = organise_ + QList{make.separator()} + makeArrangeActions(make, commands_, canvas.context().camera);
    view_ = makeViewActions(make, commands_, canvas);
    overlays_ = makeOverlayActions(make, canvas);
    arrows_ = makeArrowActions(make, workspace);
}

} // namespace topple
