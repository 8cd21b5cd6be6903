#pragma once

#include "io/formats/file_access.h"

namespace topple {

// A slide's file is named from the scene's folder on disk, and by its absolute path in memory.

QString slidePathFrom(const QString& folder, const QString& name);
/// A way that would lead down through the home folder begins with "~/" instead, and so does not name the user.
QString slideNameFrom(const QString& folder, const QString& path);

/// Whether the slide may be read without asking: it is the scene itself, an example, below the folder, or allowed.
bool mayReadSlide(const QString& path, const QString& folder, const FileAccess& access);

} // namespace topple
