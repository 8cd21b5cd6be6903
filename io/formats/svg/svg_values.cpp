#include "io/formats/svg/svg_values.h"

#include "io/file_error.h"
#include "io/formats/foreign/css_values.h"
#include "model/workspace/qt_text.h"

#include <QHash>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace topple::svg {
namespace {

std::optional<double> pixelsIn(const QString& unit, double whole, const Metrics& metrics) {
    static const QHash<QString, double> absolute{{"", 1},    {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},
                                                 {"in", 96}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"q", 96 / 101.6}};
    if (absolute.contains(unit))
        return absolute[unit];
    const double width = metrics.page.width();
    const double height = metrics.page.height();
    // CSS makes `ex` and `ch` half an em where the font is not known.
    const std::array<std::pair<const char*, double>, 9> relative{{{"%", whole / 100},
                                                                  {"em", metrics.fontSize},
                                                                  {"rem", metrics.rootFontSize},
                                                                  {"ex", metrics.fontSize / 2},
                                                                  {"ch", metrics.fontSize / 2},
                                                                  {"vw", width / 100},
                                                                  {"vh", height / 100},
                                                                  {"vmin", std::min(width, height) / 100},
                                                                  {"vmax", std::max(width, height) / 100}}};
    for (const auto& [name, pixels] : relative) {
        if (unit == name)
            return pixels;
    }
    return std::nullopt;
}

/// What stands within `calc()`. Its plus and minus have spaces around them.
std::optional<double> calculatedLength(QStringView text, double whole, const Metrics& metrics) {
    double sum = 0;
    double term = 0;
    QChar operation = '+';
    for (text = text.trimmed();;) {
        const qsizetype end = css::findOutside(text, u"*/ \t\r\n");
        const std::optional<double> value = lengthOf(text.left(end), whole, metrics);
        if (!value || !QStringView(u"+-*/").contains(operation) || (operation == '/' && *value == 0))
            return std::nullopt;
        if (operation == '+' || operation == '-')
            sum += std::exchange(term, operation == '+' ? *value : -*value);
        else
            term = operation == '*' ? term * *value : term / *value;
        text = text.mid(end).trimmed();
        if (text.isEmpty())
            return std::abs(sum + term) < 1e15 ? std::optional(sum + term) : std::nullopt;
        operation = text.front();
        text = text.mid(1).trimmed();
    }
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

double Metrics::diagonal() const {
    return std::hypot(viewport.width(), viewport.height()) / std::numbers::sqrt2;
}

std::optional<double> lengthOf(QStringView text, double whole, const Metrics& metrics) {
    constexpr qsizetype kLongestCalculation = 100;
    if (const std::optional<css::Function> function = css::functionOf(text)) {
        const bool isCalculation = function->name == "calc" || function->name.isEmpty();
        return isCalculation && text.size() <= kLongestCalculation
                   ? calculatedLength(function->arguments, whole, metrics)
                   : std::nullopt;
    }
    const std::optional<css::Dimension> size = css::dimensionOf(text);
    const std::optional<double> unit = size ? pixelsIn(size->unit, whole, metrics) : std::nullopt;
    return unit ? std::optional(size->number * *unit) : std::nullopt;
}

std::optional<QRectF> viewBoxOf(QStringView text) {
    Scanner scanner(text);
    const std::array numbers{scanner.number(), scanner.number(), scanner.number(), scanner.number()};
    if (std::ranges::count(numbers, std::optional<double>()) > 0 || !(*numbers[2] > 0 && *numbers[3] > 0))
        return std::nullopt;
    return QRectF(*numbers[0], *numbers[1], *numbers[2], *numbers[3]);
}

void Allowance::spend(qsizetype cost) {
    if (cost > left_)
        throw FileError({}, refusal_);
    left_ -= cost;
}

} // namespace topple::svg
