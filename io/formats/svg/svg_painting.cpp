#include "io/formats/svg/svg_painting.h"

#include "io/formats/foreign/css_values.h"
#include "io/formats/svg/svg_cascade.h"
#include "io/formats/svg/svg_coverage.h"
#include "io/formats/svg/svg_names.h"
#include "io/formats/svg/svg_shapes.h"
#include "io/formats/svg/svg_strokes.h"
#include "io/formats/svg/svg_styling.h"
#include "io/formats/svg/svg_transforms.h"
#include "model/edit/arrange/organising.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

#include <QColor>
#include <QObject>

#include <memory>

namespace topple::svg {
namespace {

/// `use` can multiply what a small file draws. An element costs more the longer its attributes are.
constexpr qsizetype kMaxDrawingCost = 150'000'000;
constexpr qsizetype kCostOfAnElement = 500;
constexpr int kMaxDrawingDepth = 128;
constexpr std::size_t kMaxDrawnBodies = 20'000;
constexpr qsizetype kMaxDrawnPoints = 200'000;
/// Those of strokes, clips and bounding boxes.
constexpr qsizetype kMaxDerivedPoints = 1'000'000;
constexpr qsizetype kMaxClippingCost = 100'000'000;
/// What browsers give a drawing that has no size.
constexpr QSizeF kUsualPage(300, 150);

/// Why elements are gone through.
enum class Purpose : std::uint8_t { Paint, Clip, LuminanceMask, AlphaMask, FillBox, StrokeBox };

/// What the content of a clip or a mask lets through.
struct Opening {
    Region region;
    bool isKnown = true; ///< It has no text or picture.
};

/// What an element takes over from those around it.
struct Context {
    QTransform toScene;
    Style style;
    double opacity = 1;
    std::shared_ptr<const Region> clip;
    QString group;
    QString name; ///< Of a `use`, for what it shows.
    int depth = 0;
    Purpose purpose = Purpose::Paint;
    Opening* opening = nullptr; ///< Gathers a clip or a mask.
    Bounds* box = nullptr;      ///< Gathers a bounding box.
};

bool isContainer(const Element& element) {
    return element.tag == "g" || element.tag == "a" || element.tag == "switch";
}

bool isRendered(const Element& element) {
    static const QStringList others{"svg", "use", "text", "image", "foreignObject"};
    return Geometry::isDrawn(element) || isContainer(element) || others.contains(element.tag);
}

/// As in a browser whose language is English, so that a file opens alike everywhere.
bool meetsConditions(const Element& element) {
    const auto isEnglish = [](QStringView language) { return language == u"en" || language.startsWith(u"en-"); };
    const QString languages = element.attributes.value("systemLanguage", "en").toLower();
    return element.attributes.value("requiredExtensions", "http://www.w3.org/1999/xhtml") ==
               "http://www.w3.org/1999/xhtml" &&
           std::ranges::any_of(css::splitOutside(languages, u","), isEnglish);
}

/// A hairline adds nothing to a fill, but where it encloses too little to be simulated.
std::vector<Subpath> linesOutside(const Coverage& fill, std::vector<Subpath> lines) {
    if (!fill.isEmpty())
        std::erase_if(lines, [&](const Subpath& line) { return fill.plain || !cleanOutline(line.points).empty(); });
    return lines;
}

class Painter {
public:
    Painter(const Tree& tree, double pixelsPerMetre, Report& report)
        : tree_(tree), report_(report), styling_(tree, effort_, report) {
        const Element& root = tree.root();
        const Metrics font = styling_.of(root, {}).metrics;
        const QSizeF size(lengthOf(root["width"], 0, font).value_or(0), lengthOf(root["height"], 0, font).value_or(0));
        const QRectF page = viewBoxOf(root["viewBox"]).value_or(QRectF({}, size));
        top_.style.metrics.page = top_.style.metrics.viewport =
            QSizeF(page.width() > 0 ? page.width() : kUsualPage.width(),
                   page.height() > 0 ? page.height() : kUsualPage.height());
        top_.toScene = QTransform::fromScale(1 / pixelsPerMetre, -1 / pixelsPerMetre).translate(-page.x(), -page.y());
        if (!page.isEmpty())
            page_ = Bounds::between({}, Vec2{float(page.width()), float(-page.height())} / float(pixelsPerMetre));
        const double pixels = size.width() > 0 && page.width() > 0 ? size.width() / page.width() : 1;
        pixelsToScene_ = QTransform(top_.toScene).scale(1 / pixels, 1 / pixels);
        if (std::abs(pixels - 1) > 0.01)
            report_.addMinor("viewBox",
                             toStd(QObject::tr("the scale counts user units, of which one is %1 pixels of the page")
                                       .arg(pixels, 0, 'g', 4)));
    }

