#pragma once

#include <QDialog>
#include <QPointer>

class QLabel;
class QMenu;
class QMenuBar;
class QTreeWidget;

namespace topple {

/// Lists every command of the menus with its shortcut. Typing narrows the list down, and Enter runs the one that is
/// marked.
class CommandsDialog : public QDialog {
    Q_OBJECT

public:
    CommandsDialog(const QMenuBar& menus, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void list(const QMenu& menu, const QString& path, bool enabled);
    void narrowTo(const QString& typed);
    void runCurrent();

    QTreeWidget* rows_;
    QLabel* note_;
    QList<QPointer<QAction>> actions_; ///< There is one action for each row.
};

} // namespace topple
