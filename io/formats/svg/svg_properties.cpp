#include "io/formats/svg/svg_properties.h"

#include "io/formats/foreign/css_color.h"
#include "io/formats/foreign/css_values.h"
#include "io/formats/svg/svg_transforms.h"

#include <QHash>
#include <QStringList>

#include <algorithm>

namespace topple::svg {
namespace {

/// An inherited value is read again for every shape.
constexpr qsizetype kLongestInheritedValue = 500;

QHash<QString, StyleProperty> styleProperties() {
    const auto oneOf = [](const QString& words) {
        return [list = words.split(' ')](const QString& text) { return list.contains(text); };
    };
    const auto isAnything = [](const QString&) { return true; };
    const auto isNumber = [](const QString& text) { return css::numberOf(text).has_value(); };
    const auto isLength = [](const QString& text) { return lengthOf(text, 1).has_value(); };
    const auto isSize = [](QStringView text) { return lengthOf(text, 1000).value_or(-1) >= 0; };
    const auto isColor = [](const QString& text) { return text == "currentcolor" || css::colorOf(text); };
    const auto isPaint = [=](const QString& text) {
        const QString color = PaintValue(text).color;
        return color == "none" || isColor(color);
    };
    const auto isDashes = [=](const QString& text) {
        return text == "none" || std::ranges::all_of(css::splitOutside(text, u", \t\r\n"), isSize);
    };
    const auto isReference = [](const QString& text) {
        return text == "none" || text.startsWith("url(", Qt::CaseInsensitive);
    };
    const auto isOrigin = [](const QString& text) { return originOf(text, {}).has_value(); };
    QHash<QString, StyleProperty> all{
        {"fill", {true, "black", isPaint}},
        {"fill-opacity", {true, "1", isNumber}},
        {"fill-rule", {true, "nonzero", oneOf("nonzero evenodd")}},
        {"clip-rule", {true, "nonzero", oneOf("nonzero evenodd")}},
        {"stroke", {true, "none", isPaint}},
        {"stroke-opacity", {true, "1", isNumber}},
        {"stroke-width", {true, "1", isSize}},
        {"stroke-linecap", {true, "butt", oneOf("butt round square")}},
        {"stroke-linejoin", {true, "miter", oneOf("miter round bevel")}},
        {"stroke-miterlimit", {true, "4", isNumber}},
        {"stroke-dasharray", {true, "none", isDashes}},
        {"stroke-dashoffset", {true, "0", isLength}},
        {"color", {true, "black", isColor}},
        {"visibility", {true, "visible", oneOf("visible hidden collapse")}},
        {"font-size", {false, "1em", isAnything}}, // Style hands on the size that it works out.
        {"display", {false, "inline", isAnything}},
        {"opacity", {false, "1", isNumber}},
        {"overflow", {false, "hidden", oneOf("visible auto hidden scroll clip")}},
        {"stop-color", {false, "black", isColor}},
        {"stop-opacity", {false, "1", isNumber}},
        {"clip-path", {false, "none", isReference}},
        {"mask", {false, "none", isReference}},
        {"mask-type", {false, "luminance", oneOf("luminance alpha")}},
        {"vector-effect", {false, "none", oneOf("none non-scaling-stroke")}},
        {"transform-origin", {false, {}, isOrigin}},
        {"transform-box", {false, "view-box", oneOf("view-box fill-box stroke-box content-box border-box")}},
        {"d", {false, {}, [](const QString& text) { return text == "none" || text.startsWith("path("); }}}};
    for (const char* name : {"marker", "marker-start", "marker-mid", "marker-end"})
        all[name] = {true, "none", isReference};
    for (const char* name : {"transform", "translate", "rotate", "scale"})
        all[name] = {
            false, {}, [name](const QString& text) { return transformOfProperty(name, text, {}).has_value(); }};
    for (const char* name : {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"})
        all[name] = {false, {}, [=](const QString& text) { return text == "auto" || isLength(text); }};
    return all;
}

} // namespace

const StyleProperty* StyleProperty::named(const QString& name) {
    static const QHash<QString, StyleProperty> all = styleProperties();
    static const StyleProperty custom{.isInherited = true};
    const auto found = all.constFind(name);
    return found != all.cend() ? &*found : name.startsWith("--") ? &custom : nullptr;
}

QString StyleProperty::understood(const QString& value) const {
    static const QStringList ofEveryProperty{"inherit", "initial", "unset", "revert"};
    if (value.isEmpty() || (isInherited && value.size() > kLongestInheritedValue))
        return {};
    if (!isValue || value.contains("var("))
        return value;
    const bool keepsCase = value.startsWith("url(", Qt::CaseInsensitive) || value.startsWith("path(");
    const QString text = keepsCase ? value : value.toLower();
    return ofEveryProperty.contains(text) || isValue(text) ? text : QString();
}

PaintValue::PaintValue(const QString& text) {
    // Inkscape may add an icc-color() at the end.
    const std::vector<QStringView> words = css::splitOutside(text, css::kSpaces);
    const bool refers = text.startsWith("url(", Qt::CaseInsensitive);
    if (refers)
        reference = words.front().toString();
    color = words.size() > std::size_t(refers) ? words[refers].toString().toLower() : QString("none");
}

} // namespace topple::svg
