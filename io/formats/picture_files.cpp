#include "io/formats/picture_files.h"

#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "io/platform.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QRegularExpression>

#include <map>
#include <set>

namespace topple {
namespace {

/// A folder such as the home folder is searched only so far.
constexpr int kMostSearchedFiles = 200'000;

/// R.U.B.E. on Windows writes backslashes.
QString portablePathOf(const Image& image) {
    return QString(image.file).replace('\\', '/');
}

QString baseNameOf(const Image& image) {
    return portablePathOf(image).section('/', -1);
}

/// Reads each file once, for as long as the scene has room for pictures.
class PictureLoader {
public:
    PictureLoader(const Scene& scene, Report& report) : report_(report) {
        for (const Picture& picture : picturesOf(scene))
            admit(picture);
    }

    /// Missing, with a note, if the file is no usable picture.
    const Picture& at(const QString& path, const QString& name) {
        const auto [entry, isNew] = byPath_.try_emplace(QFileInfo(path).canonicalFilePath());
        if (!isNew)
            return entry->second;
        try {
            if (const QString fault = tally_.fault(); !fault.isEmpty())
                throw FileError({}, fault);
            if (Picture picture = readPictureFile(path); admit(picture))
                entry->second = std::move(picture);
            else
                throw FileError({}, tally_.fault());
        } catch (const FileError& error) {
            report_.add(name, QObject::tr("the picture was not read (%1)").arg(error.problems.front().cause));
        }
        return entry->second;
    }

private:
    bool admit(const Picture& picture) {
        if (keys_.insert(picture.key).second)
            tally_.add(picture);
        return tally_.fault().isEmpty();
    }

    Report& report_;
    std::map<QString, Picture> byPath_;
    std::set<QString> keys_;
    PictureTally tally_;
};

bool holdsPicture(const QString& path, const Picture& picture) {
    const QFileInfo file(path);
    return file.isFile() && file.size() == picture.bytes.size() && readFile(path) == picture.bytes;
}

/// Returns the name of a file in or below the folder that holds the picture.
QString placeBeside(const QDir& folder, const Image& image, Report& report) {
    QString name = QDir::cleanPath(portablePathOf(image));
    if (holdsPicture(folder.filePath(name), image.picture))
        return image.file;
    // A name from a scene must not choose what kind of file is written, nor a place outside the folder.
    static const QRegularExpression plain(R"(\A([\w][\w .()-]*/)*[\w][\w .()-]*\.(png|jpe?g)\z)",
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::UseUnicodePropertiesOption);
    if (!plain.match(name).hasMatch())
        name = baseNameOf(image);
    if (!plain.match(name).hasMatch() ||
        (QFileInfo::exists(folder.filePath(name)) && !holdsPicture(folder.filePath(name), image.picture)))
        name = image.picture.key + '.' + QString(image.picture.mediaType()).section('/', 1);
    if (const QFileInfo target(folder.filePath(name)); !target.exists()) {
        folder.mkpath(target.path());
        writeFile(target.filePath(), image.picture.bytes);
        report.addMinor(name, QObject::tr("the picture was written beside the scene"));
    }
    return name;
}

} // namespace

void linkPictures(Scene& scene, const QString& folder, Report& report) {
    if (ofKind<Image>(scene).empty())
        return;
    PictureLoader loader(scene, report);
    for (Image image : Table<Image>(ofKind<Image>(scene))) {
        const QString path = QDir(folder).filePath(portablePathOf(image));
        const QString name = image.file.isEmpty() ? describe(image) : image.file.right(80);
        if (image.file.isEmpty() || !QFileInfo::exists(path)) {
            if (image.picture.isMissing())
                report.addMinor(name, QObject::tr("the picture is missing, and a placeholder stands for it"));
        } else if (const Picture& picture = loader.at(path, name); !picture.isMissing()) {
            if (!image.picture.isMissing() && image.picture.key != picture.key)
                report.addMinor(name, QObject::tr("the picture's file has changed, and was read again"));
            image.show(picture);
            ofKind<Image>(scene).put(std::move(image));
        }
    }
}

QStringList missingPictures(const Scene& scene) {
    QStringList names;
    for (const Image& image : ofKind<Image>(scene)) {
        if (image.picture.isMissing() && !image.file.isEmpty())
            names << image.file;
    }
    names.removeDuplicates();
    return names;
}

int findPictures(Scene& scene, const QString& folder, Report& report) {
    QMultiHash<QString, QString> paths;
    QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories);
    for (int count = 0; count < kMostSearchedFiles && files.hasNext(); ++count) {
        const QString path = files.next();
        paths.insert(files.fileName().toLower(), path);
    }
    PictureLoader loader(scene, report);
    std::set<QString> found;
    for (Image image : Table<Image>(ofKind<Image>(scene))) {
        const QStringList candidates = paths.values(baseNameOf(image).toLower());
        if (!image.picture.isMissing() || candidates.isEmpty())
            continue;
        // Of several with the name, the one whose folders agree farthest, and then the nearest.
        const QString wanted = '/' + portablePathOf(image).toLower();
        const auto fitOf = [&](const QString& candidate) {
            const QString path = candidate.toLower();
            return std::tuple(std::mismatch(path.rbegin(), path.rend(), wanted.rbegin(), wanted.rend()).first -
                                  path.rbegin(),
                              -path.size(), candidate);
        };
        if (const Picture& picture = loader.at(std::ranges::max(candidates, {}, fitOf), image.file);
            !picture.isMissing()) {
            found.insert(image.file);
            image.show(picture);
            ofKind<Image>(scene).put(std::move(image));
        }
    }
    return int(found.size());
}

QByteArray bytesToSaveAt(const QString& path, SceneFile file, const Format& format, FormatOptions options,
                         Report& report) {
    const QFileInfo target(path);
    const QDir folder = target.absoluteDir();
    const bool hasFolder = !platform::outputStreamAt(path) && (target.isFile() || !target.exists()) && folder.exists();
    options.picturesBeside = hasFolder && format.linksPictures();
    std::map<std::pair<QString, QString>, QString> names;
    for (Image image : Table<Image>(ofKind<Image>(file.design))) {
        if (!hasFolder || image.picture.isMissing())
            continue;
        const auto [name, isNew] = names.try_emplace({image.file, image.picture.key}, image.file);
        if (isNew && options.picturesBeside)
            name->second = placeBeside(folder, image, report);
        else if (isNew && !image.picture.source.isEmpty())
            name->second = folder.relativeFilePath(image.picture.source);
        image.file = name->second;
        ofKind<Image>(file.design).put(std::move(image));
    }
    for (Slide& slide : file.design.view.slides) {
        if (hasFolder && QDir::isAbsolutePath(slide.file) && !slide.file.startsWith(':'))
            slide.file = folder.relativeFilePath(slide.file);
    }
    return format.write(file, options, report);
}

} // namespace topple
