#include "app/window/shortcuts_dialog.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace topple {
namespace {

void listShortcuts(const QMenu& menu, QTreeWidgetItem* group) {
    for (const QAction* action : menu.actions()) {
        if (action->menu())
            listShortcuts(*action->menu(), group);
        else if (!action->shortcut().isEmpty())
            new QTreeWidgetItem(
                group, {action->text().remove('&').remove("…"), action->shortcut().toString(QKeySequence::NativeText)});
    }
}

} // namespace

ShortcutsDialog::ShortcutsDialog(const QMenuBar& menus, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Keyboard Shortcuts"));
    auto* tree = new QTreeWidget;
    tree->setHeaderLabels({tr("Action"), tr("Shortcut")});
    tree->setAlternatingRowColors(true);
    auto* canvas = new QTreeWidgetItem(tree, {tr("Canvas")});
    for (const QStringList& row :
         {QStringList{tr("Pan"), tr("Drag with the right or middle button")},
          QStringList{tr("Zoom at the cursor"), tr("Wheel")}, QStringList{tr("Cancel a gesture"), tr("Esc")},
          QStringList{tr("Nudge the selection, or drive bound motors"), tr("Arrow keys")}})
        new QTreeWidgetItem(canvas, row);
    for (const QAction* menu : menus.actions())
        listShortcuts(*menu->menu(), new QTreeWidgetItem(tree, {menu->text().remove('&')}));
    tree->expandAll();
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(tree);
    layout->addWidget(buttons);
    resize(660, 600);
}

} // namespace topple
