#include "io/formats/svg/svg_reader.h"

#include "io/formats/foreign/repair.h"
#include "io/formats/matter/centres.h"
#include "io/formats/svg/svg_shapes.h"
#include "io/formats/svg/svg_values.h"
#include "model/edit/organising.h"
#include "model/scene/geometry.h"

#include <QRegularExpression>

namespace topple {
namespace svg {
namespace {

/// `use` can multiply what a small file draws. An element costs more the longer its attributes are.
constexpr qsizetype kMaxDrawingCost = 100'000'000;
constexpr qsizetype kCostOfAnElement = 500;
constexpr int kMaxDrawingDepth = 128;
constexpr std::size_t kMaxDrawnBodies = 20'000;

/// What an element takes over from those around it.
struct Context {
    QTransform toScene;
    Attributes style{{"fill", "black"}, {"stroke", "none"}, {"color", "black"}};
    double opacity = 1;
    QString group;
    QString name; ///< Of a `use`, for what it shows.
    int depth = 0;
};

std::optional<QRectF> viewBoxOf(const Element& element) {
    const QString text = element["viewBox"];
    Scanner scanner(text);
    const std::array numbers{scanner.number(), scanner.number(), scanner.number(), scanner.number()};
    if (std::ranges::count(numbers, std::optional<double>()) > 0 || !(*numbers[2] > 0 && *numbers[3] > 0))
        return std::nullopt;
    return QRectF(*numbers[0], *numbers[1], *numbers[2], *numbers[3]);
}

QString labelOf(const Element& element) {
    for (const char* key : {"inkscape:label", "data-name"}) {
        if (!element[key].isEmpty())
            return element[key].left(200);
    }
    // Illustrator spells a character that an id cannot have as _x5F_.
    static const QRegularExpression escape("_x([0-9A-F]{2,4})_");
    const QString id = element["id"].left(200);
    QString label;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(id)) {
        label += id.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return label + id.mid(done);
}

class Drawing {
public:
    Drawing(const Tree& tree, double pixelsPerMetre, Report& report)
        : tree_(tree), report_(report), pixelsPerMetre_(pixelsPerMetre),
          page_(viewBoxOf(tree.root())
                    .value_or(QRectF(0, 0, lengthOf(tree.root()["width"], 0).value_or(0),
                                     lengthOf(tree.root()["height"], 0).value_or(0)))),
          shapes_(page_.size(), report) {}

    Scene read() {
        if (const double width = lengthOf(tree_.root()["width"], page_.width()).value_or(page_.width());
            width > 0 && std::abs(width / page_.width() - 1) > 0.01) {
            report_.addMinor("viewBox",
                             QObject::tr("the scale counts user units, of which one is %1 pixels of the page")
                                 .arg(width / page_.width(), 0, 'g', 4));
        }
        if (tree_.hasUnreadRules())
            report_.add("<style>", QObject::tr("only rules for one tag, class or id were applied"));
        visit(tree_.root(),
              {QTransform::fromScale(1 / pixelsPerMetre_, -1 / pixelsPerMetre_).translate(-page_.x(), -page_.y())});
        if (scene_.bodies.empty())
            report_.add({}, QObject::tr("the drawing has no shapes that can be simulated"));
        // A group of one would only be in the way.
        const GroupNames groups(scene_);
        for (const ItemRef item : scene_.filings.filed()) {
            if (groups.sizeOf(scene_.filings.of(item).group) == 1)
                scene_.filings.set(item, {});
        }
        Draft draft(scene_, nullptr);
        matter::centreOrigins(draft, everythingIn(scene_).bodies);
        return draft.scene;
    }

private:
    void visit(const Element& element, Context context) {
        cost_ += kCostOfAnElement;
        for (const QString& value : element.attributes)
            cost_ += value.size();
        ++context.depth;
        if (cost_ > kMaxDrawingCost || context.depth > kMaxDrawingDepth)
            throw FileError(element.place(), QObject::tr("<use> repeats too much, or refers to itself"));
        if (element["display"] == "none")
            return;
        try {
            inherit(element, context);
            if (ShapeMaker::isDrawn(element))
                addBody(element, context);
            else if (element.tag == "use")
                visitUse(element, context);
            else if (QStringList{"svg", "g", "a", "switch"}.contains(element.tag))
                visitGroup(element, context);
            else if (element.tag == "text" || element.tag == "flowRoot")
                report_.add(element.place(), QObject::tr("text was left out; turn it into paths to keep it"));
            else if (element.tag == "image")
                report_.add(element.place(), QObject::tr("a picture was left out; insert it by itself"));
        } catch (FileError& error) {
            if (error.problems.front().place.isEmpty())
                error.problems.front().place = element.place();
            throw;
        } catch (const TooIntricate&) {
            throw FileError(element.place(), TooIntricate::cause());
        }
    }

