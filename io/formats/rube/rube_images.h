#pragma once

#include "io/formats/base/format.h"
#include "io/formats/json/json_writer.h"

#include <map>

namespace topple::rube {

/// The file's bodies are given in its order.
void readImages(const Json& list, std::span<const BodyId> bodies, Scene& scene, Report& report);

/// Into an open array, with each body's index in the file.
void writeImages(JsonWriter& out, const Scene& scene, const std::map<BodyId, std::size_t>& indices, Report& report);

} // namespace topple::rube
