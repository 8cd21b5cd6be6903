#include "widgets/values/custom_text.h"

#include "model/workspace/qt_text.h"

#include <QLocale>
#include <QRegularExpression>

namespace topple {
namespace {

Typed<Value> typedWithoutScene(const QString& text, ValueKind kind, double limit, const Value& present = {}) {
    return typedValue(text, {.minimum = -limit, .maximum = limit, .kind = kind}, {}, present);
}

Typed<CustomValue> typedCustomVector(const QString& text) {
    const QStringList parts = text.split(text.contains(';') ? ';' : ',');
    if (parts.size() != 2)
        return {.refusal = tr("needs two numbers, such as 1; 2")};
    const Typed<Value> x = typedWithoutScene(parts[0], ValueKind::Number, 1e38);
    const Typed<Value> y = typedWithoutScene(parts[1], ValueKind::Number, 1e38);
    if (!x.refusal.isEmpty() || !y.refusal.isEmpty())
        return {.refusal = x.refusal.isEmpty() ? y.refusal : x.refusal};
    return {Vec2{std::get<float>(x.value), std::get<float>(y.value)}};
}

} // namespace

QString customValueText(const CustomValue& value) {
    return std::visit(
        []<class T>(const T& plain) -> QString {
            if constexpr (std::is_same_v<T, double>)
                return QString::number(plain, 'g', QLocale::FloatingPointShortest);
            else if constexpr (std::is_same_v<T, Vec2>)
                return shownNumber(plain.x, Unit::None, Digits::Exact) + "; " +
                       shownNumber(plain.y, Unit::None, Digits::Exact);
            else
                return valueText(plain, {}, {});
        },
        value);
}

Typed<CustomValue> typedCustomValue(const QString& text, const CustomValue& example) {
    return std::visit(
        [&]<class T>([[maybe_unused]] const T& present) -> Typed<CustomValue> {
            if constexpr (std::is_same_v<T, Vec2>) {
                return typedCustomVector(text);
            } else if constexpr (std::is_same_v<T, double>) {
                const Typed<double> typed = typedChange(text, Unit::None, present);
                return {typed.value, typed.refusal};
            } else {
                constexpr ValueKind kind = std::is_same_v<T, bool>          ? ValueKind::Flag
                                           : std::is_same_v<T, std::string> ? ValueKind::Text
                                           : std::is_same_v<T, Color>       ? ValueKind::Colour
                                                                            : ValueKind::Integer;
                const Typed<Value> typed = typedWithoutScene(text, kind, 9e15, present);
                return {typed.refusal.isEmpty() ? std::get<T>(typed.value) : T(), typed.refusal};
            }
        },
        example);
}

const CustomValue& blankSpelledLike(const QString& text) {
    static const std::array spellings{QRegularExpression("^(true|false)$"),
                                      QRegularExpression(R"(^-?(0|[1-9]\d{0,14})$)"),
                                      QRegularExpression(R"(^-?(0|[1-9]\d*)[.,]\d+([eE][-+]?\d+)?$)")};
    const auto* const match =
        std::ranges::find_if(spellings, [&](const auto& form) { return form.match(text.trimmed()).hasMatch(); });
    return kBlankCustomValues[std::size_t(match - spellings.begin())];
}

void putCustomProperty(std::vector<CustomProperty>& tags, const CustomProperty& tag) {
    if (const auto found = std::ranges::find(tags, tag.name, &CustomProperty::name); found != tags.end())
        *found = tag;
    else
        tags.push_back(tag);
}

} // namespace topple
