#pragma once

#include "model/core/color.h"
#include "model/geometry/vec2.h"

#include <string>
#include <variant>
#include <vector>

namespace topple {

using CustomValue = std::variant<bool, std::int64_t, double, std::string, Vec2, Color>;

/// A user's own tag. It has no effect on physics.
struct CustomProperty {
    std::string name;
    CustomValue value;

    bool operator==(const CustomProperty&) const = default;
};

/// A key of a file that means nothing to Topple, kept so that saving writes it back.
struct UnknownKey {
    std::string group; ///< The nested object that held it, such as "filter"; empty for the item itself.
    std::string key;
    std::string json;

    bool operator==(const UnknownKey&) const = default;
};

struct Extras {
    std::vector<CustomProperty> custom;
    std::vector<UnknownKey> unknown;

    bool operator==(const Extras&) const = default;
};

/// Empty if there is no custom property of that name.
std::optional<CustomValue> customValueNamed(const Extras& extras, std::string_view name);
/// Sets, adds or, without a value, removes the custom property.
void setCustomValue(Extras& extras, const std::string& name, const std::optional<CustomValue>& value);

/// A key that begins with this goes on with the name of a custom property.
inline constexpr std::string_view kCustomPrefix = "custom.";

/// This custom property lists the values that were no numbers in a damaged file, as in "angle=NaN, velocity.x=null".
inline constexpr std::string_view kBadValuesProperty = "badValues";

} // namespace topple
