#pragma once

#include "widgets/tools/stage.h"

#include <QCoreApplication>

namespace topple {

/// One way of using the left mouse button on the canvas.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    explicit Tool(Stage& stage) : stage_(stage) {}
    virtual ~Tool() = default;

    virtual void press(const Pointer& /*pointer*/) {}
    /// Also called just before release(), at the same place.
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& pointer) = 0;
    /// The run has moved on while the button is down.
    virtual void hold(const Pointer& /*pointer*/) {}
    /// False makes it a press.
    virtual bool doubleClick(const Pointer& /*pointer*/) { return false; }
    /// Whether the key goes to the canvas ahead of the window's shortcuts.
    virtual bool wantsKey(int key) const { return (key == Qt::Key_Escape || key == Qt::Key_Backspace) && isBusy(); }
    virtual bool key(int /*key*/) { return false; }

    /// Whether a gesture is under way, which cancel() would take back.
    virtual bool isBusy() const { return false; }
    virtual void cancel() {}

    /// The pointer is empty while the mouse is elsewhere.
    virtual void paint(Surface& surface, const std::optional<Pointer>& pointer) = 0;
    /// Whether what it paints changes as the mouse hovers.
    virtual bool followsPointer() const { return true; }
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

protected:
    Stage& stage() const { return stage_; }
    Workspace& workspace() const { return stage_.workspace; }
    const Camera& camera() const { return stage_.camera; }

    /// Selects the new body. False, with the reason shown, if it cannot be simulated.
    bool addBody(const QString& title, const Body& body);
    /// Selects what the edit returns.
    bool addItem(const QString& title, const std::function<ItemRef(Draft&)>& add);
    void paintPreview(Surface& surface, const Body& body) const;
    void paintPath(Surface& surface, const Points& path, double width) const;
    /// The first second and a half of a free flight.
    void paintFlight(Surface& surface, Vec2 from, Vec2 velocity) const;
    /// Shows where a press would land, if that is not where the pointer is.
    void paintSnapMark(Surface& surface, const std::optional<Pointer>& pointer) const;

private:
    Stage& stage_;
};

/// Whether the mouse has gone too far for a click.
inline bool isDrag(QPointF from, QPointF to) {
    return lengthOf(to - from) >= 4;
}

} // namespace topple
