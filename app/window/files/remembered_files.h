#pragma once

#include "io/formats/file_access.h"
#include "model/scene/scene.h"

#include <QStringList>

// The editor remembers between starts which files were used, and which files scenes may name. That is kept in the
// user's settings, so that scene files do not reveal their author's folders.

class QWidget;

namespace topple {

FileAccess rememberedAccess();

/// Allows a file, or a folder with everything below it.
void rememberAllowed(const QString& path);
void forgetAllowed();

/// Notes which files the scene's pictures came from.
void rememberPictureSources(const Scene& scene);

/// Returns the paths that were last opened or saved, newest first.
QStringList recentFiles();
void rememberRecent(const QString& path);
/// Returns the folder in which file dialogs start.
QString lastFolder();

/// Shows a file dialog for scenes and for files that match the patterns. Returns an empty path if it is cancelled.
QString askWhatToOpen(QWidget& parent, const QString& title, const QString& patterns);

} // namespace topple
