#include "model/scene/diagnostics/warnings.h"
#include "model/systems/standard_systems.h"
#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Auto accuracy where a scene is untidy or extreme. What Box2D gets right is asked of it too, which checks the test.
class SoundSolverTest : public QObject {
    Q_OBJECT

    static constexpr double kGravity = 10;
    static constexpr double kStep = 1.0 / 60;
    static constexpr JointId kFirstJoint{1};

    static Scene emptySpace() { return {.world = {.gravity = {}}}; }
    static Scene sceneWithChainFloor() {
        Scene scene;
        scene.bodies.add(bodyAt({}, Shape::chain({{-50, 0}, {50, 0}}), BodyType::Static));
        return scene;
    }
    static Body elasticBall(Vec2 position, float radius, Vec2 velocity = {}) {
        return {.start = {position, 0, velocity}, .shapes = {withSurface(Shape::circle(radius), 0, 1)}};
    }
    template <class Item, class Function>
    static void change(Table<Item>& table, typename Table<Item>::Id id, const Function& function) {
        Item item = *table.find(id);
        function(item);
        table.put(std::move(item));
    }
    static double widestGap(const Lab& lab) { return std::ranges::max(lab.pinGaps()); }
    static double highestPlace(Lab& lab, BodyId body, int steps) {
        double highest = lab[body].position.y;
        lab.run(steps, [&] { highest = std::max<double>(highest, lab[body].position.y); });
        return highest;
    }

    static void addAccuracies() {
        QTest::addColumn<Accuracy>("accuracy");
        QTest::newRow("plain") << Accuracy::Plain;
        QTest::newRow("auto") << Accuracy::Auto;
    }
    static void addSlopes() {
        QTest::addColumn<float>("slope");
        QTest::newRow("taut") << 0.0F;
        QTest::newRow("sagging") << 0.2F;
    }
    static void addFloors() {
        QTest::addColumn<Scene>("scene");
        QTest::newRow("box") << sceneWithFloor();
        QTest::newRow("chain") << sceneWithChainFloor();
    }

    /// Twenty planks of 0.5 m, bodies 1 to 20, whose ends are at y = 0.
    static Scene bridge(float slope) {
        Scene scene;
        const Points line = catenary({}, 20, 0.5F, slope);
        scene.joints.add(pinAt(scene, addLinks(scene, line, 0.1F), kWorld, line.back()));
        return scene;
    }

    /// A square of knots that are 1 m apart and pinned to their neighbours. Those columns hang from the world.
    static Scene netOf(std::uint32_t side, bool (*hangs)(std::uint32_t column)) {
        Scene scene;
        Shape knot = Shape::circle(0.4F);
        knot.group = -1;
        for (std::uint32_t row = 0; row < side; ++row) {
            for (std::uint32_t column = 0; column < side; ++column) {
                const Vec2 place{float(column), -float(row)};
                const BodyId id = scene.bodies.add(bodyAt(place, knot));
                if (column > 0)
                    scene.joints.add(pinAt(scene, BodyId{number(id) - 1}, id, place - Vec2{0.5F, 0}));
                if (row > 0 || hangs(column))
                    scene.joints.add(pinAt(scene, row ? BodyId{number(id) - side} : kWorld, id, place + Vec2{0, 0.5F}));
            }
        }
        return scene;
    }

    static BodyId addCrateOnBridge(Scene& scene) {
        return scene.bodies.add(bodyAt({5, scene.startOf(BodyId{10}).position.y + 0.6F}, Shape::box(1, 1)));
    }

