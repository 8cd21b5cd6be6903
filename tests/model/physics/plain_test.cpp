#include "tests/support/bare_world.h"
#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

class PlainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addSeedRows(12); }

    void stepsAreThoseOfBox2d() {
        QFETCH_GLOBAL(unsigned, seed);
        Randomizer draw(seed);
        Scene scene = everyJointScene();
        scene.bodies.add({.type = BodyType::Kinematic,
                          .start = {{0, 2}, 0, {}, draw.between(-3, 3)},
                          .shapes = {Shape::box(4, 0.2F)}});
        scene.bodies.add(bodyAt({}, Shape::chain({{-20, -1}, {20, -1}, {20, 20}, {-20, 20}}, true), BodyType::Static));
        for (int count = 40 + draw.below(80); count > 0; --count) {
            Body body = bodyAt({draw.between(-15, 15), draw.between(1, 15)},
                               draw.chance(50) ? Shape::circle(draw.between(0.1F, 0.5F))
                                               : Shape::box(draw.between(0.1F, 1), draw.between(0.1F, 1)));
            body.bullet = draw.chance(15);
            body.start.linearVelocity = rotated({draw.sized(1, 100), 0}, draw.between(0, 2 * kPi));
            body.shapes[0].restitution = draw.chance(30) ? 0.8F : 0;
            if (draw.chance(15))
                body.shapes.push_back({.radius = 1, .density = 0, .sensor = true});
            scene.bodies.add(body);
        }
        Lab lab(scene, Accuracy::Plain);
        BareWorld bare(scene);
        for (int step = 0; step < 300; ++step) {
            lab.run(1);
            bare.step();
            const WorldState state = lab.state();
            for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot)
                QVERIFY2(state.motions[slot] == bare.world.motionOf(slot), qPrintable(QString("step %1").arg(step)));
        }
    }
};

TOPPLE_TEST(PlainTest)
#include "plain_test.moc"
