#include "model/edit/shapes/cutting.h"
#include "model/edit/shapes/sketching.h"
#include "model/edit/shapes/smoothing.h"
#include "model/scene/items/shape_geometry.h"
#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Auto accuracy against the textbook, where a run of gentle corners stands for a curve.
class TrueCurvesTest : public QObject {
    Q_OBJECT

    static constexpr double kGravity = 10;
    static constexpr float kDegree = kPi / 180;
    static constexpr float kBowlRadius = 5;
    static constexpr float kRiderHeight = 0.2F;

    using Named = std::vector<std::pair<const char*, Shape>>;

    /// Degrees count counter-clockwise from the lowest point of the circle.
    static Vec2 onCircle(Vec2 center, float radius, float degrees) {
        return center + rotated({0, -radius}, degrees * kDegree);
    }
    static Points arc(Vec2 center, float radius, int from, int to, int degreesASide = 5) {
        Points points;
        for (int degrees = from; degrees <= to; degrees += degreesASide)
            points.push_back(onCircle(center, radius, float(degrees)));
        return points;
    }
    static Points joined(Points first, const Points& second) {
        first.insert(first.end(), second.begin(), second.end());
        return first;
    }
    /// A solid strip of 0.5 m on the right of the line.
    static Shape stripAlong(const Points& line) {
        Points outline = line;
        for (std::size_t i = line.size(); i-- > 0;) {
            const Vec2 along = line[std::min(i + 1, line.size() - 1)] - line[i ? i - 1 : 0];
            outline.push_back(line[i] - perpendicular(normalized(along)) * 0.5F);
        }
        return Shape::polygon(outline);
    }
    static Shape typed(Shape shape, float unit) {
        for (Vec2& point : shape.points)
            point = Vec2{std::round(point.x / unit), std::round(point.y / unit)} * unit;
        return shape;
    }
    static Shape smoothed(const Shape& shape) {
        Draft draft({}, nullptr);
        const BodyId id = draft.add(bodyAt({}, shape, BodyType::Static));
        smoothShapes(draft, {.bodies = {id}});
        return draft.scene.bodies.find(id)->shapes.at(0);
    }
    static Shape subtracted(const Shape& shape, const Shape& tool) {
        Draft draft({}, nullptr);
        const BodyId id = draft.add(bodyAt({}, shape, BodyType::Static));
        subtractBody(draft, {id}, draft.add(bodyAt({}, tool)));
        const Body& rest = *draft.scene.bodies.find(id);
        Shape result = rest.shapes.at(0);
        for (Vec2& point : result.points)
            point = rest.start.transform().toWorld(point);
        return result;
    }

    /// The track is body 1, and the rider body 2.
    static Scene ride(const Shape& track, const Shape& rider, const Motion& start) {
        Scene scene{.world = {.allowSleep = false}};
        scene.bodies.add(bodyAt({}, withSurface(track, 1), BodyType::Static));
        scene.bodies.add({.start = start, .mass = 1, .shapes = {rider}});
        return scene;
    }
    static Shape slidingBall() { return withSurface(Shape::circle(kRiderHeight / 2), 0); }
    static Shape slidingBox() { return withSurface(Shape::box(0.3F, kRiderHeight), 0); }
    /// At rest just above the inside of that circle.
    static Motion restingAt(Vec2 center, float radius, float degrees) {
        return {onCircle(center, 0.9985F * radius - kRiderHeight / 2, degrees), degrees * kDegree};
    }
    /// The force of the track on each kilogram of a rider, as the mean over a step.
    static Vec2 supportBetween(const Motion& before, const Motion& after) {
        return (after.linearVelocity - before.linearVelocity) * 60 + Vec2{0, float(kGravity)};
    }

