#pragma once

#include "model/scene/scene.h"
#include "widgets/values/number_text.h"

#include <QStringList>

namespace topple {

/// Formats a property's value as people read it, without its unit. The scene gives names to layers, bodies and joints.
QString valueText(const Value& value, const PropertyInfo& info, const Scene& scene, Digits digits = Digits::Brief);

/// Reads what valueText() writes. A value that the property does not allow is refused with its range in shown units. A
/// number may be typed as a change to the present one.
Typed<Value> typedValue(const QString& text, const PropertyInfo& info, const Scene& scene, const Value& present = {});

/// Returns the names of a ValueKind::Choice property's values.
QStringList choiceNames(const PropertyInfo& info);

} // namespace topple
