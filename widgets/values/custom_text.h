#pragma once

#include "widgets/values/field_text.h"

namespace topple {

// Custom properties as people read and type them.

/// Holds a blank value of each type, in the order of CustomValue.
inline const std::array<CustomValue, 6> kBlankCustomValues{false, std::int64_t(0), 0.0, std::string(), Vec2{}, Color{}};

QString customValueText(const CustomValue& value);
/// Reads a value of the same type as the example. A number may be typed as a change to the example.
Typed<CustomValue> typedCustomValue(const QString& text, const CustomValue& example);
/// Returns a blank of the type that the text would have in a scene file. "007" is text.
const CustomValue& blankSpelledLike(const QString& text);

void putCustomProperty(std::vector<CustomProperty>& tags, const CustomProperty& tag);

} // namespace topple
