#include "model/scene/properties/property.h"

#include "model/core/formula.h"
#include "model/core/text.h"

#include <array>

namespace topple {
namespace {

constexpr int kMaxTextLength = 10'000;

bool isOfKind(const Value& value, ValueKind kind) {
    using enum ValueKind;
    const bool isWhole = kind == Integer || kind == Choice || kind == Bits || kind == Reference;
    // These follow the order of Value's alternatives.
    return std::array{false,          kind == Flag,   isWhole,
                      kind == Number, kind == Vector, kind == Text || kind == Key,
                      kind == Colour, kind == Outline}[value.index()];
}

std::string numberRefusal(const PropertyInfo& property, double value) {
    const auto text = [](double number) { return numberText(number, number == std::floor(number) ? 10 : 7); };
    const auto withUnit = [&](double number) { return trimmed(text(number) + ' ' + symbolOf(property.unit)); };
    // A float cannot hit a bound such as 0.01 exactly.
    const auto bound = [&](double number) {
        return property.kind == ValueKind::Integer || property.kind == ValueKind::Bits ? number : double(float(number));
    };
    if (!(value >= bound(property.minimum) && value <= bound(property.maximum))) {
        return fmt::format("must be from {} to {}, not {}", text(property.minimum), withUnit(property.maximum),
                           text(value));
    }
    if (value != 0 && std::abs(value) < bound(property.smallest)) {
        return property.nonZero
                   ? fmt::format("must be at least {} in size, not {}", withUnit(property.smallest), text(value))
                   : fmt::format("must be 0 or at least {}, not {}", withUnit(property.smallest), text(value));
    }
    return {};
}

std::string vectorRefusal(const PropertyInfo& property, Vec2 value) {
    const std::string refusal = numberRefusal(property, value.x);
    return refusal.empty() ? numberRefusal(property, value.y) : refusal;
}

} // namespace

std::string symbolOf(Unit unit) {
    static const Strings symbols{"",        "m",         "rad",     "m/s",   "rad/s", "m/s²",   "kg",  "kg/m²", "kg·m²",
                                 "N",       "N·m",       "Hz",      "1/s",   "J",     "kg·m/s", "s",   "N/m",   "N·s/m",
                                 "N·m/rad", "N·m·s/rad", "kg·m²/s", "m³/s²", "N·s",   "m²",     "m²/s"};
    return symbols[int(unit)];
}

double shownScale(Unit unit) {
    return unit == Unit::Radian || unit == Unit::RadianPerSecond ? 180 / std::numbers::pi : 1;
}

std::string shownSymbol(Unit unit) {
    return unit == Unit::Radian ? "°" : unit == Unit::RadianPerSecond ? "°/s" : symbolOf(unit);
}

std::string PropertyInfo::refusal(const Value& value) const {
    if (std::holds_alternative<std::monostate>(value))
        return optional ? std::string() : "needs a value";
    if (!isOfKind(value, kind))
        return "cannot take a value of this type";
    if (const auto* number = std::get_if<float>(&value))
        return nonZero && *number == 0 ? "must not be 0" : numberRefusal(*this, *number);
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return numberRefusal(*this, double(*integer));
    if (const auto* vector = std::get_if<Vec2>(&value))
        return nonZero && length(*vector) < 1e-6F ? "must have a direction" : vectorRefusal(*this, *vector);
    if (const auto* formula = isFormula ? std::get_if<std::string>(&value) : nullptr; formula && !formula->empty()) {
        const auto parsed = Formula::parse(*formula);
        return std::holds_alternative<Formula>(parsed) ? std::string() : std::get<std::string>(parsed);
    }
    if (const auto* text = std::get_if<std::string>(&value);
        text && characterCount(*text) > std::size_t(most > 0 ? most : kMaxTextLength))
        return fmt::format("must have at most {} characters", most > 0 ? most : kMaxTextLength);
    if (const auto* points = std::get_if<Points>(&value)) {
        if (const auto count = std::ssize(*points); most > 0 && count > 0 && (count < fewest || count > most))
            return fewest == most ? fmt::format("must have {} points, not {}", most, count)
                                  : fmt::format("must have from {} to {} points, not {}", fewest, most, count);
        for (const Vec2 point : *points) {
            if (std::string refusal = vectorRefusal(*this, point); !refusal.empty())
                return refusal;
        }
    }
    return {};
}

} // namespace topple
