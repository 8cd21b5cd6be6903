#include "io/formats/registry.h"
#include "model/run/capture_sections.h"
#include "model/run/digest.h"
#include "model/run/resume.h"
#include "model/workspace/qt_text.h"
#include "tests/support/fountain.h"
#include "tests/support/heap.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class RunTest : public QObject {
    Q_OBJECT

    /// A system made of a function, which is asked after each step.
    struct Scripted : System {
        static inline std::function<std::optional<Halt>(Run&)> act;
        static inline std::int64_t waitsUntil = 0;

        static SystemTypes alone() {
            static const std::array types{
                SystemType{kFirstSystemTag, 1, [] { return std::unique_ptr<System>(std::make_unique<Scripted>()); }}};
            return types;
        }
        std::optional<Halt> afterStep(Run& run, const StepEvents&) override { return act(run); }
        bool isIdle(const Run& run) const override { return run.step() >= waitsUntil; }
        void capture(ByteWriter&) const override {}
        void restore(const Run&, ByteReader&) override {}
    };

    static constexpr BodyId kPattern{2};

    static Scene sceneWithPattern() {
        Scene scene = sceneWithFloor();
        scene.bodies.add({.enabled = false, .shapes = {Shape::circle(0.2F)}});
        return scene;
    }

    static std::vector<ContactEvent> contactsWithin(const Scene& scene, int steps) {
        Engine engine(scene);
        std::vector<ContactEvent> all;
        for (; steps > 0 && !engine.step({.logsContacts = true}); --steps)
            std::ranges::copy(engine.events().contacts, std::back_inserter(all));
        return all;
    }

