#include "model/display/draw_list.h"
#include "model/run/digest.h"
#include "model/run/resume.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/validation.h"
#include "model/systems/shattering.h"
#include "model/systems/standard_systems.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <random>

using namespace topple;
using namespace topple::test;

class FractureTest : public QObject {
    Q_OBJECT

    struct Totals {
        double mass = 0;
        Vec2 momentum;
        double energy = 0;
    };

    static Totals totalsOf(const Run& run) {
        Totals totals;
        for (const Body& body : run.scene().bodies) {
            const MassData mass = massOf(body);
            const Motion motion = *run.motionOf(body.id);
            totals.mass += mass.mass;
            totals.momentum += motion.linearVelocity * mass.mass;
            totals.energy += (mass.mass * dot(motion.linearVelocity, motion.linearVelocity) +
                              mass.inertia * motion.angularVelocity * motion.angularVelocity) /
                             2;
        }
        return totals;
    }

    static void advance(Run& run, int steps) {
        for (; steps > 0; --steps)
            QVERIFY(!run.advance());
    }

private Q_SLOTS:
    void fragmentsKeepMassAndMomentumAndGainNoEnergy() {
        const std::vector<std::vector<Shape>> forms{
            {Shape::box(1, 2)},
            {Shape::circle(0.8F)},
            {Shape::polygon(
                {{-1, -1}, {1, -1}, {1, 1}, {0.7F, 1}, {0.7F, -0.7F}, {-0.7F, -0.7F}, {-0.7F, 1}, {-1, 1}})},
            {Shape::capsule(0.3F, 1), Shape::box(0.4F, 2)}};
        std::mt19937 random(7);
        const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
        for (int trial = 0; trial < 16; ++trial) {
            Scene scene{.world = {.accuracy = trial < 8 ? Accuracy::Auto : Accuracy::Plain, .gravity = {}}};
            Body glass{
                .start = {{}, between(0, 6), {}, between(-2, 2)}, .shapes = forms[trial % 4], .shatterImpulse = 0.3F};
            if (trial % 8 >= 4)
                std::tie(glass.mass, glass.inertia) = std::tuple(3.0F, 0.4F);
            const BodyId id = scene.bodies.add(glass);
            scene.bodies.add({.start = {{-2, between(-0.2F, 0.2F)}, 0, {between(5, 9), 0}},
                              .mass = 1,
                              .shapes = {Shape::circle(0.2F)}});
            Run run(scene, standardSystems());
            const Totals before = totalsOf(run);
            for (int step = 0; step < 45; ++step) {
                advance(run, 1);
                const Totals now = totalsOf(run);
                VERIFY_NEAR(now.mass, before.mass, 1e-4);
                VERIFY_NEAR(distance(now.momentum, before.momentum), 0, 0.01 * length(before.momentum));
                QVERIFY(now.energy <= before.energy * 1.001);
            }
            QVERIFY(!run.scene().bodies.contains(id) && run.scene().bodies.size() > 8);
        }
    }

