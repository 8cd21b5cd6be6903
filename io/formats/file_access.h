#pragma once

#include <QHash>
#include <QStringList>

namespace topple {

/// The files that a scene may name besides those below its own folder. A scene can come from a stranger, and what it
/// names is embedded, copied and streamed.
struct FileAccess {
    QStringList allowed;                  ///< Single files, and folders with all that lies below them.
    QHash<QString, QString> knownSources; ///< The files that pictures once came from, by Picture::key.

    bool allows(const QString& path) const;
};

/// Whether the path is the folder or lies below it, once links are followed. False for an empty folder.
bool liesWithin(const QString& path, const QString& folder);

/// The folder that a scene file's names count from. It is empty for a pipe or a device.
QString folderOfScene(const QString& path);

/// Returns the folder to ask the user's permission for. It holds the first file, and as many of the others as it can
/// without taking in the scene's folder or the home folder.
QString folderToAllow(const QStringList& files, const QString& sceneFolder);

/// Returns whether the slide may be read without asking: it is the scene itself, an example, below the folder, or
/// allowed.
bool mayReadSlide(const QString& path, const QString& folder, const FileAccess& access);

} // namespace topple