    static void addRides(const Named& tracks) {
        QTest::addColumn<Shape>("track");
        QTest::addColumn<Shape>("rider");
        for (const auto& [name, track] : tracks) {
            QTest::addRow("ball on %s", name) << track << slidingBall();
            QTest::addRow("box on %s", name) << track << slidingBox();
        }
    }
    static Named bothKindsOf(const Points& line) {
        return {{"chain", Shape::chain(line)}, {"polygon", stripAlong(line)}};
    }
    /// Half-pipes around the origin.
    static Named bowls() {
        const Points line = arc({}, kBowlRadius, -100, 100);
        const Points coarse = arc({}, kBowlRadius, -120, 120, 10);
        return {{"chain", Shape::chain(line)},
                {"one-sided chain", Shape::chain(line, false, ChainSide::Left)},
                {"chain of 7 degrees", Shape::chain(arc({}, kBowlRadius, -101, 101, 7))},
                {"chain of 1 degree", Shape::chain(arc({}, kBowlRadius, -100, 100, 1))},
                {"chain in mm", typed(Shape::chain(line), 0.001F)},
                {"smoothed chain", smoothed(Shape::chain(coarse))},
                {"polygon", stripAlong(line)},
                {"polygon in mm", typed(stripAlong(line), 0.001F)},
                {"smoothed polygon", smoothed(stripAlong(coarse))},
                {"subtracted polygon", subtracted(Shape::box(12, 6, {0, -3}), Shape::circle(kBowlRadius))}};
    }

    static void crossTenTimes(const Shape& track, const Shape& rider, float degrees) {
        const Motion start = restingAt({}, kBowlRadius, degrees);
        Lab lab(ride(track, rider, start));
        const double energy = lab.energy();
        const double swing = kGravity * (length(start.position) + start.position.y);
        int crossings = 0;
        for (int step = 0; step < 2000 && crossings <= 10; ++step) {
            const float x = lab[2].position.x;
            lab.run(1);
            crossings += x * lab[2].position.x < 0 ? 1 : 0;
            VERIFY_NEAR((lab.energy() - energy) / swing, 0, 0.01);
        }
        QVERIFY(crossings > 10);
    }

private Q_SLOTS:
    void halfPipeKeepsEnergy_data() {
        Named tracks = bowls();
        // Rounding to centimetres changes the curvature from side to side, so only the energy is known for these.
        for (const auto& [name, track] : bothKindsOf(arc({}, kBowlRadius, -100, 100)))
            tracks.emplace_back(track.type == ShapeType::Chain ? "chain in cm" : "polygon in cm", typed(track, 0.01F));
        addRides(tracks);
    }
    void halfPipeKeepsEnergy() {
        QFETCH(Shape, track);
        QFETCH(Shape, rider);
        crossTenTimes(track, rider, 75);
    }

    void rollingBallKeepsEnergy() {
        for (const auto& [name, track] : bothKindsOf(arc({}, kBowlRadius, -100, 100)))
            crossTenTimes(track, withSurface(slidingBall(), 1), 50);
    }

    void normalForceFollowsTheFormula_data() { addRides(bowls()); }
    void normalForceFollowsTheFormula() {
        QFETCH(Shape, track);
        QFETCH(Shape, rider);
        Lab lab(ride(track, rider, restingAt({}, kBowlRadius, 60)));
        lab.run(15); // The rider lands.
        for (int step = 0; step < 150; ++step) {
            const Motion before = lab[2];
            lab.run(1);
            const Vec2 place = (before.position + lab[2].position) / 2;
            const Vec2 velocity = (before.linearVelocity + lab[2].linearVelocity) / 2;
            const double formula = (dot(velocity, velocity) - kGravity * place.y) / length(place);
            VERIFY_NEAR(length(supportBetween(before, lab[2])), formula, 0.05 * formula);
        }
    }

    /// A ramp of radius 8 leads into a loop of radius 2, whose lowest point is the origin.
    void loopNeedsTwoAndAHalfRadii_data() {
        addRides(bothKindsOf(joined(arc({0, 8}, 8, -80, -4, 4), arc({0, 2}, 2, 0, 240, 4))));
    }
    void loopNeedsTwoAndAHalfRadii() {
        QFETCH(Shape, track);
        QFETCH(Shape, rider);
        constexpr float kRadius = 2 - kRiderHeight / 2; // Of the way of the rider's centre.
        constexpr float kRampRadius = 8 - kRiderHeight / 2;
        for (const float radii : {2.55F, 2.45F}) {
            const float degrees = std::acos(1 - radii * kRadius / kRampRadius) / kDegree;
            Lab lab(ride(track, rider, restingAt({0, 8}, 8, -degrees)));
            const auto fromCenter = [&] { return lab[2].position - Vec2{0, 2}; };
            while (lab[2].position.x < 1 && lab.seconds() < 5)
                lab.run(1);
            const double onTrack = length(fromCenter());
            double gap = 0;
            while (fromCenter().x > -kRadius / 2 && lab.seconds() < 5)
                lab.run(1, [&] { gap = std::max(gap, onTrack - length(fromCenter())); });
            // From 2.45 radii the rider leaves 15° before the top, and comes 1.5% of the radius off the track.
            VERIFY_NEAR(gap / kRadius, radii > 2.5 ? 0 : 0.015, radii > 2.5 ? 0.003 : 0.012);
            QVERIFY(fromCenter().y > 0);
        }
    }

