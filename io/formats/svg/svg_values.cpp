#include "io/formats/svg/svg_values.h"

#include <QColor>
#include <QHash>
#include <QtMath>

namespace topple::svg {
namespace {

std::optional<QTransform> transformNamed(QStringView name, std::vector<double> values) {
    const std::size_t count = values.size();
    values.resize(6);
    const double a = values[0];
    if (name == u"matrix" && count == 6)
        return QTransform(a, values[1], values[2], values[3], values[4], values[5]);
    if (name == u"translate" && (count == 1 || count == 2))
        return QTransform::fromTranslate(a, values[1]);
    if (name == u"scale" && (count == 1 || count == 2))
        return QTransform::fromScale(a, values[count - 1]);
    if (name == u"rotate" && (count == 1 || count == 3))
        return QTransform().translate(values[1], values[2]).rotate(a).translate(-values[1], -values[2]);
    const double slope = std::tan(qDegreesToRadians(a));
    if ((name == u"skewX" || name == u"skewY") && count == 1)
        return name == u"skewX" ? QTransform(1, 0, slope, 1, 0, 0) : QTransform(1, slope, 0, 1, 0, 0);
    return std::nullopt;
}

} // namespace

QStringView Scanner::skipped() {
    while (!rest_.isEmpty() && (rest_.front().isSpace() || rest_.front() == ','))
        rest_ = rest_.mid(1);
    return rest_;
}

QChar Scanner::character() {
    return atEnd() ? QChar() : std::exchange(rest_, rest_.mid(1)).front();
}

std::optional<bool> Scanner::flag() {
    if (!skipped().startsWith('0') && !rest_.startsWith('1'))
        return std::nullopt;
    return character() == '1';
}

std::optional<double> Scanner::number() {
    const auto isAt = [this](qsizetype at, QStringView any) { return at < rest_.size() && any.contains(rest_[at]); };
    const auto afterDigits = [&](qsizetype at) {
        while (isAt(at, u"0123456789"))
            ++at;
        return at;
    };
    skipped();
    qsizetype end = afterDigits(isAt(0, u"+-"));
    if (isAt(end, u"."))
        end = afterDigits(end + 1);
    if (const qsizetype digits = end + 1 + isAt(end + 1, u"+-"); isAt(end, u"eE") && afterDigits(digits) > digits)
        end = afterDigits(digits);
    bool isNumber = false;
    const double value = rest_.left(end).toDouble(&isNumber);
    if (!isNumber || !(std::abs(value) < 1e15))
        return std::nullopt;
    rest_ = rest_.mid(end);
    return value;
}

std::optional<double> lengthOf(const QString& text, double whole) {
    static const QHash<QString, double> units{{"", 1},    {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},
                                              {"in", 96}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}};
    Scanner scanner(text);
    const std::optional<double> number = scanner.number();
    const QString unit = scanner.rest().trimmed().toString().toLower();
    if (!number || (unit != "%" && !units.contains(unit)))
        return std::nullopt;
    return *number * units.value(unit, whole / 100);
}

std::optional<QTransform> transformOf(const QString& text) {
    QTransform whole;
    if (text == "none")
        return whole;
    for (Scanner scanner(text); !scanner.atEnd();) {
        const QStringView name = scanner.rest().left(scanner.rest().indexOf('('));
        scanner = Scanner(scanner.rest().mid(name.size() + 1));
        std::vector<double> values;
        while (const std::optional<double> value = scanner.number())
            values.push_back(*value);
        const std::optional<QTransform> next = transformNamed(name.trimmed(), values);
        if (!next || scanner.character() != ')')
            return std::nullopt;
        whole = *next * whole;
    }
    return whole;
}

std::optional<Color> colorOf(const QString& text) {
    if (text.startsWith('#'))
        return Color::parse(text.section(' ', 0, 0)); // Inkscape may add an icc-color().
    if (!text.startsWith("rgb", Qt::CaseInsensitive)) {
        const QColor named(text);
        return named.isValid() ? std::optional(Color{std::uint8_t(named.red()), std::uint8_t(named.green()),
                                                     std::uint8_t(named.blue()), std::uint8_t(named.alpha())})
                               : std::nullopt;
    }
    const QStringList parts =
        text.section('(', 1).section(')', 0, 0).replace(',', ' ').replace('/', ' ').simplified().split(' ');
    if (parts.size() < 3)
        return std::nullopt;
    const auto channel = [&](int index) {
        return std::uint8_t(std::lround(std::clamp(lengthOf(parts[index], 255).value_or(0), 0.0, 255.0)));
    };
    return Color{channel(0), channel(1), channel(2), std::uint8_t(std::lround(255 * opacityOf(parts.value(3))))};
}

double opacityOf(const QString& text) {
    return std::clamp(lengthOf(text, 1).value_or(1), 0.0, 1.0);
}

} // namespace topple::svg
