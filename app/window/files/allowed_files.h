#pragma once

#include "io/formats/file_access.h"
#include "model/scene/scene.h"

// The editor remembers between starts which files scenes may name. That is kept in the user's settings, so that scene
// files do not reveal their author's folders.

namespace topple {

FileAccess rememberedAccess();

/// Allows a file, or a folder with everything below it.
void rememberAllowed(const QString& path);
void forgetAllowed();

/// Notes which files the scene's pictures came from.
void rememberPictureSources(const Scene& scene);

} // namespace topple