    void ballLeavesADomeAtTheTextbookAngle_data() {
        const Points line = arc({}, 3, 90, 270);
        QTest::addColumn<Shape>("dome");
        QTest::newRow("circle") << Shape::circle(3);
        QTest::newRow("chain") << Shape::chain(line);
        QTest::newRow("polygon") << Shape::polygon(line);
        QTest::newRow("smoothed polygon") << smoothed(Shape::polygon(arc({}, 3, 0, 350, 10)));
    }
    void ballLeavesADomeAtTheTextbookAngle() {
        QFETCH(Shape, dome);
        constexpr float kRadius = 3 + kRiderHeight / 2;
        constexpr float kSpeed = 0.5F;
        Lab lab(ride(dome, slidingBall(), {{0, kRadius}, 0, {kSpeed, 0}}));
        lab.run(5);
        Motion before;
        do {
            before = lab[2];
            lab.run(1);
        } while (length(supportBetween(before, lab[2])) > 0.01 && lab.seconds() < 5);
        const double cosine = (2 + kSpeed * kSpeed / (kGravity * kRadius)) / 3;
        // A step takes the ball 1.4° on.
        VERIFY_NEAR(std::atan2(before.position.x, before.position.y) / kDegree, std::acos(cosine) / kDegree, 2);
        lab.run(20);
        const double sideways = cosine * std::sqrt(kGravity * kRadius * cosine);
        VERIFY_NEAR(lab[2].linearVelocity.x, sideways, 0.01 * sideways);
    }

    void manySidedWheelRolls_data() {
        QTest::addColumn<Shape>("wheel");
        QTest::addColumn<double>("inertia"); // In terms of the mass times the square of the radius.
        QTest::newRow("circle") << Shape::circle(0.5F) << 0.5;
        QTest::newRow("small disc of 60 sides") << Shape::polygon(arc({}, 0.1F, 0, 354, 6)) << 0.5;
        QTest::newRow("disc of 60 sides") << Shape::polygon(arc({}, 0.5F, 0, 354, 6)) << 0.5;
        QTest::newRow("disc of 120 sides") << Shape::polygon(arc({}, 0.5F, 0, 357, 3)) << 0.5;
        QTest::newRow("smoothed disc") << smoothed(Shape::polygon(arc({}, 0.5F, 0, 345, 15))) << 0.5;
        QTest::newRow("subtracted ring") << subtracted(Shape::circle(0.5F), Shape::circle(0.4F)) << (1 + 0.64) / 2;
    }
    void manySidedWheelRolls() {
        QFETCH(Shape, wheel);
        QFETCH(double, inertia);
        constexpr float kSlope = 0.2F;
        const float radius = -boundsOf(wheel, {}).low.y;
        for (const Shape& slope : {Shape::box(100, 1, {0, -0.5F}), Shape::chain({{-50, 0}, {50, 0}})}) {
            Scene scene = ride(slope, withSurface(wheel, 1), {{0, radius}});
            scene.world.gravity = rotated(scene.world.gravity, kSlope);
            Lab lab(scene);
            lab.run(240);
            const double way = 8 * kGravity * std::sin(kSlope) / (1 + inertia);
            VERIFY_NEAR(lab[2].position.x, way, 0.01 * way);
            VERIFY_NEAR(-lab[2].angle * radius, way, 0.01 * way);
        }
    }

    void longSideBetweenCurvesStaysFlat_data() {
        addRides(bothKindsOf(joined(arc({-5, 2}, 2, -90, 0), arc({5, 2}, 2, 0, 90))));
    }
    void longSideBetweenCurvesStaysFlat() {
        QFETCH(Shape, track);
        QFETCH(Shape, rider);
        Lab lab(ride(track, rider, {{-4.5F, kRiderHeight / 2}, 0, {3, 0}}));
        for (int step = 0; step < 180; ++step) {
            lab.run(1);
            VERIFY_NEAR(lab[2].position.y, kRiderHeight / 2, 2e-4);
            VERIFY_NEAR(lab[2].linearVelocity.x, 3, 0.003);
        }
    }

