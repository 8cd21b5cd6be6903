#pragma once

#include <QStringList>

class QWidget;

namespace topple {

/// Returns the paths that were last opened or saved, newest first.
QStringList recentFiles();
void rememberRecent(const QString& path);
/// Returns the folder in which file dialogs start.
QString lastFolder();

/// Shows a file dialog for scenes and for files that match the patterns. Returns an empty path if it is cancelled.
QString askWhatToOpen(QWidget& parent, const QString& title, const QString& patterns);

} // namespace topple
