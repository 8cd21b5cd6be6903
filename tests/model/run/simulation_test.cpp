#include "model/run/workspace.h"
#include "model/scene/digest.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QSignalSpy>
#include <QTest>

using namespace topple;
using namespace topple::test;

class SimulationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void speedAndPausesNeverChangeTheResult() {
        Workspace workspace;
        workspace.open({collapsingPile()});
        workspace.simulation().setSpeed(8);
        workspace.simulation().setRunning(true);
        QTRY_VERIFY(workspace.frame()->step > 100);
        workspace.simulation().stepBy(-37);
        workspace.settle();
        const FramePtr frame = workspace.frame();
        QVERIFY(!frame->running && frame->step == frame->lastStep - 37);
        Rig reference(collapsingPile());
        reference.run(frame->step);
        QCOMPARE(motionHash(*frame->world), reference.hash());
        QVERIFY(workspace.simulation().moment().get() == reference.player.moment());
    }

    void editsArriveWhileItRuns() {
        Workspace workspace;
        workspace.open({tumblerScene(50)});
        workspace.simulation().setRunning(true);
        for (int i = 0; i < 60; ++i) {
            QVERIFY(workspace.edit("Add",
                                   [&](Draft& draft) { draft.add(bodyAt({float(i % 10), 5}, Shape::circle(0.2F))); }));
            if (i % 3 == 0)
                workspace.document().undo();
            QTest::qWait(2);
        }
        workspace.settle();
        QCOMPARE(workspace.design().bodies.size(), 91U);
        QVERIFY(workspace.frame()->world->scene == workspace.design());
    }

    void timePassesAtRestUntilAnEditWakesTheScene() {
        Workspace workspace;
        workspace.open({collapsingPile(1)});
        workspace.simulation().setSpeed(8);
        workspace.simulation().setRunning(true);
        QTRY_VERIFY(workspace.frame()->atRest);
        const FramePtr resting = workspace.frame();
        QTRY_VERIFY(workspace.frame()->step > resting->step + 200);
        QVERIFY(workspace.frame()->world == resting->world);
        QVERIFY(workspace.edit("Lift", [](Draft& draft) { draft.scene.world.gravity = {0, 1}; }));
        workspace.settle();
        QVERIFY(workspace.frame()->running && !workspace.frame()->atRest);
    }

    void aLongAdvanceCanBeCancelled() {
        Workspace workspace;
        workspace.open({tumblerScene(50)});
        workspace.simulation().stepBy(1'000'000'000);
        QTRY_VERIFY(workspace.frame()->seekTarget && workspace.frame()->step > 0);
        workspace.simulation().cancelSeek();
        workspace.settle();
        QVERIFY(!workspace.frame()->seekTarget);
    }

    void haltPausesAndNamesTheBody() {
        Scene scene;
        scene.bodies.add({.start = {{999'990, 0}, 0, {60, 0}}, .shapes = {Shape::circle(1)}});
        Workspace workspace;
        QString reason;
        connect(&workspace.simulation(), &Simulation::halted, this, [&](const QString& why) { reason = why; });
        workspace.open({scene});
        workspace.simulation().setRunning(true);
        QTRY_VERIFY(reason.startsWith("body 1 ran away"));
        workspace.settle();
        QVERIFY(!workspace.frame()->running && workspace.frame()->step == 10);
    }
};

TOPPLE_TEST(SimulationTest)
#include "simulation_test.moc"
