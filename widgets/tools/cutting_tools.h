#pragma once

#include "widgets/tools/stroke_tools.h"

namespace topple {

/// Changes the bodies that a stroke passes over, unless they are hidden or locked.
class CuttingTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

    /// What is cut is not snapped to.
    void press(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;

protected:
    using Cut = std::function<std::set<BodyId>(Draft&, const std::set<BodyId>&)>;

    /// Of the bodies within that distance of the stroke's bounds. False if there was nothing to do.
    bool cut(const QString& title, const Points& stroke, float reach, const Cut& work);
};

class KnifeTool : public CuttingTool {
public:
    using CuttingTool::CuttingTool;

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    void finish(const Points& stroke) override;
};

/// Its brush keeps its size on screen, so zooming in makes it finer.
class EraserTool : public CuttingTool {
public:
    using CuttingTool::CuttingTool;

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    void finish(const Points& stroke) override;
};

} // namespace topple
