#include "widgets/tools/registry.h"

namespace topple {

const ToolList& allTools() {
    static const ToolList tools = selectTools() + grabTools() + vertexTools() + cuttingTools() + impulseTools() +
                                  shapeTools() + strokeTools() + labelTools() + jointTools() + forceTools() +
                                  lessonTools();
    return tools;
}

} // namespace topple
