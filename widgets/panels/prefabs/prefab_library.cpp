#include "widgets/panels/prefabs/prefab_library.h"

#include "io/file_error.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/edit/arrange/prefabs.h"
#include "model/workspace/qt_text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUrl>

namespace topple::library {
namespace {

constexpr QLatin1StringView kEnding(".topple.json");

QString pathOf(const QString& name) {
    QString stem;
    for (const QChar c : name)
        stem += c.unicode() < 128 ? QString::fromLatin1(QUrl::toPercentEncoding(c, " ()", ".")) : c;
    return folder() + '/' + stem + kEnding;
}

QStringList prefabFiles() {
    return QDir(folder()).entryList({'*' + QString(kEnding)}, QDir::Files | QDir::Hidden | QDir::System, QDir::Name);
}

QString nameOfFile(const QString& file) {
    return QUrl::fromPercentEncoding(file.chopped(kEnding.size()).toUtf8());
}

/// Returns the file with that name, or else one whose name some file systems treat as the same. The path is empty if
/// there is neither.
QString fileNamed(const QString& name) {
    const auto folded = [](const QString& text) {
        return text.normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    QString found;
    for (const QString& file : prefabFiles()) {
        if (folder() + '/' + file == pathOf(name))
            return file;
        if (nameOfFile(file) == name || (found.isEmpty() && folded(nameOfFile(file)) == folded(name)))
            found = file;
    }
    return found;
}

/// Returns the path of the existing prefab of that name, or else the path that a new file gets.
QString pathInUse(const QString& name) {
    const QString file = fileNamed(name);
    return file.isEmpty() ? pathOf(name) : folder() + '/' + file;
}

} // namespace

QString folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/prefabs";
}

QStringList names() {
    QStringList found;
    for (const QString& file : prefabFiles())
        found << nameOfFile(file);
    return found;
}

std::optional<QString> namesakeOf(const QString& name) {
    const QString file = fileNamed(name);
    return file.isEmpty() ? std::nullopt : std::optional(nameOfFile(file));
}

Scene read(const QString& name) {
    Draft draft(readSceneFile(pathInUse(name)).file.design, nullptr);
    if (!prefabsOf(draft.scene).contains(toStd(name)))
        makePrefab(draft, everythingIn(draft.scene), toStd(name), {});
    return draft.scene;
}

void keep(const QString& name, const Scene& prefab) {
    QDir().mkpath(folder());
    const QString path = pathInUse(name);
    writeFile(path, writeScene({prefab}));
    if (path != pathOf(name) && !QFile::rename(path, pathOf(name)))
        throw FileError(toStd(path), "it was saved, but cannot be given its new name");
}

bool discard(const QString& name) {
    return namesakeOf(name) == name && QFile::moveToTrash(pathInUse(name));
}

} // namespace topple::library
