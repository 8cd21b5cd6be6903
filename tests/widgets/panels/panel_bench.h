#pragma once

#include "model/core/text.h"
#include "model/workspace/workspace.h"

#include <QTest>
#include <QWidget>

namespace topple::test {

/// Boxes of 1 kg in a row, with ids from 1 and names "box 1" and so on, falling freely from 10 m.
inline Scene rowOfFallingBoxes(int count) {
    Scene scene;
    for (int i = 1; i <= count; ++i)
        scene.bodies.add({.name = fmt::format("box {}", i),
                          .start = {.position = {2.0F * float(i), 10}},
                          .shapes = {Shape::box(1, 1)}});
    return scene;
}

/// A shown panel on a workspace of its own.
template <class Panel>
struct PanelBench {
    template <class... Arguments>
    explicit PanelBench(const Scene& scene, Arguments... arguments) : panel(workspace, arguments...) {
        workspace.open({scene});
        workspace.settle();
        panel.resize(950, 400);
        panel.show();
        panel.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&panel));
    }

    const Body& body(std::uint32_t id) const { return *workspace.design().bodies.find(BodyId{id}); }
    const Joint& joint(std::uint32_t id) const { return *workspace.design().joints.find(JointId{id}); }
    Motion now(std::uint32_t id) {
        workspace.settle();
        return *workspace.frame()->world->motionOf(BodyId{id});
    }
    void step(int steps) {
        workspace.simulation().stepBy(steps);
        workspace.settle();
    }
    void selectBodies(std::initializer_list<std::uint32_t> ids) {
        Selected selected;
        for (const std::uint32_t id : ids)
            selected.bodies.insert(BodyId{id});
        workspace.selection().set(selected);
    }
    template <class Widget>
    Widget* child(const QString& name) const {
        return panel.template findChild<Widget*>(name);
    }

    Workspace workspace;
    Panel panel;
};

/// Counts the paint events of a widget.
class PanelPaintCounter : public QObject {
public:
    explicit PanelPaintCounter(QWidget* widget) { widget->installEventFilter(this); }
    int count = 0;

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        count += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

} // namespace topple::test
