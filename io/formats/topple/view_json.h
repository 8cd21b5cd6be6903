#pragma once

#include "io/formats/json/json_writer.h"
#include "io/formats/topple/item_reader.h"

namespace topple {

/// Reads the view into a scene whose items have been read. Throws FileError.
void readView(const Json& json, Scene& scene, ItemReader& items);

/// Writes the member "view", unless the scene has the default one.
void writeView(JsonWriter& out, const Scene& scene);

} // namespace topple
