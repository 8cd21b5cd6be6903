#include "widgets/actions/action_lists.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/actions.h"
#include "widgets/tools/registry.h"

#include <QActionGroup>

namespace topple {

QList<QAction*> makeToolActions(const ActionFactory& make, Canvas& canvas) {
    auto* group = new QActionGroup(&canvas);
    QList<QAction*> tools;
    const auto add = [&](const ToolInfo& tool) {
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
    };
    for (const ToolFamily& family : toolFamilies()) {
        if (!family.heading.isEmpty())
            tools << make.separator();
        for (const QString& name : family.tools)
            add(*std::ranges::find(allTools(), name, &ToolInfo::name));
    }
    return tools;
}

} // namespace topple
