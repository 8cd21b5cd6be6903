#include "widgets/actions/action_lists.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/actions.h"
#include "widgets/tools/registry.h"

#include <QActionGroup>

namespace topple {

QList<QAction*> makeToolActions(const ActionFactory& make, Canvas& canvas) {
    auto* group = new QActionGroup(&canvas);
    QList<QAction*> tools;
    for (const ToolInfo& tool : allTools()) {
        if (tool.startsGroup)
            tools << make.separator();
        QAction* action = make.command(Needs::Nothing,
                                       {"tool." + tool.name, tool.title, tool.hint, "tool-" + tool.name, tool.shortcut},
                                       [&canvas, &tool] {
                                           canvas.input().setTool(tool);
                                           canvas.setFocus();
                                       });
        checkable(action, &canvas.input().tool() == &tool);
        QObject::connect(&canvas.input(), &CanvasInput::toolChanged, action,
                         [&canvas, action, &tool] { action->setChecked(&canvas.input().tool() == &tool); });
        tools << group->addAction(action);
    }
    return tools;
}

} // namespace topple