    std::vector<PaintedElement> paint() {
        visit(tree_.root(), top_);
        // A rectangle that is all there is must be meant to be hit.
        for (std::size_t i = 0; i < backdrops_; ++i)
            painted_[i].isBackdrop = painted_.front().element != painted_.back().element;
        return std::move(painted_);
    }

private:
    /// `user` is the `use` that shows the element, if any.
    void visit(const Element& element, Context context, const Geometry* user = nullptr) {
        try {
            spendOn(element, context);
            const bool isSymbol = element.tag == "symbol" && user;
            if (element.tag == "flowRoot")
                reportLeftOut(element, context);
            if ((!isRendered(element) && !isSymbol) || !meetsConditions(element))
                return;
            context.style = styling_.of(element, context.style);
            context.opacity *= context.purpose == Purpose::Clip || context.box ? 1 : context.style.opacity("opacity");
            if (context.style["display"] == "none" || context.opacity == 0)
                return;
            context.toScene = transformOf(element, context, user) * context.toScene;
            if (!context.toScene.isInvertible())
                return;
            if (element.tag == "use") {
                const QPointF shift = Geometry(element, context.style, report_).pointIn("x", "y");
                context.toScene.translate(shift.x(), shift.y());
            }
            for (const char* property : {"clip-path", "mask"})
                applyClip(element, property, context, user);
            visitContent(element, context, user);
        } catch (FileError& error) {
            if (error.problems.front().place.empty())
                error.problems.front().place = toStd(element.place());
            throw;
        } catch (const TooIntricate&) {
            throw FileError(toStd(element.place()), TooIntricate::cause());
        }
    }

    void spendOn(const Element& element, Context& context) {
        effort_.spend(++context.depth > kMaxDrawingDepth ? kMaxDrawingCost : kCostOfAnElement);
        for (const QString& value : element.attributes)
            effort_.spend(value.size() + 1);
    }

    void visitContent(const Element& element, Context context, const Geometry* user) {
        if (Geometry::isDrawn(element))
            return visitShape(element, context);
        if (element.tag == "use")
            return visitUse(element, context);
        if (!isContainer(element) && element.tag != "svg" && element.tag != "symbol")
            return reportLeftOut(element, context);
        if (!isContainer(element) && element.index > 0 && !enterViewport(element, context, user))
            return;
        if (context.purpose == Purpose::Paint && context.group.isEmpty() && isNamedGroup(element))
            context.group = toQt(groups_.take(toStd(labelOf(element))));
        for (const std::size_t index : element.children) {
            visit(tree_[index], context);
            if (element.tag == "switch" && isRendered(tree_[index]) && meetsConditions(tree_[index]))
                break;
        }
    }

    void reportLeftOut(const Element& element, const Context& context) {
        if (context.opening)
            context.opening->isKnown = false;
        else if (!context.box)
            report_.add(toStd(element.place()), element.tag == "image"
                                                    ? "a picture was left out; insert it by itself"
                                                    : "text was left out; turn it into paths to keep it");
    }

    void visitUse(const Element& element, Context& context) {
        const Element* target = tree_.find(element["href"]);
        if (!target)
            return report_.add(toStd(element.place()), "it was left out, as it refers to nothing in this file");
        if (context.name.isEmpty())
            context.name = labelOf(element);
        const Geometry user(element, context.style, report_);
        visit(*target, context, &user);
    }

