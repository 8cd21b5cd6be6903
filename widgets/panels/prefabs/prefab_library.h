#pragma once

#include "model/scene/scene.h"

namespace topple::library {

// The prefabs that are at hand in every scene: a folder of scene files, each with its pivot at the origin.

QString folder();
QStringList names();
/// A file that someone has put there is linked as a prefab of its name. Throws FileError, as does keep().
Scene read(const QString& name);
void keep(const QString& name, const Scene& prefab);
/// To the system's trash.
bool discard(const QString& name);

} // namespace topple::library
