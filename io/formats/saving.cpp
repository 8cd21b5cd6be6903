#include "io/formats/saving.h"

#include "io/formats/base/picture_metadata.h"
#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "io/formats/file_access.h"
#include "io/formats/private_paths.h"
#include "io/formats/registry.h"
#include "io/platform.h"
#include "model/core/json_parser.h"
#include "model/workspace/qt_text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <map>
#include <tuple>

namespace topple {
namespace {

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

/// Topple writes no comments, so a typed file would lose its own.
void backUpComments(const QFileInfo& target, Report& report) {
    if (!target.isFile() || !target.isReadable() || target.suffix() != "json")
        return;
    const auto backUp = [&](const QByteArray& bytes) {
        if (!hasJsonComments({bytes.constData(), std::size_t(bytes.size())}))
            return false;
        QString backup = target.filePath() + ".bak";
        for (int number = 2; QFileInfo::exists(backup) || QFileInfo(backup).isSymLink(); ++number)
            backup = QString("%1.%2.bak").arg(target.filePath(), QString::number(number));
        report.add(toStd(QFileInfo(backup).fileName()), "the old file is kept here, as it has comments");
        return QFile::copy(target.filePath(), backup) ? true : throw FileError(toStd(backup), "cannot be written");
    };
    withFileContents(target.filePath(), backUp);
}

} // namespace

QByteArray bytesToSaveAt(const QString& path, SceneFile file, const Format& format, FormatOptions options,
                         Report& report) {
    const QFileInfo target(path);
    const bool hasFolder =
        !platform::outputStreamAt(path) && (target.isFile() || !target.exists()) && target.absoluteDir().exists();
    const QDir folder = hasFolder ? target.absoluteDir() : QDir::current();
    options.picturesBeside = hasFolder && format.linksPictures;
    hidePathsForSaving(file.design, folder.absolutePath(), &format != &nativeFormat());
    std::map<std::pair<std::string, std::string>, QString> placed;
    for (Image image : Table<Image>(ofKind<Image>(file.design))) {
        // Formats that link pictures leave hidden images out.
        if (!options.picturesBeside || image.picture.isMissing() ||
            file.design.hasFlag(image.id, &EditorMetadata::hidden))
            continue;
        const auto [name, isNew] = placed.try_emplace({image.file, image.picture.key});
        if (isNew)
            name->second = placeBeside(folder, image, report);
        image.file = toStd(name->second);
        ofKind<Image>(file.design).put(std::move(image));
    }
    QByteArray bytes = format.write(file, options, report);
    if (hasFolder)
        backUpComments(target, report);
    return bytes;
}

} // namespace topple
