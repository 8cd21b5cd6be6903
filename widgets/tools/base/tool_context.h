#pragma once

#include "model/workspace/workspace.h"
#include "widgets/painting/scene_painter.h"
#include "widgets/tools/base/text_box.h"

namespace topple {

/// Where the mouse is. Shift constrains angles and proportions; Ctrl turns snapping off.
struct Pointer {
    QPointF screen;
    Vec2 world;
    Qt::KeyboardModifiers modifiers;

    bool constrained() const { return modifiers.testFlag(Qt::ShiftModifier); }
};

/// The part of a canvas that tools and overlays use: the scene on screen, the camera, and picking and snapping.
class ToolContext {
public:
    enum class Among : std::uint8_t { Design, SpawnedToo };

    ToolContext(Workspace& shown, QWidget& on) : workspace(shown), canvas(on), textBox(on) {}

    Workspace& workspace;
    QWidget& canvas;
    Camera camera;
    ScenePainter painter;
    TextBox textBox;
    bool snapping = true;
    std::function<void(Surface&)> preview; ///< Paints what an open dialog is about to do.
    /// The prefab that StampTool places.
    struct Stamp {
        QString name;
        Scene part;
    } stamp;

    const WorldState& state() const { return *workspace.frame()->world; }
    /// Returns a draft of the latest design at the present step, to read poses from or to try an edit on. It is valid
    /// until the next frame.
    Draft currentDraft() const;
    void refuse(const QString& reason) const { Q_EMIT workspace.refused(reason); }

    /// Returns the bodies that contain the point, topmost first, and then the bodies within reach, nearest first.
    std::vector<BodyId> bodiesAt(Vec2 point, double reachPixels = 4, Among among = Among::Design);
    /// Returns the first body of bodiesAt() that suits, or kWorld.
    BodyId bodyAt(Vec2 point, double reachPixels = 4, const std::function<bool(const Body&)>& suits = {},
                  Among among = Among::Design);
    /// Returns the first body at the point that is dynamic and enabled, or kWorld.
    BodyId dynamicBodyAt(Vec2 point, Among among = Among::Design);
    /// Returns each thing under the point as a selection of its own: first marks and lines, then bodies, areas and
    /// images. A group comes before its first member. Locked items are skipped.
    std::vector<Selected> itemsAt(Vec2 point);
    /// Returns the items that lie wholly inside the area, without those that ride on its bodies. Joints count only if
    /// there is nothing else.
    Selected itemsWithin(const Bounds& area);

    /// Returns the design's bodies that may reach into the area, and are neither hidden nor locked.
    std::set<BodyId> editableBodiesNear(const Bounds& area);
    bool selectionHasLocked() const;

    /// Opens the text box on the item's text. Returns false if it has none.
    bool editText(ItemRef item);

    /// Snaps to a centre or a vertex near the pointer. Failing that, it snaps to the scene's grid if there is one, or
    /// else to a near grid line or to whole fine steps.
    Vec2 snap(const Pointer& pointer, const std::set<BodyId>& ignored = {});
    /// Snaps the end of a line, which Shift keeps at multiples of 15 degrees.
    Vec2 snapFrom(Vec2 start, const Pointer& pointer);
    float snapAngle(float angle, const Pointer& pointer) const;
    /// Rounds the length to a whole number of steps, and at least one.
    float snapLength(float size, const Pointer& pointer) const;
    /// Returns a round length of a few pixels on screen. With a pixel scale it is a whole number of the game's pixels.
    double fineStep() const;

private:
    bool snaps(const Pointer& pointer) const { return snapping && !pointer.modifiers.testFlag(Qt::ControlModifier); }
    std::optional<Vec2> featureNear(Vec2 point, const std::set<BodyId>& ignored);
    bool isLocked(ItemRef item) const;
    Bounds around(Vec2 point, double pixels) const { return Bounds::around(point, camera.metres(pixels)); }
};

} // namespace topple
