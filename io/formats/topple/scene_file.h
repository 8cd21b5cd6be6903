#pragma once

#include "io/formats/base/report.h"
#include "model/scene/state/moment.h"

#include <functional>

// Topple's own scene file, which loses nothing. Reading is in topple_reader.cpp, writing in topple_writer.cpp.

namespace topple {

/// Every file is written in this version. Older ones are upgraded as they are read.
inline constexpr int kNewestFileVersion = 3;

/// Makes a Picture of the bytes that a file embeds under a key, or throws FileError. The core cannot decode pictures.
using PictureDecoder = std::function<Picture(std::string_view key, Bytes bytes)>;

/// A PictureDecoder for those who draw nothing.
inline Picture pictureAsBytes(std::string_view key, Bytes bytes) {
    return {std::make_shared<const Bytes>(std::move(bytes)), std::string(key)};
}

bool isToppleScene(const Json& root);
/// Throws FileError. The design that it returns is valid.
SceneFile readToppleScene(const Json& root, const PictureDecoder& decode, Report& report);
/// Throws FileError.
Bytes writeToppleScene(const SceneFile& file);

} // namespace topple
