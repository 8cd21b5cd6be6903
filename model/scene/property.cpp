#include "model/scene/property.h"

#include <QCoreApplication>

namespace topple {
namespace {

constexpr qsizetype kMaxTextLength = 10'000;

/// The index in Value of the alternative that a kind uses.
std::size_t alternativeOf(ValueKind kind) {
    switch (kind) {
    case ValueKind::Flag: return Value(false).index();
    case ValueKind::Number: return Value(0.0F).index();
    case ValueKind::Vector: return Value(Vec2{}).index();
    case ValueKind::Text:
    case ValueKind::Key: return Value(QString()).index();
    case ValueKind::Colour: return Value(Color{}).index();
    case ValueKind::Outline: return Value(Points{}).index();
    case ValueKind::Integer:
    case ValueKind::Choice:
    case ValueKind::Bits:
    case ValueKind::Reference: break;
    }
    return Value(std::int64_t{}).index();
}

QString numberRefusal(const PropertyInfo& property, double value) {
    const auto text = [](double number) { return QString::number(number, 'g', number == std::floor(number) ? 10 : 7); };
    const auto withUnit = [&](double number) { return (text(number) + ' ' + symbolOf(property.unit)).trimmed(); };
    // A float cannot hit a bound such as 0.01 exactly.
    const auto bound = [&](double number) {
        return property.kind == ValueKind::Integer || property.kind == ValueKind::Bits ? number : double(float(number));
    };
    if (!(value >= bound(property.minimum) && value <= bound(property.maximum))) {
        return QObject::tr("must be from %1 to %2, not %3")
            .arg(text(property.minimum), withUnit(property.maximum), text(value));
    }
    if (value != 0 && std::abs(value) < bound(property.smallest)) {
        return (property.nonZero ? QObject::tr("must be at least %1 in size, not %2")
                                 : QObject::tr("must be 0 or at least %1, not %2"))
            .arg(withUnit(property.smallest), text(value));
    }
    return {};
}

QString vectorRefusal(const PropertyInfo& property, Vec2 value) {
    const QString refusal = numberRefusal(property, value.x);
    return refusal.isEmpty() ? numberRefusal(property, value.y) : refusal;
}

} // namespace

QString symbolOf(Unit unit) {
    static const QStringList symbols{"",      "m",     "rad",     "m/s",       "rad/s",   "m/s²", "kg",     "kg/m²",
                                     "kg·m²", "N",     "N·m",     "Hz",        "1/s",     "J",    "kg·m/s", "s",
                                     "N/m",   "N·s/m", "N·m/rad", "N·m·s/rad", "kg·m²/s", "m³/s²"};
    return symbols[int(unit)];
}

double shownScale(Unit unit) {
    return unit == Unit::Radian || unit == Unit::RadianPerSecond ? 180 / std::numbers::pi : 1;
}

QString shownSymbol(Unit unit) {
    return unit == Unit::Radian ? "°" : unit == Unit::RadianPerSecond ? "°/s" : symbolOf(unit);
}

QString Section::title() const {
    return QCoreApplication::translate("Property", untranslatedTitle);
}

QString PropertyInfo::label() const {
    return QCoreApplication::translate("Property", untranslatedLabel);
}

QString PropertyInfo::help() const {
    return QCoreApplication::translate("Property", untranslatedHelp);
}

QString PropertyInfo::refusal(const Value& value) const {
    if (std::holds_alternative<std::monostate>(value))
        return optional ? QString() : QObject::tr("needs a value");
    if (value.index() != alternativeOf(kind))
        return QObject::tr("cannot take a value of this type");
    if (const auto* number = std::get_if<float>(&value))
        return nonZero && *number == 0 ? QObject::tr("must not be 0") : numberRefusal(*this, *number);
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return numberRefusal(*this, double(*integer));
    if (const auto* vector = std::get_if<Vec2>(&value))
        return nonZero && length(*vector) < 1e-6F ? QObject::tr("must have a direction")
                                                  : vectorRefusal(*this, *vector);
    if (const auto* text = std::get_if<QString>(&value); text && text->size() > (most > 0 ? most : kMaxTextLength))
        return QObject::tr("must have at most %1 characters").arg(most > 0 ? most : kMaxTextLength);
    if (const auto* points = std::get_if<Points>(&value)) {
        if (const auto count = std::ssize(*points); most > 0 && count > 0 && (count < fewest || count > most))
            return fewest == most
                       ? QObject::tr("must have %1 points, not %2").arg(most).arg(count)
                       : QObject::tr("must have from %1 to %2 points, not %3").arg(fewest).arg(most).arg(count);
        for (const Vec2 point : *points) {
            if (QString refusal = vectorRefusal(*this, point); !refusal.isEmpty())
                return refusal;
        }
    }
    return {};
}

} // namespace topple