    void inherit(const Element& element, Context& context) {
        const std::optional<QTransform> own = transformOf(element["transform"]);
        if (!own)
            throw FileError({}, QObject::tr("\"%1\" is no transform").arg(element["transform"].left(60)));
        context.toScene = *own * context.toScene;
        context.opacity *= opacityOf(element["opacity"]);
        for (const char* key :
             {"fill", "fill-rule", "fill-opacity", "stroke", "stroke-opacity", "color", "visibility"}) {
            if (const QString value = element[key]; !value.isEmpty() && value != "inherit")
                context.style[key] = value.left(200);
        }
        if (element["clip-path"].startsWith("url") || element["mask"].startsWith("url"))
            report_.add(element.place(), QObject::tr("a clip or mask was left out, so the whole shape is there"));
    }

    /// Fits a nested `svg` or a `symbol` into the size that it is given, evenly and centred unless it says "none".
    void enterViewport(const Element& viewport, const Element& sized, Context& context) const {
        const std::optional<QRectF> box = viewBoxOf(viewport);
        if (!box)
            return;
        const auto sizeOf = [&](const char* name, double whole) {
            const Element& owner = sized[name].isEmpty() ? viewport : sized;
            return owner[name].isEmpty() ? whole : shapes_.lengthIn(owner, name);
        };
        const QSizeF size(sizeOf("width", page_.width()), sizeOf("height", page_.height()));
        const QString fit = viewport["preserveAspectRatio"];
        const QSizeF shown = box->size().scaled(size, fit == "none"           ? Qt::IgnoreAspectRatio
                                                      : fit.contains("slice") ? Qt::KeepAspectRatioByExpanding
                                                                              : Qt::KeepAspectRatio);
        const auto shareOf = [&](const QString& axis) {
            return fit.contains(axis + "Min") ? 0 : fit.contains(axis + "Max") ? 1 : 0.5;
        };
        context.toScene.translate((size.width() - shown.width()) * shareOf("x"),
                                  (size.height() - shown.height()) * shareOf("Y"));
        context.toScene.scale(shown.width() / box->width(), shown.height() / box->height())
            .translate(-box->x(), -box->y());
    }

    void visitGroup(const Element& element, Context& context) {
        if (element.tag == "svg" && &element != &tree_.root()) {
            context.toScene.translate(shapes_.lengthIn(element, "x"), shapes_.lengthIn(element, "y"));
            enterViewport(element, element, context);
        }
        // Not a layer, nor one that only has the id that Inkscape gives to everything.
        static const QRegularExpression automatic(R"(\A(g[\d-]*|layer[ _]?\d+)?\z)",
                                                  QRegularExpression::CaseInsensitiveOption);
        if (const QString label = labelOf(element); element.tag == "g" && element["inkscape:groupmode"] != "layer" &&
                                                    context.group.isEmpty() && !automatic.match(label).hasMatch())
            context.group = groups_.take(label);
        for (const std::size_t child : element.children)
            visit(tree_[child], context);
    }