    /// Of a nested `svg` or a `symbol`. False if it has no area.
    bool enterViewport(const Element& element, Context& context, const Geometry* user) {
        const Geometry own(element, context.style, report_);
        QSizeF& size = context.style.metrics.viewport;
        const auto sizeOf = [&](const char* name, double whole) {
            return (user ? user->lengthIn(name) : std::nullopt).value_or(own.lengthIn(name).value_or(whole));
        };
        const QRectF viewport(own.pointIn("x", "y"),
                              QSizeF(sizeOf("width", size.width()), sizeOf("height", size.height())));
        if (viewport.isEmpty())
            return false;
        if (const QString overflow = context.style["overflow"]; overflow != "visible" && overflow != "auto") {
            const Pen pen(context.toScene, derivedPoints_);
            narrowClip(context,
                       cutter_.filled({{pen.inScene(viewport.topLeft()), pen.inScene(viewport.topRight()),
                                        pen.inScene(viewport.bottomRight()), pen.inScene(viewport.bottomLeft())}}));
        }
        const QRectF viewBox = viewBoxOf(element["viewBox"]).value_or(QRectF({}, viewport.size()));
        context.toScene = fitting(viewBox, viewport, element["preserveAspectRatio"]) * context.toScene;
        size = viewBox.size();
        return true;
    }

    /// In the element's own user units. They are scaled as in the scene, so that curves are flattened as finely.
    QRectF boundingBoxOf(const Element& element, Context context, Purpose purpose, const Geometry* user) {
        const double scale = std::sqrt(std::abs(context.toScene.determinant()));
        Bounds box;
        context.toScene = QTransform::fromScale(scale, scale);
        context.clip.reset();
        context.purpose = purpose;
        context.box = &box;
        visitContent(element, context, user);
        return box.isEmpty() || scale == 0
                   ? QRectF()
                   : QRectF(QPointF(box.low.x, box.low.y) / scale, QPointF(box.high.x, box.high.y) / scale);
    }

    QTransform transformOf(const Element& element, const Context& context, const Geometry* user) {
        static const QStringList properties{"transform", "scale", "rotate", "translate"};
        const Style& style = context.style;
        const QString attribute = style["transform"].isEmpty() ? element["transform"] : QString();
        if (attribute.isEmpty() && std::ranges::all_of(properties, [&](auto& name) { return style[name].isEmpty(); }))
            return {};
        const std::optional<QTransform> listed = transformOfAttribute(attribute);
        if (!listed)
            reportIgnored(element, "transform", attribute, report_);

        const QString which = style["transform-box"];
        const Purpose purpose = which == "fill-box" || which == "content-box" ? Purpose::FillBox : Purpose::StrokeBox;
        const QRectF box = which == "view-box" || element.index == 0 ? QRectF({}, style.metrics.viewport)
                                                                     : boundingBoxOf(element, context, purpose, user);
        QTransform whole = listed.value_or(QTransform());
        for (const QString& name : properties) {
            if (!style[name].isEmpty())
                whole *= transformOfProperty(name, style[name], box.size(), style.metrics).value_or(QTransform());
        }
        const QPointF origin = box.topLeft() + originOf(style["transform-origin"], box.size(), style.metrics)
                                                   .value_or(element.index == 0 ? box.center() : QPointF());
        return QTransform::fromTranslate(-origin.x(), -origin.y()) * whole *
               QTransform::fromTranslate(origin.x(), origin.y());
    }

    void narrowClip(Context& context, Region region) {
        context.clip = std::make_shared<const Region>(context.clip ? cutter_.intersection(*context.clip, region)
                                                                   : std::move(region));
    }

    /// A mask clips to where it lets anything through. A reference to nothing clips nothing.
    void applyClip(const Element& element, const QString& property, Context& context, const Geometry* user) {
        const QString reference = context.style[property];
        const Element* source = reference == "none" || context.box ? nullptr : tree_.find(reference);
        const bool isMask = property == "mask";
        if (!source || source->tag != (isMask ? "mask" : "clipPath"))
            return;
        Opening opening;
        Context inner{.toScene = context.toScene,
                      .style = styling_.inPlace(*source, context.style.metrics),
                      .depth = context.depth,
                      .opening = &opening};
        spendOn(*source, inner);
        inner.purpose = !isMask                               ? Purpose::Clip
                        : inner.style["mask-type"] == "alpha" ? Purpose::AlphaMask
                                                              : Purpose::LuminanceMask;
        if (!isMask) {
            applyClip(*source, property, inner, nullptr);
            inner.toScene = transformOf(*source, inner, nullptr) * inner.toScene;
        }
        if ((*source)[isMask ? "maskContentUnits" : "clipPathUnits"] == "objectBoundingBox") {
            const QRectF box = boundingBoxOf(element, context, Purpose::FillBox, user);
            inner.toScene.translate(box.x(), box.y()).scale(box.width(), box.height());
        }
        for (const std::size_t index : source->children)
            visit(tree_[index], inner);
        if (opening.isKnown)
            narrowClip(context, std::move(opening.region));
        else
            report_.add(toStd(element.place()),
                        "a clip or mask of text or of a picture was left out, so the whole shape is there");
    }

