#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Auto accuracy against the textbook, for bodies that fly, rest, slide and collide. Each seed draws other numbers.
class TrueContactsTest : public QObject {
    Q_OBJECT

    static constexpr double kGravity = 10;

    static Scene emptySpace() { return {.world = {.gravity = {}}}; }

    Randomizer draw_{0};

private Q_SLOTS:
    void initTestCase_data() { addSeedRows(4); }
    void init() {
        QFETCH_GLOBAL(unsigned, seed);
        draw_ = Randomizer(seed);
    }

    void projectileFollowsItsParabola() {
        const Vec2 launch = rotated({draw_.sized(1, 500), 0}, draw_.between(0.2F, 1.4F));
        Scene scene;
        scene.bodies.add({.start = {.linearVelocity = launch}, .shapes = {Shape::circle(draw_.sized(0.005F, 1))}});
        Lab lab(scene);
        lab.run(120);
        VERIFY_NEAR(lab[1].position.x, 2 * launch.x, 1e-3);
        VERIFY_NEAR(lab[1].position.y, 2 * launch.y - 2 * kGravity, 1e-3);
    }

    void towerStands() {
        const int count = 8 + draw_.below(13);
        const float size = draw_.sized(0.05F, 2);
        const float x = draw_.between(-40, 40);
        Scene scene = sceneWithFloor();
        scene.world.allowSleep = false;
        BodyId top{};
        for (int i = 0; i < count; ++i)
            top = scene.bodies.add(
                bodyAt({x + draw_.between(-0.01F, 0.01F) * size, size * (float(i) + 0.5F)}, Shape::box(size, size)));
        Lab lab(scene);
        lab.run(900);
        VERIFY_NEAR(lab[top].position.x, scene.startOf(top).position.x, 1e-3 * size);
        VERIFY_NEAR(lab[top].position.y, size * (count - 0.5), 0.05 * size);
        QVERIFY(!lab.state().fault);
    }

    void lightBoxesCarryAHeavyOne() {
        const int count = 1 + draw_.below(4);
        const float size = draw_.sized(0.1F, 2);
        Scene scene = sceneWithFloor();
        for (int i = 0; i < count; ++i)
            scene.bodies.add(bodyAt({0, size * (float(i) + 0.5F)}, Shape::box(size, size)));
        Body load = bodyAt({0.1F * size, size * (float(count) + draw_.between(0.5F, 0.7F))}, Shape::box(size, size));
        load.shapes[0].density = 100;
        const BodyId top = scene.bodies.add(load);
        Lab lab(scene);
        QVERIFY(lab.settles(600));
        VERIFY_NEAR(lab[top].position.x, 0.1 * size, 0.05 * size);
        VERIFY_NEAR(lab[top].position.y, size * (count + 0.5), 0.03 * size);
    }

    void nothingCatchesOnSeams() {
        const float tile = draw_.sized(0.1F, 2);
        const float size = draw_.sized(0.05F, 1.5F);
        const float speed = draw_.sized(0.3F, 20) * draw_.sign();
        for (const Shape& shape : {Shape::box(size, size), Shape::circle(size / 2), Shape::capsule(size / 2, size)}) {
            Scene scene;
            scene.bodies.add({.start = {{0, size / 2}, 0, {speed, 0}},
                              .fixedRotation = draw_.chance(50),
                              .shapes = {withSurface(shape, 0)}});
            const int reach = int((std::abs(speed) * 2 + 2 * size) / tile) + 1;
            for (int i = -reach; i <= reach; ++i)
                scene.bodies.add(bodyAt({float(i) * tile, -tile / 2}, Shape::box(tile, tile), BodyType::Static));
            Lab lab(scene);
            lab.run(120);
            VERIFY_NEAR(lab[1].position.x, 2 * speed, 2.5e-4 * std::abs(speed));
            VERIFY_NEAR(lab[1].linearVelocity.x, speed, 1.25e-4 * std::abs(speed));
        }
    }

    void boxSlidesAsFarAsFrictionLetsIt() {
        const float friction = draw_.between(0.1F, 0.9F);
        const float speed = draw_.sized(0.3F, 8);
        const float size = draw_.sized(0.03F, 2);
        Scene scene;
        scene.bodies.add(
            {.start = {{0, size / 4}, 0, {speed, 0}}, .shapes = {withSurface(Shape::box(size, size / 2), friction)}});
        scene.bodies.add(bodyAt({0, -0.5F}, withSurface(Shape::box(200, 1), friction), BodyType::Static));
        Lab lab(scene);
        QVERIFY(lab.settles(600));
        const double expected = speed * speed / (2 * friction * kGravity);
        VERIFY_NEAR(lab[1].position.x, expected, 0.01 * expected);
    }

