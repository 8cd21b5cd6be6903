#include "io/formats/registry.h"
#include "model/workspace/document.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QTest>

#include <array>

using namespace topple;
using namespace topple::test;

class StateTest : public QObject {
    Q_OBJECT

    static Scene workshop() { return readScene(foreignFixture("matter/workshop.json")).file.design; }

    static Scene applied(const QByteArray& state, Report& report, const Scene& scene = workshop()) {
        Draft draft(scene, nullptr);
        applyState(state, {}, draft, report);
        return draft.scene;
    }

    static QString applyingErrorOf(const QByteArray& state) {
        Report report;
        return fileErrorOf([&] { applied(state, report); });
    }

private Q_SLOTS:
    void matchesAnAmmoStateByIdAndName() {
        Report report;
        const Scene scene = applied(foreignFixture("state/ammo.json"), report);
        const Body& lever = *scene.bodies.find(BodyId(11));
        QVERIFY(lever.start.position == (Vec2{1.5F, 2.5F}) && lever.start.linearVelocity == (Vec2{3, -4}));
        QVERIFY(closeTo(lever.start.angle, 2 * std::atan2(0.6, 0.8)));
        QVERIFY(!lever.allowSleep);
        QVERIFY(scene.bodies.atSlot(2)->start == (Motion{.position = {5, 1}, .awake = false}));
        QVERIFY(!scene.bodies.find(BodyId(13))->enabled);
        QVERIFY(*scene.bodies.find(BodyId(14)) == *workshop().bodies.find(BodyId(14)));
        for (const char* text : {"[2]: the state is not planar", "\"stranger\": skipped", "body 14: not in the state"})
            QVERIFY2(notes(report, text), text);
    }

    void matchesANameWhoseAccentIsDecomposed() {
        Report report;
        const Scene scene = applied("[[\"Kugel-u\\u0308\", 100, 0, 0, 0, 0, 0]]", report);
        QVERIFY(scene.bodies.atSlot(2)->start.position == (Vec2{1, 0}));
    }

    void takesEachKindOfStateInItsOwnUnits() {
        for (
            const char* state :
            {R"([{"id": 11, "position": {"x": 400, "y": -300}, "angle": 0, "velocity": {"x": 0, "y": 0}}])",
             R"([{"id": 11, "x": 400, "y": -300}])", R"([{"id": 11, "position": {"x": 4, "y": 3, "z": 0}}])",
             R"({"bodies": [{"id": 11, "position": {"x": 4, "y": 3}, "activationState": 1}]})",
             R"({"bodies": [{"id": 11, "position": [4, 3]}]})",
             R"({"format": "topple", "version": 1, "bodies": [{"id": 11, "position": {"x": 4, "y": 3}, "shapes": []}]})"}) {
            Report report;
            QVERIFY2(applied(state, report).bodies.find(BodyId(11))->start.position == (Vec2{4, 3}), state);
        }
    }

    void isOneUndoStep() {
        Document document;
        document.open(workshop());
        Draft draft(document.scene(), nullptr);
        Report report;
        applyState(foreignFixture("state/ammo.json"), {}, draft, report);
        QVERIFY(!document.commit("Apply State", draft));
        QVERIFY(document.scene() != workshop());
        document.undo();
        QVERIFY(document.scene() == workshop());
    }

    void aJointedBodyKeepsItsWholeTurns() {
        Scene scene = workshop();
        Body lever = *scene.bodies.find(BodyId(11));
        lever.start.angle = 13;
        scene.bodies.put(lever);
        Report report;
        QVERIFY(closeTo(applied(exportedAs("ammo", scene).bytes, report, scene).startOf(lever.id).angle, 13));
    }

    void aWrittenStateAppliesBack() {
        Report report;
        const Scene wanted = applied(foreignFixture("state/ammo.json"), report);
        const Scene again = applied(exportedAs("ammo", wanted).bytes, report);
        for (const Body& body : wanted.bodies) {
            Body other = *again.bodies.find(body.id);
            QVERIFY(closeTo(other.start.angle, body.start.angle));
            other.start.angle = body.start.angle;
            QVERIFY(other == body);
        }
    }

