#include "model/run/digest.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/request_queue.h"
#include "model/workspace/workspace.h"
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
        QCOMPARE(toQt(motionHash(*frame->world)), reference.hash());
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

    void cancellingASeekGoesAheadOfWhatWaitsForIt() {
        Workspace workspace;
        workspace.open({tumblerScene(50)});
        workspace.simulation().stepBy(1'000'000'000);
        QTRY_VERIFY(workspace.frame()->seekTarget && workspace.frame()->step > 0);
        QVERIFY(workspace.simulation().passingMoment().get().step > 0);
        QVERIFY(workspace.edit("Lift", [](Draft& draft) { draft.scene.world.gravity = {0, 1}; }));
        std::future<Moment> moment = workspace.simulation().moment();
        const std::int64_t edited = workspace.simulation().frame()->step;
        QTRY_VERIFY(workspace.frame()->step > edited + 100);
        workspace.simulation().cancelSeek();
        workspace.settle();
        QVERIFY(!workspace.frame()->seekTarget && workspace.frame()->world->scene == workspace.design());
        QCOMPARE(moment.get().step, workspace.frame()->step);
    }

    /// If any of these waited for the step, the frame would be past step 0.
    void longStepIsGivenUpToPauseCancelSaveEditAndQuit() {
        auto workspace = std::make_unique<Workspace>();
        Simulation& simulation = workspace->simulation();
        workspace->open({slowScene()});
        workspace->settle();
        const QString start = toQt(motionHash(*workspace->frame()->world));
        simulation.setRunning(true);
        QTRY_VERIFY_WITH_TIMEOUT(workspace->frame()->running, 60'000);
        QCOMPARE(workspace->moment().get().step, 0);
        simulation.setRunning(false);
        workspace->settle();
        QVERIFY(!workspace->frame()->running && workspace->frame()->step == 0);

        simulation.stepBy(1);
        QTRY_VERIFY_WITH_TIMEOUT(workspace->frame()->seekTarget, 60'000);
        simulation.cancelSeek();
        workspace->settle();
        QVERIFY(workspace->frame()->step == 0 && toQt(motionHash(*workspace->frame()->world)) == start);

        simulation.setRunning(true);
        QTRY_VERIFY_WITH_TIMEOUT(workspace->frame()->running, 60'000);
        QVERIFY(workspace->edit("Lift", [](Draft& draft) { draft.scene.world.gravity = {0, 1}; }));
        workspace->settle();
        QVERIFY(workspace->frame()->step == 0 && workspace->frame()->world->scene == workspace->design());

        simulation.input(Release{});
        QTest::qWait(100);
        std::future<Moment> unanswered = simulation.moment();
        workspace.reset();
        QVERIFY_THROWS_EXCEPTION(std::future_error, unanswered.get());
    }

    void editsThatPileUpAreMerged() {
        RequestQueue queue;
        for (int i = 0; i <= 1000; ++i) {
            const PartialMotion motion = i == 500 ? PartialMotion{.y = 5} : PartialMotion{.x = float(i)};
            queue.post({Edit{{.world = {.gravity = {float(i), 0}}}, {{BodyId{1}, motion}}}});
        }
        QCOMPARE_LE(queue.size(), 16U);
        Edit last;
        while (const auto request = queue.take(false))
            last = std::get<Edit>(request->work);
        QCOMPARE(last.design.world.gravity.x, 1000.0F);
        QVERIFY(last.motions.size() == 1 && last.motions[0].motion == (PartialMotion{1000, 5}));
    }

    void haltPausesAndNamesTheBody() {
        Workspace workspace;
        QString reason;
        connect(&workspace.simulation(), &Simulation::halted, this, [&](const QString& why) { reason = why; });
        workspace.open({explodingScene()});
        workspace.simulation().setRunning(true);
        QTRY_VERIFY(reason.startsWith("body 3 ran away"));
        workspace.settle();
        QVERIFY(!workspace.frame()->running && workspace.frame()->step == 1);
    }
};

TOPPLE_TEST(SimulationTest)
#include "simulation_test.moc"
