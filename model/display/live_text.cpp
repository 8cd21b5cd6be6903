#include "model/display/live_text.h"

#include "model/core/text.h"
#include "model/display/amounts.h"

namespace topple {
namespace {

/// Replaces each name in braces by what textOf(name) gives, unless that is empty.
std::string withNamesReplaced(std::string_view text, const auto& textOf) {
    constexpr std::size_t kLongestName = 120;
    std::string result;
    for (std::size_t close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
        const std::size_t open = text.rfind('{', close);
        const std::string_view name = open == std::string_view::npos ? "" : text.substr(open + 1, close - open - 1);
        const std::optional<std::string> value =
            name.empty() || characterCount(name) > kLongestName ? std::nullopt : textOf(name);
        result.append(text.substr(0, value ? open : close + 1)).append(value.value_or(""));
        text.remove_prefix(close + 1);
    }
    return result.append(text);
}

} // namespace

std::string withoutValueNames(std::string_view text) {
    return withNamesReplaced(text, [](std::string_view) { return std::optional<std::string>("{value}"); });
}

std::string LiveText::of(const Label& label) {
    return withNamesReplaced(label.text, [&](std::string_view name) { return valueNamed(trimmed(name), label.body); });
}

std::optional<std::string> LiveText::valueNamed(const std::string& name, BodyId carrier) {
    using Source = NamedValue::Source;
    const std::vector<NamedValue> matches = lookup_.find(name, carrier);
    if (matches.empty()) // A script shows its values from the first step on.
        return scriptsMention(state_.scene, '"' + name + '"') || scriptsMention(state_.scene, '\'' + name + '\'')
                   ? std::optional<std::string>("–")
                   : std::nullopt;
    const NamedValue& value = matches.front();
    if (value.source == Source::Shown)
        return std::ranges::find(state_.values, name, &ShownValue::name)->text();
    // Text stays out of labels, as viewers must not get a script's source or a picture's path through one.
    if (value.source == Source::CustomProperty ||
        (value.source == Source::Member &&
         findMember(state_.scene, value.item, value.key)->info->kind != ValueKind::Number))
        return std::nullopt;
    const Scalar scalar = value.read(state_, state_.time);
    const auto* number = std::get_if<double>(&scalar);
    return amountText(number ? *number : NAN, value.unitIn(state_.scene));
}

} // namespace topple
