#include "widgets/values/number_text.h"

#include "model/workspace/qt_text.h"

#include <QLocale>

namespace topple {
namespace {

constexpr double kShownDegreesPerRadian = 180 / std::numbers::pi;

struct UnitSpelling {
    Unit unit;
    QStringView text;
    double size; ///< The unit's size in the units that are shown.
};

constexpr UnitSpelling kUnitSpellings[]{
    {Unit::None, u"%", 0.01},
    {Unit::Metre, u"m", 1},
    {Unit::Metre, u"cm", 0.01},
    {Unit::Metre, u"mm", 0.001},
    {Unit::Metre, u"km", 1000},
    {Unit::Metre, u"in", 0.0254},
    {Unit::Metre, u"ft", 0.3048},
    {Unit::Radian, u"°", 1},
    {Unit::Radian, u"deg", 1},
    {Unit::Radian, u"rad", kShownDegreesPerRadian},
    {Unit::Radian, u"turn", 360},
    {Unit::Radian, u"turns", 360},
    {Unit::MetrePerSecond, u"m/s", 1},
    {Unit::MetrePerSecond, u"cm/s", 0.01},
    {Unit::MetrePerSecond, u"km/h", 1 / 3.6},
    {Unit::MetrePerSecond, u"mph", 0.44704},
    {Unit::RadianPerSecond, u"°/s", 1},
    {Unit::RadianPerSecond, u"deg/s", 1},
    {Unit::RadianPerSecond, u"rad/s", kShownDegreesPerRadian},
    {Unit::RadianPerSecond, u"rpm", 6},
    {Unit::MetrePerSecondSquared, u"m/s²", 1},
    {Unit::MetrePerSecondSquared, u"m/s2", 1},
    {Unit::MetrePerSecondSquared, u"m/s^2", 1},
    {Unit::MetrePerSecondSquared, u"g", 9.80665},
    {Unit::Kilogram, u"kg", 1},
    {Unit::Kilogram, u"g", 0.001},
    {Unit::Kilogram, u"t", 1000},
    {Unit::Kilogram, u"lb", 0.45359237},
    {Unit::KilogramPerSquareMetre, u"kg/m²", 1},
    {Unit::KilogramPerSquareMetre, u"kg/m2", 1},
    {Unit::KilogramPerSquareMetre, u"kg/m^2", 1},
    {Unit::KilogramSquareMetre, u"kg·m²", 1},
    {Unit::KilogramSquareMetre, u"kg m2", 1},
    {Unit::NewtonSecond, u"N·s", 1},
    {Unit::NewtonSecond, u"Ns", 1},
    {Unit::NewtonSecond, u"N s", 1},
    {Unit::SquareMetre, u"m²", 1},
    {Unit::SquareMetre, u"m2", 1},
    {Unit::SquareMetrePerSecond, u"m²/s", 1},
    {Unit::SquareMetrePerSecond, u"m2/s", 1},
    {Unit::Newton, u"N", 1},
    {Unit::Newton, u"kN", 1000},
    {Unit::NewtonMetre, u"N·m", 1},
    {Unit::NewtonMetre, u"Nm", 1},
    {Unit::NewtonMetre, u"N m", 1},
    {Unit::NewtonMetre, u"kNm", 1000},
    {Unit::NewtonPerMetre, u"N/m", 1},
    {Unit::NewtonPerMetre, u"N/cm", 100},
    {Unit::NewtonPerMetre, u"N/mm", 1000},
    {Unit::NewtonPerMetre, u"kN/m", 1000},
    {Unit::NewtonSecondPerMetre, u"N·s/m", 1},
    {Unit::NewtonSecondPerMetre, u"Ns/m", 1},
    {Unit::NewtonSecondPerMetre, u"kg/s", 1},
    {Unit::NewtonMetrePerRadian, u"N·m/rad", 1},
    {Unit::NewtonMetrePerRadian, u"Nm/rad", 1},
    {Unit::NewtonMetreSecondPerRadian, u"N·m·s/rad", 1},
    {Unit::NewtonMetreSecondPerRadian, u"Nms/rad", 1},
    {Unit::Second, u"s", 1},
    {Unit::Second, u"ms", 0.001},
    {Unit::Second, u"min", 60},
    {Unit::Hertz, u"Hz", 1},
    {Unit::Hertz, u"kHz", 1000},
    {Unit::PerSecond, u"1/s", 1},
    {Unit::PerSecond, u"/s", 1},
};

/// Parses arithmetic by recursive descent. A unit scales the product to its left, so that "pi/2 rad" means what it
/// says.
class ArithmeticReader {
public:
    ArithmeticReader(QStringView text, ShownUnit unit) : rest_(text), unit_(std::move(unit)) {}

