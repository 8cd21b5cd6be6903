#include "model/edit/arrange/arranging.h"
#include "model/edit/arrange/copying.h"
#include "model/edit/joints/joining.h"
#include "model/edit/shapes/materials.h"
#include "model/edit/shapes/sketching.h"
#include "model/physics/engine.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"

#include <QTest>

#include <random>

using namespace topple;

class EditingOperationsTest : public QObject {
    Q_OBJECT

    static bool near(Vec2 a, Vec2 b, float tolerance = 1e-3F) { return distance(a, b) < tolerance; }

    static WorldState runFor(const Draft& draft, int steps, const QString& heldKey = {}) {
        Engine engine(draft.scene);
        if (!heldKey.isEmpty())
            engine.apply(Input(KeyChange{toStd(heldKey), true}));
        for (int step = 0; step < steps && !engine.step(); ++step) {
        }
        return engine.state();
    }

    static JointId join(Draft& draft, JointType type, BodyId a, BodyId b, Vec2 point) {
        return draft.add(jointBetween(draft, type, {a, point}, {b, point}));
    }

    /// How far the joint is from being at rest: between its anchors, and from its rest angle.
    static std::pair<float, float> strainOf(const Draft& draft, const Joint& joint) {
        const Motion a = draft.motionOf(joint.bodyA);
        const Motion b = draft.motionOf(joint.bodyB);
        return {distance(a.transform().toWorld(joint.anchorA), b.transform().toWorld(joint.anchorB)),
                std::abs(b.angle - a.angle - joint.referenceAngle)};
    }

    static bool isAssembled(const Draft& draft) {
        return problemsOf(draft.scene).empty() &&
               std::all_of(draft.scene.joints.begin(), draft.scene.joints.end(), [&](const Joint& joint) {
                   const auto [gap, twist] = strainOf(draft, joint);
                   return gap < 1e-3F && twist < 1e-3F;
               });
    }

    /// A trunk pinned to the world, and an arm on its right that may only swing up.
    struct Doll {
        Draft draft{{}, nullptr};
        BodyId trunk = draft.add(drawnBody(Shape::box(1, 2), {3, 2}));
        BodyId arm = draft.add(drawnBody(Shape::capsule(0.1F, 1), {4, 2.8F}, 0.2F));
        JointId neck = join(draft, JointType::Revolute, kWorld, trunk, {3, 3});
        JointId shoulder = join(draft, JointType::Revolute, trunk, arm, {3.5F, 2.7F});

        Doll() {
            draft.change(shoulder, [](Joint& joint) {
                joint.enableLimit = true;
                joint.lowerLimit = -0.25F;
                joint.upperLimit = 1.5F;
            });
            for (const BodyId id : {trunk, arm})
                draft.change(id, [](Body& body) { body.shapes[0].group = -1; });
        }
    };

private Q_SLOTS:
    void bodyThatIsGivenAVelocityToStartWithWakes() {
        Draft draft({}, nullptr);
        const BodyId id = draft.add(Body{.start = {.awake = false}});
        draft.change(id, [](Body& body) { body.start.position.x = 1; });
        QVERIFY(!draft.scene.startOf(id).awake);
        draft.change(id, [](Body& body) { body.start.linearVelocity.x = 1; });
        QVERIFY(draft.scene.startOf(id).awake);
    }

    void anyMappingKeepsAnAssemblyTogether() {
        std::mt19937 random(7);
        const auto any = [&] { return std::uniform_real_distribution(-3.0F, 3.0F)(random); };
        for (int round = 0; round < 60; ++round) {
            Doll doll;
            const float size = 0.5F + std::abs(any());
            const std::array factors{Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{size, size}};
            applyMapping(doll.draft, {.bodies = {doll.trunk, doll.arm}},
                         {{any(), any()}, {any(), any()}, any(), factors[round % 4]});
            QVERIFY(isAssembled(doll.draft));
        }
    }

    void aMirroredSceneRunsAsTheMirrorImage() {
        Doll doll;
        doll.draft.change(doll.neck, [](Joint& joint) { joint.enableMotor = true; });
        const Vec2 plain = runFor(doll.draft, 60).motionOf(doll.arm)->position;
        applyMapping(doll.draft, {.bodies = {doll.trunk, doll.arm}}, {.factors = {-1, 1}});
        QCOMPARE(doll.draft.scene.joints.find(doll.shoulder)->lowerLimit, -1.5F);
        QCOMPARE(doll.draft.scene.joints.find(doll.shoulder)->upperLimit, 0.25F);
        QVERIFY(near(runFor(doll.draft, 60).motionOf(doll.arm)->position, {-plain.x, plain.y}, 0.01F));
    }