    void visitShape(const Element& element, const Context& context) {
        const Style& style = context.style;
        const bool isClip = context.purpose == Purpose::Clip;
        const std::optional<Paint> fill = isClip ? Paint() : styling_.paintOf(style, "fill");
        const Stroke stroke(style, style["vector-effect"] == "none" ? context.toScene : pixelsToScene_, derivedPoints_);
        const std::optional<Paint> ink =
            isClip || stroke.width() == 0 ? std::nullopt : styling_.paintOf(style, "stroke");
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
            report_.add(toStd(element.place()), "markers were left out; turn them into paths to keep them");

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
                return add(element, withStroke(coverage, stroke, pen.subpaths, pathLength), paint, context,
                           strokeCutter_);
            } catch (const TooIntricate&) {
                report_.add(toStd(element.place()), "the stroke was taken without its width, as the drawing's "
                                                    "strokes have too many points or crossings");
            }
        }
        if (ink)
            coverage.hairlines = stroke.dashesOf(linesOutside(coverage, pen.subpaths), pathLength);
        add(element, std::move(coverage), paint, context, cutter_);
    }

    Coverage filled(const Geometry& geometry, const Pen& pen, const QString& rule) {
        if (std::optional<Shape> plain = geometry.plainShape(pen))
            return {.plain = std::move(plain)};
        Region loops;
        for (const Subpath& subpath : pen.subpaths)
            loops.push_back(subpath.points);
        return {.area = cutter_.filled(loops, rule == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero)};
    }

    Coverage withStroke(const Coverage& fill, const Stroke& stroke, const std::vector<Subpath>& lines,
                        double pathLength) {
        if (auto plain = fill.plain ? stroke.around(*fill.plain) : stroke.barAlong(lines))
            return {.plain = std::move(plain)};
        Region area = strokeCutter_.filled(stroke.outlineAlong(stroke.dashesOf(lines, pathLength)));
        if (fill.isEmpty())
            return {.area = std::move(area)};
        std::ranges::move(fill.region(), std::back_inserter(area));
        return {.area = strokeCutter_.filled(area)};
    }

    /// Its corners may be rounded, and it may fall a little short of the page.
    bool isBackdrop(const Element& element, Coverage coverage, const Context& context) {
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

    void add(const Element& element, Coverage coverage, const std::optional<Paint>& paint, const Context& context,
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
            return report_.add(toStd(element.place()), "it was left out, as it is empty or too small to simulate");
        if (painted_.size() == kMaxDrawnBodies)
            throw FileError({}, "a drawing may have at most 20,000 shapes");
        if (!color)
            report_.addMinor(toStd(element.place()), "a pattern was dropped, and the body has the usual colour");
        painted_.push_back({&element, context.name.isEmpty() ? labelOf(element) : context.name, context.group, color,
                            std::move(shapes)});
    }

    void addToOpening(Region region, Color color, const Context& context) {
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

    const Tree& tree_;
    Report& report_;
    Allowance effort_{kMaxDrawingCost, QObject::tr("a <use>, clip or style repeats too much, or refers to itself")};
    Allowance drawnPoints_{kMaxDrawnPoints, QObject::tr("a drawing may come to at most 200,000 points")};
    Allowance derivedPoints_{kMaxDerivedPoints, QObject::tr("strokes and clips may come to at most 1,000,000 points")};
    Allowance clipping_{kMaxClippingCost, toQt(TooIntricate::cause())};
    Styling styling_;
    Cutter cutter_;
    Cutter strokeCutter_; ///< Wide strokes have an allowance of their own, as a drawing can do without their width.
    Context top_;
    Bounds page_;
    QTransform pixelsToScene_;
    GroupNames groups_{Scene()};
    std::vector<PaintedElement> painted_;
    std::size_t backdrops_ = 0; ///< How many of the first of those fill the page.
};

} // namespace

std::vector<PaintedElement> paintedElementsOf(const Tree& tree, double pixelsPerMetre, Report& report) {
    return Painter(tree, pixelsPerMetre, report).paint();
}

} // namespace topple::svg
