#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Thrusts, attractors, fluids and blows against the textbook. Each seed draws other numbers.
class ForcesTest : public QObject {
    Q_OBJECT

    static Scene space() { return {.world = {.gravity = {}}}; }

    /// Below y = 0.
    static Scene lake(float density, float drag = 1, Vec2 flow = {}) {
        Scene scene;
        ofKind<Force>(scene).add({.type = ForceType::Fluid,
                                  .points = {{-9000, -9000}, {9000, -9000}, {9000, 0}, {-9000, 0}},
                                  .density = density,
                                  .drag = drag,
                                  .flow = flow});
        return scene;
    }

    Randomizer draw_{0};

private Q_SLOTS:
    void initTestCase_data() { addSeedRows(3); }
    void init() {
        QFETCH_GLOBAL(unsigned, seed);
        draw_ = Randomizer(seed);
    }

    void tenNewtonsGiveTwoKilogramsFiveMetresPerSecondSquared() {
        Scene scene = space();
        const BodyId id = scene.bodies.add({.mass = 2, .shapes = {Shape::circle(draw_.sized(0.05F, 2))}});
        ofKind<Force>(scene).add({.body = id, .force = {10, 0}});
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Lab lab(scene, accuracy);
            lab.run(120);
            VERIFY_NEAR(lab[id].linearVelocity.x, 10, 1e-3);
            VERIFY_NEAR(lab[id].position.x, 10, accuracy == Accuracy::Auto ? 1e-3 : 0.1);
            VERIFY_NEAR(lab.state().accelerations[0].x, 5, 1e-3);
        }
    }

    void torqueTurnsAndAnEngineTurnsWithItsBody() {
        const float torque = draw_.between(-3, 3);
        Scene scene = space();
        const BodyId wheel = scene.bodies.add({.inertia = 2, .shapes = {Shape::circle(1)}});
        const BodyId rocket = scene.bodies.add({.start = {{9, 0}, kPi / 2}, .mass = 1, .shapes = {Shape::circle(1)}});
        ofKind<Force>(scene).add({.body = wheel, .torque = torque});
        ofKind<Force>(scene).add({.body = rocket, .force = {4, 0}, .turnsWithBody = true});
        Lab lab(scene);
        lab.run(60);
        VERIFY_NEAR(lab[wheel].angularVelocity, torque / 2, 1e-4);
        VERIFY_NEAR(distance(lab[rocket].linearVelocity, {0, 4}), 0, 1e-4);
    }

    void keyedThrustWakesItsBodyAndPushesOnlyWhileHeld() {
        Scene scene = space();
        const BodyId id = scene.bodies.add({.mass = 1, .shapes = {Shape::circle(1)}});
        ofKind<Force>(scene).add({.body = id, .force = {0, 6}, .key = "Shift"});
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Lab lab(scene, accuracy);
            QVERIFY(lab.settles(200));
            for (const bool down : {true, false}) {
                lab.apply(KeyChange{"Shift", down});
                lab.run(30);
                VERIFY_NEAR(lab[id].linearVelocity.y, 3, 1e-3);
            }
        }
    }

    void orbitKeepsItsRadiusForTenTurnsAndHasKeplersPeriod() {
        const float radius = draw_.sized(0.5F, 50);
        const float period = draw_.sized(1, 10);
        const float speed = 2 * kPi * radius / period;
        Scene scene = space();
        scene.bodies.add({.start = {{radius, 0}, 0, {0, speed}}, .shapes = {Shape::circle(0.05F)}});
        ofKind<Force>(scene).add({.type = ForceType::Attractor, .strength = speed * speed * radius});
        Lab lab(scene);
        Stopwatch watch;
        lab.run(std::int64_t(600 * period) + 5, [&] {
            VERIFY_NEAR(length(lab[1].position) / radius, 1, 0.01);
            watch.note(lab.seconds(), lab[1].position.y);
        });
        VERIFY_NEAR(watch.period() / period, 1, 0.005);
    }

    void attractorOnADynamicBodyKeepsMomentum() {
        const float mass = draw_.sized(1, 100);
        Scene scene = space();
        const BodyId star = scene.bodies.add({.mass = mass, .shapes = {Shape::circle(0.1F)}});
        scene.bodies.add({.start = {{4, 0}, 0, {0, 3}}, .mass = 1, .shapes = {Shape::circle(0.1F)}});
        ofKind<Force>(scene).add({.type = ForceType::Attractor, .body = star, .strength = 30});
        Lab lab(scene);
        lab.run(100);
        QVERIFY(lab[1].linearVelocity.x > 0.5F / mass);
        VERIFY_NEAR(distance(lab[1].linearVelocity * mass + lab[2].linearVelocity, {0, 3}), 0, 1e-3);
    }

    void blockFloatsAsDeepAsItsDensitySays() {
        const float size = draw_.sized(0.1F, 4);
        const float density = draw_.sized(1, 1000);
        for (const float share : {0.5F, draw_.between(0.15F, 0.85F)}) {
            Scene scene = lake(density);
            Shape block = Shape::box(3 * size, size);
            block.density = share * density;
            scene.bodies.add(bodyAt({0, size}, block));
            Lab lab(scene);
            QVERIFY(lab.settles(3600));
            VERIFY_NEAR(0.5 - lab[1].position.y / size, share, 0.01);
        }
    }

    void plankRightsItself() {
        const float size = draw_.sized(0.5F, 5);
        Scene scene = lake(2);
        scene.bodies.add({.start = {{}, draw_.between(1.2F, 1.5F)}, .shapes = {Shape::box(size, size / 8)}});
        Lab lab(scene);
        lab.run(1800);
        VERIFY_NEAR(std::sin(lab[1].angle), 0, 0.02);
    }

    void stoneSinksAtItsTerminalSpeedAndDriftsWithTheFlow() {
        const float radius = draw_.sized(0.05F, 1);
        const float drag = draw_.between(0.4F, 2);
        Scene scene = lake(0.25F, drag, {3, 0});
        scene.bodies.add(bodyAt({0, -10}, Shape::circle(radius)));
        Lab lab(scene);
        lab.run(1800);
        const double weight = (1 - 0.25) * kPi * radius * radius * 10;
        VERIFY_NEAR(-lab[1].linearVelocity.y / std::sqrt(2 * weight / (drag * 0.25 * 2 * radius)), 1, 0.01);
        VERIFY_NEAR(lab[1].linearVelocity.x, 3, 0.03);
    }

    void kickAndBlastChangeMomentumAtOnce() {
        Scene scene = space();
        for (const float x : {-2.0F, 3.0F, 9.0F})
            scene.bodies.add({.start = {{x, 0}}, .mass = 2, .inertia = 1, .shapes = {Shape::box(1, 1)}});
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Lab lab(scene, accuracy);
            QVERIFY(lab.settles(200));
            lab.apply(Blast{{}, 5, 10});
            lab.apply(Kick{BodyId{3}, {0.5F, 0}, {0, 4}});
            lab.run(1);
            VERIFY_NEAR(distance(lab[1].linearVelocity, {-3.5F, 0}), 0, 1e-3);
            VERIFY_NEAR(distance(lab[2].linearVelocity, {2.5F, 0}), 0, 1e-3);
            VERIFY_NEAR(distance(lab[3].linearVelocity, {0, 2}), 0, 1e-3);
            VERIFY_NEAR(lab[3].angularVelocity, 2, 1e-3);
        }
    }
};

TOPPLE_TEST(ForcesTest)
#include "forces_test.moc"
