#pragma once

#include "model/geometry/vec2.h"

#include <QString>

#include <optional>

class QWidget;

namespace topple {

struct PrefabChoice {
    QString name;
    Vec2 pivot; ///< The pivot is in the world's frame.
};

/// The bounds are the selection's, and the origin is that of its first body.
std::optional<PrefabChoice> askForPrefab(QWidget* parent, const QString& name, const Bounds& bounds, Vec2 origin);

/// Asks whether the library's prefab of that name may be overwritten.
bool askToReplacePrefab(QWidget* parent, const QString& name);

} // namespace topple
