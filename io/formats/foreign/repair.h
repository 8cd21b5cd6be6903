#pragma once

#include "io/formats/base/format.h"

// The way into a scene for what was read from another engine's file. Settings out of range are brought into it and
// what cannot be simulated is left out, each with a note. A value that has no sensible repair throws FileError.

namespace topple {

/// Returns a place such as "body[3]". Unlike Json::path(), it needs no search.
std::string placeOf(std::string_view list, std::size_t index);

void setRepaired(Scene& scene, World world, Report& report);
/// These return false if the shape, joint or image was left out.
bool addRepaired(Body& body, Shape shape, const std::string& place, Report& report);
bool addRepaired(Scene& scene, Joint joint, const std::string& place, Report& report);
bool addRepaired(Scene& scene, Image image, float order, const std::string& place, Report& report);
void addRepaired(Scene& scene, Body body, const std::string& place, Report& report);

/// Throws FileError if there are more than a scene may have.
void checkCounts(std::size_t bodies, std::size_t joints);

} // namespace topple
