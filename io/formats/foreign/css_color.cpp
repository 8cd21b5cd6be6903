#include "io/formats/foreign/css_color.h"

#include "io/formats/foreign/css_values.h"
#include "model/workspace/qt_text.h"

#include <QColor>
#include <QColorSpace>
#include <QColorTransform>
#include <QHash>
#include <QtMath>

#include <algorithm>
#include <array>

namespace topple::css {
namespace {

using Channels = std::array<double, 3>;

double withinOne(double value) {
    return std::clamp(value, 0.0, 1.0);
}

Channels channelsOf(const QColor& color) {
    return {color.redF(), color.greenF(), color.blueF()};
}

Channels multiplied(const std::array<Channels, 3>& rows, const Channels& column) {
    Channels result{};
    for (std::size_t i = 0; i < 3; ++i)
        result[i] = rows[i][0] * column[0] + rows[i][1] * column[1] + rows[i][2] * column[2];
    return result;
}

Channels fromLinear(Channels light) {
    for (double& value : light)
        value = value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
    return light;
}

/// CIELAB with the white D50, by way of XYZ.
Channels fromLab(const Channels& lab) {
    const auto expanded = [](double value) {
        return value > 6.0 / 29 ? std::pow(value, 3) : (116 * value - 16) * 27 / 24389;
    };
    const double y = (lab[0] + 16) / 116;
    return fromLinear(
        multiplied({{{3.13414, -1.61739, -0.49066}, {-0.97880, 1.91625, 0.03344}, {0.07196, -0.22898, 1.40539}}},
                   {0.96430 * expanded(y + lab[1] / 500), expanded(y), 0.82510 * expanded(y - lab[2] / 200)}));
}

Channels fromOklab(const Channels& lab) {
    Channels cones = multiplied({{{1, 0.396338, 0.215804}, {1, -0.105561, -0.063854}, {1, -0.089484, -1.291486}}}, lab);
    for (double& value : cones)
        value = std::pow(value, 3);
    return fromLinear(multiplied(
        {{{4.076742, -3.307712, 0.230970}, {-1.268438, 2.609757, -0.341319}, {-0.004196, -0.703419, 1.707615}}},
        cones));
}

/// The sRGB of a function's three channels, or of a space's that `color()` names.
std::optional<Channels> srgbOf(const QString& space, const std::vector<QStringView>& words) {
    // What 100% stands for in each channel. A hue has 0.
    static const QHash<QString, Channels> wholes{
        {"rgb", {255, 255, 255}},   {"hsl", {0, 100, 100}},    {"hwb", {0, 100, 100}}, {"lab", {100, 125, 125}},
        {"lch", {100, 150, 0}},     {"oklab", {1, 0.4, 0.4}},  {"oklch", {1, 0.4, 0}}, {"srgb", {1, 1, 1}},
        {"srgb-linear", {1, 1, 1}}, {"display-p3", {1, 1, 1}}, {"a98-rgb", {1, 1, 1}}};
    if (!wholes.contains(space))
        return std::nullopt;
    Channels values{};
    for (std::size_t i = 0; i < 3; ++i) {
        const double whole = wholes[space][i];
        const auto value = words[i] == u"none" ? 0 : whole == 0 ? angleOf(words[i]) : numberOf(words[i], whole);
        if (!value)
            return std::nullopt;
        values[i] = *value;
    }
    const auto [a, b, c] = values;
    const auto hue = float(a / 360 - std::floor(a / 360));
    if (space == "rgb")
        return Channels{a / 255, b / 255, c / 255};
    if (space == "hsl")
        return channelsOf(QColor::fromHslF(hue, float(withinOne(b / 100)), float(withinOne(c / 100))));
    if (space == "hwb") {
        const double sum = std::max(1.0, withinOne(b / 100) + withinOne(c / 100));
        const double value = 1 - withinOne(c / 100) / sum;
        const double saturation = value > 0 ? withinOne(1 - withinOne(b / 100) / sum / value) : 0;
        return channelsOf(QColor::fromHsvF(hue, float(saturation), float(value)));
    }
    if (space.endsWith("lch"))
        values = {a, b * std::cos(qDegreesToRadians(c)), b * std::sin(qDegreesToRadians(c))};
    if (space.endsWith("lch") || space.endsWith("lab"))
        return space.startsWith("ok") ? fromOklab(values) : fromLab(values);
    if (space.startsWith("srgb"))
        return space == "srgb" ? values : fromLinear(values);
    static const QColorTransform p3 = QColorSpace(QColorSpace::DisplayP3).transformationToColorSpace(QColorSpace::SRgb);
    static const QColorTransform adobe =
        QColorSpace(QColorSpace::AdobeRgb).transformationToColorSpace(QColorSpace::SRgb);
    const QColor wide = QColor::fromRgbF(float(withinOne(a)), float(withinOne(b)), float(withinOne(c)));
    return channelsOf((space == "display-p3" ? p3 : adobe).map(wide));
}

std::optional<Color> colorOfFunction(const Function& function) {
    std::vector<QStringView> words = splitOutside(function.arguments, u", /\t\r\n");
    QString space = function.name == "rgba" || function.name == "hsla" ? function.name.chopped(1) : function.name;
    if (space == "light-dark" && words.size() == 2)
        return colorOf(words[0]);
    if (space == "color" && !words.empty()) {
        space = words.front().toString();
        words.erase(words.begin());
    }
    if (words.size() != 3 && words.size() != 4)
        return std::nullopt;
    const std::optional<Channels> srgb = srgbOf(space, words);
    const std::optional<double> alpha = words.size() == 4 ? numberOf(words[3]) : 1;
    if (!srgb || !alpha)
        return std::nullopt;
    const auto byte = [](double value) { return std::uint8_t(std::lround(255 * withinOne(value))); };
    return Color{byte((*srgb)[0]), byte((*srgb)[1]), byte((*srgb)[2]), byte(*alpha)};
}

} // namespace

std::optional<Color> colorOf(QStringView text) {
    constexpr qsizetype kLongestColor = 200;
    if (text.size() > kLongestColor)
        return std::nullopt;
    const QString word = text.trimmed().toString().toLower();
    if (word.startsWith('#') && word.size() == 5)
        return Color::parse(
            toStd('#' + QString(2, word[1]) + QString(2, word[2]) + QString(2, word[3]) + QString(2, word[4])));
    if (word.startsWith('#'))
        return Color::parse(toStd(word));
    if (const std::optional<Function> function = functionOf(word))
        return colorOfFunction(*function);
    if (word == "rebeccapurple") // Qt knows the names of SVG 1.1, to which CSS has added this one.
        return Color::fromRgb(0x663399);
    const QColor named = QColor::fromString(word);
    if (!named.isValid())
        return std::nullopt;
    return Color{std::uint8_t(named.red()), std::uint8_t(named.green()), std::uint8_t(named.blue()),
                 std::uint8_t(named.alpha())};
}

} // namespace topple::css
