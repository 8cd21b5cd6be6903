#pragma once

#include "widgets/tools/base/tool.h"
#include "widgets/tools/handles/handle_drag.h"

namespace topple {

/// Selects by click and rubber band, and moves, turns and scales the selection and adjusts its joints.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void hold(const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    bool isBusy() const override { return drag_ || band_; }
    void cancel() override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;
    bool followsPointer() const override { return !workspace().selected().empty(); }
    Qt::CursorShape cursor() const override { return Qt::ArrowCursor; }

protected:
    virtual Handles handles() const;
    const Handle* handleAt(const Handles& all, QPointF position) const;
    void paintBand(Surface& surface, const Bounds& area) const;

private:
    struct Band {
        Vec2 start;
        Bounds area;
        Selected before;
        bool adds = false;
    };

    void pressItems(const Pointer& pointer);
    void selectNextUnderPress();

    std::optional<HandleDrag> drag_;
    std::optional<Band> band_;
    /// A click that moves nothing cycles through these selections.
    std::vector<Selected> underPress_;
};

} // namespace topple
