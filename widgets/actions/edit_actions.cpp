#include "widgets/actions/action_lists.h"

namespace topple {

QList<QAction*> makeEditActions(const ActionFactory& make, SelectionCommands& commands) {
    using enum Needs;
    const QList<QAction*> clipboard{
        make.command(MoreThanJoints,
                     {"edit.cut", tr("Cu&t"), tr("Move the selection and its joints to the clipboard"), "cut",
                      QKeySequence::Cut},
                     [&commands] { commands.cut(); }),
        make.command(MoreThanJoints,
                     {"edit.copy", tr("&Copy"), tr("Copy the selection and its joints as scene JSON"), "copy",
                      QKeySequence::Copy},
                     [&commands] { commands.copy(); }),
        make.command(Nothing,
                     {"edit.paste", tr("&Paste"),
                      tr("Add the scene, drawing or picture on the clipboard at the cursor"), "paste",
                      QKeySequence::Paste},
                     [&commands] { commands.paste(); }),
    };
    QAction* duplicate = make.command(
        MoreThanJoints,
        {"edit.duplicate", tr("D&uplicate"), tr("Add a copy beside the selection"), "duplicate", Qt::CTRL | Qt::Key_D},
        [&commands] { commands.duplicate(); });
    QAction* remove = make.command(
        Selection, {"edit.delete", tr("&Delete"), tr("Delete the selection and its joints"), "delete", Qt::Key_Delete},
        [&commands] { commands.remove(); });
    remove->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    QAction* selectAll = make.command(
        Nothing, {"edit.selectAll", tr("Select &All"), tr("Select everything"), "", QKeySequence::SelectAll},
        [&commands] { commands.selectAll(); });
    QAction* selectJoined =
        make.command(Body,
                     {"edit.selectJoined", tr("Select &Joined"),
                      tr("Also select all that is joined to the selected bodies"), "", Qt::CTRL | Qt::Key_J},
                     [&commands] { commands.selectJoined(); });
    // These shortcuts work only on the canvas, because tables have their own use for the keys.
    for (QAction* action : clipboard + QList{selectAll})
        action->setShortcutContext(Qt::WidgetShortcut);
    return clipboard + QList{duplicate, remove, make.separator(), selectAll, selectJoined};
}

} // namespace topple
