#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// What a format has a place for, of the things that only some have.
struct ExportRoom {
    bool groups = false;
    bool hiding = false;
    bool order = false; ///< The order in which bodies are drawn.
    bool filledGround = false;
};

/// The scene at the file's moment and without its hidden images, for a format that has neither moments nor a view.
/// Notes what that leaves behind, but for the other images and for what tagWhatActsInWorld() notes.
Scene sceneToExport(const SceneFile& file, ExportRoom room, Report& report);

/// Notes the bounds, forces, emitters and scripts. If the world's custom properties will be written, their values are
/// added to those.
void tagWhatActsInWorld(Scene& scene, bool writesProperties, Report& report);

/// Notes the key bindings and the breaking force, which no other engine's files have.
void reportOwnJointFeatures(const Joint& joint, Report& report);

/// Returns the images from back to front.
std::vector<const Image*> imagesInDrawOrder(const Scene& scene);

} // namespace topple
