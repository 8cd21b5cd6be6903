#pragma once

#include "io/formats/foreign/bad_numbers.h"
#include "io/formats/json/json_writer.h"

// How R.U.B.E. spells values. A missing one is 0, false or empty.

namespace topple::rube {

/// A number, or a float's bits as eight hex digits. 0 stands in for a NaN, an infinity or null.
float readFloat(const Json& value);
/// Returns "NaN", "Infinity", "-Infinity" or "null", or an empty text for a sound value.
std::string spellingIfBad(const Json& value);
/// Adds the bad numbers of a number, a vector or a fixture's geometry. Returns whether there were any.
bool findBadNumbers(const Json& value, const std::string& name, BadNumbers& bad);
/// Reads {x, y}, or 0.
Vec2 readVec2(const Json& value);
/// Reads {x: [...], y: [...]}.
Points readPoints(const Json& value);
std::vector<CustomProperty> readCustomProperties(const Json& list, const std::string& place, Report& report);

void writeVec2(JsonWriter& out, std::string_view key, Vec2 vector);
void writePoints(JsonWriter& out, std::string_view key, const Points& points);
void writeCustomProperties(JsonWriter& out, const std::vector<CustomProperty>& properties, const std::string& place,
                           Report& report);

} // namespace topple::rube
