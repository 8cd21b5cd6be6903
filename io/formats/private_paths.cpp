#include "io/formats/private_paths.h"

#include "io/formats/file_access.h"
#include "io/platform.h"
#include "model/core/json_value.h"
#include "model/workspace/qt_text.h"

#include <QDir>
#include <QRegularExpression>

namespace topple {
namespace {

using Rename = QString (*)(const QString&);

QString withoutFolders(const QString& name) {
    return QString(name).replace('\\', '/').section('/', -1);
}

/// Puts "~/" in place of a way through anyone's home folder.
QString withoutUserName(const QString& name) {
    static const QRegularExpression home(R"(\A(file:/*|[A-Za-z]:/|/|(\.\./)+)([A-Za-z]:/)?((home|Users)/[^/]+|root)/)");
    QString portable = QDir::cleanPath(QString(name).replace('\\', '/'));
    if (portable.startsWith(QDir::homePath() + '/'))
        return '~' + portable.mid(QDir::homePath().size());
    return portable.contains(home) ? portable.replace(home, "~/") : name;
}

/// Returns whether the name is a path from the root of someone's disk. One from the root of a web site is not.
bool isLocalPath(const QString& name) {
    static const QRegularExpression rooted(R"(\A(file:|[A-Za-z]:[/\\]|~/|\\\\))");
    return withoutUserName(name).contains(rooted) || (name.startsWith('/') && QFileInfo::exists(name));
}

QString withoutLocalFolders(const QString& name) {
    return isLocalPath(name) ? withoutFolders(name) : withoutUserName(name);
}

/// Cuts a path that is absolute on any system, or that leads upwards, down to the file's name.
QString withoutOuterFolders(const QString& name) {
    static const QRegularExpression outer(R"(\A[/\\~]|\A[^/\\]+:|(\A|[/\\])\.\.([/\\]|\z))");
    return name.contains(outer) ? withoutFolders(name) : name;
}

/// Saving adds to a name only folders that lie below the scene's own.
QString pictureNameFrom(const QDir& folder, const Image& image) {
    QString name = shareableNameOf(image, folder.path());
    const QString source = toQt(image.picture.source);
    if (source.isEmpty() || !liesWithin(source, folder.path()) ||
        platform::isSameFile(folder.filePath(QString(name).replace('\\', '/')), source))
        return name;
    return QDir(platform::resolvedPath(folder.path())).relativeFilePath(platform::resolvedPath(source));
}

/// A way that would lead down through the home folder begins with "~/" instead.
QString slideNameFrom(const QString& folder, const QString& path) {
    if (path.startsWith(':') || QDir::isRelativePath(path))
        return path;
    const QString home = QDir::homePath() + '/';
    if (path.startsWith(home) && !path.startsWith(folder + '/') && !(folder + '/').startsWith(home))
        return "~/" + path.mid(home.size());
    const QString name = QDir(folder).relativeFilePath(path);
    return name.startsWith('~') || name.startsWith(':') ? "./" + name : name;
}

/// Returns whether any name changed.
bool renameKeptImagesIn(Extras& extras, Rename rename) {
    const auto unknown = std::ranges::find(extras.unknown, "rube", &UnknownKey::key);
    if (unknown == extras.unknown.end())
        return false;
    JsonObject kept = JsonValue::parse(unknown->json).members();
    JsonArray images = kept["image"].elements();
    for (JsonValue& entry : images) {
        if (JsonObject image = entry.members(); image.contains("file")) {
            image["file"] = toStd(rename(toQt(entry["file"].text())));
            entry = std::move(image);
        }
    }
    if (images == kept["image"].elements())
        return false;
    kept["image"] = std::move(images);
    unknown->json = JsonValue(std::move(kept)).compactText();
    return true;
}

/// Changes the file names of the images that a scene of version 1 keeps for R.U.B.E. under an unknown key.
void renameKeptImages(Scene& scene, Rename rename) {
    renameKeptImagesIn(scene.world.extras, rename);
    for (const Body& body : Table<Body>(scene.bodies)) {
        if (body.extras.unknown.empty())
            continue;
        if (Body renamed = body; renameKeptImagesIn(renamed.extras, rename))
            scene.bodies.put(std::move(renamed));
    }
}

} // namespace

QString portablePathOf(const Image& image) {
    return toQt(image.file).replace('\\', '/');
}

QString baseNameOf(const Image& image) {
    return withoutFolders(toQt(image.file));
}

QString pathNamedBy(const Image& image, const QString& folder) {
    const QString name = portablePathOf(image);
    if (name.startsWith("~/"))
        return QDir::homePath() + name.mid(1);
    return name.isEmpty() || (folder.isEmpty() && QDir::isRelativePath(name)) ? QString() : QDir(folder).filePath(name);
}

QString slidePathFrom(const QString& folder, const QString& name) {
    if (name.isEmpty())
        return name;
    return QDir::cleanPath(name.startsWith("~/") ? QDir::homePath() + name.mid(1)
                                                 : QDir(folder).absoluteFilePath(name));
}

QString shareableNameOf(const Image& image, const QString& folder) {
    if (image.picture.isMissing())
        return withoutUserName(toQt(image.file));
    static const QRegularExpression climb(R"(\A(\.\./)+)");
    const QString name = QDir::cleanPath(portablePathOf(image));
    const QString upwards = climb.match(name).captured();
    const bool leavesProject =
        !upwards.isEmpty() && !folder.isEmpty() && liesWithin(QDir::homePath(), QDir(folder).filePath(upwards));
    return leavesProject || name.startsWith('/') || isLocalPath(name) ? baseNameOf(image) : toQt(image.file);
}

void hidePathsForSaving(Scene& scene, const QString& folder, bool isExport) {
    const Rename renameMissing = isExport ? withoutLocalFolders : withoutUserName;
    renameKeptImages(scene, renameMissing);
    std::map<std::tuple<std::string, std::string, std::string>, QString> names; // Finding a name asks the disk.
    for (Image image : Table<Image>(ofKind<Image>(scene))) {
        const auto [name, isNew] = names.try_emplace({image.file, image.picture.key, image.picture.source});
        if (isNew)
            name->second = pictureNameFrom(folder, image);
        image.file = toStd(image.picture.isMissing() ? renameMissing(name->second) : name->second);
        ofKind<Image>(scene).put(std::move(image));
    }
    for (Slide& slide : scene.view.slides)
        slide.file = toStd(slideNameFrom(folder, toQt(slide.file)));
}

void hidePathsForViewers(Scene& scene) {
    renameKeptImages(scene, withoutOuterFolders);
    for (Image image : Table<Image>(ofKind<Image>(scene))) {
        image.file = toStd(withoutOuterFolders(toQt(image.file)));
        image.picture.source.clear();
        ofKind<Image>(scene).put(std::move(image));
    }
    for (Slide& slide : scene.view.slides)
        slide.file = toStd(withoutOuterFolders(toQt(slide.file)));
}

} // namespace topple