    void visitUse(const Element& element, Context& context) {
        const Element* target = tree_.find(element["href"]);
        if (!target)
            return report_.add(element.place(), QObject::tr("it was left out, as it refers to nothing in this file"));
        context.toScene.translate(shapes_.lengthIn(element, "x"), shapes_.lengthIn(element, "y"));
        if (context.name.isEmpty())
            context.name = labelOf(element);
        if (target->tag != "symbol")
            return visit(*target, context);
        inherit(*target, context);
        enterViewport(*target, element, context);
        visitGroup(*target, context);
    }

    /// A gradient goes by its first stop.
    std::optional<Color> colorOfPaint(const QString& paint, const Context& context) {
        constexpr int kMostLinks = 8;
        if (!paint.startsWith("url"))
            return colorOf(paint == "currentColor" ? context.style["color"] : paint);
        const Element* gradient = tree_.find(paint);
        for (int links = 0; gradient && links < kMostLinks; ++links) {
            for (const std::size_t child : gradient->children) {
                cost_ += 1;
                if (tree_[child].tag == "stop")
                    return colorOf(tree_[child].attributes.value("stop-color", "black").left(200));
            }
            gradient = tree_.find((*gradient)["href"].left(200));
        }
        return std::nullopt;
    }

    void addBody(const Element& element, const Context& context) {
        const Attributes& style = context.style;
        const auto isPainted = [&](const QString& key) { return style[key] != "none" && style[key] != "transparent"; };
        if (style["visibility"] == "hidden" || style["visibility"] == "collapse" ||
            (!isPainted("fill") && !isPainted("stroke")))
            return;
        const FillRule rule = style["fill-rule"] == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero;
        const auto [shapes, isSolid] = shapes_.shapesOf(
            element, context.toScene, isPainted("fill") ? std::optional(rule) : std::nullopt, isPainted("stroke"));
        if (shapes.empty())
            return report_.add(element.place(),
                               QObject::tr("it was left out, as it is empty or too small to simulate"));

        Body body{.name = context.name.isEmpty() ? labelOf(element) : context.name, .type = BodyType::Static};
        body.start.position = boundsOf(Body{.shapes = shapes}, {}).center();
        const QString paint = isSolid ? "fill" : "stroke";
        body.color = colorOfPaint(style[paint], context);
        if (body.color)
            body.color->alpha =
                std::uint8_t(std::lround(body.color->alpha * context.opacity * opacityOf(style[paint + "-opacity"])));
        else
            report_.addMinor(element.place(), QObject::tr("its paint is no colour that Topple knows"));
        for (Shape shape : shapes) {
            for (Vec2& point : shape.points)
                point -= body.start.position;
            shape.center = {};
            if (shape.type == ShapeType::Box)
                std::swap(shape.angle, body.start.angle);
            addRepaired(body, std::move(shape), element.place(), report_);
        }
        if (body.shapes.empty())
            return;
        if (scene_.bodies.size() == kMaxDrawnBodies)
            throw FileError({}, QObject::tr("a drawing may have at most 20,000 shapes"));
        scene_.filings.set(scene_.bodies.add(std::move(body)), {.group = context.group});
    }

    const Tree& tree_;
    Report& report_;
    double pixelsPerMetre_;
    QRectF page_;
    ShapeMaker shapes_;
    Scene scene_;
    GroupNames groups_{scene_};
    qsizetype cost_ = 0;
};

} // namespace
} // namespace svg

bool SvgReader::recognises(const Contents& contents) const {
    return !contents.isJson() && svg::Tree::isSvg(contents.bytes());
}

SceneFile SvgReader::read(const Contents& contents, const FormatOptions& options, Report& report) const {
    const svg::Tree tree(contents.bytes());
    return {svg::Drawing(tree, options.pixelsPerMetre, report).read()};
}

} // namespace topple
