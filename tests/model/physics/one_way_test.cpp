#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// One-way platforms of every kind. Body 1 is the floor, body 2 the platform, and body 3 what meets it.
class OneWayTest : public QObject {
    Q_OBJECT

    static Scene sceneWith(std::vector<Shape> platform, Body body, Vec2 platformVelocity = {}) {
        Scene scene = sceneWithFloor();
        for (Shape& shape : platform)
            shape.oneWay = true;
        scene.bodies.add({.type = platformVelocity == Vec2{} ? BodyType::Static : BodyType::Kinematic,
                          .start = {{}, 0, platformVelocity},
                          .shapes = std::move(platform)});
        scene.bodies.add(std::move(body));
        return scene;
    }

    /// Each reaches from y = 1 to y = 2 around x = 0.
    static std::vector<std::vector<Shape>> thickPlatforms() {
        const Points notched{{-3, 1}, {3, 1}, {3, 1.4F}, {2, 1.5F}, {3, 2}, {-3, 2}, {-2, 1.5F}, {-3, 1.4F}};
        return {
            {Shape::box(6, 1, {0, 1.5F})}, {Shape::box(6, 0.5F, {0, 1.25F}), Shape::box(6, 0.5F, {0, 1.75F})},
            {Shape::polygon(notched)},     {Shape::polygon({{-3, 1}, {3, 1}, {3, 2}, {-1, 2}, {-1, 1.5F}, {-3, 1.5F}})},
            {Shape::chain(notched, true)}, {Shape::capsule(0.5F, 6, {0, 1.5F})}};
    }

    /// Its lowest point is its origin, and rises from the floor to that height.
    static Body jumper(std::vector<Shape> shapes, float height) {
        return {.start = {{}, 0, {0, std::sqrt(20 * height)}}, .fixedRotation = true, .shapes = std::move(shapes)};
    }

    static Motion after(int steps, const Scene& scene) {
        Lab lab(scene, accuracyOfRow());
        lab.run(steps);
        return lab[3];
    }

private Q_SLOTS:
    void initTestCase_data() { addAccuracyRows(); }

    void bodyLandsOnlyIfAllOfItHasCleared() {
        const std::vector<std::vector<Shape>> bodies{
            {Shape::circle(0.2F, {0, 0.2F}), Shape::box(0.6F, 0.6F, {0, 0.7F})},
            {Shape::box(0.2F, 0.1F, {0.5F, 0.05F}), Shape::circle(0.2F, {0, 0.8F})},
            {Shape::polygon({{-0.1F, 0}, {0.1F, 0}, {0.1F, 0.5F}, {1, 0.5F}, {1, 0.8F}, {-0.1F, 0.8F}})}};
        for (const Shape& ledge : {Shape::box(4, 0.1F, {0, 1.95F}), Shape::chain({{-2, 2}, {0.3F, 2}, {2, 2}})}) {
            for (const std::vector<Shape>& shapes : bodies) {
                VERIFY_NEAR(after(120, sceneWith({ledge}, jumper(shapes, 1.8F))).position.y, 0, 0.02);
                VERIFY_NEAR(after(120, sceneWith({ledge}, jumper(shapes, 2.3F))).position.y, 2, 0.02);
            }
        }
    }

    void nothingLandsInsideAPlatform() {
        for (const std::vector<Shape>& platform : thickPlatforms()) {
            for (const Shape& shape : {Shape::circle(0.1F, {0, 0.1F}), Shape::box(0.2F, 0.2F, {0, 0.1F})}) {
                for (const float height : {1.3F, 1.75F, 2.3F})
                    VERIFY_NEAR(after(100, sceneWith(platform, jumper({shape}, height))).position.y, height > 2 ? 2 : 0,
                                0.02);
            }
        }
    }

