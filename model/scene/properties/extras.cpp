#include "model/scene/properties/extras.h"

#include <algorithm>

namespace topple {

std::optional<CustomValue> customValueNamed(const Extras& extras, std::string_view name) {
    const auto found = std::ranges::find(extras.custom, name, &CustomProperty::name);
    return found == extras.custom.end() ? std::nullopt : std::optional(found->value);
}

void setCustomValue(Extras& extras, const std::string& name, const std::optional<CustomValue>& value) {
    const auto found = std::ranges::find(extras.custom, name, &CustomProperty::name);
    if (found == extras.custom.end() && value)
        extras.custom.push_back({name, *value});
    else if (found != extras.custom.end())
        value ? void(found->value = *value) : void(extras.custom.erase(found));
}

} // namespace topple
