#pragma once

#include "model/scene/scene.h"
#include "widgets/values/number_text.h"

namespace topple {

/// A value of a property as people read it, without its unit. The scene gives names to layers, bodies and joints.
QString valueText(const Value& value, const PropertyInfo& info, const Scene& scene, Digits digits = Digits::Brief);

/// The reverse. A value that the property does not allow is refused with its range in shown units.
/// A number may be typed as a change to the present one.
Typed<Value> typedValue(const QString& text, const PropertyInfo& info, const Scene& scene, const Value& present = {});

/// The names of a ValueKind::Choice property's values.
QStringList choiceNames(const PropertyInfo& info);

} // namespace topple
