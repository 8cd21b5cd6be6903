#include "model/physics/common/fluid.h"
#include "model/scene/items/shape_geometry.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <future>

using namespace topple;
using namespace topple::test;

/// Bodies that are far lighter than the water, against formulas.
class FluidTest : public QObject {
    Q_OBJECT

    static constexpr float kWater = 1000;

    /// The water lies below y = 0.
    static Scene pool(Shape shape, float density, const Motion& start, float drag = 1) {
        Scene scene;
        ofKind<Force>(scene).add({.type = ForceType::Fluid,
                                  .points = {{-30, -30}, {30, -30}, {30, 0}, {-30, 0}},
                                  .density = kWater,
                                  .drag = drag});
        shape.density = density;
        scene.bodies.add({.start = start, .shapes = {shape}});
        return scene;
    }

    static double displacedArea(const solver::Fluid& fluid, const Body& body, solver::Vec center) {
        solver::ForceTarget target{.design = &body, .maxExtent = reachOf(body), .center = center, .mass = 1};
        fluid.act(target, {0, -1}, 0.01);
        return target.buoyancy.y;
    }

private Q_SLOTS:
    void initTestCase_data() { addAccuracyRows(); }

    void discAcceleratesWithItsAddedMass() {
        for (const float density : {1.0F, 400.0F, 3000.0F}) {
            Lab lab(pool(Shape::circle(0.3F), density, {{0, -10}}, 0), accuracyOfRow());
            lab.run(30);
            VERIFY_NEAR(lab[1].linearVelocity.y, 5 * (kWater - density) / (kWater + density), 1e-3);
        }
    }

    void ballRisesAtItsTerminalSpeedAndHopsNoHigherThanThatTakesIt() {
        for (const auto& [radius, density] : {std::pair{0.2F, 15.0F}, {0.2F, 1.0F}, {0.05F, 40.0F}, {1.0F, 100.0F}}) {
            Lab lab(pool(Shape::circle(radius), density, {{0, -20 * radius}}), accuracyOfRow());
            const double terminal = std::sqrt(10 * kPi * radius * (1 - density / kWater));
            float fastestUnder = 0;
            float highest = -1;
            lab.run(400, [&] {
                highest = std::max(highest, lab[1].position.y);
                if (lab[1].position.y < -radius)
                    fastestUnder = std::max(fastestUnder, lab[1].linearVelocity.y);
            });
            VERIFY_NEAR(fastestUnder / terminal, 1, 0.02);
            VERIFY_NEAR((highest - radius) / (terminal * terminal / 20), 0.7, 0.3);
        }
    }

    void lightBodiesComeToFloatAtAnyStepRate() {
        for (const int subSteps : {1, 4}) {
            for (const Shape& shape : {Shape::box(1, 0.3F), Shape::capsule(0.1F, 0.6F), Shape::box(0.1F, 0.05F)}) {
                for (const float density : {1.0F, 30.0F}) {
                    Scene scene = pool(shape, density, {{0, 1}, 0.3F});
                    scene.world.subSteps = subSteps;
                    Lab lab(scene, accuracyOfRow());
                    lab.run(45);
                    float highest = -1;
                    lab.run(600, [&] { highest = std::max(highest, lab[1].position.y); });
                    const float draught = -boundsOf(shape, lab[1].transform()).low.y;
                    QVERIFY(highest < 0.5F && draught > 0);
                    VERIFY_NEAR(lab[1].linearVelocity.y, 0, 1e-3);
                    VERIFY_NEAR(lab[1].angularVelocity, 0, 1e-2);
                    if (shape.type == ShapeType::Box)
                        VERIFY_NEAR(draught / shape.height * kWater / density, 1, 0.05);
                }
            }
        }
    }

    /// The forces are held while the body moves on its exact parabola.
    void heldForcesAddNoEnergy() {
        constexpr double kHold = 1.0 / 240;
        for (const float density : {1.0F, 500.0F}) {
            const Scene scene = pool(Shape::box(1, 0.3F), density, {}, 0);
            const solver::Fluid fluid(ofKind<Force>(scene).sharedAt(0));
            const double afloat = 0.15 - 0.3 * density / kWater;
            const double amplitude = 0.1 * density / kWater;
            double y = afloat + amplitude;
            double speed = 0;
            for (int i = 0; i < 5000; ++i) {
                solver::ForceTarget target{.design = scene.bodies.atSlot(0),
                                           .maxExtent = 1,
                                           .center = {0, y},
                                           .velocity = {0, speed},
                                           .mass = 0.3 * density};
                fluid.act(target, {0, -10}, kHold);
                const double acceleration = (target.force.y - 10 * target.mass) / (target.mass + target.addedMass);
                y += (speed + acceleration * kHold / 2) * kHold;
                speed += acceleration * kHold;
                QVERIFY(y - afloat < 1.01 * amplitude);
            }
        }
    }

    void lightRaftCarriesItsCargoAsArchimedesSays() {
        Scene scene = pool(Shape::box(4, 0.5F), 20, {{0, 0.2F}});
        scene.bodies.add({.start = {{0, 0.7F}}, .mass = 360, .shapes = {Shape::box(1, 0.5F)}});
        Lab lab(scene, accuracyOfRow());
        lab.run(400);
        VERIFY_NEAR(0.25 - lab[1].position.y, (40 + 360) / (4 * kWater), 1e-3);
    }

    void tetherHoldsTheWholeBuoyancy() {
        Scene scene = pool(Shape::circle(0.2F), 2, {{0, -2}});
        const JointId tether =
            scene.joints.add({.type = JointType::Distance, .bodyB = BodyId{1}, .anchorA = {0, -4}, .length = 2});
        Lab lab(scene, accuracyOfRow());
        lab.run(20);
        VERIFY_NEAR(lab[tether].tension / ((kWater - 2) * kPi * 0.04 * 10), 1, 1e-3);
    }

    /// Tiles that cover a concave fluid displace all of it between them, on whichever thread they are.
    void tilesDisplaceTheWholeOutline() {
        Points outline = spiralOutline(120, 17);
        const solver::Fluid fluid(std::make_shared<const Force>(Force{.type = ForceType::Fluid, .points = outline}));
        const Body tile{.shapes = {Shape::box(0.5F, 0.5F)}};
        const auto sumOfTiles = [&] {
            double sum = 0;
            for (int column = -30; column <= 30; ++column) {
                for (int row = -30; row <= 30; ++row)
                    sum += displacedArea(fluid, tile, {0.5 * column, 0.5 * row});
            }
            return sum;
        };
        std::future<double> other = std::async(std::launch::async, sumOfTiles);
        const double sum = sumOfTiles();
        QVERIFY(other.get() == sum);
        VERIFY_NEAR(sum / std::abs(signedArea(outline)), 1, 1e-6);
    }
};

TOPPLE_TEST(FluidTest)
#include "fluid_test.moc"