    static void addRagdoll(Scene& scene, const Transform& place, int group) {
        const auto add = [&](BodyId parent, Vec2 from, Vec2 to, float thickness) {
            Body part = barBetween(place.toWorld(from), place.toWorld(to), thickness);
            part.shapes[0].group = group;
            part.angularDamping = 0.5F;
            const BodyId id = scene.bodies.add(part);
            Joint pin = pinAt(scene, parent, id, place.toWorld(from));
            pin.enableLimit = true;
            pin.lowerLimit = -0.9F;
            pin.upperLimit = 0.7F;
            if (parent != kWorld)
                scene.joints.add(pin);
            return id;
        };
        const BodyId trunk = add(kWorld, {0, 0}, {0, 0.55F}, 0.25F);
        add(trunk, {0, 0.65F}, {0, 0.75F}, 0.2F);
        for (const float side : {-1.0F, 1.0F}) {
            const Vec2 elbow{0.2F * side, 0.3F};
            const Vec2 knee{0.1F * side, -0.45F};
            add(add(trunk, {0, 0.5F}, elbow, 0.09F), elbow, {0.3F * side, 0}, 0.08F);
            add(add(trunk, {0, 0}, knee, 0.13F), knee, {0.15F * side, -0.9F}, 0.1F);
        }
    }

private Q_SLOTS:
    void openPinsCloseQuietly_data() {
        QTest::addColumn<float>("slope");
        QTest::addColumn<Vec2>("gap"); // In each pin. One along the bridge makes it too short.
        QTest::newRow("taut, 2 mm across") << 0.0F << Vec2{0, 0.002F};
        QTest::newRow("taut, 0.5 mm along") << 0.0F << Vec2{0.0005F, 0};
        QTest::newRow("taut, 1 cm along") << 0.0F << Vec2{0.01F, 0};
        QTest::newRow("sagging, 2 mm along") << 0.4F << Vec2{0.002F, 0};
        QTest::newRow("sagging, 2 mm aslant") << 0.2F << Vec2{0.0016F, 0.0012F};
    }
    void openPinsCloseQuietly() {
        QFETCH(float, slope);
        QFETCH(Vec2, gap);
        Scene scene = bridge(slope);
        for (std::uint32_t id = 1; id <= 20; ++id)
            change(scene.joints, JointId{id}, [&](Joint& pin) { pin.anchorB += gap; });
        Lab lab(scene);
        VERIFY_AT_MOST(lab.peakSpeed(180), std::max(0.5, Lab(scene, Accuracy::Plain).peakSpeed(180)));
        // A straight bridge cannot close all its pins, but it need open none wider than they were in all.
        VERIFY_AT_MOST(widestGap(lab), slope > 0 ? 1e-4 : 20 * length(gap));
    }

    void movedPostDoesNotFlingACrateOffItsBridge_data() { addSlopes(); }
    void movedPostDoesNotFlingACrateOffItsBridge() {
        QFETCH(float, slope);
        Scene scene = bridge(slope);
        const BodyId crate = addCrateOnBridge(scene);
        const BodyId post = scene.bodies.add(bodyAt({}, Shape::circle(0.02F), BodyType::Static));
        change(scene.joints, kFirstJoint, [&](Joint& pin) { pin.bodyA = post; });
        for (const Accuracy accuracy : {Accuracy::Plain, Accuracy::Auto}) {
            Lab lab(scene, accuracy);
            lab.run(60);
            lab.edit([&](Scene& design) {
                change(design.bodies, post, [](Body& body) { body.start.position.x -= 0.01F; });
            });
            VERIFY_AT_MOST(highestPlace(lab, crate, 120), scene.startOf(crate).position.y + 0.1);
            QVERIFY(lab[crate].position.y > lab[10].position.y);
        }
    }

    void bridgeOutlivesASwitchFromPlain_data() { addSlopes(); }
    void bridgeOutlivesASwitchFromPlain() {
        QFETCH(float, slope);
        Scene scene = bridge(slope);
        const BodyId crate = addCrateOnBridge(scene);
        Lab lab(scene, Accuracy::Plain);
        const double peakInPlain = lab.peakSpeed(100);
        QVERIFY(widestGap(lab) > 1e-3);
        lab.edit([](Scene& design) { design.world.switchTo(Accuracy::Auto); });
        double highest = lab[crate].position.y;
        const auto watch = [&] { highest = std::max<double>(highest, lab[crate].position.y); };
        VERIFY_AT_MOST(lab.peakSpeed(180, watch), peakInPlain);
        VERIFY_AT_MOST(highest, scene.startOf(crate).position.y + 0.1);
        QVERIFY(lab[crate].position.y > lab[10].position.y);
        VERIFY_AT_MOST(widestGap(lab), 1e-3);
    }

    void movedPostLiftsItsCrateAndNoMore_data() { addAccuracies(); }
    void movedPostLiftsItsCrateAndNoMore() {
        QFETCH(Accuracy, accuracy);
        const double slop = accuracy == Accuracy::Plain ? 0.006 : 0.0005;
        Scene scene;
        const BodyId post = scene.bodies.add(bodyAt({0, -1}, Shape::box(0.6F, 2), BodyType::Static));
        const BodyId crate = scene.bodies.add(bodyAt({0, 0.5F}, Shape::box(1, 1)));
        Lab lab(scene, accuracy);
        for (const float lift : {0.01F, 0.2F}) {
            QVERIFY(lab.settles(120));
            const double raised = lab[crate].position.y + lift;
            lab.edit([&](Scene& design) {
                change(design.bodies, post, [&](Body& body) { body.start.position.y += lift; });
            });
            VERIFY_AT_MOST(highestPlace(lab, crate, 90), raised + slop);
            VERIFY_NEAR(lab[crate].position.y, raised, slop);
        }
    }

