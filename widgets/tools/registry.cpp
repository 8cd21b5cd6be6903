#include "widgets/tools/registry.h"

#include "widgets/tools/drawing/polygon_tool.h"
#include "widgets/tools/drawing/shape_tool.h"
#include "widgets/tools/drawing/stroke_tools.h"
#include "widgets/tools/editing/cutting_tools.h"
#include "widgets/tools/editing/select_tool.h"
#include "widgets/tools/editing/vertex_tool.h"
#include "widgets/tools/items/force_tools.h"
#include "widgets/tools/items/joint_tools.h"
#include "widgets/tools/items/label_tool.h"
#include "widgets/tools/items/lesson_tools.h"
#include "widgets/tools/live/grab_tool.h"
#include "widgets/tools/live/impulse_tools.h"

namespace topple {
namespace {

template <class Class, auto... Arguments>
std::unique_ptr<Tool> makeTool(ToolContext& context) {
    return std::make_unique<Class>(context, Arguments...);
}

} // namespace

const std::vector<ToolInfo>& allTools() {
    using enum JointType;
    static const std::vector<ToolInfo> tools{
        {"select", Tool::tr("Select"), Qt::Key_V,
         Tool::tr("Click to select, again for what lies beneath; Shift adds. Drag to move. Right-drag pans"),
         makeTool<SelectTool>},
        {"grab", Tool::tr("Grab"), Qt::Key_G, Tool::tr("Drag a body while the scene runs, and let go to throw it"),
         makeTool<GrabTool>},
        {"vertex", Tool::tr("Edit Vertices"), Qt::Key_N,
         Tool::tr("Select a body, then drag its vertices or a box around some. A faint dot adds one; Delete removes"),
         makeTool<VertexTool>},
        {"knife", Tool::tr("Knife"), Qt::SHIFT | Qt::Key_K,
         Tool::tr("Draw across bodies to cut them apart; Shift keeps it straight"), makeTool<KnifeTool>},
        {"eraser", Tool::tr("Eraser"), Qt::SHIFT | Qt::Key_X,
         Tool::tr("Click or draw to take bites and holes out of bodies. Zoom in for a finer brush"),
         makeTool<EraserTool>},
        {"slingshot", Tool::tr("Slingshot"), Qt::Key_Z, Tool::tr("Pull back from a body and let go"),
         makeTool<SlingshotTool>},
        {"explosion", Tool::tr("Explosion"), Qt::Key_X, Tool::tr("Click to set one off, or drag to choose its reach"),
         makeTool<ExplosionTool>},

        {"box", Tool::tr("Box"), Qt::Key_B, Tool::tr("Drag from corner to corner; Shift makes a square"),
         makeTool<ShapeTool, ShapeType::Box>, true},
        {"circle", Tool::tr("Circle"), Qt::Key_C, Tool::tr("Drag from the centre to the edge"),
         makeTool<ShapeTool, ShapeType::Circle>},
        {"capsule", Tool::tr("Capsule"), Qt::Key_U, Tool::tr("Drag from end to end; Shift keeps to steps of 15°"),
         makeTool<ShapeTool, ShapeType::Capsule>},
        {"polygon", Tool::tr("Polygon"), Qt::Key_P,
         Tool::tr("Click each corner, then the first one or Enter. Backspace takes one back"), makeTool<PolygonTool>},
        {"freehand", Tool::tr("Freehand"), Qt::Key_H,
         Tool::tr("Draw an outline; it closes by itself. Go round inside it for a hole"), makeTool<FreehandTool>},
        {"terrain", Tool::tr("Terrain"), Qt::Key_T,
         Tool::tr("Draw the ground, or go on from one of its ends; Shift keeps it straight"), makeTool<TerrainTool>},
        {"rope", Tool::tr("Rope"), Qt::Key_R,
         Tool::tr("Draw a chain of links; its ends are tied to the bodies under them"), makeTool<RopeTool>},
        {"label", Tool::tr("Label"), Qt::Key_A,
         Tool::tr("Click and type. On a body the text rides along; drag from the body to put it beside"),
         makeTool<LabelTool>},

        {"revolute", Tool::tr("Pin (Revolute)"), Qt::Key_J,
         Tool::tr("Click where two bodies overlap, or on one to pin it to the world, or drag from the pin to the other "
                  "body"),
         makeTool<JointTool, Revolute>, true},
        {"wheel", Tool::tr("Wheel"), Qt::Key_W,
         Tool::tr("Click a wheel to hang it on the chassis, or drag from one to the other"), makeTool<WheelTool>},
        {"motor", Tool::tr("Motor"), Qt::Key_O,
         Tool::tr("Click a body to spin it: on its pin or wheel joint, or on a new pin"), makeTool<MotorTool>},
        {"spring", Tool::tr("Spring"), Qt::Key_S, Tool::tr("Drag between two bodies, or a body and empty space"),
         makeTool<SpringTool>},
        {"distance", Tool::tr("Rod (Distance)"), Qt::Key_D,
         Tool::tr("Drag between two bodies, or a body and empty space, to keep them that far apart"),
         makeTool<LinkTool, Distance>},
        {"prismatic", Tool::tr("Slider (Prismatic)"), Qt::Key_L, Tool::tr("Drag from a body as far as it may slide"),
         makeTool<SliderTool>},
        {"weld", Tool::tr("Weld"), Qt::Key_E, Tool::tr("Click where two bodies overlap, or drag from one to the other"),
         makeTool<JointTool, Weld>},
        {"pulley", Tool::tr("Pulley"), Qt::Key_Y, Tool::tr("Drag from one load to the other"),
         makeTool<LinkTool, Pulley>},
        {"gear", Tool::tr("Gear"), Qt::Key_K, Tool::tr("Drag from one wheel to another, or to a body on a slider"),
         makeTool<GearTool>},
        {"friction", Tool::tr("Friction"), Qt::Key_I,
         Tool::tr("Click a body to brake it against what lies beneath, or drag to another body"),
         makeTool<JointTool, Friction>},
        {"steering", Tool::tr("Steer to Target"), Qt::Key_Q,
         Tool::tr("Click a body to steer it to a target, or drag to the body that it should keep up with"),
         makeTool<JointTool, Motor>},

        {"thrust", Tool::tr("Thrust"), Qt::SHIFT | Qt::Key_T,
         Tool::tr("Drag from a body the way it should be pushed; farther is harder"), makeTool<ThrustTool>, true},
        {"attractor", Tool::tr("Attractor"), Qt::SHIFT | Qt::Key_A,
         Tool::tr("Click a body or empty space, or drag to where it should pull at 10 m/s²"), makeTool<AttractorTool>},
        {"fluid", Tool::tr("Water or Air"), Qt::SHIFT | Qt::Key_W,
         Tool::tr("Drag from corner to corner. For air or wind, lower its density"), makeTool<FluidTool>},
        {"emitter", Tool::tr("Emitter"), Qt::SHIFT | Qt::Key_E,
         Tool::tr("Drag from a body to throw copies of it, or from empty space to throw balls"), makeTool<EmitterTool>},
        {"path", Tool::tr("Path"), Qt::SHIFT | Qt::Key_P,
         Tool::tr("Drag from a body to where it should turn back; then drag the path's points with Select"),
         makeTool<PathTool>},
        {"velocity", Tool::tr("Velocity"), Qt::SHIFT | Qt::Key_V,
         Tool::tr("Drag from a body the way it should move; a click stops it"), makeTool<VelocityTool>},
        {"tracer", Tool::tr("Tracer"), Qt::SHIFT | Qt::Key_L,
         Tool::tr("Click the point of a body that should leave a trail"), makeTool<TracerTool>, true},
        {"control", Tool::tr("Control"), Qt::SHIFT | Qt::Key_B,
         Tool::tr("Drag from a body or a joint to where its slider or switch should be, or click for the world's"),
         makeTool<ControlTool>},
        {"ruler", Tool::tr("Ruler"), Qt::SHIFT | Qt::Key_R,
         Tool::tr("Drag from end to end. They stick to moving bodies, unless Ctrl is held"),
         makeTool<GaugeTool, GaugeType::Ruler>},
        {"protractor", Tool::tr("Protractor"), Qt::SHIFT | Qt::Key_O,
         Tool::tr("Drag from the corner along the slope, or to a body whose direction it should follow"),
         makeTool<GaugeTool, GaugeType::Protractor>},
    };
    return tools;
}

} // namespace topple