    std::optional<double> read() {
        const double value = sum();
        return failed_ || !rest_.trimmed().isEmpty() ? std::nullopt : std::optional(value);
    }

private:
    bool take(QStringView token) {
        rest_ = rest_.trimmed();
        if (!rest_.startsWith(token, Qt::CaseInsensitive))
            return false;
        rest_ = rest_.mid(token.size());
        return true;
    }
    bool takeMinus() { return take(u"-") || take(u"−"); }

    double sum() {
        double value = product();
        while (true) {
            if (take(u"+"))
                value += product();
            else if (takeMinus())
                value -= product();
            else
                return value;
        }
    }

    double product() {
        double value = power();
        while (true) {
            value *= unitSize();
            if (take(u"*") || take(u"×"))
                value *= power();
            else if (take(u"/") || take(u"÷"))
                value /= power();
            else
                return value;
        }
    }

    double power() {
        if (takeMinus())
            return -power();
        if (take(u"+"))
            return power();
        const double base = operand();
        return take(u"^") ? std::pow(base, power()) : base;
    }

    double operand() {
        if (take(u"pi") || take(u"π")) {
            ++radianCount_;
            return std::numbers::pi;
        }
        if (take(u"sqrt") || take(u"√"))
            return std::sqrt(argument(Unit::None));
        if (take(u"sin"))
            return withoutNoise(std::sin(angle()));
        if (take(u"cos"))
            return withoutNoise(std::cos(angle()));
        if (take(u"tan")) {
            const double radians = angle();
            return withoutNoise(std::sin(radians)) / withoutNoise(std::cos(radians));
        }
        if (!take(u"("))
            return literal();
        const double value = sum();
        failed_ |= !take(u")");
        return value;
    }

    double argument(Unit unit) {
        const ShownUnit outer = std::exchange(unit_, unit);
        const double value = operand() * unitSize();
        unit_ = outer;
        return value;
    }

    /// Returns an angle in radians. It is typed in degrees, unless it has pi in it and no unit.
    double angle() {
        const QStringView from = rest_;
        const int before = radianCount_;
        const double value = argument(Unit::Radian);
        const QStringView typed = from.chopped(rest_.size());
        const bool hasUnit = std::ranges::any_of(kUnitSpellings, [&](const UnitSpelling& spelling) {
            return spelling.unit == Unit::Radian && typed.contains(spelling.text, Qt::CaseInsensitive);
        });
        return radianCount_ > before && !hasUnit ? value : value / kShownDegreesPerRadian;
    }

    static double withoutNoise(double value) { return std::abs(value) < 1e-15 ? 0 : value; }

    double literal() {
        qsizetype end = 0;
        const auto skip = [&](QStringView characters) {
            const qsizetype from = end;
            while (end < rest_.size() && characters.contains(rest_[end]))
                ++end;
            return end > from;
        };
        if (skip(u"0123456789.,") && skip(u"eE")) {
            skip(u"+-");
            skip(u"0123456789");
        }
        bool valid = false;
        const double value = rest_.left(end).toString().replace(',', '.').toDouble(&valid);
        failed_ |= !valid;
        rest_ = rest_.mid(end);
        return value;
    }

    double unitSize() {
        rest_ = rest_.trimmed();
        if (const QString own = toQt(unit_.symbol); unit_.scale != shownScale(unit_.stored) && take(own))
            return 1;
        UnitSpelling longest{unit_.stored, {}, 1};
        for (const UnitSpelling& spelling : kUnitSpellings) {
            if (spelling.unit == unit_.stored && spelling.text.size() > longest.text.size() &&
                rest_.startsWith(spelling.text, Qt::CaseInsensitive))
                longest = spelling;
        }
        rest_ = rest_.mid(longest.text.size());
        return longest.text.isEmpty() ? 1 : longest.size * (std::abs(unit_.scale) / shownScale(unit_.stored));
    }

