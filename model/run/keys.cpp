#include "model/run/keys.h"

#include "model/core/text.h"

#include <set>

namespace topple {

namespace {

constexpr std::array<std::string_view, 9> kKeyNames{"Left",   "Right", "Up",         "Down",       "Space",
                                                    "Return", "Shift", "Left Shift", "Right Shift"};

bool isKeyName(std::string_view text) {
    return text.size() == 1 ? text[0] >= 'A' && text[0] <= 'Z' : std::ranges::count(kKeyNames, text) > 0;
}

/// Adds the names of keys that stand in quotes anywhere in the source.
void addQuotedKeys(std::string_view source, std::set<std::string, Utf16Order>& keys) {
    constexpr std::string_view kQuotes = "\"'";
    for (std::size_t open = source.find_first_of(kQuotes); open != std::string_view::npos;) {
        std::size_t next = source.find_first_of(kQuotes, open + 1);
        if (const std::string_view text = source.substr(open + 1, next - open - 1);
            next != std::string_view::npos && source[next] == source[open] && isKeyName(text)) {
            keys.emplace(text);
            next = source.find_first_of(kQuotes, next + 1);
        }
        open = next;
    }
}

} // namespace

Strings keysOf(const Scene& scene) {
    std::set<std::string, Utf16Order> keys;
    DrawnKinds::forEach([&]<class Item>() {
        for (const Property<Item>& property : propertiesOf<Item>()) {
            for (const Item& item : property.kind == ValueKind::Key ? ofKind<Item>(scene) : Table<Item>())
                keys.insert(std::get<std::string>(property.get(item)));
        }
    });
    for (const Script& script : ofKind<Script>(scene)) {
        if (script.enabled)
            addQuotedKeys(script.source, keys);
    }
    keys.erase(std::string());
    return {keys.begin(), keys.end()};
}

std::string standardKeyName(std::string_view name) {
    if (name.size() == 1 && name[0] >= 'a' && name[0] <= 'z')
        return {char(name[0] - 'a' + 'A')};
    if ((name.size() == 4 && name.starts_with("Key")) || (name.size() == 6 && name.starts_with("Digit")))
        return {name.back()};
    if (name == "ShiftLeft" || name == "ShiftRight")
        return std::string(name.substr(5)) + " Shift";
    const std::string lower = name == " " ? "space" : name == "Enter" ? "return" : lowerCase(name);
    for (const std::string_view known : kKeyNames) {
        if (lower == lowerCase(known) || lower == "arrow" + lowerCase(known))
            return std::string(known);
    }
    return std::string(name);
}

} // namespace topple
