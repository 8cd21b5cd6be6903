#pragma once

#include <QDialog>

class QMenuBar;

namespace topple {

/// Lists the shortcuts that the menus have, and what the mouse does.
class ShortcutsDialog : public QDialog {
    Q_OBJECT

public:
    ShortcutsDialog(const QMenuBar& menus, QWidget* parent);
};

} // namespace topple
