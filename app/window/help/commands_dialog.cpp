#include "app/window/help/commands_dialog.h"

#include "app/window/help/synonyms.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/word_search.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QTreeWidget>

namespace topple {

CommandsDialog::CommandsDialog(const QMenuBar& menus, QWidget* parent)
    : QDialog(parent), rows_(new QTreeWidget), note_(new QLabel) {
    setWindowTitle(tr("Commands and Shortcuts"));
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Type to find a command, and Enter to run it"));
    rows_->setHeaderLabels({tr("Command"), tr("Shortcut"), tr("Menu"), tr("What it does")});
    rows_->setRootIsDecorated(false);
    rows_->setAlternatingRowColors(true);
    rows_->setFocusProxy(search);
    for (const QAction* menu : menus.actions())
        list(*menu->menu(), menu->iconText(), true);
    rows_->header()->resizeSections(QHeaderView::ResizeToContents);

    addWidgets(new QVBoxLayout(this), {search, rows_, note_});
    connect(search, &QLineEdit::textChanged, this, &CommandsDialog::narrowTo);
    connect(search, &QLineEdit::returnPressed, this, &CommandsDialog::runCurrent);
    connect(rows_, &QTreeWidget::itemDoubleClicked, this, &CommandsDialog::runCurrent);
    narrowTo({});
    resize(960, 520);
}

void CommandsDialog::list(const QMenu& menu, const QString& path, bool enabled) {
    for (QAction* action : menu.actions()) {
        if (action->menu()) {
            list(*action->menu(), path + " › " + action->iconText(), enabled && action->isEnabled());
        } else if (!action->isSeparator()) {
            auto* row =
                new QTreeWidgetItem(rows_, {action->iconText(), action->shortcut().toString(QKeySequence::NativeText),
                                            path, action->statusTip()});
            row->setData(0, Qt::UserRole, commandSynonyms().value(action->objectName()));
            row->setToolTip(3, literalToolTip(action->statusTip()));
            row->setDisabled(!enabled || !action->isEnabled());
            actions_ << action;
        }
    }
}

void CommandsDialog::narrowTo(const QString& typed) {
    const auto holdsAll = [words = typed.split(' ', Qt::SkipEmptyParts)](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    // A match of the name ranks first, then one of a synonym, and last one of the menu or the tip.
    const auto rankOf = [&](const QTreeWidgetItem* row) {
        const QString synonyms = row->data(0, Qt::UserRole).toString();
        return 2 * int(row->text(0).startsWith(typed, Qt::CaseInsensitive)) + 2 * int(holdsAll(row->text(0))) +
               int(holdsAll(row->text(0) + ' ' + synonyms)) + int(synonyms.startsWith(typed, Qt::CaseInsensitive));
    };
    QStringList texts;
    for (int index = 0; index < actions_.size(); ++index) {
        QTreeWidgetItem* row = rows_->topLevelItem(index);
        row->setHidden(true);
        texts << QStringList{row->text(0), row->text(2), row->text(3), row->data(0, Qt::UserRole).toString()}.join(' ');
    }
    const QList<qsizetype> found = searchFor(typed, texts);
    QTreeWidgetItem* best = nullptr;
    for (const qsizetype index : found) {
        QTreeWidgetItem* row = rows_->topLevelItem(int(index));
        row->setHidden(false);
        if (!row->isDisabled() && (!best || rankOf(row) > rankOf(best)))
            best = row;
    }
    note_->setText(found.isEmpty()
                       ? tr("No command has this name. Settings are in the inspector, and Shift+F1 opens the guide.")
                       : tr("On the canvas, the wheel zooms, the right or middle button pans, the arrow keys nudge and "
                            "Escape cancels."));
    rows_->setCurrentItem(best);
}

void CommandsDialog::runCurrent() {
    QTreeWidgetItem* row = rows_->currentItem();
    QAction* action = row && !row->isDisabled() ? actions_.value(rows_->indexOfTopLevelItem(row)) : nullptr;
    if (action) {
        accept();
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
    }
}

void CommandsDialog::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Down && event->key() != Qt::Key_Up)
        return QDialog::keyPressEvent(event);
    QTreeWidgetItem* row = rows_->currentItem();
    do
        row = !row                           ? rows_->topLevelItem(0)
              : event->key() == Qt::Key_Down ? rows_->itemBelow(row)
                                             : rows_->itemAbove(row);
    while (row && row->isDisabled());
    if (row)
        rows_->setCurrentItem(row);
}

} // namespace topple
