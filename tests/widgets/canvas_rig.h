#pragma once

#include "model/edit/shapes/sketching.h"
#include "widgets/actions/canvas_actions.h"

#include <QSignalSpy>
#include <QTest>

namespace topple::test {

/// A shown canvas at 50 pixels to the metre, worked by mouse and keyboard in the world's coordinates.
struct CanvasRig {
    Workspace workspace;
    Canvas canvas{workspace};
    CanvasActions actions{workspace, canvas, nullptr};
    QSignalSpy refusals{&workspace, &Workspace::refused};

    CanvasRig() {
        canvas.resize(800, 600);
        canvas.show();
        canvas.activateWindow();
        if (!QTest::qWaitForWindowActive(&canvas))
            qFatal("The canvas did not become active");
        canvas.setFocus();
        workspace.settle();
        canvas.viewport().showArea({{-8, -4}, {8, 8}});
    }

    const Scene& design() const { return workspace.design(); }
    const Body& selectedBody() const { return *design().bodies.find(*workspace.selected().bodies.begin()); }
    const Joint& selectedJoint() const { return *design().joints.find(*workspace.selected().joints.begin()); }
    Vec2 positionOf(BodyId id) const { return workspace.frame()->world->motionOf(id)->position; }
    QAction& action(const QString& name) const { return *actions.findChild<QAction*>(name); }
    QPoint at(Vec2 point) const { return canvas.toScreen(point).toPoint(); }

    BodyId add(const Shape& shape, Vec2 position, BodyType type = BodyType::Dynamic) {
        Body body = drawnBody(shape, position);
        body.type = type;
        workspace.edit("Add", [&](Draft& draft) { body.id = draft.add(body); });
        workspace.settle();
        return body.id;
    }
    void trigger(const QString& name) {
        action(name).trigger();
        workspace.settle();
    }
    void step(int steps) {
        workspace.simulation().stepBy(steps);
        workspace.settle();
    }
    void undo() {
        workspace.document().undo();
        workspace.settle();
    }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(&canvas, key, modifiers);
        workspace.settle();
    }
    /// Presses at the first point and passes through the others, painting at each.
    void hold(const Points& path, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mousePress(&canvas, Qt::LeftButton, modifiers, at(path.front()));
        for (const Vec2 point : path) {
            QTest::mouseMove(&canvas, at(point));
            workspace.settle();
            canvas.repaint();
        }
    }
    void letGo(Vec2 point, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseRelease(&canvas, Qt::LeftButton, modifiers, at(point));
        workspace.settle();
    }
    void drag(const Points& path, Qt::KeyboardModifiers modifiers = {}) {
        hold(path, modifiers);
        letGo(path.back(), modifiers);
    }
    void click(Vec2 point, Qt::KeyboardModifiers modifiers = {}) { drag({point}, modifiers); }
};

inline bool within(Vec2 actual, Vec2 expected, float tolerance = 0.03F) {
    if (distance(actual, expected) <= tolerance)
        return true;
    qWarning("Got (%g, %g) in place of (%g, %g)", actual.x, actual.y, expected.x, expected.y);
    return false;
}

} // namespace topple::test
