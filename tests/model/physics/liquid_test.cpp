#include "io/stream/codecs/liquid_encoder.h"
#include "model/edit/joints/gearing.h"
#include "model/run/digest.h"
#include "model/run/resume.h"
#include "model/systems/standard_systems.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "tests/support/tanks.h"

using namespace topple;
using namespace topple::test;

/// Liquids against the formulas of hydrostatics, and among bodies in both accuracies.
class LiquidTest : public QObject {
    Q_OBJECT

    static void advance(Run& run, int steps) {
        for (; steps > 0; --steps)
            QVERIFY(!run.advance());
    }

    static bool comesToRest(Run& run, int seconds) {
        for (int step = 0; step < 60 * seconds && !run.isAtRest(); ++step)
            run.advance();
        return run.isAtRest();
    }

    static Body hull(Vec2 at, float width, float height, float mass) {
        return {.start = {at},
                .mass = mass,
                .shapes = {Shape::box(width, 0.02F), Shape::box(0.02F, height, {-width / 2, height / 2}),
                           Shape::box(0.02F, height, {width / 2, height / 2})}};
    }

    static Body block(Vec2 at, Vec2 size, float density) {
        return {.start = {at}, .mass = density * size.x * size.y, .shapes = {Shape::box(size.x, size.y)}};
    }

private Q_SLOTS:
    void keepsItsVolumeAndFallsAsleepUntilItIsDisturbed() {
        Scene scene = filledTank({1, 2});
        Run run(scene, standardSystems());
        QVERIFY(comesToRest(run, 20));
        VERIFY_NEAR(levelBetween(run.state(), 0.1F, 0.9F), 2, 0.03 * 2);

        scene.bodies.add(bodyAt({0.5F, 2.4F}, Shape::circle(0.2F)));
        run.apply(Edit{scene, {}});
        advance(run, 40);
        QVERIFY(levelBetween(run.state(), 0.05F, 0.2F) > 2.03F);
    }

    void communicatingVesselsLevelOut() {
        Scene scene = emptyTank(1.5F);
        scene.bodies.add(bodyAt({}, Shape::chain({{1, 0.3F}, {1, 9}}), BodyType::Static));
        addPool(scene, {}, {1, 1.5F});
        Run run(scene, standardSystems());
        QVERIFY(comesToRest(run, 25));
        VERIFY_NEAR(levelBetween(run.state(), 0.1F, 0.9F), 1, 0.03);
        VERIFY_NEAR(levelBetween(run.state(), 1.1F, 1.4F), 1, 0.03);
    }

    void aJetHasTorricellisSpeed() {
        Scene scene{.world = {.accuracy = Accuracy::Auto}};
        scene.bodies.add(bodyAt({}, Shape::chain({{0, 3}, {0, 0}, {3, 0}, {3, 0.4F}}), BodyType::Static));
        scene.bodies.add(bodyAt({}, Shape::chain({{3, 0.7F}, {3, 3}}), BodyType::Static));
        addPool(scene, {}, {3, 2});
        Run run(scene, standardSystems());
        advance(run, 80);
        const WorldState state = run.state();
        const Bounds jet{{3.3F, -9}, {4, 9}};
        float sum = 0;
        for (std::size_t i = 0; i < state.particles->count(); ++i)
            sum += jet.contains(state.particles->position(i)) ? state.particles->vx[i] : 0;
        const double expected = std::sqrt(20 * (levelBetween(state, 0.3F, 2.5F) - 0.55));
        VERIFY_NEAR(sum / float(particlesWithin(state, jet)), expected, 0.1 * expected);
    }

