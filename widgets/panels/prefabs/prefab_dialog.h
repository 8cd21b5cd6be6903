#pragma once

#include "model/geometry/vec2.h"

#include <QString>

#include <optional>

class QWidget;

namespace topple {

struct PrefabChoice {
    QString name;
    Vec2 pivot; ///< In the world.
};

/// The bounds are those of the selection, and the origin that of its first body.
std::optional<PrefabChoice> askForPrefab(QWidget* parent, const QString& name, const Bounds& bounds, Vec2 origin);

/// Whether the library's prefab of that name may be overwritten.
bool askToReplacePrefab(QWidget* parent, const QString& name);

} // namespace topple
