#include "widgets/panels/prefabs/prefab_library.h"

#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/edit/prefabs.h"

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

} // namespace

QString folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/prefabs";
}

QStringList names() {
    QStringList found;
    for (const QString& file : QDir(folder()).entryList({'*' + QString(kEnding)}, QDir::Files, QDir::Name))
        found << QUrl::fromPercentEncoding(file.chopped(kEnding.size()).toUtf8());
    return found;
}

Scene read(const QString& name) {
    const QString plain = folder() + '/' + name + kEnding;
    Draft draft(readSceneFile(QFile::exists(pathOf(name)) ? pathOf(name) : plain).file.design, nullptr);
    if (!prefabsOf(draft.scene).contains(name))
        makePrefab(draft, everythingIn(draft.scene), name, {});
    return draft.scene;
}

void keep(const QString& name, const Scene& prefab) {
    QDir().mkpath(folder());
    writeFile(pathOf(name), writeScene({prefab}));
}

bool discard(const QString& name) {
    return QFile::moveToTrash(pathOf(name));
}

} // namespace topple::library
