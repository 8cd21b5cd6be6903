#include "io/formats/svg/svg_styling.h"

#include "io/formats/foreign/css_color.h"
#include "io/formats/svg/svg_cascade.h"
#include "io/formats/svg/svg_properties.h"

#include <cmath>

namespace topple::svg {
namespace {

constexpr qsizetype kCostOfAStyle = 50;
constexpr Color kUnseenColor{.alpha = 0};

Color colorIn(const Style& style, const QString& value) {
    return css::colorOf(value == "currentcolor" ? style["color"] : value).value_or(kUnseenColor);
}

} // namespace

Color faded(Color color, double opacity) {
    color.alpha = std::uint8_t(std::lround(color.alpha * opacity));
    return color;
}

Styling::Styling(const Tree& tree, Allowance& allowance, Report& report)
    : tree_(tree), allowance_(allowance), declared_(cascadeOf(tree, report)) {}

Style Styling::of(const Element& element, const Style& around) const {
    allowance_.spend(kCostOfAStyle);
    Style style = around.within(declared_[element.index], allowance_);
    if (element.index == 0)
        style.metrics.rootFontSize = style.metrics.fontSize;
    return style;
}

Style Styling::inPlace(const Element& element, const Metrics& metrics) const {
    if (const Element* parent = tree_.parentOf(element))
        return of(element, inPlace(*parent, metrics));
    Style outermost;
    outermost.metrics = {metrics.page, metrics.viewport};
    return of(element, outermost);
}

Color Styling::colorOfGradient(const Element& gradient) const {
    constexpr int kMostLinks = 8;
    const Element* owner = &gradient;
    for (int links = 0; owner && links < kMostLinks; ++links) {
        const Style around = inPlace(*owner, {});
        bool hasStops = false;
        for (const std::size_t child : owner->children) {
            const Style style = of(tree_[child], around);
            const Color color = faded(colorIn(style, style["stop-color"]), style.opacity("stop-opacity"));
            hasStops |= tree_[child].tag == "stop";
            if (tree_[child].tag == "stop" && color.alpha > 0)
                return color;
        }
        owner = hasStops ? nullptr : tree_.find((*owner)["href"].left(500));
    }
    return kUnseenColor;
}

std::optional<Paint> Styling::paintOf(const Style& style, const QString& name) {
    const PaintValue value(style[name]);
    const double opacity = style.opacity(name + "-opacity");
    const Element* server = value.reference.isEmpty() ? nullptr : tree_.find(value.reference);
    if (server && server->tag == "pattern")
        return opacity > 0 ? std::optional(Paint()) : std::nullopt;
    const bool isGradient = server && (server->tag == "linearGradient" || server->tag == "radialGradient");
    if (isGradient && !gradients_.contains(server))
        gradients_[server] = colorOfGradient(*server);
    const Color color = faded(isGradient ? gradients_[server] : colorIn(style, value.color), opacity);
    return color.alpha > 0 ? std::optional(Paint{color, isGradient}) : std::nullopt;
}

} // namespace topple::svg
