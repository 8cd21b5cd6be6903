#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// A tool whose gesture is a line drawn by hand, or a straight one with Shift. Its ends snap.
class StrokeTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override { stroke_ = {context().snap(pointer)}; }
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return !stroke_.empty(); }
    void cancel() override { stroke_.clear(); }
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

protected:
    /// The stroke has two points or more.
    virtual void finish(const Points& stroke) = 0;
    virtual QString dimensionsOf(const Points& stroke) const;
    /// Returns how far a freehand stroke may be simplified, in metres.
    float tolerance() const;

    Points stroke_;
};

} // namespace topple