    void movedAnchorLiftsItsChainAndNoMore_data() { addAccuracies(); }
    void movedAnchorLiftsItsChainAndNoMore() {
        QFETCH(Accuracy, accuracy);
        Scene scene;
        const BodyId end = addLinks(scene, {{0, 0}, {0, -1}, {0, -2}, {0, -3}}, 0.1F);
        Lab lab(scene, accuracy);
        lab.run(10);
        lab.edit([](Scene& design) { change(design.joints, kFirstJoint, [](Joint& pin) { pin.anchorA.y += 0.3F; }); });
        VERIFY_AT_MOST(highestPlace(lab, end, 90), -2.2 + 0.001);
        VERIFY_NEAR(lab[end].position.y, -2.2, 0.01);
    }

    void winchDoesNotThrowItsLoad_data() { addAccuracies(); }
    void winchDoesNotThrowItsLoad() {
        QFETCH(Accuracy, accuracy);
        Scene scene;
        const BodyId load = scene.bodies.add(bodyAt({0, -5}, Shape::box(0.5F, 0.5F)));
        scene.joints.add(
            {.type = JointType::Distance, .bodyB = load, .length = 5, .maxLength = 5, .enableLimit = true});
        Lab lab(scene, accuracy);
        const auto windIn = [&](float metres) {
            lab.edit([&](Scene& design) {
                change(design.joints, kFirstJoint, [&](Joint& rope) { rope.length = rope.maxLength -= metres; });
            });
        };
        for (int i = 0; i < 100; ++i) {
            windIn(0.01F);
            lab.run(1);
            VERIFY_AT_MOST(lab[load].position.y, -5 + 0.01 * (i + 1) + 0.02);
        }
        // A load that truly rose at 0.6 m/s would fly on for 18 mm.
        VERIFY_AT_MOST(highestPlace(lab, load, 60), -4 + 0.02);
        windIn(0.5F);
        VERIFY_AT_MOST(highestPlace(lab, load, 90), -3.5 + 0.001);
        VERIFY_NEAR(lab[load].position.y, -3.5, 0.006);
    }

    void overlappingStackEasesApart_data() { addAccuracies(); }
    void overlappingStackEasesApart() {
        QFETCH(Accuracy, accuracy);
        const double skins = accuracy == Accuracy::Plain ? 0.1 : 0.002;
        Scene scene = sceneWithFloor();
        BodyId top{};
        for (int i = 0; i < 5; ++i)
            top = scene.bodies.add(bodyAt({0, 0.4F + 0.8F * float(i)}, Shape::box(1, 1)));
        Lab lab(scene, accuracy);
        VERIFY_AT_MOST(Lab(scene, accuracy).peakSpeed(180), 0.5);
        VERIFY_AT_MOST(highestPlace(lab, top, 180), 4.5 + skins);
        VERIFY_NEAR(lab[top].position.y, 4.5, skins);
    }

    void bodiesOnOneSpotPartWithoutSpeed_data() {
        QTest::addColumn<Accuracy>("accuracy");
        QTest::addColumn<Shape>("shape");
        QTest::newRow("boxes in plain") << Accuracy::Plain << Shape::box(0.5F, 0.5F);
        QTest::newRow("boxes") << Accuracy::Auto << Shape::box(0.5F, 0.5F);
        QTest::newRow("elastic balls") << Accuracy::Auto << withSurface(Shape::circle(0.25F), 0, 1);
    }
    void bodiesOnOneSpotPartWithoutSpeed() {
        QFETCH(Accuracy, accuracy);
        QFETCH(Shape, shape);
        constexpr std::uint32_t kCount = 12;
        Scene scene = emptySpace();
        for (std::uint32_t i = 0; i < kCount; ++i)
            scene.bodies.add(bodyAt({}, shape));
        Lab lab(scene, accuracy);
        VERIFY_AT_MOST(lab.peakSpeed(300), 0.01);
        for (std::uint32_t a = 1; a <= kCount; ++a) {
            VERIFY_AT_MOST(length(lab[a].position), 0.5 * kCount);
            for (std::uint32_t b = 1; b < a; ++b)
                VERIFY_AT_MOST(0.5 - distance(lab[a].position, lab[b].position), 0.005);
        }
    }

    void copiesFromOneSpotOnlyFall_data() { addAccuracies(); }
    void copiesFromOneSpotOnlyFall() {
        QFETCH(Accuracy, accuracy);
        Scene scene;
        const BodyId drop = scene.bodies.add({.enabled = false, .shapes = {Shape::circle(0.2F)}});
        ofKind<Emitter>(scene).add({.templateId = drop, .rate = 60});
        Lab lab(scene, accuracy);
        for (int step = 1; step <= 60; ++step)
            VERIFY_AT_MOST(lab.peakSpeed(1), kGravity * kStep * step + 0.05);
        QVERIFY(lab.state().scene.bodies.size() > 55);
    }