    void mirroringOnePartLeavesItsJointsInPlace() {
        Doll doll;
        mirror(doll.draft, {.bodies = {doll.arm}}, Flip::UpDown);
        QCOMPARE(doll.draft.motionOf(doll.arm).angle, -0.2F);
        QVERIFY(isAssembled(doll.draft));
    }

    void aMirroredLimbIsJoinedToTheOtherSide() {
        Doll doll;
        const BodyId arm = *addMirrorImage(doll.draft, {doll.arm}).bodies.begin();
        QVERIFY(near(doll.draft.motionOf(arm).position, {2, 2.8F}));
        QCOMPARE(doll.draft.scene.bodies.find(arm)->shapes[0].group, -1);
        QCOMPARE(doll.draft.scene.joints.size(), 3U);
        const Joint& shoulder = *doll.draft.scene.joints.atSlot(2);
        QVERIFY(shoulder.bodyA == doll.trunk && shoulder.bodyB == arm);
        QCOMPARE(shoulder.lowerLimit, -1.5F);
        QVERIFY(isAssembled(doll.draft));
    }

    void eachCopyHasItsOwnIdsJointsAndGroup() {
        Doll doll;
        const Selected added = makeArray(doll.draft, {doll.trunk, doll.arm}, 2, 2, {5, 4});
        QCOMPARE(added.bodies.size(), 6U);
        QCOMPARE(doll.draft.scene.joints.size(), 8U);
        QVERIFY(near(doll.draft.motionOf(*added.bodies.rbegin()).position, {9, 6.8F}));
        QVERIFY(isAssembled(doll.draft));
        std::map<int, int> members;
        for (const Body& body : doll.draft.scene.bodies)
            ++members[body.shapes[0].group];
        QCOMPARE(members, (std::map<int, int>{{-4, 2}, {-3, 2}, {-2, 2}, {-1, 2}}));
    }

    void gearsTurnAtTheRatioOfTheirSizesAndSoDoTheirCopies() {
        Draft draft({}, nullptr);
        const BodyId small = draft.add(drawnBody(Shape::circle(0.5F), {0, 0}));
        const BodyId large = draft.add(drawnBody(Shape::circle(1), {1.5F, 0}));
        QVERIFY(addGear(draft, small, large));
        driveWithArrowKeys(draft, draft.scene.joints.begin()->id);
        const Selected copies = paste(draft, copyOf(draft, {.bodies = {small, large}}), std::array{Vec2{0, 5}});
        const WorldState state = runFor(draft, 60, "Right");
        const float turn = state.motionOf(small)->angle;
        QVERIFY(turn < -1);
        for (const BodyId id : {large, *copies.bodies.rbegin()})
            QVERIFY(std::abs(state.motionOf(id)->angle + turn / 2) < 0.01F);
    }

    void mergingKeepsShapesMassAndOuterJoints() {
        Doll doll;
        const BodyId hand = doll.draft.add(drawnBody(Shape::circle(0.2F), {4.6F, 2.9F}, 1));
        join(doll.draft, JointType::Weld, doll.arm, hand, {4.5F, 2.9F});
        doll.draft.change(doll.arm, [](Body& body) { body.mass = 5; });
        const Bounds before = boundsOf(doll.draft, {doll.trunk, doll.arm});
        mergeBodies(doll.draft, {doll.trunk, doll.arm});
        const Bounds after = boundsOf(doll.draft, {doll.trunk});
        QVERIFY(near(before.low, after.low) && near(before.high, after.high));
        QCOMPARE(massOf(*doll.draft.scene.bodies.find(doll.trunk)).mass, 7.0F);
        QCOMPARE(doll.draft.scene.bodies.size(), 2U);
        QCOMPARE(doll.draft.scene.joints.size(), 2U);
        QVERIFY(isAssembled(doll.draft));
    }

    void aligningMovesOnlyAlongOneAxis() {
        Draft draft({}, nullptr);
        const BodyId box = draft.add(drawnBody(Shape::box(2, 2), {0, 1}));
        const BodyId ball = draft.add(drawnBody(Shape::circle(0.5F), {4, 7}));
        align(draft, {box, ball}, Alignment::Bottom);
        QVERIFY(near(draft.motionOf(ball).position, {4, 0.5F}) && near(draft.motionOf(box).position, {0, 1}));
    }

