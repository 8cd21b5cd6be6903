#pragma once

#include "model/scene/scene.h"

#include <optional>

#include <QStringList>

namespace topple::library {

// The library holds the prefabs that every scene can use. It is a folder of scene files, each with its pivot at the
// origin.

QString folder();
QStringList names();
/// Returns the name of the prefab that keep() would replace, if there is one. It may differ from the given one in case,
/// as some file systems do not tell such names apart.
std::optional<QString> namesakeOf(const QString& name);
/// Reads a prefab. Any scene file in the folder is linked as a prefab of its name. Throws FileError, as does keep().
Scene read(const QString& name);
void keep(const QString& name, const Scene& prefab);
/// Moves the prefab's file to the system's trash.
bool discard(const QString& name);

} // namespace topple::library
