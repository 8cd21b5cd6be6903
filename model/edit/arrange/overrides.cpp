#include "model/edit/arrange/overrides.h"

namespace topple {

OverrideKeys overridesOf(const PrefabLink& link) {
    OverrideKeys keys;
    for (std::string_view rest = link.overrides; !rest.empty();) {
        const std::size_t end = std::min(rest.find(','), rest.size());
        keys.insert(replaced(trimmed(rest.substr(0, end)), "%2C", ","));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    keys.erase("");
    return keys;
}

void setOverrides(MetadataTable& metadata, ItemRef part, const OverrideKeys& keys) {
    Strings spelt;
    for (const std::string& key : keys) // The name of a custom property may hold a comma.
        spelt.push_back(replaced(key, ",", "%2C"));
    metadata.change(part, [&](EditorMetadata& own) { own.prefab.overrides = joined(spelt, ", "); });
}

std::string overrideOfField(const PrefabLink& link, const std::string& fieldKey) {
    const OverrideKeys keys = overridesOf(link);
    for (const std::string& key : {fieldKey, fieldKey.substr(0, fieldKey.rfind('.'))}) {
        if (keys.contains(key))
            return key;
    }
    return {};
}

void copyCustomValues(Extras& extras, const Extras& other, const OverrideKeys& keys) {
    for (const std::string& key : keys) {
        if (const std::string name = key.starts_with(kCustomPrefix) ? key.substr(kCustomPrefix.size()) : "";
            !name.empty())
            setCustomValue(extras, name, customValueNamed(other, name));
    }
}

OverrideKeys customKeysThatDiffer(const Extras& one, const Extras& other) {
    OverrideKeys keys;
    for (const Extras* extras : {&one, &other}) {
        for (const CustomProperty& each : one == other ? std::span<const CustomProperty>() : extras->custom) {
            if (customValueNamed(one, each.name) != customValueNamed(other, each.name))
                keys.insert(std::string(kCustomPrefix) + each.name);
        }
    }
    return keys;
}

} // namespace topple
