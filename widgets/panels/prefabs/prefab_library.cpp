#include "widgets/panels/prefabs/prefab_library.h"

#include "io/file_error.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/edit/arrange/prefabs.h"
#include "model/workspace/qt_text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUrl>

namespace topple {
namespace {

constexpr QLatin1StringView kPrefabEnding(".topple.json");

QString prefabPathOf(const QString& folder, const QString& name) {
    QString stem;
    for (const QChar c : name)
        stem += c.unicode() < 128 ? QString::fromLatin1(QUrl::toPercentEncoding(c, " ()", ".")) : c;
    return folder + '/' + stem + kPrefabEnding;
}

QStringList prefabFiles(const QString& folder) {
    return QDir(folder).entryList({'*' + QString(kPrefabEnding)}, QDir::Files | QDir::Hidden | QDir::System,
                                  QDir::Name);
}

QString nameOfFile(const QString& file) {
    return QUrl::fromPercentEncoding(file.chopped(kPrefabEnding.size()).toUtf8());
}

/// Returns the file with that name, or else one whose name some file systems treat as the same. The path is empty if
/// there is neither.
QString prefabFileNamed(const QString& folder, const QString& name) {
    const auto folded = [](const QString& text) {
        return text.normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    QString found;
    for (const QString& file : prefabFiles(folder)) {
        if (folder + '/' + file == prefabPathOf(folder, name))
            return file;
        if (nameOfFile(file) == name || (found.isEmpty() && folded(nameOfFile(file)) == folded(name)))
            found = file;
    }
    return found;
}

/// Returns the path of the existing prefab of that name, or else the path that a new file gets.
QString pathInUse(const QString& folder, const QString& name) {
    const QString file = prefabFileNamed(folder, name);
    return file.isEmpty() ? prefabPathOf(folder, name) : folder + '/' + file;
}

} // namespace

PrefabLibrary PrefabLibrary::personal() {
    return PrefabLibrary(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/prefabs");
}

std::optional<PrefabLibrary> PrefabLibrary::ofProject(const QString& sceneFolder) {
    std::optional<PrefabLibrary> nearest;
    for (QDir folder(sceneFolder); !sceneFolder.isEmpty();) {
        if (!nearest && QFileInfo(folder, "prefabs").isDir())
            nearest = PrefabLibrary(folder.filePath("prefabs"));
        if ((nearest && folder == QDir(sceneFolder)) || folder.exists(".git"))
            return nearest;
        if (!folder.cdUp())
            break;
    }
    return std::nullopt;
}

void PrefabLibrary::createForProject(const QString& sceneFolder) {
    if (!QDir(sceneFolder).mkdir("prefabs"))
        throw FileError(toStd(sceneFolder), "the folder \"prefabs\" cannot be made there");
}

QStringList PrefabLibrary::names() const {
    QStringList found;
    for (const QString& file : prefabFiles(folder_))
        found << nameOfFile(file);
    return found;
}

std::optional<QString> PrefabLibrary::namesakeOf(const QString& name) const {
    const QString file = prefabFileNamed(folder_, name);
    return file.isEmpty() ? std::nullopt : std::optional(nameOfFile(file));
}

Scene PrefabLibrary::read(const QString& name) const {
    Draft draft(readSceneFile(pathInUse(folder_, name)).file.design, nullptr);
    if (!prefabsOf(draft.scene).contains(toStd(name)))
        makePrefab(draft, everythingIn(draft.scene), toStd(name), {});
    return draft.scene;
}

void PrefabLibrary::keep(const QString& name, const Scene& prefab) const {
    QDir().mkpath(folder_);
    const QString path = pathInUse(folder_, name);
    writeFile(path, writeScene({prefab}));
    if (path != prefabPathOf(folder_, name) && !QFile::rename(path, prefabPathOf(folder_, name)))
        throw FileError(toStd(path), "it was saved, but cannot be given its new name");
}

bool PrefabLibrary::discard(const QString& name) const {
    return namesakeOf(name) == name && QFile::moveToTrash(pathInUse(folder_, name));
}

} // namespace topple
