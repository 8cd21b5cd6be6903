#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// The bytes of a scene file that is to lie at that path. The names of its pictures and slides hold from there, and do
/// not tell where the user's own folders are. For a format that only names its pictures, it writes those that are not
/// there yet, never over another file and never outside the folder. A file with comments is first copied to NAME.bak.
/// Throws FileError.
QByteArray bytesToSaveAt(const QString& path, SceneFile file, const Format& format, FormatOptions options,
                         Report& report);

} // namespace topple
