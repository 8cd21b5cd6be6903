#pragma once

#include "io/formats/base/format.h"

namespace topple {

// Between a scene's images and the files that they name.

/// Gives each image the picture in its file, if that can be read from the scene's folder. One that has none at all is
/// reported as missing.
void linkPictures(Scene& scene, const QString& folder, Report& report);

/// The names of the files whose pictures are missing, each once.
QStringList missingPictures(const Scene& scene);

/// Looks for the missing pictures by name, in the folder and below it. Returns how many files it found.
int findPictures(Scene& scene, const QString& folder, Report& report);

/// The bytes of a scene file that is to lie at that path, with file names that hold from there. For a format that only
/// names its pictures, it writes those that are not there yet, and never over another file. Throws FileError.
QByteArray bytesToSaveAt(const QString& path, SceneFile file, const Format& format, FormatOptions options,
                         Report& report);

} // namespace topple
