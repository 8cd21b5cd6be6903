#include "io/formats/registry.h"
#include "model/fields/controls.h"
#include "model/fields/probes.h"
#include "model/fields/statistics.h"
#include "model/fields/trial_table.h"
#include "model/history/trial_runs.h"
#include "model/scene/diagnostics/warnings.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

/// The gallery's lessons agree with their formulas within 1%, across the ranges of their sliders.
class LessonsTest : public QObject {
    Q_OBJECT

    static constexpr double kG = 9.81;

    /// With its sliders, in order, at these values.
    static Scene lesson(const QString& name, const std::vector<float>& values) {
        const ReadResult read = readSceneFile(sourcePath("resources/examples/" + name + ".topple.json"));
        Rig rig(read.file.design);
        for (std::uint32_t id = 1; const float value : values)
            QTest::qVerify(!rig.edit([&](Draft& draft) { moveControl(draft, ControlId{id++}, value); }), "moved", "",
                           __FILE__, __LINE__);
        QTest::qVerify(read.report.empty() && warningsOf(rig.document.scene()).empty(), "no warnings", "", __FILE__,
                       __LINE__);
        return rig.document.scene();
    }

    static float strengthOf(Rig& rig, std::uint32_t id, Cause cause) {
        const auto& bodies = rig.player.shownState()->freeBodies;
        const auto& forces = std::ranges::find(bodies, BodyId{id}, &FreeBody::body)->forces;
        const auto found = std::ranges::find(forces, cause, &ActingForce::cause);
        return found == forces.end() ? 0 : length(found->force);
    }

    /// The lesson's table, once its range has run.
    static Trials trialsOf(const QString& name) {
        const Scene scene = lesson(name, {});
        Trials trials = scene.view.trials;
        trials.rows = runTrialRange(scene, [](double) { return false; }).rows;
        QTest::qVerify(trials.range && std::ssize(trials.rows) == trials.range->count, "each run gives a row", "",
                       __FILE__, __LINE__);
        return trials;
    }

private Q_SLOTS:
    void theLabsTablesAgreeWithTheirFormulas() {
        for (const auto& [height, square] : trialSamplesOf(trialsOf("27-loop")))
            VERIFY_NEAR(square / (2 * kG * (height - 1.9)), 1, 0.01);
        for (const auto& [speed, rise] : trialSamplesOf(trialsOf("28-ballistic-pendulum")))
            VERIFY_NEAR(101 * std::sqrt(2 * kG * rise) / speed, 1, 0.01);
        for (const auto& [inverseMass, acceleration] : trialSamplesOf(trialsOf("29-carts")))
            VERIFY_NEAR(acceleration / (2 * inverseMass), 1, 0.01);
        for (const auto& [omega, amplitude] : trialSamplesOf(trialsOf("32-resonance")))
            VERIFY_NEAR(amplitude * std::hypot(25 - omega * omega, 0.6 * omega) / 2, 1, 0.01);
    }

    void ladderSlipsBelowItsLeastFriction() {
        for (const auto& [friction, holds] : {std::pair{0.29F, true}, {0.28F, false}}) {
            Rig rig(lesson("30-ladder", {friction}));
            rig.run(180);
            QCOMPARE(std::abs(rig.motion(3).angle - kPi / 3) < 0.001F, holds);
        }
    }

    void raceIsWonByTheSphere() {
        Rig rig(lesson("31-race", {}));
        rig.run(300);
        for (std::uint32_t watch = 0; const double share : {1.0, 0.5, 0.4})
            VERIFY_NEAR(measure({GaugeId{watch += 2}, "time"}, *rig.player.state()),
                        std::sqrt(2 * 6 * (1 + share) / (kG * std::sin(kPi / 18))), 0.0002);
    }

