#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// The scene at the file's moment, for a format that has neither moments nor a view. Notes what that leaves behind,
/// but for images.
Scene sceneToExport(const SceneFile& file, Report& report);

/// Notes the key bindings and the breaking force, which no other engine's files have.
void reportOwnJointFeatures(const Joint& joint, Report& report);

/// From the back.
std::vector<const Image*> imagesInDrawOrder(const Scene& scene);

} // namespace topple
