#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// Adds a corner for each click. An outline that is refused stays, so that it can be mended.
class PolygonTool : public Tool {
public:
    using Tool::Tool;

    void release(const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    bool key(int key) override;
    bool isBusy() const override { return !corners_.empty(); }
    void cancel() override { corners_.clear(); }
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    bool closes(const Pointer& pointer) const;
    Vec2 nextCorner(const Pointer& pointer) const;
    void finish();

    Points corners_;
};

} // namespace topple