    void debrisRestsOnTheLineThatIsDrawn_data() {
        QTest::addColumn<Shape>("track");
        QTest::addColumn<float>("side");
        for (const float side : {0.05F, 1.0F, 5.0F}) {
            Points line;
            for (int i = -30; i <= 30; ++i)
                line.push_back(Vec2{float(i), 1.1F * std::sin(0.35F * float(i))} * side);
            const Points solid = joined(line, {Vec2{30, -5} * side, Vec2{-30, -5} * side});
            QTest::addRow("chain, sides of %g m", side) << Shape::chain(line) << side;
            QTest::addRow("one-sided, sides of %g m", side) << Shape::chain(line, false, ChainSide::Left) << side;
            QTest::addRow("polygon, sides of %g m", side) << Shape::polygon(solid) << side;
        }
    }
    /// Some of it is thinner than the curve's bulge. Half is dropped, and half is put right on a side.
    void debrisRestsOnTheLineThatIsDrawn() {
        QFETCH(Shape, track);
        QFETCH(float, side);
        Randomizer draw(1);
        Scene scene;
        scene.bodies.add(bodyAt({}, withSurface(track, 1), BodyType::Static));
        for (std::size_t i = 8; i < 52; ++i) {
            const float thickness = side * draw.sized(0.01F, 0.2F);
            const Vec2 along = normalized(track.points[i + 1] - track.points[i]);
            const float height = thickness / 2 + (i % 2 == 0 ? 0 : draw.between(0.5F, 2) * side);
            const Shape shape =
                draw.chance(30) ? Shape::circle(thickness / 2) : Shape::box(side * draw.sized(0.05F, 0.8F), thickness);
            scene.bodies.add({.start = {(track.points[i] + track.points[i + 1]) / 2 + perpendicular(along) * height,
                                        polarAngle(along)},
                              .shapes = {shape}});
        }
        Lab lab(scene);
        lab.run(240);
        for (const Body& body : scene.bodies) {
            const Vec2 place = lab[body.id].position / side;
            if (const float left = std::floor(place.x); body.moves() && std::abs(place.x) < 30) {
                const float line =
                    std::lerp(track.points[int(left) + 30].y, track.points[int(left) + 31].y, place.x - left);
                VERIFY_AT_MOST(line - place.y * side, std::min(0.02, 0.02 * side));
            }
        }
    }

    /// Two curves meet at the origin in a corner of 30°, where an inelastic ball keeps the cosine of its speed.
    void sharpCornerBetweenCurvesStaysSharp_data() {
        const Vec2 center = -onCircle({}, kBowlRadius, -15);
        QTest::addColumn<Shape>("track");
        for (const auto& [name, track] :
             bothKindsOf(joined(arc(center, kBowlRadius, -80, -15), arc({-center.x, center.y}, kBowlRadius, 20, 80))))
            QTest::newRow(name) << track;
    }
    void sharpCornerBetweenCurvesStaysSharp() {
        QFETCH(Shape, track);
        Lab lab(ride(track, slidingBall(), restingAt(-onCircle({}, kBowlRadius, -15), kBowlRadius, -40)));
        const double inCorner = kGravity * kRiderHeight / 2 / std::cos(15 * kDegree);
        const double energy = lab.energy() - inCorner;
        while (lab[2].position.x < 0.2 && lab.seconds() < 5)
            lab.run(1);
        VERIFY_NEAR((lab.energy() - inCorner) / energy, 0.75, 0.02);
    }

    /// With corners of 15°, it tips only on a slope of 7.5°.
    void polygonOfFewSidesDoesNotRoll() {
        const Shape wheel = withSurface(Shape::polygon(arc({}, 0.5F, 0, 345, 15)), 1);
        Scene scene =
            ride(Shape::box(100, 1, {0, -0.5F}), wheel, {{0, 0.5F * std::cos(7.5F * kDegree)}, 7.5F * kDegree});
        scene.world.gravity = rotated(scene.world.gravity, 6 * kDegree);
        for (const Accuracy accuracy : {Accuracy::Plain, Accuracy::Auto}) {
            Lab lab(scene, accuracy);
            lab.run(180);
            VERIFY_NEAR(lab[2].position.x, 0, 0.005);
        }
    }
};

TOPPLE_TEST(TrueCurvesTest)
#include "true_curves_test.moc"
