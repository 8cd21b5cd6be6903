#include "app/window/help/help_menu.h"

#include "app/window/help/commands_dialog.h"
#include "app/window/help/manual_view.h"
#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"

#include <QApplication>
#include <QMainWindow>
#include <QMessageBox>

namespace topple {

void fillHelpMenu(QMenu& menu, QMainWindow& window) {
    addTo(menu, {"help.guide", tr("&User Guide"), tr("Opens the manual"), "", Qt::SHIFT | Qt::Key_F1}, [&window] {
        ManualView* manual =
            window.findChild<ManualView*>() ? window.findChild<ManualView*>() : new ManualView(&window);
        manual->show();
        manual->activateWindow();
    });
    QAction* commands = addTo(
        menu, {"help.commands", tr("&Commands and Shortcuts…"), tr("Finds any command by a few letters, and runs it")},
        [&window] { deletedOnClose(new CommandsDialog(*window.menuBar(), &window))->open(); });
    commands->setShortcuts({Qt::Key_F1, Qt::CTRL | Qt::SHIFT | Qt::Key_P});
    addTo(menu, {"help.about", tr("&About Topple")}, [&window] {
        QMessageBox::about(
            &window, tr("About Topple"),
            tr("Topple %1\nA sandbox and state editor for 2D physics.\n\nBuilt on Box2D by Erin Catto, and Qt %2.")
                .arg(QApplication::applicationVersion(), qVersion()));
    });
}

} // namespace topple