    QStringView rest_;
    ShownUnit unit_;
    bool failed_ = false;
    int radianCount_ = 0;
};

QString digitsFor(double stored, const ShownUnit& unit, Digits digits) {
    const double scale = unit.scale;
    const double shown = stored * scale;
    if (digits == Digits::Steady && std::abs(shown) < 1e7) {
        const int decimals = unit.isInDegrees() ? 1 : std::abs(scale) >= 10 ? 2 : 3;
        return QString::number(std::abs(shown) < 0.5 * std::pow(10, -decimals) ? 0 : shown, 'f', decimals);
    }
    if (shown == 0)
        return "0";
    const int wholeDigits = std::abs(shown) < 1e9 ? int(std::log10(std::abs(shown))) + 1 : 0;
    int precision = std::max(5, wholeDigits);
    while (digits == Digits::Exact && precision < 17 &&
           float(QString::number(shown, 'g', precision).toDouble() / scale) != float(stored))
        ++precision;
    return QString::number(shown, 'g', precision);
}

} // namespace

QString labelWithSymbol(const QString& label, const QString& symbol) {
    return symbol.isEmpty() ? label : label + " (" + symbol + ')';
}

QString shownNumber(double stored, const ShownUnit& unit, Digits digits) {
    if (!std::isfinite(stored))
        return {};
    if (digits == Digits::Brief && (unit.stored == Unit::Metre || unit.stored == Unit::Radian))
        stored = std::abs(stored) < 1e-6 ? 0 : stored; // Anything smaller is rounding noise from transforms.
    QString text = digitsFor(stored, unit, digits);
    return QLocale().decimalPoint() == "," ? text.replace('.', ',') : text;
}

QString shownAmount(double stored, const ShownUnit& unit, Digits digits) {
    QString number = shownNumber(stored, unit, digits);
    if (number.isEmpty() || unit.symbol.empty())
        return number;
    return number + (unit.isInDegrees() ? "" : " ") + toQt(unit.symbol);
}

Typed<double> typedNumber(const QString& text, const ShownUnit& unit) {
    // The length bounds the reader's recursion.
    constexpr qsizetype kMaxLength = 200;
    const auto value = text.size() <= kMaxLength ? ArithmeticReader(text, unit).read() : std::nullopt;
    if (!value) {
        const QString quoted = text.trimmed().left(40);
        return {.refusal = unit.symbol.empty() ? tr("“%1” is not a number").arg(quoted)
                                               : tr("“%1” is not a number in %2").arg(quoted, toQt(unit.symbol))};
    }
    if (!std::isfinite(*value))
        return {.refusal = tr("“%1” has no finite value").arg(text.trimmed().left(40))};
    return {*value == 0 ? *value : *value / unit.scale};
}

bool isRelative(const QString& text) {
    const QString trimmed = text.trimmed();
    return trimmed.size() > 1 && trimmed[1] == '=' && QStringView(u"+-*/").contains(trimmed[0]);
}

Typed<double> typedChange(const QString& text, const ShownUnit& unit, double stored) {
    if (!isRelative(text))
        return typedNumber(text, unit);
    const QChar sign = text.trimmed().front();
    const bool adds = sign == '+' || sign == '-';
    const auto [operand, refusal] = typedNumber(text.trimmed().mid(2), adds ? unit : ShownUnit());
    if (!refusal.isEmpty() || (sign == '/' && operand == 0))
        return {.refusal = refusal.isEmpty() ? tr("cannot be divided by 0") : refusal};
    // The change applies to the number as it is shown, so that 0.1 and 0.2 make 0.3.
    const double brief = QString::number(stored, 'g', 7).toDouble();
    const double exact = double(float(brief)) == stored ? brief : stored;
    return {adds ? exact + (sign == '+' ? operand : -operand) : sign == '*' ? exact * operand : exact / operand};
}

} // namespace topple
