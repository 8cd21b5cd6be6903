#include "io/formats/foreign/bad_numbers.h"

#include "model/core/text.h"

#include <algorithm>

namespace topple {

void BadNumbers::addAll(const std::string& part, const BadNumbers& within) {
    for (const auto& [name, spelling] : within.spellings_)
        add(fmt::format("{}.{}", part, name), spelling);
}

bool BadNumbers::touch(std::initializer_list<const char*> names) const {
    return std::ranges::any_of(spellings_, [&](const auto& entry) {
        return std::ranges::any_of(
            names, [&](const std::string& name) { return entry.first == name || entry.first.starts_with(name + '.'); });
    });
}

void BadNumbers::markOn(Extras& extras, const std::string& place, Report& report) {
    constexpr std::size_t kLongestList = 500;
    const std::string key(kBadValuesProperty);
    if (spellings_.empty())
        return;
    Strings list;
    for (const auto& [name, spelling] : std::exchange(spellings_, {})) {
        list.push_back(fmt::format("{}={}", name, spelling));
        report.add(
            fmt::format("{}.{}", place, name),
            fmt::format("not a finite number, so it has a stand-in; the custom property \"{}\" lists these", key));
    }
    std::erase_if(extras.custom, [&](const CustomProperty& property) { return property.name == key; });
    extras.custom.push_back({key, firstCharacters(joined(list, ", "), kLongestList)});
}

void disableLostBody(Body& body, const std::string& place, Report& report) {
    body.enabled = false;
    report.add(place, "the body was disabled, as its place or its outline is not known");
}

} // namespace topple
