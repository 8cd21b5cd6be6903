#include "io/formats/slide_files.h"

#include <QDir>

namespace topple {

QString slidePathFrom(const QString& folder, const QString& name) {
    if (name.isEmpty())
        return name;
    return QDir::cleanPath(name.startsWith("~/") ? QDir::homePath() + name.mid(1)
                                                 : QDir(folder).absoluteFilePath(name));
}

QString slideNameFrom(const QString& folder, const QString& path) {
    if (path.startsWith(':') || QDir::isRelativePath(path))
        return path;
    const QString home = QDir::homePath() + '/';
    if (path.startsWith(home) && !path.startsWith(folder + '/') && !(folder + '/').startsWith(home))
        return "~/" + path.mid(home.size());
    const QString name = QDir(folder).relativeFilePath(path);
    return name.startsWith('~') || name.startsWith(':') ? "./" + name : name;
}

bool mayReadSlide(const QString& path, const QString& folder, const FileAccess& access) {
    return path.isEmpty() || path.startsWith(":/examples/") || liesWithin(path, folder) || access.allows(path);
}

} // namespace topple