    void kinematicPressPushesNothingThroughTheFloor_data() { addFloors(); }
    void kinematicPressPushesNothingThroughTheFloor() {
        QFETCH(Scene, scene);
        const BodyId box = scene.bodies.add(bodyAt({0, 0.25F}, Shape::box(0.5F, 0.5F)));
        const BodyId press =
            scene.bodies.add({.type = BodyType::Kinematic, .start = {{0, 1.52F}}, .shapes = {Shape::box(6, 2)}});
        Lab lab(scene);
        double lowest = 1;
        const auto watch = [&] { lowest = std::min<double>(lowest, lab[box].position.y); };
        // The press stops 2 cm above the floor, waits, and goes back up.
        for (const float speed : {-0.5F, 0.0F, 0.5F, 0.5F}) {
            lab.edit([](Scene&) {}, {{press, {.velocityY = speed}}});
            VERIFY_AT_MOST(lab.peakSpeed(60, watch), 1);
        }
        QVERIFY(lowest > 0);
        VERIFY_NEAR(lab[box].position.y, 0.25, 0.0025);
    }

    void motorPressStallsOnABox_data() { addFloors(); }
    void motorPressStallsOnABox() {
        QFETCH(Scene, scene);
        const BodyId box = scene.bodies.add({.start = {{0, 0.25F}}, .mass = 1, .shapes = {Shape::box(0.5F, 0.5F)}});
        const BodyId press = scene.bodies.add({.start = {{0, 1}}, .mass = 5, .shapes = {Shape::box(2, 0.5F)}});
        scene.joints.add({.type = JointType::Prismatic,
                          .bodyB = press,
                          .axis = {0, 1},
                          .enableMotor = true,
                          .motorSpeed = -0.5F,
                          .maxMotorForce = 10'000});
        Lab lab(scene);
        VERIFY_AT_MOST(lab.peakSpeed(180), 0.55);
        VERIFY_NEAR(lab[box].position.y, 0.25, 0.005);
        VERIFY_NEAR(lab[press].position.y, 0.75, 0.005);
    }

    void heavyBoxLandsOnALightOne_data() { addFloors(); }
    void heavyBoxLandsOnALightOne() {
        QFETCH(Scene, scene);
        const BodyId light =
            scene.bodies.add({.start = {{0, 0.1F}}, .mass = 0.25F, .shapes = {Shape::box(0.4F, 0.2F)}});
        const BodyId heavy = scene.bodies.add({.start = {{0, 3.2F}}, .mass = 500, .shapes = {Shape::box(2, 1)}});
        Lab lab(scene);
        double lowest = 1;
        const auto watch = [&] { lowest = std::min<double>(lowest, lab[light].position.y); };
        VERIFY_AT_MOST(lab.peakSpeed(150, watch), 1.01 * std::sqrt(2 * kGravity * 2.5));
        VERIFY_NEAR(lowest, 0.1, 0.02);
        VERIFY_NEAR(lab[light].position.y, 0.1, 0.002);
        VERIFY_NEAR(lab[heavy].position.y, 0.7, 0.004);
    }

    void buriedBodyComesOut_data() {
        QTest::addColumn<Accuracy>("accuracy");
        QTest::addColumn<Scene>("ground");
        const auto groundOf = [](const Shape& shape) {
            Scene scene;
            scene.bodies.add(bodyAt({}, shape, BodyType::Static));
            return scene;
        };
        Scene tiles;
        for (int row = 0; row < 5; ++row) {
            for (int column = -6; column < 6; ++column)
                tiles.bodies.add(
                    bodyAt({float(column) + 0.5F, -float(row) - 0.5F}, Shape::box(1, 1), BodyType::Static));
        }
        const Points valley{{-6, -5}, {6, -5}, {6, 1}, {4, 0.6F}, {3, 0.7F}, {1, 0}, {-1, 0}, {-3, 0.7F}, {-6, 0.8F}};
        QTest::newRow("box in plain") << Accuracy::Plain << groundOf(Shape::box(12, 5, {0, -2.5F}));
        QTest::newRow("box") << Accuracy::Auto << groundOf(Shape::box(12, 5, {0, -2.5F}));
        QTest::newRow("concave") << Accuracy::Auto << groundOf(Shape::polygon(valley));
        QTest::newRow("tiles") << Accuracy::Auto << tiles;
    }
    void buriedBodyComesOut() {
        QFETCH(Accuracy, accuracy);
        QFETCH(Scene, ground);
        for (const Shape& shape : {Shape::circle(0.2F), Shape::box(0.4F, 0.4F)}) {
            for (const Vec2 place : {Vec2{0.3F, -0.3F}, Vec2{1, -0.6F}, Vec2{-0.9F, -1.2F}}) {
                Scene scene = ground;
                const BodyId buried = scene.bodies.add(bodyAt(place, shape));
                Lab lab(scene, accuracy);
                VERIFY_AT_MOST(highestPlace(lab, buried, 240), 0.5);
                VERIFY_AT_MOST(0.2 - lab[buried].position.y, 0.006);
            }
        }
    }

    void breakingPinsHardlySlowABall() {
        constexpr float kStrength = 40;
        Scene scene = emptySpace();
        const BodyId ball =
            scene.bodies.add({.start = {{-1, 0}, 0, {6, 0}}, .mass = 100, .shapes = {Shape::circle(0.3F)}});
        const BodyId gate = scene.bodies.add({.mass = 3, .shapes = {Shape::box(0.1F, 3)}});
        for (const float y : {-1.5F, 1.5F}) {
            Joint pin = pinAt(scene, kWorld, gate, {0, y});
            pin.breakForce = kStrength;
            scene.joints.add(pin);
        }
        Lab lab(scene);
        lab.run(30);
        QVERIFY(lab[kFirstJoint].broken && lab[JointId{2}].broken);
        VERIFY_NEAR(100 * lab[ball].linearVelocity.x + 3 * lab[gate].linearVelocity.x, 600, 2 * kStrength * kStep);
    }

    void ropeThatSnapsPassesOnOnlyItsStrength() {
        Scene scene = emptySpace();
        const BodyId stone =
            scene.bodies.add({.start = {{1, 0}, 0, {10, 0}}, .mass = 2, .shapes = {Shape::circle(0.1F)}});
        scene.joints.add({.type = JointType::Distance,
                          .bodyB = stone,
                          .length = 2.05F,
                          .maxLength = 2.05F,
                          .enableLimit = true,
                          .breakForce = 30});
        Lab lab(scene);
        lab.run(30);
        QVERIFY(lab[kFirstJoint].broken);
        VERIFY_NEAR(2 * lab[stone].linearVelocity.x, 20, 30 * kStep);
    }

    void jointHoldsUpToItsStrength_data() { addAccuracies(); }
    void jointHoldsUpToItsStrength() {
        QFETCH(Accuracy, accuracy);
        for (const float strength : {98.0F, 102.0F}) {
            Scene scene;
            const BodyId load = scene.bodies.add({.mass = 10, .shapes = {Shape::circle(0.1F)}});
            scene.joints.add({.bodyB = load, .breakForce = strength});
            Lab lab(scene, accuracy);
            lab.run(60);
            QCOMPARE(lab[kFirstJoint].broken, strength < 100);
        }
    }

    void onlyTheWeakestLinkBreaks() {
        for (const JointId weakest : {JointId{1}, JointId{4}, JointId{8}}) {
            Scene scene;
            Points line;
            for (int i = 0; i <= 8; ++i)
                line.push_back({0, -0.5F * float(i)});
            change(scene.bodies, addLinks(scene, line, 0.1F), [](Body& load) { load.mass = 40; });
            for (std::uint32_t id = 1; id <= 8; ++id)
                change(scene.joints, JointId{id}, [&](Joint& pin) { pin.breakForce = pin.id == weakest ? 80 : 100; });
            Lab lab(scene);
            lab.run(60);
            for (const Joint& pin : scene.joints)
                QCOMPARE(lab[pin.id].broken, pin.id == weakest);
        }
    }

    void tallTowerStands_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<float>("size");
        QTest::newRow("40 of 5 cm") << 40 << 0.05F;
        QTest::newRow("100 of 1 m") << 100 << 1.0F;
    }
    void tallTowerStands() {
        QFETCH(int, count);
        QFETCH(float, size);
        Scene scene = sceneWithFloor();
        scene.world = {.accuracy = Accuracy::Auto, .allowSleep = false};
        BodyId top{};
        for (int i = 0; i < count; ++i)
            top = scene.bodies.add(
                bodyAt(Vec2{0.005F * float(i * 3 % 5 - 2), float(i) + 0.5F} * size, Shape::box(size, size)));
        Lab lab(scene);
        lab.run(900);
        VERIFY_NEAR(lab[top].position.x, scene.startOf(top).position.x, 0.1 * size);
        VERIFY_NEAR(lab[top].position.y, scene.startOf(top).position.y, 0.002 * size * count);
        QVERIFY(!lab.state().fault);
        QVERIFY(warningsOf(scene).empty());
    }

    void thousandfoldLoadRests_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<float>("size");
        QTest::newRow("on one box of 10 cm") << 1 << 0.1F;
        QTest::newRow("on three boxes of 1 m") << 3 << 1.0F;
    }
    void thousandfoldLoadRests() {
        QFETCH(int, count);
        QFETCH(float, size);
        Scene scene = sceneWithFloor();
        scene.world.accuracy = Accuracy::Auto;
        for (int i = 0; i < count; ++i)
            scene.bodies.add({.start = {{0, size * (float(i) + 0.5F)}}, .mass = 1, .shapes = {Shape::box(size, size)}});
        const Vec2 place = Vec2{0.1F, float(count) + 0.5F} * size;
        const BodyId load = scene.bodies.add({.start = {place}, .mass = 1000, .shapes = {Shape::box(size, size)}});
        Lab lab(scene);
        QVERIFY(lab.settles(300));
        VERIFY_AT_MOST(distance(lab[load].position, place), 0.01 * size * count);
        QVERIFY(!lab.state().fault);
        QVERIFY(warningsOf(scene).empty());
    }