    void aBlockOfHalfItsDensityFloatsHalfUnder() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Scene scene = filledTank({2, 0.6F}, accuracy);
            const BodyId id = scene.bodies.add(block({1, 0.9F}, {1, 0.5F}, 0.5F));
            Run run(scene, standardSystems());
            QVERIFY(comesToRest(run, 25));
            const float level = (levelBetween(run.state(), 0.05F, 0.2F) + levelBetween(run.state(), 1.8F, 1.95F)) / 2;
            VERIFY_NEAR(run.motionOf(id)->position.y, level, 0.05 * 0.5);
        }
    }

    void woodLeavesTheBottomAndStoneReachesIt() {
        Scene scene = filledTank({2.4F, 1});
        const BodyId wood = scene.bodies.add(block({0.6F, 0.15F}, {0.6F, 0.3F}, 0.7F));
        const BodyId stone = scene.bodies.add(block({1.8F, 0.8F}, {0.6F, 0.3F}, 2.5F));
        Run run(scene, standardSystems());
        advance(run, 300);
        QVERIFY(run.motionOf(wood)->position.y > 0.8F);
        VERIFY_NEAR(run.motionOf(stone)->position.y, 0.15, 0.02);
    }

    void anOpenHullFloatsUntilItIsSwamped() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Scene scene = filledTank({1.6F, 0.7F}, accuracy);
            const BodyId boat = scene.bodies.add(hull({0.8F, 0.75F}, 0.9F, 0.45F, 0.18F));
            Run run(scene, standardSystems());
            advance(run, 180);
            QVERIFY(run.motionOf(boat)->position.y > 0.5F);
            QCOMPARE(particlesWithin(run.state(), {{-0.44F, 0}, {0.44F, 0.45F}}, boat), 0);

            ofKind<Liquid>(scene).add({.type = LiquidType::Tap, .position = {0.8F, 1.6F}, .capacity = 0.6F});
            run.apply(Edit{scene, {}});
            advance(run, 420);
            QVERIFY(run.motionOf(boat)->position.y < 0.3F);
        }
    }

    void nothingLeaksFromASpinningDrumOrADroppedJar() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            const Body drum{.type = BodyType::Kinematic,
                            .start = {{0, 2}, 0, {3, 0}, 6},
                            .shapes = {Shape::chain(rectangle({-0.5F, -0.5F}, {0.5F, 0.5F}), true)}};
            Body jar{.start = {{0, 2}, 0, {}, 2}, .mass = 0.02F};
            for (const float side : {-0.5F, 0.5F})
                jar.shapes.insert(jar.shapes.end(), {Shape::box(1, 0.02F, {0, side}), Shape::box(0.02F, 1, {side, 0})});
            for (const Body& vessel : {drum, jar}) {
                Scene scene = sceneWithFloor();
                scene.world.accuracy = accuracy;
                const BodyId id = scene.bodies.add(vessel);
                addPool(scene, {-0.5F, 1.5F}, {0.5F, 2.1F});
                Run run(scene, standardSystems());
                const std::size_t count = run.state().particles->count();
                advance(run, 180);
                QCOMPARE(std::size_t(particlesWithin(run.state(), Bounds::around({}, 0.5F), id)), count);
            }
        }
    }

    void lightBodiesAmongHeavyOnesAreNotFlungAway() {
        Run run(busyTank(1200, 21), standardSystems());
        for (int step = 0; step < 150; ++step) {
            advance(run, 1);
            for (const Body& body : run.scene().bodies)
                QVERIFY(length(run.motionOf(body.id)->linearVelocity) < 15);
        }
    }

    void aDenseLiquidSinksAndAThickOneCreeps() {
        Scene scene = filledTank({1, 0.4F});
        const LiquidId dense = addPool(scene, {0, 0.4F}, {0.5F, 1.2F}, 2);
        Run layers(scene, standardSystems());
        advance(layers, 400);
        const Particles particles = *layers.state().particles;
        int misplaced = 0;
        for (std::size_t i = 0; i < particles.count(); ++i)
            misplaced += particles.liquid[i] == dense && particles.y[i] > 0.55F;
        QVERIFY(misplaced < 5);

        const auto reachWith = [](float viscosity) {
            Scene spill = emptyTank(9);
            ofKind<Liquid>(spill).add(
                {.points = rectangle({}, {0.6F, 0.6F}), .viscosity = viscosity, .particleSize = 0.05F});
            Run run(spill, standardSystems());
            advance(run, 40);
            return run.state().particles->bounds().high.x;
        };
        QVERIFY(reachWith(0) > 2 && reachWith(1) < 1);
    }

    void aTapPoursItsWidthTimesItsSpeedAndWhatSpillsLeaves() {
        Scene scene;
        ofKind<Liquid>(scene).add({.type = LiquidType::Tap, .velocity = {3, 0}, .width = 0.2F, .capacity = 0.9F});
        Run run(scene, standardSystems());
        advance(run, 60);
        VERIFY_NEAR(double(run.state().particles->count()) * 0.05 * 0.05, 0.6, 0.02);
        QVERIFY(comesToRest(run, 10));
        QCOMPARE(run.state().particles->count(), 0U);
        QCOMPARE(run.readableMoment().liquids.at(0).poured, 360U);
    }

    void whatATapHasPouredStaysWhenItsBodyLeaves() {
        Scene scene = emptyTank(1);
        const BodyId hose = scene.bodies.add(bodyAt({0.5F, 1}, Shape::circle(0.05F), BodyType::Kinematic));
        ofKind<Liquid>(scene).add({.type = LiquidType::Tap, .body = hose, .position = {0, -0.2F}});
        Run run(scene, standardSystems());
        advance(run, 30);
        const std::size_t poured = run.state().particles->count();
        run.remove({hose});
        Run restored(run.keyframe());
        advance(run, 20);
        advance(restored, 20);
        QVERIFY(poured > 50);
        QCOMPARE(run.state().particles->count(), poured);
        QCOMPARE(motionHash(restored.state()), motionHash(run.state()));
    }

    void aTapFillsATankFromBelowAndStopsAtAClosedLid() {
        Scene scene = filledTank({1, 0.6F});
        scene.bodies.add(bodyAt({}, Shape::chain({{0, 1.1F}, {1, 1.1F}}), BodyType::Static));
        ofKind<Liquid>(scene).add({.type = LiquidType::Tap, .position = {0.5F, 0.1F}, .velocity = {0, 1.5F}});
        Run run(scene, standardSystems());
        advance(run, 60);
        VERIFY_NEAR(run.readableMoment().liquids.at(1).poured * 0.05 * 0.05, 0.3, 0.03);
        advance(run, 150);
        const WorldState state = run.state();
        QCOMPARE(std::size_t(particlesWithin(state, {{}, {1, 1.1F}})), state.particles->count());
        QVERIFY(double(state.particles->count()) * 0.05 * 0.05 < 1.3 * 1.1);
    }

    void waterDoesNotLockMeshingTeeth() {
        Draft draft({.world = {.accuracy = Accuracy::Auto}}, nullptr);
        const BodyId driven = addPlanned(draft, planGear(draft, {}, 1, 0.1F));
        addPlanned(draft, planGear(draft, {1.8F, 0}, 0.8F, 0.1F));
        draft.change(JointId{1}, [](Joint& axle) {
            std::tie(axle.enableMotor, axle.motorSpeed, axle.maxMotorTorque) = std::tuple(true, -1.5F, 20.0F);
        });
        draft.add(Liquid{.type = LiquidType::Tap, .position = {0.9F, 1.8F}});
        Run run(draft.scene, standardSystems());
        for (int step = 0; step < 240; step += 20) {
            advance(run, 20);
            VERIFY_NEAR(run.motionOf(driven)->angularVelocity, -1.5, 0.05);
        }
    }

    void aMomentResumesFromItsCaptureOrItsReadableValues() {
        const Scene scene = busyTank(500, 3);
        Run run(scene, standardSystems());
        advance(run, 30);
        Moment moment = momentOf(run);
        Resumed exact = resume(scene, standardSystems(), moment);
        moment.engine.reset();
        VERIFY_NEAR(levelBetween(resume(scene, standardSystems(), moment).run.state(), 0.1F, 0.4F),
                    levelBetween(run.state(), 0.1F, 0.4F), 1e-3);
        advance(run, 30);
        advance(exact.run, 30);
        QCOMPARE(motionHash(exact.run.state()), motionHash(run.state()));
    }

    void aPoolThatIsTooLargeGetsLargerParticles() {
        Scene scene;
        addPool(scene, {}, {5000, 300});
        const std::size_t count = Run(scene, standardSystems()).state().particles->count();
        QVERIFY(count > 40'000 && count < kMaxParticles);
    }

    void aSplashStreamsInLessThanTwoBytesAParticle() {
        Scene scene = emptyTank(3);
        addPool(scene, {}, {1, 1.5F});
        Run run(scene, standardSystems());
        for (int frame = 0; frame < 30; ++frame) {
            advance(run, 4);
            const WorldState state = run.state();
            QVERIFY(liquidsPayload(surfacesOf(*state.particles, scene)).size() <= 2 * state.particles->count());
        }
    }
};

TOPPLE_TEST(LiquidTest)
#include "liquid_test.moc"
