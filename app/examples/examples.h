#pragma once

#include <QStringList>

namespace topple {

/// Returns the examples' resource paths in the gallery's order. A newcomer sees the first.
QStringList examplePaths();

/// Returns the titles of the gallery's groups.
QStringList exampleGroups();
/// Returns the place of the example's group among those.
int groupOfExample(const QString& path);

} // namespace topple