    void farBodiesChangeNoBit_data() {
        QTest::addColumn<bool>("awake");
        QTest::addColumn<float>("size");
        QTest::newRow("asleep") << false << 0.5F;
        QTest::newRow("awake") << true << 0.5F;
        QTest::newRow("awake and tiny") << true << 0.03F;
    }
    void farBodiesChangeNoBit() {
        QFETCH(bool, awake);
        QFETCH(float, size);
        Scene scene = sceneWithFloor(1000);
        for (int i = 0; i < 8; ++i)
            scene.bodies.add(bodyAt({0.2F * float(i), 0.5F + 1.01F * float(i)}, Shape::box(1, 1)));
        addLinks(scene, catenary({-6, 4}, 6, 0.5F, 0.3F), 0.1F);
        scene.bodies.add(elasticBall({-2, 1}, 0.2F, {30, 2}));
        Scene crowded = scene;
        for (int i = 0; i < 1000; ++i) {
            const auto [row, column] = std::div(i, 200);
            Body body = bodyAt(Vec2{200, 0} + Vec2{1.2F * float(column), float(row) + 0.5F} * size,
                               withSurface(Shape::box(size, size), 0.3F, 0.5F));
            body.start.linearVelocity = awake ? rotated({4 * size, 0}, float(i)) : Vec2{};
            body.start.awake = awake;
            crowded.bodies.add(body);
        }
        Lab alone(scene);
        Lab among(crowded);
        for (int step = 1; step <= 60; ++step) {
            alone.run(1);
            among.run(1);
            for (const Body& body : scene.bodies)
                QVERIFY2(alone[body.id] == among[body.id],
                         qPrintable(QString("Body %1 differs at step %2").arg(number(body.id)).arg(step)));
        }
    }

