#include "widgets/tools/registry.h"

namespace topple {

const ToolList& allTools() {
    static const ToolList tools = selectTools() + grabTools() + vertexTools() + cuttingTools() + impulseTools() +
                                  shapeTools() + strokeTools() + labelTools() + jointTools() + forceTools() +
                                  lessonTools() + labTools() + liquidTools() + gearTools();
    return tools;
}

const std::vector<ToolFamily>& toolFamilies() {
    static const std::vector<ToolFamily> families{
        {{}, {"select", "vertex"}},
        {{}, {"grab", "slingshot", "explosion"}},
        {tr("Draw"), {"box"}},
        {{}, {"circle", "capsule", "cog", "rack"}},
        {{}, {"polygon", "freehand"}},
        {{}, {"terrain", "track", "loop"}},
        {{}, {"liquid", "tap"}},
        {{}, {"knife", "eraser"}},
        {tr("Join"), {"revolute", "weld", "prismatic", "friction"}},
        {{}, {"wheel", "motor", "gear"}},
        {{}, {"distance", "spring", "string", "rope", "pulley"}},
        {tr("Move"), {"velocity", "thrust", "attractor", "fluid", "emitter", "path", "steering"}},
        {tr("Explain"), {"ruler", "protractor", "gate", "stopwatch", "tracer"}},
        {{}, {"label", "control"}},
    };
    return families;
}

} // namespace topple