    void appliesRowsAsTextAndAsFloats() {
        Report report;
        const Scene scene = applied(foreignFixture("state/rows.json"), report);
        QVERIFY(scene.startOf(BodyId(13)) == (Motion{{2.505F, 1.2F}, -0.75F, {1.2F, 0.6F}, -0.6F}));
        QVERIFY(!notes(report, "static"));
        const std::array<float, 7> row{13, 250.5F, -120, 0.75F, 2, -1, 0};
        const QByteArray binary(reinterpret_cast<const char*>(row.data()), sizeof row);
        QVERIFY(applied(binary, report).startOf(BodyId(13)) == (Motion{{2.505F, 1.2F}, -0.75F, {1.2F, 0.6F}, 0}));
    }

    void appliesMoments() {
        const Motion motion{{1, 2}, 7, {3, 4}, 5};
        Report report;
        const QByteArray saved = writeScene({workshop(), Moment{.step = 9, .bodies = {{BodyId(14), motion}}}});
        QVERIFY(applied(saved, report).startOf(BodyId(14)) == motion);
        const Scene moved = applied(R"({"step": 3, "bodies": [{"id": 14, "position": [8, 9]}]})", report);
        QVERIFY(moved.startOf(BodyId(14)) == (Motion{{8, 9}, -1}));
    }

    void aBadStateChangesNothing() {
        Draft draft(workshop(), nullptr);
        Report report;
        const QByteArray state = "[[13, 1, 2, 0, 0, 0, 0], [14, 1e20, 0, 0, 0, 0, 0]]";
        QVERIFY(fileErrorOf([&] { applyState(state, {}, draft, report); }).contains("[1]: position"));
        QVERIFY(draft.scene == workshop());
        QVERIFY(applyingErrorOf("[[13, 1, 2]]").contains("7 values"));
        QVERIFY(
            applyingErrorOf(R"([{"id": 13, "rotation": {"x": 0, "y": 0, "z": 0, "w": 0}}])").contains("no rotation"));
        QVERIFY(applyingErrorOf(R"([{"id": 13, "rotation": {"x": null, "y": null, "z": null, "w": null}}])")
                    .contains("rotation.x"));
        QVERIFY(applyingErrorOf(R"([{"id": 13, "activationState": 6}])").contains("1 to 5"));
    }

    void aStateOpenedAloneIsExplained() {
        QVERIFY(readingErrorOf(foreignFixture("state/ammo.json")).contains("ammo.js state"));
        QVERIFY(readingErrorOf(foreignFixture("state/rows.json")).contains("Apply State"));
    }

    void ammoStateLeavesALimitedJointWhole() {
        Report report;
        const Scene elbow = readScene(foreignFixture("cases/elbow.topple.json")).file.design;
        Rig rig(applied(foreignFixture("cases/elbow.ammo.json"), report, elbow));
        const Motion placed = rig.motion(2);
        rig.run(60);
        QVERIFY(closeTo(rig.player.state()->joints[0].position, 0.3) &&
                closeTo(rig.motion(2).position, placed.position));
    }