    void impactCrossesARowWithGapsInOneStep() {
        Scene scene = emptySpace();
        scene.bodies.add(elasticBall({-0.08F, 0}, 0.03F, {10, 0}));
        for (int i = 0; i < 10; ++i)
            scene.bodies.add(elasticBall({0.061F * float(i), 0}, 0.03F));
        Lab lab(scene);
        lab.run(1);
        for (std::uint32_t id = 1; id <= 11; ++id)
            VERIFY_NEAR(lab[id].linearVelocity.x, id == 11 ? 10 : 0, 0.02);
    }

    void breakShotScattersARackInOneStep() {
        constexpr float kPitch = 0.0605F;
        Scene scene = emptySpace();
        scene.bodies.add(elasticBall({-0.08F, 0.002F}, 0.03F, {10, 0}));
        for (int row = 0; row < 5; ++row) {
            for (int i = 0; i <= row; ++i)
                scene.bodies.add(elasticBall(Vec2{0.866F * float(row), float(i) - float(row) / 2} * kPitch, 0.03F));
        }
        Lab lab(scene);
        const double energy = lab.energy();
        lab.run(1);
        VERIFY_NEAR(lab.energy(), energy, 0.002 * energy);
        QVERIFY(length(lab[12].linearVelocity) > 0.5 && length(lab[16].linearVelocity) > 0.5); // The far corners.
        Vec2 sum;
        for (std::uint32_t a = 1; a <= 16; ++a) {
            sum += lab[a].linearVelocity;
            for (std::uint32_t b = 1; b < a; ++b)
                VERIFY_AT_MOST(0.06 - distance(lab[a].position, lab[b].position), 0.0006);
        }
        VERIFY_AT_MOST(distance(sum, {10, 0}), 0.001);
    }

    void fastBallRicochetsInAThinBox_data() {
        QTest::addColumn<std::vector<Shape>>("walls");
        const Points corners{{-0.55F, -0.55F}, {0.55F, -0.55F}, {0.55F, 0.55F}, {-0.55F, 0.55F}};
        QTest::newRow("chain") << std::vector{Shape::chain(corners, true)};
        QTest::newRow("boxes") << std::vector{
            Shape::box(0.01F, 1.2F, {-0.555F, 0}), Shape::box(0.01F, 1.2F, {0.555F, 0}),
            Shape::box(1.2F, 0.01F, {0, -0.555F}), Shape::box(1.2F, 0.01F, {0, 0.555F})};
    }
    void fastBallRicochetsInAThinBox() {
        QFETCH(std::vector<Shape>, walls);
        constexpr Vec2 kVelocity{313.7F, 127.3F};
        Scene scene = emptySpace();
        const BodyId ball = scene.bodies.add(elasticBall({}, 0.05F, kVelocity));
        scene.bodies.add({.type = BodyType::Static, .shapes = walls});
        // The ball's centre has 1 m of room, in which its straight way is folded.
        const auto folded = [](double way) { return std::asin(std::sin(std::numbers::pi * way)) / std::numbers::pi; };
        Lab lab(scene);
        for (int step = 1; step <= 60; ++step) {
            const Vec2 unfolded = lab[ball].position + lab[ball].linearVelocity / 60;
            lab.run(1);
            VERIFY_NEAR(lab[ball].position.x, folded(unfolded.x), 0.01);
            VERIFY_NEAR(lab[ball].position.y, folded(unfolded.y), 0.01);
            VERIFY_AT_MOST(std::max(std::abs(lab[ball].position.x), std::abs(lab[ball].position.y)), 0.501);
            VERIFY_NEAR(length(lab[ball].linearVelocity), length(kVelocity), 0.002 * length(kVelocity));
        }
    }

