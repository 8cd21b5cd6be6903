#include "model/edit/shapes/sketching.h"
#include "widgets/common/key_names.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/base/tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

/// Adds a corner for each click. An outline that is refused stays, so that it can be mended.
class PolygonTool : public Tool {
public:
    using Tool::Tool;

    void release(const Pointer& pointer) override {
        workspace().selection().clear(); // Otherwise one Backspace too many would delete the selection.
        if (closes(pointer))
            finish();
        else if (const Vec2 corner = nextCorner(pointer); corners_.empty() || corner != corners_.back())
            corners_.push_back(corner);
    }

    bool doubleClick(const Pointer& pointer) override {
        if (corners_.empty())
            return true;
        if (const Vec2 corner = nextCorner(pointer); distance(corner, corners_.back()) > camera().metres(8))
            corners_.push_back(corner);
        finish();
        return true;
    }

    bool key(int key) override {
        if (corners_.empty())
            return false;
        if (key == Qt::Key_Backspace)
            corners_.pop_back();
        else if (isEnter(key))
            finish();
        else
            return false;
        return true;
    }

    bool isBusy() const override { return !corners_.empty(); }
    void cancel() override { corners_.clear(); }

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override {
        if (corners_.empty()) {
            paintSnapMark(surface, pointer);
            return;
        }
        Points outline = corners_;
        if (pointer)
            outline.push_back(nextCorner(*pointer));
        paintPreview(surface, {.shapes = {Shape::polygon(outline)}});
        for (const Vec2 corner : corners_)
            surface.disc(camera().toScreen(corner), corner == corners_.front() ? 6 : 4,
                         {theme().canvas.rgb(), accentStyle().edge, 2});
        if (!pointer)
            return;
        const Vec2 side = outline.back() - corners_.back();
        paintCursorReadout(
            surface, pointer->screen,
            closes(*pointer)
                ? tr("Close")
                : tr("%1 at %2").arg(metresReadout(length(side)), degreesReadout(std::atan2(side.y, side.x))));
    }

private:
    bool closes(const Pointer& pointer) const {
        return corners_.size() >= 3 && lengthOf(camera().toScreen(corners_.front()) - pointer.screen) <= 8;
    }

    Vec2 nextCorner(const Pointer& pointer) const {
        if (corners_.empty())
            return context().snap(pointer);
        return closes(pointer) ? corners_.front() : context().snapFrom(corners_.back(), pointer);
    }

    void finish() {
        if (addBody(tr("Draw Polygon"), polygonBody(corners_)))
            corners_.clear();
    }

    Points corners_;
};

/// Draws a box from corner to corner, a circle from its centre, or a capsule between the centres of its caps. A click
/// makes one of a size that suits the zoom.
class ShapeTool : public SpanTool {
public:
    ShapeTool(ToolContext& context, ShapeType type) : SpanTool(context), type_(type) {}

private:
    void finish(const Span& span) override {
        const std::array titles{tr("Draw Circle"), tr("Draw Box"), tr("Draw Capsule")};
        addBody(titles.at(std::size_t(type_)), bodyFor(span));
    }

    QString preview(Surface& surface, const Span& span) override {
        const Body body = bodyFor(span);
        const Shape& shape = body.shapes.front();
        paintPreview(surface, body);
        return type_ == ShapeType::Box ? sizeReadout({shape.width, shape.height})
               : type_ == ShapeType::Circle
                   ? tr("radius %1").arg(metresReadout(shape.radius))
                   : tr("%1 at %2").arg(metresReadout(shape.length), degreesReadout(body.start.angle));
    }

    Body bodyFor(const Span& span) const {
        if (type_ == ShapeType::Box)
            return boxFor(span);
        if (type_ == ShapeType::Circle)
            return drawnBody(Shape::circle(span.isClick() ? usualSize() / 2 : span.size), span.from);
        const Vec2 along = span.isClick() ? Vec2{usualSize(), 0} : span.to - span.from;
        const float size = span.isClick() ? usualSize() : span.size;
        const float radius = tidied(std::min(size / 5, usualSize() / 2));
        return drawnBody(Shape::capsule(radius, size), (span.from + span.to) / 2, std::atan2(along.y, along.x));
    }

    Body boxFor(const Span& span) const {
        if (span.isClick())
            return drawnBody(Shape::box(usualSize(), usualSize()), span.from);
        Vec2 size = span.to - span.from;
        if (span.constrained) {
            const float side = std::max(std::abs(size.x), std::abs(size.y));
            size = {std::copysign(side, size.x), std::copysign(side, size.y)};
        }
        // A drag along one line makes a plank.
        const auto side = [&](float extent) {
            return std::abs(extent) < camera().metres(1) ? usualSize() / 5 : tidied(std::abs(extent));
        };
        return drawnBody(Shape::box(side(size.x), side(size.y)), tidied(span.from + size / 2));
    }

    float usualSize() const { return float(camera().gridStep() * 2); }

    ShapeType type_;
};

} // namespace

ToolList shapeTools() {
    return {{"box", tr("Box"), Qt::Key_B, tr("Drag from corner to corner; Shift makes a square"),
             makeTool<ShapeTool, ShapeType::Box>},
            {"circle", tr("Circle"), Qt::Key_C, tr("Drag from the centre to the edge"),
             makeTool<ShapeTool, ShapeType::Circle>},
            {"capsule", tr("Capsule"), Qt::Key_U, tr("Drag from end to end; Shift keeps to steps of 15°"),
             makeTool<ShapeTool, ShapeType::Capsule>},
            {"polygon", tr("Polygon"), Qt::Key_P,
             tr("Click each corner, then the first one or Enter. Backspace takes one back"), makeTool<PolygonTool>}};
}

} // namespace topple
