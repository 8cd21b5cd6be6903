#include "io/formats/base/format.h"
#include "io/formats/foreign/repair.h"
#include "io/formats/matter/centres.h"
#include "io/formats/svg/svg_traversal.h"
#include "model/edit/arrange/organising.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

void addPaintedBody(Scene& scene, const svg::PaintedElement& painted, Report& report) {
    const std::string place = painted.element->place();
    Body body{.name = toStd(painted.name), .type = BodyType::Static, .color = painted.color};
    body.start.position = boundsOf(Body{.shapes = painted.shapes}, {}).center();
    for (Shape shape : painted.shapes) {
        for (Vec2& point : shape.points)
            point -= body.start.position;
        // A circle, box or capsule is the only shape of its body.
        shape.center = {};
        if (shape.points.empty())
            std::swap(shape.angle, body.start.angle);
        if (painted.isBackdrop)
            shape.mask = 0;
        addRepaired(body, std::move(shape), place, report);
    }
    if (body.shapes.empty())
        return;
    if (painted.isBackdrop)
        report.addMinor(place, "it fills the page behind everything, so it hits no layer");
    scene.metadata.set(scene.bodies.add(std::move(body)), {.group = toStd(painted.group)});
}

bool isSvgDrawing(const Contents& contents) {
    return !contents.isJson() && svg::Tree::isSvg(contents.bytes());
}

SceneFile readSvgDrawing(const Contents& contents, const FormatOptions& options, Report& report) {
    const svg::Tree tree(contents.bytes());
    Scene scene;
    scene.world.switchTo(Accuracy::Auto);
    for (const svg::PaintedElement& painted : svg::paintedElementsOf(tree, options.pixelsPerMetre, report))
        addPaintedBody(scene, painted, report);
    if (scene.bodies.empty())
        report.add({}, "the drawing has no shapes that can be simulated");
    // A group of one would only be in the way.
    const GroupNames groups(scene);
    for (const ItemRef item : scene.metadata.items()) {
        if (groups.sizeOf(scene.metadata.of(item).group) == 1)
            scene.metadata.set(item, {});
    }
    Draft draft(scene, nullptr);
    matter::centreOrigins(draft, everythingIn(scene).bodies);
    return {draft.scene};
}

} // namespace

/// Each element of a drawing becomes a static body that is solid where it is painted. Nothing outside the file is read.
const Format& svgFormat() {
    static const Format format{"svg", "SVG", true, false, isSvgDrawing, readSvgDrawing};
    return format;
}

} // namespace topple
