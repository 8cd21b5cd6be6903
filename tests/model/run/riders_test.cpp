#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Body 1 is a platform on a path, whose top starts at y = 0. Body 2 is a crate on it.
class RidersTest : public QObject {
    Q_OBJECT

    static Scene shuttle(Vec2 end, float speed, float friction, float width = 40) {
        Shape deck = Shape::box(width, 0.2F, {0, -0.1F});
        Shape crate = Shape::box(1, 0.4F, {0, 0.2F});
        deck.friction = crate.friction = friction;
        Scene scene;
        scene.bodies.add(
            {.type = BodyType::Kinematic, .path = {{{}, end}, speed, PathMode::PingPong}, .shapes = {deck}});
        scene.bodies.add(bodyAt({}, crate));
        return scene;
    }

private Q_SLOTS:
    void initTestCase_data() { addAccuracyRows(); }

    void iceGainsOnlyWhatFrictionGivesEvenThroughATurn() {
        Lab lab(shuttle({5, 0}, 2, 0.04F), accuracyOfRow());
        lab.run(120);
        VERIFY_NEAR(lab[2].position.x, 0.4 * 2 * 2 / 2, 0.02);
        lab.run(90); // The platform turned after 2.5 s.
        VERIFY_NEAR(lab[2].linearVelocity.x, 0.4 * (2.5 - 1), 0.02);
    }

    void riderThatHasCaughtUpKeepsItsFooting() {
        Lab lab(shuttle({30, 0}, 10, 0.5F), accuracyOfRow());
        lab.run(150);
        const float lag = lab[1].position.x - lab[2].position.x;
        VERIFY_NEAR(lag, 10.0 * 10 / (2 * 5), 0.15);
        lab.run(300, [&] { VERIFY_NEAR(lab[1].position.x - lab[2].position.x, lag, 0.01); });
    }

    void liftThrowsNothingOffHoweverSlippery() {
        Lab lab(shuttle({0, 2}, 4, 0), accuracyOfRow());
        lab.run(200, [&] { VERIFY_NEAR(lab[2].position.y - lab[1].position.y, 0, 0.02); });
    }

    void bodyThatOnlyHoversIsLeftAlone() {
        Scene scene = shuttle({1, 0}, 1, 0.5F);
        scene.bodies.add({.start = {{3, 0.225F}}, .gravityScale = 0, .shapes = {Shape::box(0.4F, 0.4F)}});
        Lab lab(scene, accuracyOfRow());
        lab.run(100, [&] { VERIFY_NEAR(lab[3].position.x, 3, 1e-6); });
    }

    void plankThatAlsoLiesOnTheGroundIsNotCarried() {
        Scene scene = shuttle({-0.05F, 0}, 0.5F, 0.1F, 0.4F);
        Shape ground = Shape::box(1, 1, {0.8F, -0.5F});
        ground.friction = 100;
        scene.bodies.add(bodyAt({}, ground, BodyType::Static));
        Body plank = *scene.bodies.find(BodyId{2});
        plank.start.position.x = 0.3F;
        scene.bodies.put(plank);
        Lab lab(scene, accuracyOfRow());
        lab.run(60, [&] { VERIFY_NEAR(lab[2].linearVelocity.x, 0, 0.02); });
    }
};

TOPPLE_TEST(RidersTest)
#include "riders_test.moc"
