#include "app/window/menus.h"
#include "app/window/panels.h"
#include "widgets/actions/canvas_actions.h"
#include "widgets/common/actions.h"
#include "widgets/panels/plots/plots_panel.h"

namespace topple {
namespace {

/// Returns the names of the actions that are most often wanted for the selection, apart from copying and deleting.
std::vector<const char*> likelyActionsFor(const Workspace& workspace, bool canDrive) {
    const Selected& selected = workspace.selected();
    const char* const drive = "arrange.drive";
    if (selected.empty())
        return {"view.fit", "view.grid", "view.snap"};
    if (selected.bodies.empty())
        return canDrive ? std::vector{drive, "arrange.lock", "arrange.hide"}
                        : std::vector{"arrange.lock", "arrange.hide"};
    const bool anyMoves =
        std::ranges::any_of(selected.bodies, [&](BodyId id) { return workspace.design().bodies.find(id)->moves(); });
    const char* const forSeveral = selected.bodies.size() > 1 ? "arrange.group" : nullptr;
    const bool hasCurve = std::ranges::any_of(workspace.design().bodies.find(*selected.bodies.begin())->shapes,
                                              [](const Shape& shape) { return shape.type == ShapeType::Chain; });
    if (!anyMoves)
        return {"arrange.fix", "arrange.material", "arrange.color", hasCurve ? "arrange.smooth" : "arrange.oneWay",
                forSeveral ? forSeveral : "arrange.lock"};
    return {"arrange.fix", "arrange.material", canDrive ? drive : "arrange.color", "arrows",
            forSeveral ? forSeveral : "view.follow"};
}

} // namespace

void fillContextMenu(QMenu& menu, const Workspace& workspace, const CanvasActions& actions, const Panels& panels) {
    panels.plots().fillAddMenu(named("plotMenu", menu.addMenu(themedIcon("plot-energy"), tr("&Plot"))));
    for (const char* name : likelyActionsFor(workspace, actions.canDrive()))
        menu.addAction(actions.named(name));
    menu.addSeparator();
    if (workspace.selected().empty())
        return menu.addActions({actions.named("edit.paste"), actions.named("edit.selectAll")});
    for (const char* name : {"edit.copy", "edit.duplicate", "edit.delete"}) {
        if (actions.named(name)->isEnabled())
            menu.addAction(actions.named(name));
    }
    menu.addSeparator();
    QMenu& more = *menu.addMenu(tr("M&ore"));
    fillArrangeMenu(more, actions, panels);
    for (QAction* action : more.actions()) {
        if (!action->isSeparator() && (!action->isEnabled() || menu.actions().contains(action)))
            more.removeAction(action);
    }
}

} // namespace topple