    void everyBodyPassesFromTheSide() {
        for (const Shape& ledge : {Shape::box(2, 0.1F, {0, 0.2F}), Shape::capsule(0.05F, 2, {0, 0.2F}),
                                   Shape::chain({{-1, 0.2F}, {1, 0.2F}})}) {
            for (Shape shape : {Shape::circle(0.5F), Shape::box(1, 1), Shape::capsule(0.5F, 1),
                                Shape::polygon({{-0.2F, -0.5F}, {0.2F, -0.5F}, {0.9F, 0}, {-0.9F, 0}})}) {
                shape.friction = 0;
                for (const float speed : {4.0F, -4.0F}) {
                    const Body body{.start = {{-0.6F * speed, 0.5F}, 0, {speed, 0}}, .shapes = {shape}};
                    VERIFY_NEAR(after(75, sceneWith({ledge}, body)).linearVelocity.x, speed, 1e-3);
                }
            }
        }
    }

    void movingPlatformIsJudgedInItsOwnFrame() {
        const Body ball = bodyAt({3, 0.5F}, Shape::circle(0.5F));
        VERIFY_NEAR(after(120, sceneWith({Shape::box(2, 0.1F, {0, 0.2F})}, ball, {3, 0})).position.x, 3, 1e-3);
        VERIFY_NEAR(after(120, sceneWith({Shape::box(9, 0.2F, {0, 2})}, ball, {0, -2})).position.y, 0.5, 0.02);
        VERIFY_NEAR(after(120, sceneWith({Shape::box(9, 0.2F, {0, -1.1F})}, ball, {0, 2})).position.y, 3.5, 0.03);
    }

    void cornerStopsABallThatFallsOnIt() {
        const Scene scene = sceneWith({Shape::box(2, 0.1F, {1, 2})}, bodyAt({-0.3F, 3}, Shape::circle(0.5F)));
        QVERIFY(after(40, scene).linearVelocity.x < -1);
    }

    void ballRollsUpARamp() {
        for (const Shape& ramp : {Shape::polygon({{0, 0}, {6, 0}, {6, 4}}), Shape::chain({{0, 0}, {6, 4}})}) {
            const Body ball{.start = {{-1, 0.5F}, 0, {6, 0}, -12}, .shapes = {Shape::circle(0.5F)}};
            QVERIFY(after(40, sceneWith({ramp}, ball)).position.y > 1.3F);
        }
    }

    void tableLandsWithItsLegsBesideTheLedge() {
        const Body table{.start = {{0, 4}},
                         .shapes = {Shape::box(3, 0.2F, {0, 0.1F}), Shape::box(0.2F, 1, {-1.4F, -0.5F}),
                                    Shape::box(0.2F, 1, {1.4F, -0.5F})}};
        VERIFY_NEAR(after(90, sceneWith({Shape::box(1, 0.2F, {0, 1.9F})}, table)).position.y, 2, 0.02);
    }

    void lowerLedgeCarriesABodyWhoseHeadIsInTheUpper() {
        const Scene scene = sceneWith({Shape::box(4, 0.2F, {0, 0.9F}), Shape::box(4, 0.2F, {0, 1.9F})},
                                      jumper({Shape::box(0.5F, 1.5F, {0, 0.75F})}, 1.3F));
        VERIFY_NEAR(after(90, scene).position.y, 1, 0.02);
    }

    void whatPassesThroughDoesNotTouch() {
        Scene scene = sceneWith({Shape::box(4, 0.2F, {0, 1.9F})}, jumper({Shape::box(1, 1, {0, 0.5F})}, 2.4F));
        scene.world.accuracy = accuracyOfRow();
        Engine engine(scene);
        int events = 0;
        for (int step = 0; step < 90; ++step) {
            QVERIFY(!engine.step({.logsContacts = true}));
            for (const ContactEvent& event : engine.events().contacts) {
                events += event.a == BodyId{2};
                QVERIFY(event.a != BodyId{2} || (event.begins && step > 50));
            }
        }
        QCOMPARE(events, 1);
    }
};

TOPPLE_TEST(OneWayTest)
#include "one_way_test.moc"
