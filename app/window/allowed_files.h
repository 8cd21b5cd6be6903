#pragma once

#include "io/formats/file_access.h"
#include "model/scene/scene.h"

// What the editor remembers, from one start to the next, of the files that scenes may name. It stays in the user's
// settings, so that scene files need not tell of their author's folders.

namespace topple {

FileAccess rememberedAccess();

/// A file, or a folder with all that lies below it.
void rememberAllowed(const QString& path);
void forgetAllowed();

/// Notes which files the scene's pictures came from.
void rememberPictureSources(const Scene& scene);

} // namespace topple
