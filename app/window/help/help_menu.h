#pragma once

class QMainWindow;
class QMenu;

namespace topple {

/// Adds the manual, the list of the window's commands, and the About box.
void fillHelpMenu(QMenu& menu, QMainWindow& window);

} // namespace topple
