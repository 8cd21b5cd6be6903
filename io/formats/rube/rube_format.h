#pragma once

#include "io/formats/base/format.h"
#include "io/formats/json/json_writer.h"
#include "model/scene/scene.h"

#include <map>

namespace topple::rube {

// The steps of reading and writing R.U.B.E. files.

/// Throws FileError.
Scene readScene(const Json& root, Report& report);

QByteArray writeScene(const Scene& scene, Report& report);

/// The file's bodies are given in its order.
void readImages(const Json& list, std::span<const BodyId> bodies, Scene& scene, Report& report);

/// Writes into an open array. The map gives each body's index in the file.
void writeImages(JsonWriter& out, const Scene& scene, const std::map<BodyId, std::size_t>& indices, Report& report);

/// The format describes Box2D 2.3, which tunes a spring to the mass that its anchors feel, turning included. Topple
/// tunes it to the bodies' masses alone. These give the same stiffness and damping in the start pose.
void retuneSpringFromFile(Joint& joint, const Scene& scene);
void retuneSpringForFile(Joint& joint, const Scene& scene);

} // namespace topple::rube
