#pragma once

#include "model/workspace/workspace.h"
#include "widgets/painting/scene_painter.h"
#include "widgets/tools/text_box.h"

namespace topple {

/// Where the mouse is. Shift constrains angles and proportions; Ctrl turns snapping off.
struct Pointer {
    QPointF screen;
    Vec2 world;
    Qt::KeyboardModifiers modifiers;

    bool constrained() const { return modifiers.testFlag(Qt::ShiftModifier); }
};

/// What tools and overlays share of a canvas: the scene on screen, and how to pick and snap in it.
class Stage {
public:
    enum class Among : std::uint8_t { Design, SpawnedToo };

    Stage(Workspace& shown, QWidget& on) : workspace(shown), canvas(on), textBox(on) {}

    Workspace& workspace;
    QWidget& canvas;
    Camera camera;
    ScenePainter painter;
    TextBox textBox;
    bool snapping = true;
    std::function<void(Surface&)> preview; ///< Of what a dialog is about to do.
    /// What the stamp places.
    struct Stamp {
        QString name;
        Scene part;
    } stamp;

    const WorldState& state() const { return *workspace.frame()->world; }
    /// The latest design as it stands now, to read poses from or to try an edit on. Valid until the next frame.
    Draft present() const;
    void refuse(const QString& reason) const { Q_EMIT workspace.refused(reason); }

    /// Those that hold the point come first, topmost first, then those within reach, nearest first.
    std::vector<BodyId> bodiesAt(Vec2 point, double reachPixels = 4, Among among = Among::Design);
    /// The first of them that suits, or kWorld.
    BodyId bodyAt(Vec2 point, double reachPixels = 4, const std::function<bool(const Body&)>& suits = {},
                  Among among = Among::Design);
    /// The same for one that is dynamic and enabled.
    BodyId dynamicBodyAt(Vec2 point, Among among = Among::Design);
    /// Each item with a look, each body and image, and then each area under the point, as a selection of its own. A
    /// group comes before its first member. What is locked is passed over.
    std::vector<Selected> itemsAt(Vec2 point);
    /// What is wholly inside, less what rides on it. Joints count only if there is nothing else.
    Selected itemsWithin(const Bounds& area);

    /// The design's bodies that may reach into the area, and are neither hidden nor locked.
    std::set<BodyId> looseBodiesNear(const Bounds& area);
    /// Whether anything that is selected is locked.
    bool holdsLocked() const;

    /// Opens the text box on the item's text. False if it has none.
    bool editText(ItemRef item);

    /// A centre or a vertex near the pointer. Or else the scene's grid, if it has one, or else the grid lines near the
    /// pointer and whole fine steps.
    Vec2 snap(const Pointer& pointer, const std::set<BodyId>& ignored = {});
    /// The same for the end of a line, which Shift keeps at multiples of 15 degrees.
    Vec2 snapFrom(Vec2 start, const Pointer& pointer);
    float snapAngle(float angle, const Pointer& pointer) const;
    /// To whole fine steps, and at least one.
    float snapLength(float size, const Pointer& pointer) const;
    /// A round length of a few pixels on screen. With a pixel scale it is a whole number of the game's pixels.
    double fineStep() const;

private:
    bool snaps(const Pointer& pointer) const { return snapping && !pointer.modifiers.testFlag(Qt::ControlModifier); }
    std::optional<Vec2> featureNear(Vec2 point, const std::set<BodyId>& ignored);
    bool isLocked(ItemRef item) const;
    Bounds around(Vec2 point, double pixels) const { return Bounds::around(point, camera.metres(pixels)); }
};

} // namespace topple