    void deflectedBallHitsASleeperInTheSameStep() {
        Scene scene = emptySpace();
        const BodyId ball = scene.bodies.add(elasticBall({-0.5F, 0}, 0.05F, {100, 0}));
        Body sleeper = elasticBall({0, 0.7F}, 0.05F);
        sleeper.start.awake = false;
        const BodyId struck = scene.bodies.add(sleeper);
        // The mirror turns the ball upwards when its centre is at the origin.
        scene.bodies.add(bodyAt(rotated({0, -0.1F}, kPi / 4), Shape::box(0.6F, 0.1F, {}, kPi / 4), BodyType::Static));
        Lab lab(scene);
        QVERIFY(!lab[struck].awake);
        lab.run(1);
        VERIFY_AT_MOST(length(lab[ball].linearVelocity), 1);
        VERIFY_AT_MOST(distance(lab[struck].linearVelocity, {0, 100}), 1);
        VERIFY_NEAR(lab[struck].position.y, 0.7 + 100 * kStep - 1.1, 0.02);
    }

    void denseNetStretchesUnderOnePercent() {
        Lab lab(netOf(27, [](std::uint32_t column) { return column % 13 == 0; }));
        for (int i = 0; i < 12; ++i) {
            lab.run(10);
            VERIFY_AT_MOST(widestGap(lab), 0.01);
        }
        QVERIFY(!lab.state().fault);
    }

    void largeNetSagsUnderOnePercent() {
        Lab lab(netOf(40, [](std::uint32_t column) { return column % 13 == 0; }));
        for (int i = 0; i < 12; ++i) {
            lab.run(10);
            VERIFY_AT_MOST(widestGap(lab), 0.1);
            VERIFY_NEAR(lab[BodyId{40 * 40}].position.y, -39, 0.39);
        }
    }

    /// Seven pins bear all 2,500 knots. The bottom corners swing, so the middle is measured.
    void netThatHangsFromItsMiddleDoesNotCreep() {
        Lab lab(netOf(50, [](std::uint32_t column) { return column >= 22 && column <= 28; }));
        for (int i = 0; i < 5; ++i) {
            lab.run(60);
            VERIFY_AT_MOST(widestGap(lab), 0.17);
            VERIFY_NEAR(lab[BodyId{50 * 50 - 25}].position.y, -49, 0.49);
        }
    }

    /// Discs of 0.1 m that are laid in a close packing have their true places, so all that they sink is error.
    void deepHeapOfGrainsSinksUnderOnePercent() {
        constexpr int kSide = 70;
        const float rise = 0.1F * std::sqrt(0.75F);
        Scene scene;
        scene.bodies.add(bodyAt({}, Shape::chain({{0, 9}, {0, 0}, {7.05F, 0}, {7.05F, 9}}), BodyType::Static));
        BodyId top{};
        for (int row = 0; row < kSide; ++row) {
            for (int i = 0; i < kSide; ++i) {
                const Vec2 place{0.05F + 0.1F * float(i) + 0.05F * float(row % 2), 0.05F + rise * float(row)};
                const BodyId id = scene.bodies.add(bodyAt(place, Shape::circle(0.05F)));
                top = i == kSide / 2 ? id : top;
            }
        }
        const double height = scene.startOf(top).position.y;
        Lab lab(scene);
        lab.run(40);
        VERIFY_NEAR(lab[top].position.y, height, 0.01 * height);
        QVERIFY(!lab.state().fault);
    }

    /// Links that are 5% too long for their span hang in a parabola whose sag is √(3 · 0.05 / 8) of it.
    void slackBridgeThatIsTypedStraightSags() {
        Scene scene;
        BodyId last = kWorld;
        for (int i = 0; i < 20; ++i) {
            Body link = bodyAt({0.5F * float(i) + 0.25F, 0}, Shape::box(0.525F, 0.1F));
            link.linearDamping = 2;
            const BodyId id = scene.bodies.add(link);
            scene.joints.add(
                {.bodyA = last, .bodyB = id, .anchorA = {i > 0 ? 0.2625F : 0, 0}, .anchorB = {-0.2625F, 0}});
            last = id;
        }
        scene.joints.add({.bodyB = last, .anchorA = {10, 0}, .anchorB = {0.2625F, 0}});
        Lab lab(scene);
        lab.run(480);
        VERIFY_NEAR(lab[10].position.y, -10 * std::sqrt(3 * 0.05 / 8), 0.03);
        VERIFY_AT_MOST(widestGap(lab), 1e-4);
    }