private Q_SLOTS:
    void init() { Scripted::waitsUntil = 0; }

    void elasticImpactGivesTwiceTheMomentumAndThenParts() {
        Scene scene = sceneWithFloor();
        scene.world.gravity = {};
        Body ball{.start = {{0, 1}, 0, {0, -3}}, .mass = 2, .shapes = {Shape::circle(0.5F)}};
        ball.shapes[0].restitution = 1;
        const BodyId id = scene.bodies.add(ball);
        const std::vector<ContactEvent> events = contactsWithin(scene, 60);
        QCOMPARE(events.size(), 2U);
        QVERIFY(events[0].begins && events[0].a == BodyId{1} && events[0].b == id);
        QVERIFY(std::abs(events[0].impulse - 2 * 2 * 3) < 0.01F);
        QVERIFY(events[1] == (ContactEvent{BodyId{1}, id, false}));
    }

    void aDeadImpactGivesTheWholeMomentumWheneverItFalls() {
        for (int trial = 0; trial < 80; ++trial) {
            Scene scene = sceneWithFloor();
            scene.world.gravity = {};
            scene.world.accuracy = trial % 4 < 2 ? Accuracy::Auto : Accuracy::Plain;
            const float speed = 2 + 0.35F * float(trial);
            scene.bodies.add({.start = {{0, 1 + 0.013F * float(trial)}, 0, {0, -speed}},
                              .mass = 2,
                              .shapes = {trial % 2 == 0 ? Shape::circle(0.2F) : Shape::box(0.4F, 0.4F)}});
            const float impulse = contactsWithin(scene, 60).at(0).impulse;
            QVERIFY2(std::abs(impulse / (2 * speed) - 1) < 0.01F, qPrintable(QString::number(trial)));
        }
    }

    void bodiesTouchOnceHoweverManyShapesTakePart() {
        Scene scene;
        scene.world.gravity = {};
        Body zone{.type = BodyType::Static};
        for (int tile = 0; tile < 6; ++tile)
            zone.shapes.emplace_back(Shape::box(1, 1, {float(tile), 0})).sensor = true;
        scene.bodies.add(zone);
        // At the higher speed it leaves one tile and reaches the next in the same step.
        for (const float speed : {5.0F, 60.0F}) {
            scene.bodies.put({.id = BodyId{2},
                              .start = {{-2, 0}, 0, {speed, 0}},
                              .shapes = {Shape::circle(0.1F), Shape::box(0.1F, 0.1F)}});
            QVERIFY(contactsWithin(scene, 150) == (std::vector<ContactEvent>{{BodyId{1}, BodyId{2}, true, 0, true},
                                                                             {BodyId{1}, BodyId{2}, false, 0, true}}));
        }
    }

    void loggingContactsChangesNoBit() {
        std::array engines{Engine(collapsingPile()), Engine(collapsingPile())};
        for (int step = 0; step < 200; ++step)
            QVERIFY(!engines[0].step() && !engines[1].step({.logsContacts = true}) &&
                    engines[0].events().contacts.empty());
        QCOMPARE(engines[0].capture(), engines[1].capture());
    }

    void spawnsReuseSlotsAndMemory() {
        Run run(sceneWithPattern(), Fountain::alone());
        double early = 0;
        for (int step = 0; step < 20'000; ++step) {
            QVERIFY(!run.advance());
            early = step == 2000 ? heapInUse() : early;
        }
        QCOMPARE(run.state().scene.bodies.size(), 2 + Fountain::kKept);
        QVERIFY(run.state().motions.size() <= 3 + Fountain::kKept);
        QVERIFY(heapInUse() - early < 0.1);
    }

    void spawnsBelongToTheMomentAndFollowTheirTemplate() {
        Rig rig(sceneWithPattern(), Fountain::alone());
        rig.run(35);
        const auto spawned = [&] {
            return rig.player.state()->scene.bodies.size() - rig.document.scene().bodies.size();
        };
        QVERIFY(spawned() == 3 && !rig.document.canUndo());
        const BodyId first{kFirstSpawnedId};
        const Motion before = rig.motion(number(first));

        rig.edit([](Draft& draft) {
            draft.add(bodyAt({30, 1}, Shape::circle(1)));
            draft.change(kPattern, [](Body& body) { body.mass = 7; });
        });
        const auto state = rig.player.state();
        QVERIFY(spawned() == 3 && *state->motionOf(first) == before);
        QCOMPARE((*state->masses)[*state->scene.bodies.slotOf(first)].mass, 7.0F);
        QVERIFY(*state->scene.bodies.slotOf(BodyId{3}) < *state->scene.bodies.slotOf(first));

        rig.edit([](Draft& draft) { draft.remove({kPattern}); });
        QCOMPARE(spawned(), 0U);
        rig.player.seek(25);
        QCOMPARE(rig.player.state()->scene.bodies.size(), 4U);
        rig.player.reset();
        QCOMPARE(spawned(), 0U);
    }

    void removedStaticBodyStaysAwayThroughEditsAndFiles() {
        Scripted::act = [](Run& run) { return run.remove({BodyId{1}}), std::nullopt; };
        Rig rig(collapsingPile(1), Scripted::alone());
        rig.run(2);
        rig.edit([](Draft& draft) { draft.scene.world.gravity.y = -5; });
        const ReadResult read = readScene(rig.save());
        const Resumed resumed = resume(read.file.design, Scripted::alone(), *read.file.moment);
        QVERIFY(read.report.empty() && resumed.whyInexact.empty());
        QVERIFY(read.file.design.bodies.contains(BodyId{1}) && !resumed.run.state().motionOf(BodyId{1}));
    }

    void systemWaitsWhileEverythingSleeps() {
        Scripted::waitsUntil = 300;
        Scripted::act = [](Run& run) {
            if (run.step() == 300)
                run.spawn(kPattern, {{0, 1}});
            return std::nullopt;
        };
        Rig rig(sceneWithPattern(), Scripted::alone());
        rig.run(299);
        QVERIFY(!rig.player.isAtRest() && rig.player.state()->awakeCount == 0);
        rig.run(200);
        QVERIFY(rig.player.isAtRest() && std::abs(rig.motion(kFirstSpawnedId).position.y - 0.2F) < 0.02F);
    }

    void haltDuringAReplayIsReported() {
        static std::int64_t haltsAt = -1;
        Scripted::act = [](Run& run) {
            return run.step() == haltsAt ? std::optional(Halt{"out of time"}) : std::nullopt;
        };
        Rig rig(collapsingPile(), Scripted::alone());
        rig.run(29);
        const QString lastGood = rig.hash();
        rig.run(9);
        rig.player.seek(25);
        haltsAt = 30;
        QVERIFY(rig.run(4));
        QCOMPARE(rig.player.advance().value_or(Halt()).reason, "out of time");
        QVERIFY(rig.player.step() == 29 && rig.hash() == lastGood && !rig.player.seek(35));

        haltsAt = 27; // Also on the way back to the last good step.
        QVERIFY(!rig.player.seek(28) && rig.player.step() == 26);

        haltsAt = -1;
        rig.player.reset();
        rig.run(35);
        haltsAt = 30;
        for (int turns = 0; rig.player.advanceGhost();)
            QVERIFY(++turns < 100);
        QCOMPARE(toQt(motionHash(*rig.player.ghost())), lastGood);
    }

    void sectionOfAnotherVersionOrSystemIsNotTaken() {
        Run run(sceneWithPattern(), Fountain::alone());
        QVERIFY(!run.advance());
        const Moment moment = momentOf(run);
        QCOMPARE(resume(run.design(), Fountain::alone(), moment).whyInexact, "");
        QVERIFY(!resume(run.design(), {}, moment).whyInexact.empty());
        const std::array newer{SystemType{kFirstSystemTag, 2, Fountain::alone().front().make}};
        QVERIFY(!resume(run.design(), newer, moment).whyInexact.empty());
    }
};

TOPPLE_TEST(RunTest)
#include "run_test.moc"