    void aMaterialReachesOnlyTheSelectedShapes() {
        Draft draft({}, nullptr);
        const BodyId id = draft.add(Body{.shapes = {Shape::circle(1), Shape::box(1, 1)}});
        const Material& material = materialPresets().front();
        applyMaterial(draft, {.bodies = {id}, .shapes = {{id, 1}}}, material);
        const Body& body = *draft.scene.bodies.find(id);
        QCOMPARE(body.shapes[0].density, 1.0F);
        QCOMPARE(body.shapes[1].density, material.density);
        QVERIFY(!body.color);
    }

    void terrainIsSolidFromAboveWhicheverWayItIsDrawn() {
        for (const float way : {1.0F, -1.0F}) {
            Draft draft({}, nullptr);
            draft.add(terrainBody({{-5 * way, 1}, {-way, 0}, {-way, 0}, {way, 0}, {way, 0}, {5 * way, 1}}, 0));
            const BodyId ball = draft.add(drawnBody(Shape::circle(0.5F), {0, 3}));
            QVERIFY(problemsOf(draft.scene).empty());
            QVERIFY(near(runFor(draft, 120).motionOf(ball)->position, {0, 0.5F}, 0.05F));
        }
    }

    void aCarOfAnyWeightDrivesWithTheDefaults() {
        for (const float density : {0.2F, 1.0F, 20.0F}) {
            Draft draft({}, nullptr);
            draft.add(terrainBody({{-10, 0}, {100, 0}}, 0));
            Body body = drawnBody(Shape::box(3, 0.6F), {0, 1});
            body.shapes[0].density = density;
            const BodyId chassis = draft.add(body);
            for (const float x : {-1.1F, 1.1F}) {
                const BodyId wheel = draft.add(drawnBody(Shape::circle(0.4F), {x, 0.4F}));
                driveWithArrowKeys(draft, join(draft, JointType::Wheel, chassis, wheel, {x, 0.4F}));
            }
            const Motion end = *runFor(draft, 240, "Right").motionOf(chassis);
            QVERIFY2(end.position.x > 15 && end.position.y > 0.5F && std::abs(end.angle) < 0.3F,
                     qPrintable(QString("%1: %2, %3").arg(density).arg(end.position.x).arg(end.position.y)));
        }
    }

    void springsAndRopesCarryAHeavyLoad() {
        Draft draft({}, nullptr);
        Body load = drawnBody(Shape::box(1, 1), {0, 0});
        load.mass = 500;
        const BodyId sprung = draft.add(load);
        draft.add(springBetween(draft, {kWorld, {0, 2}}, {sprung, {0, 0}}));
        load.start.position = {5, 0};
        const BodyId roped = draft.add(load);
        QCOMPARE(addRope(draft, {{5, 4.5F}, {5, 0.5F}}, 0.4F, kWorld, roped).size(), 10U);
        const WorldState state = runFor(draft, 240);
        QVERIFY(near(state.motionOf(sprung)->position, {0, 0}, 0.5F));
        QVERIFY(near(state.motionOf(roped)->position, {5, 0}, 0.2F));
    }

    void ropeDrawnIntoABodyEndsAtItsEdge() {
        Draft draft({}, nullptr);
        const BodyId crate = draft.add(drawnBody(Shape::box(4, 4), {0, 0}));
        QCOMPARE(addRope(draft, {{0, 6.2F}, {0, 0}}, 0.4F, kWorld, crate).size(), 11U);
        QVERIFY(near(runFor(draft, 240).motionOf(crate)->position, {0, 0}, 0.2F));
    }

    void anyScribbleLosesItsCrossings() {
        QCOMPARE(areaOf(freehandBody({{-1, 0}, {4, 0}, {4, 4}, {0, 4}, {0, -1}}, 0.03F).shapes[0]), 16.0F);
        std::mt19937 random(3);
        std::uniform_real_distribution coordinate(-5.0F, 5.0F);
        for (int round = 0; round < 50; ++round) {
            Points scribble(20);
            std::ranges::generate(scribble, [&] { return Vec2{coordinate(random), coordinate(random)}; });
            QVERIFY(!crossesItself(freehandBody(scribble, 0.03F).shapes[0].points));
        }
    }
};

TOPPLE_TEST(EditingOperationsTest)
#include "editing_operations_test.moc"