    void aGentleLandingHoldsAndAHardOneBreaksDownToTheLeastSize() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            const auto fragmentsAfterFalling = [accuracy](float height) {
                Scene scene = sceneWithFloor();
                scene.world.accuracy = accuracy;
                scene.bodies.add({.start = {{0, 0.5F + height}},
                                  .shapes = {Shape::box(1, 1)},
                                  .shatterImpulse = 3,
                                  .fragmentSize = 0.1F});
                Run run(scene, standardSystems());
                advance(run, 180);
                return run.population().spawnedBodies().size();
            };
            QCOMPARE(fragmentsAfterFalling(0.35F), 0U); // It lands with 2.6 N·s.
            QVERIFY(fragmentsAfterFalling(0.6F) > 8);
            QVERIFY(fragmentsAfterFalling(20) > 18 && fragmentsAfterFalling(20) <= 100);
        }
    }

    void aBlowCountsWholeWhereverInAStepItLands() {
        for (int trial = 0; trial < 40; ++trial) {
            Scene scene{.world = {.accuracy = trial < 30 ? Accuracy::Auto : Accuracy::Plain, .gravity = {}}};
            const BodyId pane =
                scene.bodies.add({.type = BodyType::Static, .shapes = {Shape::box(0.1F, 2)}, .shatterImpulse = 6});
            scene.bodies.add({.start = {{-1 - 0.0125F * float(trial), 0}, 0, {15, 0}},
                              .mass = 0.9F,
                              .shapes = {Shape::circle(0.2F)}});
            Run run(scene, standardSystems());
            advance(run, 10);
            QVERIFY(!run.scene().bodies.contains(pane));
        }
    }

    void aPaneThatTopplesOverBreaks() {
        Scene scene = sceneWithFloor();
        scene.world.accuracy = Accuracy::Auto;
        scene.bodies.add(
            {.start = {{0, 1.5F}, -0.1F}, .mass = 1, .shapes = {Shape::box(0.15F, 3)}, .shatterImpulse = 2});
        Run run(scene, standardSystems());
        advance(run, 180);
        QVERIFY(run.population().spawnedBodies().size() > 4);
    }

    void fragmentsAreSmallestAtTheBlow() {
        Scene scene;
        const BodyId id = scene.bodies.add(bodyAt({}, Shape::box(4, 1)));
        Run run(scene, standardSystems());
        int left = 0;
        const std::vector<BodyId> fragments = shatter(run, {{id, {-2, 0}}});
        for (const BodyId fragment : fragments)
            left += massOf(*run.scene().bodies.find(fragment)).center.x < 0;
        QVERIFY(3 * left >= 2 * std::ssize(fragments));
    }

    void fragmentsKeepJointsAndPicturesThroughEditsAndSaves() {
        Scene scene{.world = {.accuracy = Accuracy::Auto}};
        const BodyId id = scene.bodies.add(bodyAt({}, Shape::box(2, 2)));
        const Vec2 corner{0.9F, 0.9F};
        const JointId pin = scene.joints.add({.bodyB = id, .anchorA = corner, .anchorB = corner});
        ofKind<Image>(scene).add({.body = id});
        Run run(scene, standardSystems());
        const std::vector<BodyId> fragments = shatter(run, {{id, {}}});
        const BodyId held = run.scene().joints.find(pin)->bodyB;
        QCOMPARE(distanceToShape(run.scene().bodies.find(held)->shapes[0], corner), 0.0F);

        scene.world.gravity = {0, -5};
        run.apply(Edit{scene, {}});
        advance(run, 60);
        VERIFY_NEAR(distance(run.motionOf(held)->transform().toWorld(corner), corner), 0, 0.01);
        Moment moment = momentOf(run);
        QCOMPARE(resume(scene, standardSystems(), moment).whyInexact, "");
        moment.engine.reset();
        QCOMPARE(resume(scene, standardSystems(), moment).run.scene().joints.find(pin)->bodyB, held);

        const Scene frozen = sceneAt(scene, moment);
        QVERIFY(problemsOf(frozen).empty() && frozen.joints.size() == 1);
        QCOMPARE(ofKind<Image>(frozen).size(), fragments.size());
        for (const Image& image : ofKind<Image>(frozen))
            QCOMPARE(image.mode, ImageMode::Inside);
    }

    void allThatAreHitAtOnceBreakAndHiddenOnesStayHidden() {
        Scene scene{.world = {.gravity = {}}};
        scene.bodies.add(bodyAt({0, -0.5F}, Shape::box(1000, 1), BodyType::Static));
        for (int i = 0; i < 210; ++i) {
            const BodyId id = scene.bodies.add(
                {.start = {{2.0F * float(i), 0.51F}, 0, {0, -6}}, .shapes = {Shape::box(1, 1)}, .shatterImpulse = 1});
            scene.metadata.set(id, {.hidden = i == 0});
        }
        Run run(scene, standardSystems());
        advance(run, 1);
        QCOMPARE(run.state().lost->size(), 210U);
        const Run restored(run.keyframe());
        for (const BodyId fragment : restored.state().fragments)
            QCOMPARE(restored.scene().metadata.of(fragment).hidden, restored.templateOf(fragment) == BodyId{2});
    }
};

TOPPLE_TEST(FractureTest)
#include "fracture_test.moc"
