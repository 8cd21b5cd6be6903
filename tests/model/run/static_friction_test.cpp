#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// A block of 1 kg, with coefficients of 0.6 and 0.4, is pulled along a floor.
class StaticFrictionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void holdsUpToItsLimitAndThenGivesWayAtOnce() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            for (const float pull : {5.9F, 6.1F, 6.6F}) {
                Scene scene = sceneWithFloor();
                const BodyId block =
                    scene.bodies.add({.start = {{0, 0.1F}}, .mass = 1, .shapes = {Shape::box(1, 0.2F)}});
                ofKind<Pair>(scene).add({.bodyA = BodyId{1}, .bodyB = block, .friction = 0.4F, .staticFriction = 0.6F});
                Lab lab(scene, accuracy);
                lab.run(20);
                lab.edit([&](Scene& running) { ofKind<Force>(running).add({.body = block, .force = {pull, 0}}); });
                lab.run(120);
                VERIFY_NEAR(lab[block].linearVelocity.x, pull < 6 ? 0 : 2 * (pull - 4), 0.01 * 2 * (pull - 4));
            }
        }
    }
};

TOPPLE_TEST(StaticFrictionTest)
#include "static_friction_test.moc"
