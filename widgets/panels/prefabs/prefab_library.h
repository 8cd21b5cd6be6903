#pragma once

#include "model/scene/scene.h"

#include <optional>

namespace topple::library {

// The prefabs that are at hand in every scene: a folder of scene files, each with its pivot at the origin.

QString folder();
QStringList names();
/// The name of the prefab that keep() would replace, if there is one. It may differ from the given one in case, as some
/// file systems do not tell such names apart.
std::optional<QString> namesakeOf(const QString& name);
/// A file that someone has put there is linked as a prefab of its name. Throws FileError, as does keep().
Scene read(const QString& name);
void keep(const QString& name, const Scene& prefab);
/// To the system's trash.
bool discard(const QString& name);

} // namespace topple::library
