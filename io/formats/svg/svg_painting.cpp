#include "io/formats/svg/svg_painting.h"

#include "io/formats/foreign/css_values.h"
#include "model/scene/items/shape_geometry.h"

#include <QColor>

namespace topple::svg {
namespace {

constexpr std::size_t kMaxDrawnBodies = 20'000;

/// A hairline adds nothing to a fill, but where it encloses too little to be simulated.
std::vector<Subpath> linesOutside(const Coverage& fill, std::vector<Subpath> lines) {
    if (!fill.isEmpty())
        std::erase_if(lines, [&](const Subpath& line) { return fill.plain || !cleanOutline(line.points).empty(); });
    return lines;
}

} // namespace

void Painter::setPage(const Bounds& page, const QTransform& pixelsToScene) {
    page_ = page;
    pixelsToScene_ = pixelsToScene;
}

std::vector<PaintedElement> Painter::finish() {
    // A rectangle that is all there is must be meant to be hit.
    for (std::size_t i = 0; i < backdrops_; ++i)
        painted_[i].isBackdrop = painted_.front().element != painted_.back().element;
    return std::move(painted_);
}

void Painter::narrowClip(Context& context, Region region) {
    context.clip =
        std::make_shared<const Region>(context.clip ? cutter_.intersection(*context.clip, region) : std::move(region));
}

void Painter::narrowClip(Context& context, const QRectF& viewport) {
    const Pen pen(context.toScene, derivedPoints_);
    narrowClip(context, cutter_.filled({{pen.inScene(viewport.topLeft()), pen.inScene(viewport.topRight()),
                                         pen.inScene(viewport.bottomRight()), pen.inScene(viewport.bottomLeft())}}));
}

void Painter::paint(const Element& element, const Context& context) {
    const Style& style = context.style;
    const bool isClip = context.purpose == Purpose::Clip;
    const std::optional<Paint> fill = isClip ? Paint() : styling_.paintOf(style, "fill");
    const Stroke stroke(style, style["vector-effect"] == "none" ? context.toScene : pixelsToScene_, derivedPoints_);
    const std::optional<Paint> ink = isClip || stroke.width() == 0 ? std::nullopt : styling_.paintOf(style, "stroke");
    if (!context.box && (style["visibility"] != "visible" || (!fill && !ink)))
        return;
    const Geometry geometry(element, style, report_);
    Pen pen(context.toScene, context.purpose == Purpose::Paint ? drawnPoints_ : derivedPoints_);
    geometry.draw(pen);
    if (context.box) {
        context.box->add(boundsOfLines(pen.subpaths));
        if (context.purpose == Purpose::StrokeBox && ink)
            context.box->add(Coverage{.area = stroke.outlineAlong(pen.subpaths)}.bounds());
        return;
    }
    if (std::ranges::any_of(std::array{"marker", "marker-start", "marker-mid", "marker-end"},
                            [&](const char* name) { return style[name] != "none"; }))
        report_.add(element.place(), "markers were left out; turn them into paths to keep them");

    Coverage coverage = fill ? filled(geometry, pen, style[isClip ? "clip-rule" : "fill-rule"]) : Coverage();
    if (context.purpose == Purpose::Paint && isBackdrop(element, coverage, context)) {
        add(element, std::exchange(coverage, {}), fill, context, cutter_);
        backdrops_ = painted_.size();
        if (!ink)
            return;
    }
    const std::optional<Paint> paint = coverage.isEmpty() && ink ? ink : fill;
    const double pathLength = css::numberOf(element["pathLength"]).value_or(0);
    if (ink && !stroke.isHairline()) {
        try {
            return add(element, withStroke(coverage, stroke, pen.subpaths, pathLength), paint, context, strokeCutter_);
        } catch (const TooIntricate&) {
            report_.add(element.place(), "the stroke was taken without its width, as the drawing's "
                                         "strokes have too many points or crossings");
        }
    }
    if (ink)
        coverage.hairlines = stroke.dashesOf(linesOutside(coverage, pen.subpaths), pathLength);
    add(element, std::move(coverage), paint, context, cutter_);
}

Coverage Painter::filled(const Geometry& geometry, const Pen& pen, const QString& rule) {
    if (std::optional<Shape> plain = geometry.plainShape(pen))
        return {.plain = std::move(plain)};
    Region loops;
    for (const Subpath& subpath : pen.subpaths)
        loops.push_back(subpath.points);
    return {.area = cutter_.filled(loops, rule == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero)};
}

Coverage Painter::withStroke(const Coverage& fill, const Stroke& stroke, const std::vector<Subpath>& lines,
                             double pathLength) {
    if (auto plain = fill.plain ? stroke.around(*fill.plain) : stroke.barAlong(lines))
        return {.plain = std::move(plain)};
    Region area = strokeCutter_.filled(stroke.outlineAlong(stroke.dashesOf(lines, pathLength)));
    if (fill.isEmpty())
        return {.area = std::move(area)};
    std::ranges::move(fill.region(), std::back_inserter(area));
    return {.area = strokeCutter_.filled(area)};
}

/// A backdrop's corners may be rounded, and it may fall a little short of the page.
bool Painter::isBackdrop(const Element& element, Coverage coverage, const Context& context) {
    constexpr double kLeastShare = 0.95;
    if (coverage.isEmpty() || painted_.size() > backdrops_)
        return false;
    if (page_.isEmpty())
        return element["width"] == "100%" && element["height"] == "100%";
    if (context.clip)
        coverage.clipTo(*context.clip, cutter_, clipping_);
    const Region page = regionOf(Shape::box(page_.size().x, page_.size().y, page_.center()));
    const Region shown = cutter_.intersection(coverage.region(), page);
    return shown.size() == 1 && areaOf(shown) > kLeastShare * areaOf(page) &&
           isConvex(simplified(shown[0], 1e-3F, true));
}

void Painter::add(const Element& element, Coverage coverage, const std::optional<Paint>& paint, const Context& context,
                  Cutter& cutter) {
    const bool wasEmpty = coverage.isEmpty();
    if (context.clip)
        coverage.clipTo(*context.clip, cutter, clipping_);
    const std::optional<Color> color =
        paint && paint->color ? std::optional(faded(*paint->color, context.opacity)) : std::nullopt;
    if (context.opening)
        return addToOpening(coverage.region(), color && !paint->isGradient ? *color : Color::fromRgb(0xFFFFFF),
                            context);
    if ((coverage.isEmpty() && !wasEmpty) || (color && color->alpha == 0))
        return;
    std::vector<Shape> shapes = coverage.shapes(cutter);
    if (shapes.empty())
        return report_.add(element.place(), "it was left out, as it is empty or too small to simulate");
    if (painted_.size() == kMaxDrawnBodies)
        throw FileError({}, "a drawing may have at most 20,000 shapes");
    if (!color)
        report_.addMinor(element.place(), "a pattern was dropped, and the body has the usual colour");
    painted_.push_back(
        {&element, context.name.isEmpty() ? labelOf(element) : context.name, context.group, color, std::move(shapes)});
}

void Painter::addToOpening(Region region, Color color, const Context& context) {
    constexpr int kBlack = 8;
    constexpr int kOpaque = 248;
    Region& open = context.opening->region;
    const bool isBlack =
        context.purpose == Purpose::LuminanceMask && qGray(color.red, color.green, color.blue) <= kBlack;
    if (isBlack && color.alpha >= kOpaque)
        open = cutter_.difference(open, region);
    else if (!isBlack && color.alpha > 0)
        std::ranges::move(region, std::back_inserter(open));
}

} // namespace topple::svg