    /// The blow locks the straight chain with a great stress, just before its pins get play.
    void slackStraightChainGainsNoEnergyFromABlow() {
        Scene scene = emptySpace();
        BodyId last = kWorld;
        for (int i = 0; i < 11; ++i) {
            Body link = bodyAt({float(i) + 0.5F, 0}, Shape::box(1.02F, 0.2F));
            link.start.linearVelocity = {0, i % 3 == 0 ? 4.0F : -3.0F};
            link.shapes[0].density = i % 5 == 0 ? 50 : 1;
            const BodyId id = scene.bodies.add(link);
            scene.joints.add({.bodyA = last, .bodyB = id, .anchorA = {i > 0 ? 0.51F : 0, 0}, .anchorB = {-0.51F, 0}});
            last = id;
        }
        scene.joints.add({.bodyB = last, .anchorA = {11, 0}, .anchorB = {0.51F, 0}});
        Lab lab(scene);
        lab.run(1);
        const double before = lab.energy();
        double greatest = 0;
        lab.run(60, [&] { greatest = std::max(greatest, lab.energy()); });
        VERIFY_AT_MOST(greatest, 1.01 * before + 0.01);
    }

    void kinematicCamLiftsAFollowerAgainstItsSpring() {
        Scene scene;
        scene.bodies.add({.type = BodyType::Kinematic,
                          .start = {.angularVelocity = 2},
                          .shapes = {Shape::circle(0.05F, {0.015F, 0})}});
        const BodyId follower =
            scene.bodies.add({.start = {{0, 0.055F}}, .mass = 0.02F, .shapes = {Shape::box(0.08F, 0.01F)}});
        scene.joints.add({.type = JointType::Prismatic, .bodyB = follower, .anchorA = {0, 0.055F}, .axis = {0, 1}});
        scene.joints.add(
            {.type = JointType::Distance, .bodyB = follower, .anchorA = {0, 0.2F}, .length = 0.2F, .stiffness = 200});
        Lab lab(scene);
        for (int step = 0; step < 200; ++step) {
            lab.run(1);
            VERIFY_NEAR(lab[follower].position.y, 0.055 + 0.015 * std::sin(2 * lab.seconds()), 3e-4);
        }
    }

    void nothingLeavesADrumThatIsADynamicChain() {
        Randomizer draw(3);
        Scene scene;
        Points rim;
        for (int i = 0; i < 64; ++i)
            rim.push_back(rotated({1, 0}, float(i) * kPi / 32));
        const BodyId drum = scene.bodies.add({.mass = 20, .inertia = 20, .shapes = {Shape::chain(rim, true)}});
        scene.joints.add({.bodyB = drum, .enableMotor = true, .motorSpeed = 2, .maxMotorTorque = 1e5F});
        for (int i = 0; i < 80; ++i)
            scene.bodies.add(bodyAt(rotated({draw.between(0, 0.7F), 0}, float(i)),
                                    Shape::box(draw.sized(0.015F, 0.1F), draw.sized(0.04F, 0.1F))));
        Lab lab(scene);
        lab.run(300);
        for (const Body& body : scene.bodies)
            VERIFY_AT_MOST(length(lab[body.id].position), 1);
    }

    void slowStepCanBeGivenUp() {
        Scene scene = pyramidScene(30);
        scene.world.accuracy = Accuracy::Auto;
        Run run(scene, standardSystems());
        const Bytes before = run.capture();
        const std::optional<Halt> halt = run.advance([] { return true; });
        QVERIFY(halt && halt->requested && halt->undone);
        QVERIFY(run.capture() == before);
        // Once it is known to be quick, a step no longer pays for the capture that undoing needs.
        QVERIFY(!run.advance());
        QVERIFY(!run.advance([] { return true; }));
    }

    void ragdollsFallAsleep_data() { addAccuracies(); }
    void ragdollsFallAsleep() {
        QFETCH(Accuracy, accuracy);
        Scene scene = sceneWithFloor();
        for (int i = 0; i < 20; ++i)
            addRagdoll(scene, {{3 * float(i - 10), 1.5F + 2 * float(i % 2)}, 0.7F * float(i) + 0.2F}, -1 - i);
        QVERIFY(Lab(scene, accuracy).settles(900));
    }
};

TOPPLE_TEST(SoundSolverTest)
#include "sound_solver_test.moc"
