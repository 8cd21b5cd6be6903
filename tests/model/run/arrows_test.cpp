#include "model/display/annotations.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class ArrowsTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kBlock{2};

    static Scene watching(Scene scene) {
        QFETCH_GLOBAL(bool, plain);
        scene.world.accuracy = plain ? Accuracy::Plain : Accuracy::Auto;
        for (const Body& body : scene.bodies)
            scene.metadata.set(body.id, {.arrows = {.forces = body.moves()}});
        return scene;
    }

    static Scene blockAt(Vec2 position) {
        Scene scene = sceneWithFloor();
        scene.bodies.add({.start = {position}, .mass = 2, .shapes = {Shape::box(1, 1)}});
        return scene;
    }

    static std::vector<Vec2> forcesOf(Rig& rig, Cause cause, BodyId id = kBlock) {
        std::vector<Vec2> found;
        for (const FreeBody& body : rig.player.shownState()->freeBodies) {
            for (const ActingForce& each : body.forces) {
                if (body.body == id && each.cause == cause)
                    found.push_back(each.force);
            }
        }
        return found;
    }

    static bool hasOnly(Rig& rig, Cause cause, Vec2 expected, BodyId id = kBlock) {
        const std::vector<Vec2> found = forcesOf(rig, cause, id);
        return found.size() == 1 && distance(found[0], expected) < 0.01F * length(expected) &&
               forcesOf(rig, Cause::Other, id).empty();
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("plain");
        QTest::newRow("auto") << false;
        QTest::newRow("plain") << true;
    }

    void slopeHasTheTextbooksForcesAtRestAsleepAndSliding() {
        for (const float friction : {0.8F, 0.2F}) {
            const float angle = kPi / 6;
            Scene scene;
            Shape shape = Shape::box(100, 1);
            shape.friction = friction;
            scene.bodies.add({.type = BodyType::Static, .start = {{}, angle}, .shapes = {shape}});
            shape.width = 1;
            scene.bodies.add({.start = {rotated({0, 1}, angle), angle}, .mass = 2, .shapes = {shape}});
            Rig rig(watching(scene));
            rig.run(120);
            QCOMPARE(rig.motion(2).awake, friction < 0.5F);
            const float normal = 20 * std::cos(angle);
            QVERIFY(hasOnly(rig, Cause::Weight, {0, -20}));
            QVERIFY(hasOnly(rig, Cause::Normal, rotated({0, normal}, angle)));
            QVERIFY(hasOnly(rig, Cause::Friction, rotated({std::min(friction * normal, 10.0F), 0}, angle)));
        }
    }

    void eachWallOfAGrooveHasItsOwnNormal() {
        Scene scene;
        scene.bodies.add({.type = BodyType::Static, .shapes = {Shape::chain({{-3, 3}, {0, 0}, {3, 3}})}});
        Shape ball = Shape::circle(1);
        ball.friction = 0;
        scene.bodies.add({.start = {{0, 1.45F}}, .mass = 2, .shapes = {ball}});
        Rig rig(watching(scene));
        rig.run(60);
        const std::vector<Vec2> normals = forcesOf(rig, Cause::Normal);
        QCOMPARE(normals.size(), 2U);
        for (const Vec2 normal : normals)
            QVERIFY(std::abs(std::abs(normal.x) - 10) < 0.1F && std::abs(normal.y - 10) < 0.1F);
    }

    void ropesRodsAndSpringsAreNamed() {
        const auto heldBy = [](Joint joint, float height) {
            Scene scene = blockAt({0, 5});
            joint.type = JointType::Distance;
            joint.bodyB = kBlock;
            joint.anchorA = {0, height};
            scene.joints.add(joint);
            return watching(scene);
        };
        Rig hung(heldBy({.length = 2}, 7));
        Rig propped(heldBy({.length = 2}, 3));
        Rig sprung(heldBy({.length = 1.8F, .stiffness = 100}, 7));
        QVERIFY(hasOnly(hung, Cause::Tension, {0, 20}) && hasOnly(propped, Cause::Compression, {0, 20}) &&
                hasOnly(sprung, Cause::Spring, {0, 20}));

        Scene tackle = blockAt({0, 5});
        const BodyId other = tackle.bodies.add({.start = {{3, 5}}, .mass = 4, .shapes = {Shape::box(1, 1)}});
        tackle.joints.add({.type = JointType::Pulley,
                           .bodyA = kBlock,
                           .bodyB = other,
                           .groundAnchorA = {0, 9},
                           .groundAnchorB = {3, 9},
                           .lengthA = 4,
                           .lengthB = 4,
                           .ratio = 2});
        Rig rig(watching(tackle));
        QVERIFY(hasOnly(rig, Cause::Tension, {0, 20}) && hasOnly(rig, Cause::Tension, {0, 40}, other));
    }

    void thrustsScriptsFluidsAndAttractorsAreNamed() {
        Scene scene = blockAt({0, 5});
        ofKind<Force>(scene).add({.body = kBlock, .force = {3, 0}});
        ofKind<Script>(scene).add({.source = "function onStep() body(2):push(0, 4) end"});
        ofKind<Force>(scene).add(
            {.type = ForceType::Fluid, .points = {{-9, 0}, {9, 0}, {9, 5}, {-9, 5}}, .density = 3, .drag = 0});
        ofKind<Force>(scene).add({.type = ForceType::Attractor, .anchor = {-10, 5}, .strength = 100});
        Rig rig(watching(scene));
        QVERIFY(hasOnly(rig, Cause::Applied, {3, 4}) && hasOnly(rig, Cause::Buoyancy, {0, 15}) &&
                hasOnly(rig, Cause::Attraction, {-2, 0}));
    }

    /// The remainder closes the sum by construction, so what counts is that there is next to none.
    void namedForcesAddUpToMassTimesTheAccelerationThatFollows() {
        int bodies = 0;
        int unexplained = 0;
        for (unsigned seed = 0; seed < 6; ++seed) {

            Scene scene = mixedScene(14, 3);
            for (Body body : Table<Body>(scene.bodies)) {
                body.shapes.front().restitution = float(seed % 3) * 0.4F;
                body.start.linearVelocity = body.moves() ? Vec2{float(number(body.id) % 5) - 2, -float(seed)} : Vec2();
                scene.bodies.put(body);
            }
            Rig rig(watching(scene));
            for (int step = 0; step < 120; ++step) {
                const auto shown = rig.player.shownState();
                rig.run(1);
                for (const FreeBody& body : shown->freeBodies) {
                    Vec2 sum;
                    float largest = 0;
                    for (const auto& [cause, force, arm, couple] : body.forces) {
                        sum += cause == Cause::Other ? Vec2() : force;
                        largest = std::max(largest, length(force));
                    }
                    const Motion before = *shown->motionOf(body.body);
                    const Motion after = rig.motion(number(body.body));
                    const Vec2 gained = (after.linearVelocity - before.linearVelocity) *
                                        (60 * massOf(*scene.bodies.find(body.body)).mass);
                    bodies += after.awake;
                    unexplained += after.awake && distance(sum, gained) > 0.01F * largest;
                }
            }
        }
        QVERIFY2(bodies > 5000 && unexplained <= bodies / 100,
                 qPrintable(QString("%1 of %2").arg(unexplained).arg(bodies)));
    }

    void arrowsAreAsLongAsTheStatedScaleSays() {
        Scene scene = watching(blockAt({0, 5}));
        for (const std::optional<float> given : {std::optional<float>(), std::optional(8.0F)}) {
            scene.view.forceScale = given;
            Rig rig(scene);
            const WorldState& state = *rig.player.shownState();
            const float stated = toQt(state.values.at(0).text()).section(' ', 0, 0).toFloat();
            const std::vector<Figure> figures = marksOf(state).at(0).figures;
            QVERIFY(given.value_or(stated) == stated && figures.size() == 2);
            VERIFY_NEAR(figures[0].size.x * stated, 20, 1e-4);
            QCOMPARE(figures[1].text, "Weight 20.00 N");
            QVERIFY(rig.player.state()->values.empty());
        }
    }

    void rodsAreColouredFromTheStart() {
        Scene scene = blockAt({0, 5});
        for (const float height : {7.0F, 5.0F})
            scene.joints.add({.type = JointType::Distance,
                              .bodyB = kBlock,
                              .anchorA = {-2, height},
                              .length = std::hypot(2.0F, height - 5)});
        scene = watching(scene);
        scene.view.showsTension = true;
        Rig rig(scene);
        const std::vector<Look> marks = marksOf(*rig.player.shownState());
        const Color tie = marks.at(0).figures[0].color.value();
        const Color strut = marks.at(1).figures[0].color.value();
        QVERIFY(tie.red > tie.blue && strut.blue > strut.red);
        VERIFY_NEAR(toQt(marks[1].figures.back().text).chopped(2).toFloat(), -20, 0.2);
    }
};

TOPPLE_TEST(ArrowsTest)
#include "arrows_test.moc"
