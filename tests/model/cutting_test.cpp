#include "model/edit/shapes/cutting.h"
#include "model/edit/shapes/sketching.h"
#include "model/geometry/convex_pieces.h"
#include "model/geometry/curves.h"
#include "model/geometry/tracing.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/validation.h"
#include "tests/support/art.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <random>

using namespace topple;
using namespace topple::test;

class CuttingTest : public QObject {
    Q_OBJECT

    static Points star(std::mt19937& random, Vec2 center) {
        std::uniform_real_distribution radius(0.4F, 2.0F);
        const int corners = 3 + int(random() % 12);
        Points points;
        for (int i = 0; i < corners; ++i)
            points.push_back(center + rotated({radius(random), 0}, 2 * kPi * float(i) / float(corners)));
        return points;
    }
    static Points circleOf(float radius, float turns = 1, int steps = 90) {
        Points points;
        for (int i = 0; i <= steps; ++i)
            points.push_back(rotated({radius, 0}, 2 * kPi * turns * float(i) / float(steps)));
        return points;
    }
    /// As the engine gets it.
    static double solidAreaOf(const Scene& scene) {
        double area = 0;
        for (const Body& body : scene.bodies) {
            for (const Shape& shape : body.shapes)
                area += shape.type == ShapeType::Polygon ? areaOf(convexPieces(shape.points)) : areaOf(shape);
        }
        return area;
    }
    static float sharpestBendOf(const Points& line) {
        float sharpest = 0;
        for (std::size_t i = 2; i < line.size(); ++i) {
            const Vec2 in = line[i - 1] - line[i - 2];
            const Vec2 out = line[i] - line[i - 1];
            sharpest = std::max(sharpest, std::abs(std::atan2(cross(in, out), dot(in, out))));
        }
        return sharpest * 180 / kPi;
    }

private Q_SLOTS:
    void areasAddUpAndEveryOutlineIsSound() {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            Cutter cutter;
            const Region a{star(random, {})};
            const Region b{star(random, {float(round % 5) / 2, 0})};
            const Region rest = cutter.difference(a, b);
            VERIFY_NEAR(areaOf(rest) + areaOf(cutter.intersection(a, b)), areaOf(a), 1e-3);
            double area = 0;
            for (const Points& outline : cutter.outlines(rest)) {
                QVERIFY(problemsOf(Shape::polygon(outline)).empty());
                area += areaOf(convexPieces(outline));
            }
            VERIFY_NEAR(area, areaOf(rest), 0.02);
        }
    }

    void plateWithManyHolesIsOneShapeOfTheRightMass() {
        Region plate = regionOf(Shape::box(10, 10));
        Cutter cutter;
        for (int i = 0; i < 36; ++i) {
            const auto [row, column] = std::div(i, 6);
            const Vec2 at{1.5F * float(column) - 3.75F, 1.5F * float(row) - 3.75F};
            plate = cutter.difference(plate, regionOf(i % 2 ? Shape::box(1, 1, at) : Shape::circle(0.5F, at)));
        }
        const std::vector<Points> outlines = cutter.outlines(plate);
        QCOMPARE(outlines.size(), 1U);
        QCOMPARE(loopsOf(outlines[0]).size(), 37U);
        VERIFY_NEAR(massOf({.shapes = {Shape::polygon(outlines[0])}}).mass, 100 - 18 - 18 * kPi / 4, 0.03);
    }

    void ballRestsInsideARingInBothAccuracies() {
        for (const Accuracy accuracy : {Accuracy::Plain, Accuracy::Auto}) {
            Draft draft({}, nullptr);
            const BodyId disc = draft.add(bodyAt({}, Shape::circle(3), BodyType::Static));
            QCOMPARE(subtractBody(draft, {disc}, draft.add(bodyAt({}, Shape::circle(2)))).size(), 1U);
            const BodyId ball = draft.add(bodyAt({}, Shape::circle(0.5F)));
            Lab lab(draft.scene, accuracy);
            lab.run(180);
            VERIFY_NEAR(length(lab[ball].position), 1.5, 0.02);
        }
    }

    void piecesOfARunningBodyKeepItsMomentum() {
        std::mt19937 random(2);
        for (int round = 0; round < 20; ++round) {
            Scene scene{.world = {.accuracy = Accuracy(round % 2), .gravity = {}}};
            Body whole = bodyAt({}, Shape::polygon(star(random, {})));
            whole.start = {{}, 0, {2, 1}, 3};
            whole.mass = round % 3 ? std::nullopt : std::optional(5.0F);
            const BodyId id = scene.bodies.add(whole);
            Rig rig(scene);
            rig.run(20);
            const auto momentum = [&] {
                std::array<double, 4> sum{};
                const WorldState& state = *rig.player.state();
                for (const Body& body : state.scene.bodies) {
                    const auto [mass, center, inertia] = massOf(body);
                    const Motion& motion = *state.motionOf(body.id);
                    const Vec2 own = motion.linearVelocity * mass;
                    sum = {sum[0] + mass, sum[1] + own.x, sum[2] + own.y,
                           sum[3] + inertia * motion.angularVelocity + cross(motion.transform().toWorld(center), own)};
                }
                return sum;
            };
            const auto before = momentum();
            const Vec2 at = rig.motion(1).position;
            QVERIFY(!rig.edit([&](Draft& draft) { cutAlong(draft, {id}, {at + Vec2{-4, -1}, at + Vec2{4, 1}}); }));
            QVERIFY(rig.document.scene().bodies.size() >= 2);
            for (std::size_t i = 0; i < before.size(); ++i)
                VERIFY_NEAR(momentum()[i], before[i], 0.01 * before[0]);
            for (const Body& piece : rig.document.scene().bodies)
                QVERIFY(piece.start.pose() == whole.start.pose());
            rig.document.undo();
            VERIFY_NEAR(momentum()[1], before[1], 1e-3);
        }
    }

    void knifeLeavesWhatItDoesNotPartAndHandsOnJointsAndImages() {
        Scene scene;
        const BodyId plank = scene.bodies.add(bodyAt({}, Shape::box(4, 1)));
        scene.joints.add({.bodyB = plank, .anchorA = {1.8F, 0}, .anchorB = {1.8F, 0}});
        ofKind<Image>(scene).add({.body = plank, .width = 4});
        Draft draft(scene, nullptr);
        QVERIFY(cutAlong(draft, {plank}, {{1, 2}, {1, 0}}).empty() && draft.scene == scene);

        QCOMPARE(cutAlong(draft, {plank}, {{-1, 0}, {-1, 2}, {1, 2}, {1, -2}}).size(), 2U);
        QCOMPARE(draft.scene.bodies.find(plank)->shapes[0].points.size(), 4U);
        VERIFY_NEAR(massOf(*draft.scene.bodies.find(plank)).mass, 3, 1e-3);
        QCOMPARE(draft.scene.joints.begin()->bodyB, BodyId{2});
        QCOMPARE(imagesByBody(draft.scene).size(), 2U);
        QCOMPARE(ofKind<Image>(draft.scene).begin()->mode, ImageMode::Inside);
    }

    void eraserMakesHolesAndGapsAndKeepsAChainsDirection() {
        Draft draft({}, nullptr);
        const BodyId block = draft.add(bodyAt({}, Shape::box(4, 4)));
        eraseAlong(draft, {block}, {{}, {}}, 2);
        VERIFY_NEAR(solidAreaOf(draft.scene), 16 - kPi, 0.02);
        eraseAlong(draft, {block}, {{}, {}}, 8);
        QVERIFY(draft.scene.bodies.empty());

        const BodyId hill = draft.add(terrainBody({{-5, 0}, {5, 0}}, -2));
        QCOMPARE(eraseAlong(draft, {hill}, {{0, 1}, {0, -1}}, 2).size(), 2U);
        for (const Body& part : draft.scene.bodies) {
            const Shape& chain = part.shapes.front();
            VERIFY_NEAR(chain.points.back().x - chain.points.front().x, 4, 1e-3);
            QVERIFY(chain.side == ChainSide::Left && chain.fillDepth == 2);
        }
    }

    void unionCountsTheOverlapOnceAndSplitUndoesMerge() {
        Draft draft({}, nullptr);
        const std::set pair{draft.add(bodyAt({}, Shape::box(2, 2))), draft.add(bodyAt({1, 1}, Shape::box(2, 2)))};
        QCOMPARE(uniteBodies(draft, pair).size(), 1U);
        VERIFY_NEAR(solidAreaOf(draft.scene), 7, 1e-3);

        const BodyId dumbbell = draft.add({.shapes = {Shape::circle(1, {-9, 0}), Shape::box(2, 2, {9, 0})}});
        // The far weight was apart before, and so stays with the body.
        QCOMPARE(cutAlong(draft, {dumbbell}, {{9.5F, 2}, {9.5F, -2}}).size(), 2U);
        QCOMPARE(draft.scene.bodies.find(dumbbell)->shapes.size(), 2U);
        QCOMPARE(splitBodies(draft, {dumbbell}).size(), 2U);
        VERIFY_NEAR(solidAreaOf(draft.scene), 11 + kPi, 2e-3);
    }

    void crossedCombsAreRefused() {
        Points comb;
        for (int i = 0; i < 1000; ++i)
            comb.push_back({0.02F * float(i), i % 2 ? 20.0F : 0.1F});
        Points across(comb.size());
        std::ranges::transform(comb, across.begin(), [](Vec2 point) { return Vec2{point.y, point.x}; });
        QVERIFY_THROWS_EXCEPTION(TooIntricate, Cutter().difference({comb}, {across}));
    }

    void drawnHillStaysSmoothAndOnTheStroke() {
        constexpr float kTolerance = 0.03F;
        Points stroke;
        for (int i = 0; i < 132; ++i) // In whole pixels of 2 cm.
            stroke.push_back({0.12F * float(i), std::round(100 * std::sin(float(i) / 10)) / 50});
        const Body hill = terrainBody(curveFittedTo(stroke, kTolerance, false), -5);
        const Shape& chain = hill.shapes.front();
        QVERIFY(chain.curve.size() < 40);
        VERIFY_NEAR(sharpestBendOf(chain.points), 0, 6);
        for (const Vec2 point : stroke)
            VERIFY_NEAR(distanceToShape(chain, point - hill.start.position), 0, 2 * kTolerance);
    }

    void curveKeepsCornersAndFollowsCircles() {
        const Points corner{{0, 0}, {3, 0}, {3, 3}};
        QVERIFY(curveThrough(curveFittedTo(corner, 0.03F, false), false) == corner);
        for (const Vec2 point : curveThrough(Points{{2, 0}, {0, 2}, {-2, 0}, {0, -2}}, true))
            VERIFY_NEAR(length(point), 2, 1e-3);
    }

    void drawnRingIsARingWhicheverWayItsInsideGoes() {
        for (const float way : {1.0F, -1.0F}) {
            Points stroke = circleOf(2, 0.96F);
            std::ranges::copy(circleOf(1, way * 0.995F), std::back_inserter(stroke));
            const Body body = freehandBody(stroke, 0.03F);
            QVERIFY(problemsOf(body).empty());
            QCOMPARE(loopsOf(body.shapes[0].points).size(), 2U);
            VERIFY_NEAR(massOf(body).mass, 3 * kPi, 0.2);
        }
        const Body overshot = freehandBody(circleOf(2, 1.1F), 0.03F);
        QVERIFY(loopsOf(overshot.shapes[0].points).size() == 1 && !overshot.shapes[0].curve.empty());
        VERIFY_NEAR(massOf(overshot).mass, 4 * kPi, 0.1);
    }

    void tracedRingHasItsRadii() {
        const QImage alpha = ring(98, 50).convertToFormat(QImage::Format_Alpha8);
        const Tracing tracing({alpha.constBits(), std::size_t(alpha.sizeInBytes())}, 200, 200);
        const std::vector<Points> fine = tracing.outlines({2, 2}, 0.3F);
        QCOMPARE(fine.size(), 1U);
        for (const Vec2 point : fine[0])
            VERIFY_NEAR(length(point), length(point) > 0.7F ? 0.98 : 0.5, 0.003);
        QVERIFY(tracing.outlines({2, 2}, 5)[0].size() < fine[0].size() / 3);
    }

    void tracedNoiseIsSound() {
        std::mt19937 random(3);
        std::vector<std::uint8_t> alpha(std::size_t{96} * 96);
        std::ranges::generate(alpha, [&] { return std::uint8_t(random()); });
        const std::vector<Points> outlines = Tracing(alpha, 96, 96).outlines({9, 9}, 1);
        QVERIFY(!outlines.empty());
        for (const Points& outline : outlines)
            QVERIFY(problemsOf(Shape::polygon(outline)).empty());
    }
};

TOPPLE_TEST(CuttingTest)
#include "cutting_test.moc"
