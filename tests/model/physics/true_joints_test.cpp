#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Auto accuracy against the textbook, for joints. Each seed draws other numbers.
class TrueJointsTest : public QObject {
    Q_OBJECT

    static constexpr double kGravity = 10;
    static constexpr JointId kFirstJoint{1};

    static Body bob(Vec2 position, float mass, float radius, Vec2 velocity = {}) {
        return {.start = {position, 0, velocity}, .mass = mass, .shapes = {Shape::circle(radius)}};
    }
    static Joint rodTo(BodyId body, float length, Vec2 pivot = {}) {
        return {.type = JointType::Distance, .bodyB = body, .anchorA = pivot, .length = length};
    }

    Randomizer draw_{0};

private Q_SLOTS:
    void initTestCase_data() { addSeedRows(4); }
    void init() {
        QFETCH_GLOBAL(unsigned, seed);
        draw_ = Randomizer(seed);
    }

    void pendulumKeepsItsPeriodAndEnergy() {
        const float length = draw_.sized(0.05F, 10);
        const float angle = draw_.sized(0.02F, 2.5F);
        Scene scene;
        scene.joints.add(rodTo(scene.bodies.add(bob(rotated({0, -length}, angle), 1, length / 20)), length));
        Lab lab(scene);
        const double energy = lab.energy();
        Stopwatch watch;
        lab.run(3600, [&] { watch.note(lab.seconds(), lab[1].position.x); });
        const double period = 4 * std::sqrt(length / kGravity) * std::comp_ellint_1(std::sin(angle / 2.0));
        VERIFY_NEAR(watch.period(), period, 0.001 * period);
        VERIFY_NEAR(lab.energy(), energy, 0.005 * (energy + kGravity * length));
    }

    void bodyCirclesOnARod() {
        const float radius = draw_.sized(0.05F, 5);
        const float speed = radius * draw_.sized(0.5F, 60);
        const float mass = draw_.sized(0.01F, 100);
        Scene scene{.world = {.gravity = {}}};
        scene.joints.add(rodTo(scene.bodies.add(bob({radius, 0}, mass, radius / 10, {0, speed})), radius));
        Lab lab(scene);
        lab.run(3600);
        VERIFY_NEAR(length(lab[1].linearVelocity), speed, 0.002 * speed);
        const double tension = mass * speed * speed / radius;
        VERIFY_NEAR(lab[kFirstJoint].tension, tension, 0.005 * tension);
    }

    void undampedSpringSwingsOn() {
        const float mass = draw_.sized(0.01F, 100);
        const float hertz = draw_.sized(0.2F, 8);
        const float length = draw_.sized(0.1F, 5);
        for (const bool byFrequency : {true, false}) {
            Scene scene{.world = {.gravity = {}}};
            Joint spring = rodTo(scene.bodies.add(bob({1.3F * length, 0}, mass, length / 10)), length);
            (byFrequency ? spring.frequency : spring.stiffness) =
                byFrequency ? hertz : mass * std::pow(2 * kPi * hertz, 2.0F);
            scene.joints.add(spring);
            Lab lab(scene);
            const double energy = lab.energy();
            Stopwatch watch(length);
            lab.run(3600, [&] { watch.note(lab.seconds(), lab[1].position.x); });
            VERIFY_NEAR(watch.period(), 1 / hertz, 0.001 / hertz);
            VERIFY_NEAR(lab.energy(), energy, 4e-4 * energy);
        }
    }

