#include "model/edit/joints/gearing.h"
#include "model/geometry/regions.h"
#include "model/run/run.h"
#include "model/scene/validation.h"
#include "model/systems/standard_systems.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"

#include <random>

using namespace topple;
using namespace topple::test;

class GearingTest : public QObject {
    Q_OBJECT

    static double overlapOf(const Run& run, BodyId a, BodyId b) {
        const auto regionOf = [&](BodyId id) {
            Points outline = run.scene().bodies.find(id)->shapes.front().points;
            for (Vec2& point : outline)
                point = run.motionOf(id)->transform().toWorld(point);
            return Region{outline};
        };
        return areaOf(Cutter().intersection(regionOf(a), regionOf(b)));
    }

private Q_SLOTS:
    void roughlyDrawnTeethMeshAndTurnAtTheirRatio() {
        std::mt19937 random(3);
        const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
        for (int trial = 0; trial < 10; ++trial) {
            Draft draft({.world = {.accuracy = trial % 2 == 0 ? Accuracy::Auto : Accuracy::Plain, .gravity = {}}},
                        nullptr);
            const auto add = [&](const GearPlan& plan) {
                return std::pair(addPlanned(draft, plan), float(plan.teeth));
            };
            const auto [first, firstTeeth] = add(planGear(draft, {}, between(0.8F, 1.5F), 0.1F));
            const Vec2 way = rotated({1, 0}, between(-3, 3));
            const float radius = between(0.7F, 1.5F);
            const auto [second, secondTeeth] =
                add(planGear(draft, way * (firstTeeth / 20 + radius + between(-0.2F, 0.2F)), radius, 0.5F));
            const Vec2 rim = -way * (firstTeeth / 20 + between(-0.2F, 0.2F));
            const BodyId rack =
                add(planRack(draft, rim - perpendicular(way) * 2, rim + perpendicular(way) * between(2, 3), 0.5F))
                    .first;
            draft.change(JointId{1}, [](Joint& axle) {
                std::tie(axle.enableMotor, axle.motorSpeed, axle.maxMotorTorque) = std::tuple(true, 1.0F, 1e4F);
            });
            QVERIFY(problemsOf(draft.scene).empty());

            Run run(draft.scene, standardSystems());
            for (int step = 0; step < 40; ++step) {
                QVERIFY(!run.advance());
                QVERIFY(overlapOf(run, first, second) < 1e-4 && overlapOf(run, first, rack) < 1e-4);
            }
            VERIFY_NEAR(run.motionOf(second)->angularVelocity, -firstTeeth / secondTeeth, 1e-3);
            VERIFY_NEAR(length(run.motionOf(rack)->linearVelocity), firstTeeth / 20, 1e-3);
            VERIFY_NEAR(length(run.motionOf(second)->position), (firstTeeth + secondTeeth) / 20, 1e-3);
        }
    }

    void aGearMeshesWithARackAndSharesAnAxle() {
        Draft draft({.world = {.accuracy = Accuracy::Auto, .gravity = {}}}, nullptr);
        const BodyId rack = addPlanned(draft, planRack(draft, {-2, 0}, {2, 0.3F}, 0.1F));
        const BodyId pinion = addPlanned(draft, planGear(draft, {0.3F, 0.9F}, 0.6F, 0.1F));
        const BodyId wheel =
            addPlanned(draft, planGear(draft, draft.motionOf(pinion).position + Vec2{0.05F, 0}, 1.4F, 0.1F));
        draft.setMotion(wheel, {.angularVelocity = 1});
        Run run(draft.scene, standardSystems());
        for (int step = 0; step < 30; ++step)
            QVERIFY(!run.advance() && overlapOf(run, rack, pinion) < 1e-4);
        QVERIFY(run.motionOf(pinion)->angularVelocity > 0.5F);
        VERIFY_NEAR(run.motionOf(pinion)->angularVelocity, run.motionOf(wheel)->angularVelocity, 1e-3);
        for (int step = 0; step < 600; ++step)
            QVERIFY(!run.advance());
        QVERIFY(std::abs(run.motionOf(rack)->position.x) < 2.5F); // It has stopped at its last tooth.
    }
};

TOPPLE_TEST(GearingTest)
#include "gearing_test.moc"
