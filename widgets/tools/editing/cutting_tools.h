#pragma once

#include "widgets/tools/drawing/stroke_tools.h"

namespace topple {

/// Changes the bodies that a stroke passes over, unless they are hidden or locked.
class CuttingTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

    /// The stroke does not snap to the bodies that it cuts.
    void press(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;

protected:
    using Cut = std::function<std::set<BodyId>(Draft&, const std::set<BodyId>&)>;

    /// Cuts the bodies within reach of the stroke's bounds. Returns false if there was nothing to do.
    bool cut(const QString& title, const Points& stroke, float reach, const Cut& work);
};

class KnifeTool : public CuttingTool {
public:
    using CuttingTool::CuttingTool;

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    void finish(const Points& stroke) override;
};

/// The eraser's brush keeps its size on screen, so zooming in makes it finer.
class EraserTool : public CuttingTool {
public:
    using CuttingTool::CuttingTool;

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    void finish(const Points& stroke) override;
};

} // namespace topple
