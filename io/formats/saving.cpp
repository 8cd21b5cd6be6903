#include "io/formats/saving.h"

#include "io/formats/base/kept_images.h"
#include "io/formats/base/picture_metadata.h"
#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "io/formats/picture_files.h"
#include "io/formats/registry.h"
#include "io/formats/slide_files.h"
#include "io/platform.h"
#include "model/workspace/qt_text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <map>
#include <tuple>

namespace topple {
namespace {

/// Saving adds to a name only folders that lie below the scene's own.
QString pictureNameFrom(const QDir& folder, const Image& image) {
    QString name = shareableNameOf(image, folder.path());
    const QString source = toQt(image.picture.source);
    if (source.isEmpty() || !liesWithin(source, folder.path()) ||
        platform::isSameFile(folder.filePath(QString(name).replace('\\', '/')), source))
        return name;
    return QDir(platform::resolvedPath(folder.path())).relativeFilePath(platform::resolvedPath(source));
}

bool holdsPicture(const QString& path, const Picture& picture) {
    const QFileInfo file(path);
    if (!file.isFile() || !file.isReadable() || file.size() < std::ssize(picture.bytes()) ||
        file.size() > kMaxPictureFileBytes)
        return false;
    const QByteArray bytes = readFile(path);
    return looksLikePicture(bytes) && withoutMetadata(bytes) == toQtBytes(picture.bytes());
}

/// A name from a scene must not choose what kind of file is written. No link may lead the writing out of the folder.
bool mayWritePicture(const QDir& folder, const QString& name) {
    static const QRegularExpression plain(R"(\A([\w][\w .()-]*/)*[\w][\w .()-]*\.(png|jpe?g)\z)",
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::UseUnicodePropertiesOption);
    const QFileInfo target(folder.filePath(name));
    return plain.match(name).hasMatch() && !target.exists() && !target.isSymLink() &&
           liesWithin(target.filePath(), folder.path()) && folder.mkpath(target.path());
}

/// Returns the name of a file that holds the picture.
QString placeBeside(const QDir& folder, const Image& image, Report& report) {
    const QString byKey = toQt(image.picture.key + '.') + QString(image.picture.mediaType()).section('/', 1);
    for (const QString& name : {QDir::cleanPath(portablePathOf(image)), baseNameOf(image), byKey}) {
        if (holdsPicture(folder.filePath(name), image.picture))
            return name;
        if (mayWritePicture(folder, name)) {
            writeFile(folder.filePath(name), toQtBytes(image.picture.bytes()));
            report.addMinor(toStd(name), "the picture was written beside the scene");
            return name;
        }
    }
    throw FileError(toStd(folder.filePath(byKey)), "a picture cannot be written here, as the name is taken");
}

} // namespace

QByteArray bytesToSaveAt(const QString& path, SceneFile file, const Format& format, FormatOptions options,
                         Report& report) {
    const QFileInfo target(path);
    const bool hasFolder =
        !platform::outputStreamAt(path) && (target.isFile() || !target.exists()) && target.absoluteDir().exists();
    const QDir folder = hasFolder ? target.absoluteDir() : QDir::current();
    options.picturesBeside = hasFolder && format.linksPictures();
    // An export is made again from the scene, so nothing is lost if it leaves out where a missing picture lay.
    const auto missingName = [isExport = &format != &nativeFormat()](const QString& name) {
        return isExport && isLocalPath(name) ? baseNameOf({.file = toStd(name)}) : withoutUserName(name);
    };
    renameKeptImages(file.design, [&](const std::string& name) { return toStd(missingName(toQt(name))); });
    std::map<std::tuple<QString, QString, QString>, QString> names;
    for (Image image : Table<Image>(ofKind<Image>(file.design))) {
        if (options.picturesBeside && file.design.hasFlag(image.id, &EditorMetadata::hidden))
            continue; // Such formats leave it out.
        const auto [name, isNew] =
            names.try_emplace({toQt(image.file), toQt(image.picture.key), toQt(image.picture.source)});
        if (isNew) {
            image.file = toStd(pictureNameFrom(folder, image));
            if (image.picture.isMissing())
                image.file = toStd(missingName(toQt(image.file)));
            name->second = options.picturesBeside && !image.picture.isMissing() ? placeBeside(folder, image, report)
                                                                                : toQt(image.file);
        }
        image.file = toStd(name->second);
        ofKind<Image>(file.design).put(std::move(image));
    }
    for (Slide& slide : file.design.view.slides)
        slide.file = toStd(slideNameFrom(folder.absolutePath(), toQt(slide.file)));
    return format.write(file, options, report);
}

} // namespace topple