    void slopeHoldsSlidesAndRolls() {
        const float slope = draw_.between(0.15F, 0.6F);
        const float size = draw_.sized(0.03F, 1);
        const auto travelOf = [&](const Shape& shape, float friction) {
            Scene scene{.world = {.gravity = rotated({0, -10}, slope)}};
            scene.bodies.add(bodyAt({0, size / 2}, withSurface(shape, friction)));
            scene.bodies.add(bodyAt({0, -0.5F}, withSurface(Shape::box(200, 1), friction), BodyType::Static));
            Lab lab(scene);
            lab.run(120);
            return lab[1].position.x;
        };
        const double free = 2 * kGravity * std::sin(slope);
        VERIFY_NEAR(travelOf(Shape::box(2 * size, size), 1.03F * std::tan(slope)), 0, 1e-3);
        VERIFY_NEAR(travelOf(Shape::box(2 * size, size), 0.6F * std::tan(slope)), 0.4 * free, 0.002 * free);
        VERIFY_NEAR(travelOf(Shape::circle(size / 2), 1), free * 2 / 3, 0.002 * free);
    }

    void elasticBodyKeepsItsHeight() {
        const float size = draw_.sized(0.02F, 1);
        const float height = draw_.sized(0.1F, 10);
        for (const Shape& shape : {Shape::circle(size / 2), Shape::box(size, size)}) {
            Scene scene = sceneWithFloor();
            scene.bodies.add(bodyAt({0, height + size / 2}, withSurface(shape, 0.3F, 1)));
            Lab lab(scene);
            double worst = 0;
            lab.run(3600, [&] {
                const double peak = lab[2].position.y + std::pow(lab[2].linearVelocity.y, 2) / (2 * kGravity);
                worst = std::max(worst, std::abs(peak - size / 2 - height));
            });
            VERIFY_NEAR(worst, 0, 1.7e-4 * height);
        }
    }

    void bouncingDiesDownByItsRestitution() {
        const float radius = draw_.sized(0.01F, 0.5F);
        const float height = draw_.sized(0.3F, 5);
        const float restitution = draw_.between(0.3F, 0.95F);
        Scene scene = sceneWithFloor();
        scene.bodies.add(bodyAt({0, height + radius}, withSurface(Shape::circle(radius), 0.3F, restitution)));
        Lab lab(scene);
        while (lab[2].linearVelocity.y <= 0 && lab.seconds() < 5)
            lab.run(1);
        const double peak = lab[2].position.y - radius + std::pow(lab[2].linearVelocity.y, 2) / (2 * kGravity);
        VERIFY_NEAR(peak, restitution * restitution * height, 0.005 * height);
        const double lasts = std::sqrt(2 * height / kGravity) * (1 + restitution) / (1 - restitution);
        QVERIFY(lab.settles(std::int64_t(60 * (lasts + 1.5))));
        VERIFY_NEAR(lab[2].position.y, radius, 0.02 * radius);
    }

    void impactFollowsMomentumAndRestitution() {
        const float speed = draw_.sized(0.005F, 300);
        const float radius = draw_.sized(0.005F, 1);
        const float mass = draw_.sized(0.01F, 100);
        for (const float restitution : {1.0F, draw_.between(0.1F, 0.9F), 0.0F}) {
            Scene scene = emptySpace();
            const Shape ball = withSurface(Shape::circle(radius), 0.3F, restitution);
            scene.bodies.add({.start = {{-2 * radius - speed * 0.51F, 0}, 0, {speed, 0}}, .mass = 1, .shapes = {ball}});
            scene.bodies.add({.mass = mass, .shapes = {ball}});
            Lab lab(scene);
            lab.run(60);
            VERIFY_NEAR(lab[1].linearVelocity.x, speed * (1 - restitution * mass) / (1 + mass), 5e-4 * speed);
            VERIFY_NEAR(lab[2].linearVelocity.x, speed * (1 + restitution) / (1 + mass), 5e-4 * speed);
        }
    }

    /// Between a wall and a block 100 times as heavy, a block makes 31 impacts: the digits of pi.
    void blocksCountPi() {
        const float size = draw_.sized(0.1F, 1);
        const float speed = draw_.between(0.5F, 2) * size;
        Scene scene = emptySpace();
        const Shape block = withSurface(Shape::box(size, size), 0, 1);
        scene.bodies.add({.start = {{2 * size, 0}}, .mass = 1, .shapes = {block}});
        scene.bodies.add({.start = {{4 * size, 0}, 0, {-speed, 0}}, .mass = 100, .shapes = {block}});
        scene.bodies.add(bodyAt({-0.5F, 0}, Shape::box(1, 10), BodyType::Static));
        Lab lab(scene);
        lab.run(900);
        const double turned = 32 * std::atan(0.1);
        VERIFY_NEAR(lab[2].linearVelocity.x, -speed * std::cos(turned), 0.002 * speed);
        VERIFY_NEAR(lab[1].linearVelocity.x, -10 * speed * std::sin(turned), 0.002 * speed);
    }

