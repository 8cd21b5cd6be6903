#include "widgets/actions/edit_actions.h"

#include "widgets/actions/selection_commands.h"

namespace topple {

QList<QAction*> makeEditActions(const ActionFactory& make, SelectionCommands& commands) {
    using enum Needs;
    const QList<QAction*> clipboard{
        make.command({"edit.cut", QObject::tr("Cu&t"),
                      QObject::tr("Move the selection and its joints to the clipboard"), "cut", QKeySequence::Cut,
                      MoreThanJoints},
                     [&commands] { commands.cut(); }),
        make.command({"edit.copy", QObject::tr("&Copy"), QObject::tr("Copy the selection and its joints as scene JSON"),
                      "copy", QKeySequence::Copy, MoreThanJoints},
                     [&commands] { commands.copy(); }),
        make.command({"edit.paste", QObject::tr("&Paste"),
                      QObject::tr("Add the scene, drawing or picture on the clipboard at the cursor"), "paste",
                      QKeySequence::Paste},
                     [&commands] { commands.paste(); }),
    };
    QAction* duplicate =
        make.command({"edit.duplicate", QObject::tr("D&uplicate"), QObject::tr("Add a copy beside the selection"),
                      "duplicate", Qt::CTRL | Qt::Key_D, MoreThanJoints},
                     [&commands] { commands.duplicate(); });
    QAction* remove =
        make.command({"edit.delete", QObject::tr("&Delete"), QObject::tr("Delete the selection and its joints"),
                      "delete", Qt::Key_Delete, Selection},
                     [&commands] { commands.remove(); });
    remove->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    QAction* selectAll = make.command(
        {"edit.selectAll", QObject::tr("Select &All"), QObject::tr("Select everything"), {}, QKeySequence::SelectAll},
        [&commands] { commands.selectAll(); });
    QAction* selectJoined = make.command({"edit.selectJoined",
                                          QObject::tr("Select &Joined"),
                                          QObject::tr("Also select all that is joined to the selected bodies"),
                                          {},
                                          Qt::CTRL | Qt::Key_J,
                                          Body},
                                         [&commands] { commands.selectJoined(); });
    // These shortcuts work only on the canvas, because tables have their own use for the keys.
    for (QAction* action : clipboard + QList{selectAll})
        action->setShortcutContext(Qt::WidgetShortcut);
    return clipboard + QList{duplicate, remove, make.separator(), selectAll, selectJoined};
}

} // namespace topple
