#include "io/formats/file_access.h"

#include "io/platform.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace topple {

bool FileAccess::allows(const QString& path) const {
    return std::ranges::any_of(allowed, [&](const QString& folder) { return liesWithin(path, folder); });
}

bool liesWithin(const QString& path, const QString& folder) {
    const QString root = folder.isEmpty() ? QString() : platform::resolvedPath(folder);
    return !root.isEmpty() && (platform::resolvedPath(path) + '/').startsWith(root.endsWith('/') ? root : root + '/');
}

QString folderOfScene(const QString& path) {
    const QFileInfo file(path);
    const bool isStream = file.absolutePath() == "/dev" || liesWithin(file.absolutePath(), "/dev/fd");
    return file.isFile() && !isStream && !path.startsWith(':') ? file.absolutePath() : QString();
}

QString folderToAllow(const QStringList& files, const QString& sceneFolder) {
    QString chosen = QFileInfo(platform::resolvedPath(files.value(0))).path();
    for (QString folder = chosen; !liesWithin(QDir::homePath(), folder) && !liesWithin(sceneFolder, folder);
         folder = QFileInfo(folder).path()) {
        if (std::ranges::any_of(
                files, [&](const QString& file) { return liesWithin(file, folder) && !liesWithin(file, chosen); }))
            chosen = folder;
        if (QFileInfo(folder).isRoot() || folder == ".")
            break;
    }
    return chosen;
}

bool mayReadSlide(const QString& path, const QString& folder, const FileAccess& access) {
    return path.isEmpty() || path.startsWith(":/examples/") || liesWithin(path, folder) || access.allows(path);
}

} // namespace topple