    void elasticGasKeepsItsEnergy() {
        const float radius = draw_.sized(0.01F, 0.3F);
        Scene scene{.world = {.gravity = {0, draw_.chance(50) ? -10.0F : 0}}};
        const float side = 20 * radius;
        scene.bodies.add(
            bodyAt({}, Shape::chain({{0, 0}, {side, 0}, {side, side}, {0, side}}, true), BodyType::Static));
        for (int i = 0; i < 20; ++i) {
            const auto [row, column] = std::div(i, 5);
            const Vec2 velocity = rotated({draw_.between(1, 3), 0}, draw_.between(0, 2 * kPi));
            scene.bodies.add({.start = {Vec2{float(column + 1), float(row + 1)} * (3 * radius), 0, velocity},
                              .mass = draw_.sized(1, 10),
                              .shapes = {withSurface(Shape::circle(radius), 0, 1)}});
        }
        Lab lab(scene);
        const double energy = lab.energy();
        lab.run(1200);
        VERIFY_NEAR(lab.energy(), energy, 0.01 * energy);
    }

    void touchingBallsHandAnImpactOn() {
        const int count = 4 + draw_.below(5);
        const int strikers = 1 + draw_.below(3);
        const float radius = draw_.sized(0.005F, 1);
        const float speed = draw_.sized(0.1F, 10);
        Scene scene = emptySpace();
        for (int i = 0; i < count; ++i) {
            const float own = i < strikers ? speed : 0;
            scene.bodies.add({.start = {{2 * radius * float(i) - 0.3F * own, 0}, 0, {own, 0}},
                              .shapes = {withSurface(Shape::circle(radius), 0, 1)}});
        }
        Lab lab(scene);
        lab.run(60);
        for (int i = 0; i < count; ++i)
            VERIFY_NEAR(lab[i + 1].linearVelocity.x, i < count - strikers ? 0 : speed, 1.7e-4 * speed);
    }

    void fastBodyHitsAMovingPlate() {
        const float speed = draw_.sized(20, 900);
        const float plateSpeed = draw_.between(-30, 15);
        Scene scene = emptySpace();
        scene.bodies.add({.start = {{-draw_.between(3, 4), 0}, 0, {speed, 0}},
                          .shapes = {withSurface(Shape::circle(draw_.sized(0.005F, 0.1F)), 0, 1)}});
        scene.bodies.add({.type = draw_.chance(50) ? BodyType::Dynamic : BodyType::Kinematic,
                          .start = {.linearVelocity = {plateSpeed, 0}},
                          .mass = 1e4F,
                          .shapes = {Shape::box(draw_.sized(0.005F, 0.1F), 2)}});
        Lab lab(scene);
        lab.run(60);
        VERIFY_NEAR(lab[1].linearVelocity.x, 2 * plateSpeed - speed, 0.002 * speed);
    }

    void slowBodiesGetThereFarFromTheOrigin() {
        const float speed = draw_.sized(0.001F, 0.1F);
        const float far = draw_.sized(50, 5000);
        Scene scene = emptySpace();
        scene.world.subSteps = draw_.chance(50) ? std::optional(80) : std::nullopt;
        for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic})
            scene.bodies.add({.type = type,
                              .start = {{far, 3 * float(type)}, far, {speed, 0}, speed},
                              .shapes = {Shape::box(1, 1)}});
        Lab lab(scene);
        lab.run(1200);
        for (const int id : {1, 2}) {
            VERIFY_NEAR(lab[id].position.x, far + 20.0 * speed, 1e-7 * far + 1e-6);
            VERIFY_NEAR(lab[id].angle, far + 20.0 * speed, 1e-7 * far + 1e-6);
        }
    }

    void pileFallsAsleep() {
        Scene scene = mixedScene(30 + draw_.below(60), 0);
        const Table<Body> bodies = scene.bodies;
        for (Body body : bodies) {
            body.angularDamping = 1; // A circle on the flat would roll for ever.
            body.shapes[0].restitution = draw_.chance(30) ? draw_.between(0, 0.7F) : 0;
            scene.bodies.put(std::move(body));
        }
        for (const float x : {-8.0F, 8.0F})
            scene.bodies.add(bodyAt({x, 10}, Shape::box(1, 20), BodyType::Static));
        Lab lab(scene);
        QVERIFY(lab.settles(1800));
    }

    void grainsPourAndSettle() {
        QFETCH_GLOBAL(unsigned, seed);
        const Scene scene = grainScene(seed == 1 ? 2000 : 200 + draw_.below(400), seed);
        Lab lab(scene);
        // Nothing brakes a disc that rolls alone on the floor.
        while (lab.state().awakeCount > 3 && lab.seconds() < 20)
            lab.run(30);
        QVERIFY(lab.state().awakeCount <= 3);
        const Vec2 corner = scene.bodies.begin()->shapes[0].points[2];
        double area = 0;
        double moment = 0;
        for (const Body& grain : scene.bodies) {
            const Vec2 place = lab[grain.id].position;
            QVERIFY(!grain.moves() || (std::abs(place.x) < corner.x && place.y > 0.009));
            area += areaOf(grain.shapes[0]);
            moment += areaOf(grain.shapes[0]) * place.y;
        }
        // Discs that are poured fill some 80% of their room.
        VERIFY_NEAR(area / (2 * corner.x * 2 * moment / area), 0.78, 0.07);
    }
};

TOPPLE_TEST(TrueContactsTest)
#include "true_contacts_test.moc"
