#pragma once

#include "io/formats/base/format.h"
#include "io/formats/disk.h"
#include "io/formats/file_access.h"

#include <span>

namespace topple {

// From the files that a scene's images name to their pictures.

/// A file that an image names, and that is not taken without the user's permission.
struct PendingPicture {
    enum class Reason : std::uint8_t {
        Outside, ///< It lies neither below the scene's folder nor in one that is allowed.
        Differs, ///< It would replace an embedded picture, of which the scene may hold the only copy.
    };

    Reason reason = Reason::Outside;
    QString path;
    /// The Image::file and Picture::key of the images that it is for.
    QString file;
    QString key;
    /// The picture that the file held when it had that stamp, if it has been read for comparing.
    Picture picture;
    FileStamp stamp;
};

/// Gives each image without a picture the one in its file, and ties an embedded picture to a file that has the same.
/// Names count from the folder. Returns the files that it passed over, and reports the pictures that are missing.
std::vector<PendingPicture> linkPictures(Scene& scene, const QString& folder, const FileAccess& access, Report& report);

/// Reads the files into the images that they are for.
void takePictures(Scene& scene, std::span<const PendingPicture> files, Report& report);

/// The names of the files whose pictures are missing, each once.
QStringList missingPictures(const Scene& scene);

/// Looks for the missing pictures by name, in the folder and below it. Returns how many files it found.
int findPictures(Scene& scene, const QString& folder, Report& report);

/// Whether an image names that file, counting from the folder, or has its picture from there.
bool namesPictureFile(const Scene& scene, const QString& folder, const QString& path);

} // namespace topple