    void ammoStateOfAnyChainComesBackUntorn() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            Randomizer random(seed);
            Scene chain;
            Scene posed;
            float angle = 0;
            for (std::uint32_t link = 1; link <= 12; ++link) {
                // From the end, so that no order of ids follows the chain from its anchor.
                const BodyId id{13 - link};
                const float rest = random.between(-9, 9);
                const bool welds = random.chance(30);
                angle += rest + (welds ? 0 : random.between(-2.5F, 2.5F));
                Body body{.id = id, .shapes = {Shape::circle(0.2F, {random.between(-2, 2), 1})}};
                chain.bodies.put(body);
                body.start = {{random.between(-5, 5), random.between(-5, 5)}, angle};
                posed.bodies.put(body);
                chain.joints.add({.type = welds ? JointType::Weld : JointType::Revolute,
                                  .bodyA = link == 1 ? kWorld : BodyId{14 - link},
                                  .bodyB = id,
                                  .referenceAngle = rest,
                                  .enableLimit = true,
                                  .lowerLimit = -2.5F,
                                  .upperLimit = 2.5F});
            }
            Report report;
            const Scene result = applied(exportedAs("ammo", posed).bytes, report, chain);
            for (const Body& body : posed.bodies) {
                const Motion motion = result.startOf(body.id);
                QVERIFY(closeTo(motion.angle, body.start.angle) && closeTo(motion.position, body.start.position));
            }
        }
    }

    void ammoPositionIsTheCentreOfMass() {
        Scene scene;
        scene.bodies.add({.start = {{1, 0}, kPi / 2}, .shapes = {Shape::circle(1, {3, 0})}});
        const JsonDocument exported(toStd(exportedAs("ammo", scene).bytes));
        const Json position = (*exported.root().begin())["position"];
        QVERIFY(closeTo({position["x"].toFloat(), position["y"].toFloat()}, Vec2{1, 3}));
    }

    void gearsTakeAStateMidRunWithoutWhirling() {
        Scene scene;
        for (const float x : {0.0F, 5.0F})
            scene.joints.add({.bodyB = scene.bodies.add(bodyAt({x, 0}, Shape::circle(1))), .anchorA = {x, 0}});
        scene.joints.add({.type = JointType::Gear, .ratio = 3, .joint1 = JointId{1}, .joint2 = JointId{2}});
        Scene turned = scene;
        turned.bodies.put({.id = BodyId{1}, .start = {{}, 9}});
        turned.bodies.put({.id = BodyId{2}, .start = {{5, 0}, -3}});
        Rig rig(scene);
        rig.run(5);
        Report report;
        rig.edit([&](Draft& draft) { applyState(exportedAs("ammo", turned).bytes, {}, draft, report); });
        rig.run(5);
        QVERIFY(closeTo(rig.motion(1).angle, 9 - 2 * kPi) && closeTo(rig.motion(2).angle, -3));
    }

    void takesABareListOfMotions() {
        Scene scene;
        scene.bodies.put({.id = BodyId{21}});
        Report report;
        QVERIFY(applied(foreignFixture("cases/typed-state.json"), report, scene).startOf(BodyId{21}) ==
                (Motion{{0, 4}, 0, {10, 5}}));
        QVERIFY(applied(R"([{"id": 21, "angle": 2}])", report, scene).startOf(BodyId{21}).angle == 2);
    }

    void rowsPlaceCentresUnlessToldOtherwise() {
        Scene scene;
        const BodyId ground = scene.bodies.add({.type = BodyType::Static, .shapes = {Shape::box(10, 1, {0, -0.5F})}});
        const BodyId mallet = scene.bodies.add({.start = {{0, 5}}, .shapes = {Shape::circle(1, {2, 0})}});
        const std::vector<std::pair<const char*, std::optional<Place>>> cases{
            {"[[1, 0, 50, 0, 0, 0, 0], [2, 300, -300, 0, 0, 0, 0]]", std::nullopt},
            {"[[2, 300, -300, 0, 0, 0, 0]]", std::nullopt},
            {R"([{"id": 2, "x": 300, "y": -300}])", std::nullopt},
            {"[[1, 0, 0, 0, 0, 0, 0], [2, 100, -300, 0, 0, 0, 0]]", Place::Origin}};
        for (const auto& [rows, place] : cases) {
            Report report;
            Draft draft(scene, nullptr);
            applyState(rows, {.place = place}, draft, report);
            QVERIFY(draft.scene.startOf(ground) == scene.startOf(ground));
            QVERIFY(closeTo(draft.scene.startOf(mallet).position, {1, 3}));
            QCOMPARE(toQt(report.lines()), QStringList());
        }
    }
};

TOPPLE_TEST(StateTest)
#include "state_test.moc"
