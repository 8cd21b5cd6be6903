#pragma once

#include "io/tr.h"
#include "widgets/tools/base/tool_context.h"

#include <QKeySequence>
#include <QList>

namespace topple {

/// One way of using the left mouse button on the canvas.
class Tool {
public:
    explicit Tool(ToolContext& context) : context_(context) {}
    virtual ~Tool() = default;

    virtual void press(const Pointer& /*pointer*/) {}
    /// This is also called just before release(), at the same place.
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& pointer) = 0;
    /// Is called when the run has moved on while the button is down.
    virtual void hold(const Pointer& /*pointer*/) {}
    /// Returns false to have the double click treated as a press.
    virtual bool doubleClick(const Pointer& /*pointer*/) { return false; }
    /// Returns whether the key goes to the canvas ahead of the window's shortcuts.
    virtual bool wantsKey(int key) const { return (key == Qt::Key_Escape || key == Qt::Key_Backspace) && isBusy(); }
    virtual bool key(int /*key*/) { return false; }

    /// Returns whether a gesture is under way, which cancel() would take back.
    virtual bool isBusy() const { return false; }
    virtual void cancel() {}
    /// Returns whether a camera may follow while the button is down, although that moves the pointer in the world.
    virtual bool letsCameraMove() const { return false; }

    /// The pointer is empty while the mouse is elsewhere.
    virtual void paint(Surface& surface, const std::optional<Pointer>& pointer) = 0;
    /// Returns whether the tool's painting changes as the mouse hovers.
    virtual bool followsPointer() const { return true; }
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

protected:
    ToolContext& context() const { return context_; }
    Workspace& workspace() const { return context_.workspace; }
    const Camera& camera() const { return context_.camera; }

    /// Adds and selects the body. Returns false, with the reason shown, if it cannot be simulated.
    bool addBody(const QString& title, const Body& body);
    /// Runs the edit, and selects the item that it returns.
    bool addItem(const QString& title, const std::function<ItemRef(Draft&)>& add);
    void paintPreview(Surface& surface, const Body& body) const;
    void paintPath(Surface& surface, const Points& path, double width) const;
    /// Paints the first second and a half of a free flight.
    void paintFlight(Surface& surface, Vec2 from, Vec2 velocity) const;
    /// Shows where a press would land, if that is not where the pointer is.
    void paintSnapMark(Surface& surface, const std::optional<Pointer>& pointer) const;

private:
    ToolContext& context_;
};

struct ToolInfo {
    QString name; ///< The tool's action is "tool.NAME" and its icon is "tool-NAME".
    QString title;
    QKeySequence shortcut;
    QString hint;
    std::function<std::unique_ptr<Tool>(ToolContext&)> make;
};

/// Returns whether the mouse has gone too far for a click.
inline bool isDrag(QPointF from, QPointF to) {
    return lengthOf(to - from) >= 4;
}

using ToolList = QList<ToolInfo>;

/// This function template serves as ToolInfo::make.
template <class Class, auto... Arguments>
std::unique_ptr<Tool> makeTool(ToolContext& context) {
    return std::make_unique<Class>(context, Arguments...);
}

} // namespace topple
