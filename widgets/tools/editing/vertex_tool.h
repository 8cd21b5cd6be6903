#pragma once

#include "widgets/tools/editing/select_tool.h"
#include "widgets/tools/handles/outlines.h"

#include <QPointer>

namespace topple {

class ValueEdit;

/// Selects like SelectTool, but puts handles on the selected body's vertices in place of its frame. A click or a box
/// chooses vertices, to drag, to delete or to give coordinates. Delete never removes the body.
class VertexTool : public SelectTool {
public:
    explicit VertexTool(ToolContext& context);
    ~VertexTool() override;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return box_ || SelectTool::isBusy(); }
    void cancel() override;
    bool wantsKey(int key) const override { return deletesVertex(key) || SelectTool::wantsKey(key); }
    bool key(int key) override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    struct Box {
        Pointer pressed;
        Bounds area;
    };

    Handles handles() const override;
    bool deletesVertex(int key) const;
    /// Returns the vertices of the handle at that position, if it is a vertex's handle.
    Vertices verticesAt(QPointF position) const;
    void choose(Vertices vertices);
    /// Forgets the chosen vertices once their indices may mean other points.
    void followDocument();
    bool setCoordinate(float Vec2::* axis, const QString& text);
    void showCoordinates();

    Vertices chosen_;
    std::vector<std::size_t> countsWhenChosen_;
    std::optional<Box> box_;
    std::optional<QPointF> hovered_;
    QPointer<QWidget> bar_;
    std::array<ValueEdit*, 2> coordinates_{};
};

} // namespace topple