    void heavierMassHangsLowerAndSwingsSlower() {
        const float stiffness = draw_.sized(20, 500);
        const float light = draw_.between(0.5F, 2);
        for (const float mass : {light, 4 * light}) {
            Scene scene;
            Joint spring = rodTo(scene.bodies.add(bob({0, -1}, mass, 0.1F)), 1);
            spring.stiffness = stiffness;
            scene.joints.add(spring);
            const double sag = mass * kGravity / stiffness;
            Lab swinging(scene);
            Stopwatch watch(-1 - sag);
            swinging.run(900, [&] { watch.note(swinging.seconds(), swinging[1].position.y); });
            VERIFY_NEAR(watch.period(), 2 * kPi * std::sqrt(mass / stiffness), 0.002);

            spring.id = kFirstJoint;
            spring.damping = std::sqrt(mass * stiffness);
            scene.joints.put(spring);
            for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
                Lab damped(scene, accuracy);
                QVERIFY(damped.settles(1800));
                VERIFY_NEAR(damped[1].position.y, -1 - sag, 0.02 * sag);
                VERIFY_NEAR(damped[kFirstJoint].tension, mass * kGravity, 0.02 * mass * kGravity);
            }
        }
    }

    void chainHoldsItsLoad() {
        const int count = 5 + draw_.below(26);
        const float link = draw_.sized(0.05F, 1);
        const float reach = link * float(count + 1);
        Scene scene;
        BodyId last = kWorld;
        for (int i = 0; i <= count; ++i) {
            Body body{.start = {{0, -link * (float(i) + 0.5F)}}, .mass = 1, .shapes = {Shape::box(link / 5, link)}};
            if (i == count)
                body = bob(body.start.position, 100, link / 2, {draw_.between(0.3F, 1.2F) * std::sqrt(10 * reach), 0});
            const BodyId id = scene.bodies.add(body);
            scene.joints.add({.bodyA = last, .bodyB = id, .anchorA = {0, i ? -link / 2 : 0}, .anchorB = {0, link / 2}});
            last = id;
        }
        Lab lab(scene);
        const double energy = lab.energy();
        const double swing = 50 * std::pow(lab[last].linearVelocity.x, 2);
        double farthest = 0;
        lab.run(600, [&] { farthest = std::max<double>(farthest, length(lab[last].position)); });
        VERIFY_NEAR(farthest, reach - link / 2, 0.002 * reach);
        VERIFY_AT_MOST(farthest - (reach - link / 2), 8e-5 * reach);
        VERIFY_NEAR(lab.energy(), energy, 0.02 * swing);
        QVERIFY(!lab.state().fault);
    }

    void weldedBeamStaysStraight() {
        const int count = 4 + draw_.below(27);
        const float part = draw_.sized(0.05F, 2);
        Scene scene;
        BodyId last = kWorld;
        for (int i = 0; i < count; ++i) {
            Body body = bodyAt({part * (float(i) + 0.5F), 0}, Shape::box(part, part / 5));
            body.shapes[0].density = i + 1 == count ? draw_.sized(1, 100) : 1;
            const BodyId id = scene.bodies.add(body);
            scene.joints.add({.type = JointType::Weld,
                              .bodyA = last,
                              .bodyB = id,
                              .anchorA = {i ? part / 2 : 0, 0},
                              .anchorB = {-part / 2, 0}});
            last = id;
        }
        Lab lab(scene);
        double droop = 0;
        lab.run(300, [&] { droop = std::max<double>(droop, std::abs(lab[last].position.y)); });
        VERIFY_NEAR(droop, 0, 1e-4 * part * float(count));
    }

    void trussHasItsSignedForces() {
        const float half = draw_.sized(0.2F, 10);
        const float height = half * draw_.between(0.4F, 2);
        const float load = draw_.sized(10, 1000);
        Scene scene;
        const BodyId left = scene.bodies.add(bob({-half, 0}, 0.1F, half / 20));
        const BodyId right = scene.bodies.add(bob({half, 0}, 0.1F, half / 20));
        const BodyId apex = scene.bodies.add(bob({0, height}, load, half / 20));
        const auto bar = [&](BodyId a, BodyId b, float length) {
            return scene.joints.add({.type = JointType::Distance, .bodyA = a, .bodyB = b, .length = length});
        };
        const float slant = std::hypot(half, height);
        const JointId strut = bar(left, apex, slant);
        const JointId otherStrut = bar(apex, right, slant);
        const JointId tie = bar(left, right, 2 * half);
        scene.joints.add({.bodyB = left, .anchorA = {-half, 0}});
        scene.joints.add({.type = JointType::Prismatic, .bodyB = right, .anchorA = {half, 0}});
        Lab lab(scene);
        lab.run(600);
        const double share = load * kGravity / 2;
        VERIFY_NEAR(lab[strut].tension, -share * slant / height, 1e-4 * share);
        VERIFY_NEAR(lab[otherStrut].tension, -share * slant / height, 1e-4 * share);
        VERIFY_NEAR(lab[tie].tension, share * half / height, 1e-4 * share);
    }

    void pulleyRopeGoesSlack() {
        const float light = draw_.sized(0.1F, 10);
        const float heavy = light * draw_.between(1.1F, 5);
        const float drop = draw_.sized(0.2F, 2);
        Scene scene = sceneWithFloor();
        const auto weight = [&](float x, float mass) {
            return scene.bodies.add({.start = {{x, drop + 0.25F}}, .mass = mass, .shapes = {Shape::box(0.5F, 0.5F)}});
        };
        scene.joints.add({.type = JointType::Pulley,
                          .bodyA = weight(-1, light),
                          .bodyB = weight(1, heavy),
                          .groundAnchorA = {-1, drop + 6.25F},
                          .groundAnchorB = {1, drop + 6.25F},
                          .lengthA = 6,
                          .lengthB = 6});
        Lab lab(scene);
        lab.run(6);
        const double tension = 2 * light * heavy * kGravity / (light + heavy);
        VERIFY_NEAR(lab[kFirstJoint].tension, tension, 0.002 * tension);
        double highest = 0;
        lab.run(240, [&] {
            const double rising = std::max(0.0F, lab[2].linearVelocity.y); // The peak lies between two steps.
            highest = std::max(highest, lab[2].position.y + rising * rising / (2 * kGravity));
        });
        const double rise = drop * (1 + (heavy - light) / (heavy + light));
        VERIFY_NEAR(highest - drop - 0.25, rise, 0.001 * rise);
    }

    /// Too slow to loop, the bob leaves its circle where the string would have to push.
    void stringGoesSlackAboveItsPivot() {
        const float length = draw_.sized(0.2F, 5);
        const double squared = draw_.between(2.5F, 4.5F); // The speed at the bottom, in terms of g times the length.
        Scene scene;
        const Vec2 launch{float(std::sqrt(squared * kGravity * length)), 0};
        Joint string = rodTo(scene.bodies.add(bob({0, -length}, 1, length / 20, launch)), length);
        string.enableLimit = true;
        string.maxLength = length;
        scene.joints.add(string);
        Lab lab(scene);
        double least = 0;
        while (lab[1].linearVelocity.y >= 0 && lab.seconds() < 10)
            lab.run(1, [&] { least = std::min<double>(least, lab[kFirstJoint].tension); });
        const double sine = (squared - 2) / 3;
        const double peak = lab[1].position.y + std::pow(lab[1].linearVelocity.y, 2) / (2 * kGravity);
        VERIFY_NEAR(peak, length * (sine + sine * (1 - sine * sine) / 2), 0.005 * length);
        QCOMPARE(least, 0);
    }

    void slowMotorTurnsAfterManyTurns() {
        const float speed = draw_.sized(0.001F, 1) * draw_.sign();
        const float start = draw_.sized(1, 5000);
        Scene scene;
        scene.world.subSteps = draw_.chance(50) ? std::optional(80) : std::nullopt;
        const BodyId wheel = scene.bodies.add({.start = {.angle = start}, .shapes = {Shape::circle(0.5F)}});
        scene.joints.add({.bodyB = wheel, .enableMotor = true, .motorSpeed = speed, .maxMotorTorque = 1000});
        Lab lab(scene);
        lab.run(600);
        VERIFY_NEAR(lab[wheel].angle, start + 10.0 * speed, 1e-7 * start + 0.001 * std::abs(speed));
    }

    void flipperHitsTheBall() {
        const float spin = draw_.between(8, 40);
        const float along = draw_.between(0.8F, 1.7F);
        Scene scene;
        const BodyId flipper = scene.bodies.add(bodyAt({1, 0}, Shape::box(2, draw_.sized(0.02F, 0.2F))));
        const float fall = draw_.between(5, 60);
        const float meeting = draw_.between(0.1F, 0.4F) / spin; // Seconds.
        const BodyId ball = scene.bodies.add(
            bob({along, 0.2F + (fall + along * spin) * meeting}, 0.1F, draw_.sized(0.02F, 0.1F), {0, -fall}));
        scene.joints.add({.bodyB = flipper,
                          .anchorB = {-1, 0},
                          .enableLimit = true,
                          .upperLimit = 0.8F,
                          .enableMotor = true,
                          .motorSpeed = spin,
                          .maxMotorTorque = 5000});
        Lab lab(scene);
        lab.run(8);
        QVERIFY(lab[flipper].transform().toLocal(lab[ball].position).y > 0 || lab[ball].position.x > 2);
        QVERIFY(lab[ball].position.y > 0.1);
    }

    void deskCradleSendsAsManyAsStrike() {
        const float radius = draw_.between(0.008F, 0.015F);
        const float length = draw_.between(0.1F, 0.2F);
        const int strikers = 1 + draw_.below(2);
        constexpr float kSwing = 0.5F;
        Scene scene;
        for (int i = 0; i < 5; ++i) {
            const Vec2 pivot{2 * radius * float(i), 0};
            Body ball = bob(pivot + rotated({0, -length}, i < strikers ? -kSwing : 0), 0.03F, radius);
            ball.shapes[0].restitution = 1;
            ball.shapes[0].friction = 0;
            scene.joints.add(rodTo(scene.bodies.add(ball), length, pivot));
        }
        Lab lab(scene);
        lab.run(540);
        std::array<double, 5> widest{};
        lab.run(60, [&] {
            for (int i = 0; i < 5; ++i)
                widest[i] = std::max<double>(widest[i], lab[i + 1].position.x - 2 * radius * float(i));
        });
        const double swing = length * std::sin(kSwing);
        for (int i = 0; i < 5; ++i)
            VERIFY_NEAR(widest[i], i < 5 - strikers ? 0 : swing, 0.02 * swing);
    }

    void bridgeCarriesALoad() {
        const int count = 10 + draw_.below(21);
        const float plank = draw_.sized(0.2F, 1);
        const float span = plank * float(count);
        Scene scene;
        BodyId last = kWorld;
        for (int i = 0; i < count; ++i) {
            const BodyId id = scene.bodies.add(bodyAt({plank * (float(i) + 0.5F), 0}, Shape::box(plank, plank / 4)));
            scene.joints.add(
                {.bodyA = last, .bodyB = id, .anchorA = {i ? plank / 2 : 0, 0}, .anchorB = {-plank / 2, 0}});
            last = id;
        }
        scene.joints.add({.bodyB = last, .anchorA = {span, 0}, .anchorB = {plank / 2, 0}});
        Body crate = bodyAt({span / 2, 3 * plank}, Shape::box(2 * plank, 2 * plank));
        crate.shapes[0].density = draw_.sized(0.2F, 6);
        const BodyId load = scene.bodies.add(crate);
        Lab lab(scene);
        lab.run(300); // Its pins have no friction, so it may tremble on.
        VERIFY_NEAR(length(lab[load].linearVelocity), 0, 0.02);
        VERIFY_NEAR(lab[load].position.y, 1.125 * plank, 0.02 * span);
    }
};

TOPPLE_TEST(TrueJointsTest)
#include "true_joints_test.moc"
