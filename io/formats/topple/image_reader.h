#pragma once

#include "io/formats/topple/item_reader.h"
#include "io/formats/topple/scene_file.h"

namespace topple {

/// Adds the images of a scene file, which stand within their bodies or at its top, with the pictures that it embeds.
/// The scene must have the file's bodies.
void readImages(const Json& root, ItemReader& items, const PictureDecoder& decode, Scene& scene);

} // namespace topple
