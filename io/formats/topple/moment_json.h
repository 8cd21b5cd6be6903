#pragma once

#include "io/formats/json/json_writer.h"
#include "io/formats/topple/item_reader.h"
#include "model/scene/state/moment.h"

namespace topple {

/// Writes the moment's members into an open object. Throws FileError for a step that no file can hold.
void writeMoment(JsonWriter& out, const Moment& moment);

/// A body's position and angle default to its start in the design. Throws FileError.
Moment readMoment(ObjectReader& object, const Scene& design, ItemReader& items);

} // namespace topple