    void projectileLandsAtItsRange() {
        for (const auto& [speed, degrees] : {std::pair{10.0F, 45.0F}, {12.0F, 20.0F}, {8.0F, 75.0F}, {5.0F, 30.0F}}) {
            Rig rig(lesson("20-projectile", {speed, degrees}));
            rig.run(240);
            const double range = speed * speed * std::sin(degrees * kPi / 90) / kG;
            VERIFY_NEAR(measure({GaugeId{1}, "length"}, *rig.player.state()), range, 0.01 * range);
        }
    }

    void blockSlidesOnlyBelowTheTangent() {
        for (const float friction : {0.0F, 0.3F, 0.55F, 0.6F, 1.0F}) {
            Rig rig(lesson("21-incline", {friction, 3}));
            const double normal = 3 * kG * std::cos(kPi / 6);
            const double held = std::min(friction * normal, 1.5 * kG);
            for (const int steps : {0, 60}) {
                rig.run(steps);
                VERIFY_NEAR(strengthOf(rig, 3, Cause::Normal), normal, 0.01 * normal);
                VERIFY_NEAR(strengthOf(rig, 3, Cause::Friction), held, 0.01 * held);
            }
            const double acceleration = kG / 2 - held / 3;
            VERIFY_NEAR(length(rig.motion(3).linearVelocity), acceleration, 0.01 * acceleration + 1e-4);
        }
    }

    void atwoodsLoadsShareOneTension() {
        for (const auto& [left, right] : {std::pair{1.0F, 1.1F}, {0.5F, 2.0F}, {2.0F, 1.5F}}) {
            Rig rig(lesson("22-atwood", {left, right}));
            rig.run(30);
            const double acceleration = kG * (right - left) / (left + right);
            const double tension = 2 * kG * left * right / (left + right);
            VERIFY_NEAR(rig.motion(2).linearVelocity.y, acceleration / 2, 0.005 * std::abs(acceleration));
            for (const std::uint32_t id : {2, 3})
                VERIFY_NEAR(strengthOf(rig, id, Cause::Tension), tension, 0.01 * tension);
        }
    }

    void cartsPartAsMomentumAndRestitutionSay() {
        for (const auto& [red, bounce, blue] : {std::array{1.0F, 1.0F, 3.0F}, {5.0F, 0.5F, 0.5F}, {2.0F, 0.0F, 2.0F}}) {
            Rig rig(lesson("23-collisions", {red, bounce, blue}));
            rig.run(200);
            VERIFY_NEAR(rig.motion(2).linearVelocity.x, 2 * (red - bounce * blue) / (red + blue), 0.005);
            VERIFY_NEAR(rig.motion(3).linearVelocity.x, 2 * red * (1 + bounce) / (red + blue), 0.005);
        }
    }

    void springsHaveTheirPeriods() {
        for (const std::vector<float>& masses : {std::vector{1.0F, 4.0F}, {5.0F, 0.5F}}) {
            Lab lab(lesson("24-springs", masses));
            std::array<Stopwatch, 2> watches;
            lab.run(600, [&] {
                for (const std::uint32_t i : {0, 1})
                    watches[i].note(lab.seconds(), lab[2 + i].linearVelocity.y);
            });
            for (const std::size_t i : {0, 1})
                VERIFY_NEAR(watches[i].period() / (2 * kPi * std::sqrt(masses[i] / 100)), 1, 0.01);
        }
    }

    void trussCarriesWhatTheMethodOfJointsSays() {
        for (const float load : {10.0F, 100.0F, 200.0F}) {
            Rig rig(lesson("25-truss", {load}));
            for (const int steps : {0, 120}) {
                rig.run(steps);
                for (std::uint32_t rod = 1; const double share : {0.5, 0.5, -1.0, 1.0, 1.0, -1.0, -1.0})
                    VERIFY_NEAR(rig.player.shownState()->readingOf(JointId{rod++})->tension /
                                    (share * load * kG / std::sqrt(3)),
                                1, 0.01);
            }
        }
    }
};

TOPPLE_TEST(LessonsTest)
#include "lessons_test.moc"
