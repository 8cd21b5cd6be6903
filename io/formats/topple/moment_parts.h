#pragma once

#include "io/formats/json/json_writer.h"
#include "io/formats/topple/item_reader.h"

namespace topple {

// What a moment has from version 2 on: bodies that were removed or spawned, and what scripts remember.

/// Into the moment's open object.
void writeVersion2Parts(JsonWriter& out, const Moment& moment);
void readVersion2Parts(const Json& json, ItemReader& items, Moment& moment);

} // namespace topple
