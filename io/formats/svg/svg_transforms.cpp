#include "io/formats/svg/svg_transforms.h"

#include "io/formats/foreign/css_values.h"

#include <QHash>
#include <QtMath>

#include <algorithm>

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

/// CSS lets only 0 go without its unit.
bool lacksUnit(QStringView text) {
    const std::optional<css::Dimension> value = css::dimensionOf(text);
    return value && value->unit.isEmpty() && value->number != 0;
}

/// What acts in depth is seen from the front, without perspective.
std::optional<QTransform> transformOfFunction(const QString& name, const std::vector<QStringView>& words, QSizeF box,
                                              const Metrics& metrics) {
    static const QHash<QString, std::pair<std::size_t, std::size_t>> counts{
        {"matrix", {6, 6}},     {"matrix3d", {16, 16}}, {"translate", {1, 2}},   {"translatex", {1, 1}},
        {"translatey", {1, 1}}, {"translatez", {1, 1}}, {"translate3d", {3, 3}}, {"scale", {1, 2}},
        {"scalex", {1, 1}},     {"scaley", {1, 1}},     {"scale3d", {3, 3}},     {"rotate", {1, 1}},
        {"rotatex", {1, 1}},    {"rotatey", {1, 1}},    {"rotatez", {1, 1}},     {"skew", {1, 2}},
        {"skewx", {1, 1}},      {"skewy", {1, 1}}};
    if (!counts.contains(name) || words.size() < counts[name].first || words.size() > counts[name].second)
        return std::nullopt;
    const bool shifts = name.startsWith("translate");
    const bool turns = name.startsWith("rotate") || name.startsWith("skew");
    const bool isAlongY = name.endsWith('y');
    std::vector<double> values;
    for (const QStringView word : words) {
        const double whole = values.empty() && !isAlongY ? box.width() : box.height();
        const auto value = shifts ? lengthOf(word, whole, metrics) : turns ? css::angleOf(word) : css::numberOf(word);
        if (!value || ((shifts || turns) && lacksUnit(word)))
            return std::nullopt;
        values.push_back(*value);
    }
    if (name == "matrix")
        return transformNamed(name, values);
    if (name == "matrix3d")
        return QTransform(values[0], values[1], values[4], values[5], values[12], values[13]);
    if (name == "rotate" || name == "rotatez")
        return QTransform().rotate(values[0]);
    if (name == "translatez")
        return QTransform();
    const double neutral = shifts || name.startsWith("skew") ? 0 : 1;
    double x = name.startsWith("rotate") ? std::cos(qDegreesToRadians(values[0])) : values[0];
    double y = values.size() > 1 ? values[1] : name == "scale" ? x : neutral;
    // A turn about one axis shortens the other.
    if (isAlongY != name.startsWith("rotate"))
        std::swap(x, y);
    if (name.startsWith("skew"))
        return QTransform(1, std::tan(qDegreesToRadians(y)), std::tan(qDegreesToRadians(x)), 1, 0, 0);
    return shifts ? QTransform::fromTranslate(x, y) : QTransform::fromScale(x, y);
}

} // namespace

std::optional<QTransform> transformOfAttribute(QStringView text) {
    QTransform whole;
    if (text == u"none")
        return whole;
    for (Scanner scanner(text); !scanner.atEnd();) {
        const qsizetype open = scanner.rest().indexOf('(');
        if (open < 0)
            return std::nullopt;
        const QStringView name = scanner.rest().left(open);
        scanner = Scanner(scanner.rest().mid(open + 1));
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

std::optional<QTransform> transformOfProperty(const QString& name, QStringView text, QSizeF box,
                                              const Metrics& metrics) {
    QTransform whole;
    if (text == u"none")
        return whole;
    if (name != "transform")
        return transformOfFunction(name, css::splitOutside(text, css::kSpaces), box, metrics);
    while (!text.isEmpty()) {
        const qsizetype open = text.indexOf('(');
        const qsizetype end = std::min(open + css::findOutside(text.mid(open + 1), u")") + 2, text.size());
        const std::optional<css::Function> function = css::functionOf(text.left(end));
        const auto next =
            function ? transformOfFunction(function->name, css::splitOutside(function->arguments, u","), box, metrics)
                     : std::nullopt;
        if (!next)
            return std::nullopt;
        whole = *next * whole;
        text = text.mid(end).trimmed();
    }
    return whole;
}

std::optional<QPointF> originOf(QStringView text, QSizeF box, const Metrics& metrics) {
    std::vector<QStringView> words = css::splitOutside(text, css::kSpaces);
    if (words.empty() || words.size() > 3)
        return std::nullopt;
    words.resize(2, u"center");
    if (words[0] == u"top" || words[0] == u"bottom" || words[1] == u"left" || words[1] == u"right")
        std::swap(words[0], words[1]);
    const auto along = [&](QStringView word, QStringView low, QStringView high, double whole) {
        return word == low ? 0 : word == high ? whole : word == u"center" ? whole / 2 : lengthOf(word, whole, metrics);
    };
    const std::optional<double> x = along(words[0], u"left", u"right", box.width());
    const std::optional<double> y = along(words[1], u"top", u"bottom", box.height());
    return x && y ? std::optional(QPointF(*x, *y)) : std::nullopt;
}

QTransform fitting(const QRectF& viewBox, const QRectF& viewport, const QString& fit) {
    const QSizeF shown = viewBox.size().scaled(viewport.size(), fit.contains("none")    ? Qt::IgnoreAspectRatio
                                                                : fit.contains("slice") ? Qt::KeepAspectRatioByExpanding
                                                                                        : Qt::KeepAspectRatio);
    const auto shareOf = [&](const QString& axis) {
        return fit.contains(axis + "Min") ? 0 : fit.contains(axis + "Max") ? 1 : 0.5;
    };
    return QTransform::fromTranslate(viewport.x() + (viewport.width() - shown.width()) * shareOf("x"),
                                     viewport.y() + (viewport.height() - shown.height()) * shareOf("Y"))
        .scale(shown.width() / viewBox.width(), shown.height() / viewBox.height())
        .translate(-viewBox.x(), -viewBox.y());
}

} // namespace topple::svg
