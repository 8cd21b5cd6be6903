#include "io/formats/svg/svg_traversal.h"

#include "io/formats/foreign/css_values.h"
#include "io/formats/svg/svg_cascade.h"
#include "io/formats/svg/svg_transforms.h"
#include "model/edit/arrange/organising.h"
#include "model/workspace/qt_text.h"

namespace topple::svg {
namespace {

/// `use` can multiply what a small file draws. An element costs more the longer its attributes are.
constexpr qsizetype kMaxDrawingCost = 150'000'000;
constexpr qsizetype kCostOfAnElement = 500;
constexpr int kMaxDrawingDepth = 128;

/// What browsers give a drawing that has no size.
constexpr QSizeF kUsualPage(300, 150);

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

/// Visits the elements that are rendered, and works out each one's style, transform and clip.
class Traversal {
public:
    Traversal(const Tree& tree, double pixelsPerMetre, Report& report)
        : tree_(tree), report_(report), styling_(tree, effort_, report) {
        const Element& root = tree.root();
        const Metrics font = styling_.of(root, {}).metrics;
        const QSizeF size(lengthOf(root["width"], 0, font).value_or(0), lengthOf(root["height"], 0, font).value_or(0));
        const QRectF page = viewBoxOf(root["viewBox"]).value_or(QRectF({}, size));
        top_.style.metrics.page = top_.style.metrics.viewport =
            QSizeF(page.width() > 0 ? page.width() : kUsualPage.width(),
                   page.height() > 0 ? page.height() : kUsualPage.height());
        top_.toScene = QTransform::fromScale(1 / pixelsPerMetre, -1 / pixelsPerMetre).translate(-page.x(), -page.y());
        const Vec2 corner = Vec2{float(page.width()), float(-page.height())} / float(pixelsPerMetre);
        const double pixels = size.width() > 0 && page.width() > 0 ? size.width() / page.width() : 1;
        painter_.setPage(page.isEmpty() ? Bounds() : Bounds::between({}, corner),
                         QTransform(top_.toScene).scale(1 / pixels, 1 / pixels));
        if (std::abs(pixels - 1) > 0.01)
            report_.addMinor(
                "viewBox",
                toStd(tr("the scale counts user units, of which one is %1 pixels of the page").arg(pixels, 0, 'g', 4)));
    }

    std::vector<PaintedElement> paint() {
        visit(tree_.root(), top_);
        return painter_.finish();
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
                error.problems.front().place = element.place();
            throw;
        } catch (const TooIntricate&) {
            throw FileError(element.place(), TooIntricate::cause());
        }
    }

    void spendOn(const Element& element, Context& context) {
        effort_.spend(++context.depth > kMaxDrawingDepth ? kMaxDrawingCost : kCostOfAnElement);
        for (const QString& value : element.attributes)
            effort_.spend(value.size() + 1);
    }

    void visitContent(const Element& element, Context context, const Geometry* user) {
        if (Geometry::isDrawn(element))
            return painter_.paint(element, context);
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
            report_.add(element.place(), element.tag == "image" ? "a picture was left out; insert it by itself"
                                                                : "text was left out; turn it into paths to keep it");
    }

    void visitUse(const Element& element, Context& context) {
        const Element* target = tree_.find(element["href"]);
        if (!target)
            return report_.add(element.place(), "it was left out, as it refers to nothing in this file");
        if (context.name.isEmpty())
            context.name = labelOf(element);
        const Geometry user(element, context.style, report_);
        visit(*target, context, &user);
    }

    /// Enters a nested `svg` or a `symbol`. Returns false if it has no area.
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
        if (const QString overflow = context.style["overflow"]; overflow != "visible" && overflow != "auto")
            painter_.narrowClip(context, viewport);
        const QRectF viewBox = viewBoxOf(element["viewBox"]).value_or(QRectF({}, viewport.size()));
        context.toScene = fitting(viewBox, viewport, element["preserveAspectRatio"]) * context.toScene;
        size = viewBox.size();
        return true;
    }

    /// The box is in the element's own user units. They are scaled as in the scene, so that curves are flattened as
    /// finely.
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
            painter_.narrowClip(context, std::move(opening.region));
        else
            report_.add(element.place(),
                        "a clip or mask of text or of a picture was left out, so the whole shape is there");
    }

    const Tree& tree_;
    Report& report_;
    Allowance effort_{kMaxDrawingCost, "a <use>, clip or style repeats too much, or refers to itself"};
    Styling styling_;
    Painter painter_{styling_, report_};
    Context top_;
    GroupNames groups_{Scene()};
};

} // namespace

std::vector<PaintedElement> paintedElementsOf(const Tree& tree, double pixelsPerMetre, Report& report) {
    return Traversal(tree, pixelsPerMetre, report).paint();
}

} // namespace topple::svg
