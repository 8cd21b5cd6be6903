#include "app/window/help/help_menu.h"

#include "app/window/help/commands_dialog.h"
#include "app/window/help/manual_view.h"
#include "widgets/common/actions.h"

#include <QApplication>
#include <QMainWindow>
#include <QMessageBox>

namespace topple {

void fillHelpMenu(QMenu& menu, QMainWindow& window) {
    menu.addAction(makeAction(
        &menu, {"help.guide", QObject::tr("&User Guide"), Qt::SHIFT | Qt::Key_F1, QObject::tr("Opens the manual")},
        [&window] {
            ManualView* manual =
                window.findChild<ManualView*>() ? window.findChild<ManualView*>() : new ManualView(&window);
            manual->show();
            manual->activateWindow();
        }));
    QAction* commands = makeAction(&menu,
                                   {"help.commands",
                                    QObject::tr("&Commands and Shortcuts…"),
                                    {},
                                    QObject::tr("Finds any command by a few letters, and runs it")},
                                   [&window] {
                                       auto* dialog = new CommandsDialog(*window.menuBar(), &window);
                                       dialog->setAttribute(Qt::WA_DeleteOnClose);
                                       dialog->open();
                                   });
    commands->setShortcuts({Qt::Key_F1, Qt::CTRL | Qt::SHIFT | Qt::Key_P});
    menu.addAction(commands);
    menu.addAction(makeAction(&menu, {"help.about", QObject::tr("&About Topple"), {}, {}}, [&window] {
        QMessageBox::about(
            &window, QObject::tr("About Topple"),
            QObject::tr(
                "Topple %1\nA sandbox and state editor for 2D physics.\n\nBuilt on Box2D by Erin Catto, and Qt %2.")
                .arg(QApplication::applicationVersion(), qVersion()));
    }));
}

} // namespace topple
