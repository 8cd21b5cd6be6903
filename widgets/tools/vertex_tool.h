#pragma once

#include "widgets/tools/select_tool.h"

namespace topple {

/// Selects likewise, with handles on the selected body's vertices in place of its frame. Delete takes a vertex there,
/// never the body.
class VertexTool : public SelectTool {
public:
    using SelectTool::SelectTool;

    void release(const Pointer& pointer) override;
    bool wantsKey(int key) const override { return deletesVertex(key) || SelectTool::wantsKey(key); }
    bool key(int key) override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    /// A vertex, in its body's frame.
    struct Chosen {
        BodyId body{};
        Vec2 place;
    };

    Handles handles() const override;
    bool deletesVertex(int key) const;
    /// kWorld for a fluid.
    BodyId editedBody() const;
    /// Null unless a vertex is there.
    const Handle* vertexAt(const Handles& all, QPointF position) const;
    const Handle* chosenVertex(const Handles& all) const;

    std::optional<Chosen> chosen_; ///< The one last clicked or dragged.
    std::optional<QPointF> hovered_;
};

} // namespace topple
