#include "io/formats/picture_files.h"

#include "io/formats/base/pictures.h"
#include "io/formats/private_paths.h"
#include "io/platform.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>

#include <map>
#include <set>

namespace topple {
namespace {

/// A folder such as the home folder is searched only so far.
constexpr int kMostSearchedFiles = 200'000;

/// An Image::file with a Picture::key. Images that share both are linked alike.
using ImageLink = std::pair<QString, QString>;

/// Reads each file once, for as long as the scene has room for pictures.
class PictureLoader {
public:
    explicit PictureLoader(const Scene& scene) {
        for (const Picture& picture : picturesOf(scene))
            admit(picture);
    }

    /// Returns a missing picture, with a note, if the file is no usable one. A picture that is given spares the
    /// reading.
    const Picture& at(const QString& path, Report& report, const Picture* known = nullptr) {
        const auto [entry, isNew] = byPath_.try_emplace(QFileInfo(path).canonicalFilePath());
        if (!isNew)
            return entry->second;
        const std::string name = toStd(QFileInfo(path).fileName().right(80));
        try {
            Picture picture = !tally_.fault().empty() ? Picture() : known ? *known : readPictureFile(path);
            if (picture.isMissing() || !admit(picture))
                throw FileError({}, tally_.fault());
            entry->second = std::move(picture);
            if (entry->second.reduction > 1)
                report.addMinor(name, "the picture is too large to keep, and was scaled down");
        } catch (const FileError& error) {
            report.add(name, fmt::format("the picture was not read ({})", error.problems.front().cause));
        }
        return entry->second;
    }

private:
    bool admit(const Picture& picture) {
        if (keys_.insert(picture.key).second)
            tally_.add(picture);
        return tally_.fault().empty();
    }

    std::map<QString, Picture> byPath_;
    std::set<std::string> keys_;
    PictureTally tally_;
};

void givePicture(Scene& scene, Image image, const Picture& picture) {
    image.show(picture);
    image.file = toStd(shareableNameOf(image));
    ofKind<Image>(scene).put(std::move(image));
}

class PictureLinker {
public:
    PictureLinker(const Scene& scene, QString folder, const FileAccess& access, Report& report)
        : loader_(scene), folder_(std::move(folder)), access_(access), report_(report) {}

    /// Returns the picture that the image is to have, which may be missing.
    Picture pictureFor(const Image& image) {
        const QString path = pathNamedBy(image, folder_);
        if (!image.picture.isMissing())
            return embeddedPicture(image, path);
        if (!QFileInfo::exists(path))
            report_.addMinor(image.file.empty() ? describe(image) : toStd(toQt(image.file).right(80)),
                             "the picture is missing, and a placeholder stands for it");
        else if (mayFollow(path))
            return loader_.at(path, report_);
        else
            pending.push_back({PendingPicture::Reason::Outside, path, toQt(image.file)});
        return {};
    }

    std::vector<PendingPicture> pending;

private:
    bool mayFollow(const QString& path) const { return liesWithin(path, folder_) || access_.allows(path); }

    /// Any file may be compared with an embedded picture, as a match gives the scene nothing that it does not have.
    Picture embeddedPicture(const Image& image, const QString& named) {
        const QString known = access_.knownSources.value(toQt(image.picture.key));
        std::optional<PendingPicture> other;
        for (const QString& path : {named, known}) {
            if (!QFileInfo::exists(path))
                continue;
            const bool isTrusted = platform::resolvedPath(path) == known || mayFollow(path);
            const FileStamp stamp = FileStamp::of(path); // It is taken first, so that a change while reading shows.
            Report unheard;
            const Picture& picture = loader_.at(path, isTrusted ? report_ : unheard);
            if (picture.key == image.picture.key)
                return picture;
            if (!picture.isMissing() && !other)
                other = {isTrusted ? PendingPicture::Reason::Differs : PendingPicture::Reason::Outside,
                         path,
                         shareableNameOf(image),
                         toQt(image.picture.key),
                         picture,
                         stamp};
        }
        if (other)
            pending.push_back(*other);
        return image.picture;
    }

    PictureLoader loader_;
    QString folder_;
    const FileAccess& access_;
    Report& report_;
};

} // namespace

std::vector<PendingPicture> linkPictures(Scene& scene, const QString& folder, const FileAccess& access,
                                         Report& report) {
    if (ofKind<Image>(scene).empty())
        return {};
    PictureLinker linker(scene, folder, access, report);
    std::map<ImageLink, Picture> pictures;
    for (const Image& image : Table<Image>(ofKind<Image>(scene))) {
        const auto [entry, isNew] = pictures.try_emplace({toQt(image.file), toQt(image.picture.key)});
        if (isNew)
            entry->second = linker.pictureFor(image);
        if (!entry->second.isMissing())
            givePicture(scene, image, entry->second);
    }
    return std::move(linker.pending);
}

void takePictures(Scene& scene, std::span<const PendingPicture> files, Report& report) {
    std::map<ImageLink, const PendingPicture*> byLink;
    for (const PendingPicture& pending : files)
        byLink[{pending.file, pending.key}] = &pending;
    PictureLoader loader(scene);
    for (const Image& image : Table<Image>(ofKind<Image>(scene))) {
        const auto found = byLink.find({toQt(image.file), toQt(image.picture.key)});
        if (found == byLink.end())
            continue;
        const PendingPicture& pending = *found->second;
        const bool isCurrent = !pending.picture.isMissing() && pending.stamp == FileStamp::of(pending.path);
        const Picture& picture = loader.at(pending.path, report, isCurrent ? &pending.picture : nullptr);
        if (!picture.isMissing())
            givePicture(scene, image, picture);
    }
}

QStringList missingPictures(const Scene& scene) {
    QStringList names;
    for (const Image& image : ofKind<Image>(scene)) {
        if (image.picture.isMissing() && !image.file.empty())
            names << toQt(image.file);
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
    PictureLoader loader(scene);
    std::set<QString> found;
    for (Image image : Table<Image>(ofKind<Image>(scene))) {
        const QStringList candidates = paths.values(baseNameOf(image).toLower());
        if (!image.picture.isMissing() || candidates.isEmpty())
            continue;
        // Of several files with the name, the one whose folders agree farthest wins, and then the nearest.
        const QString wanted = '/' + portablePathOf(image).toLower();
        const auto fitOf = [&](const QString& candidate) {
            const QString path = candidate.toLower();
            return std::tuple(std::mismatch(path.rbegin(), path.rend(), wanted.rbegin(), wanted.rend()).first -
                                  path.rbegin(),
                              -path.size(), candidate);
        };
        if (const Picture& picture = loader.at(std::ranges::max(candidates, {}, fitOf), report); !picture.isMissing()) {
            found.insert(toQt(image.file));
            givePicture(scene, std::move(image), picture);
        }
    }
    return int(found.size());
}

bool namesPictureFile(const Scene& scene, const QString& folder, const QString& path) {
    std::set<QString> files;
    for (const Image& image : ofKind<Image>(scene))
        files.insert({toQt(image.picture.source), pathNamedBy(image, folder)});
    files.erase(QString());
    return std::ranges::any_of(files, [&](const QString& file) { return platform::isSameFile(file, path); });
}

} // namespace topple
