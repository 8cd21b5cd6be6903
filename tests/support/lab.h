#pragma once

#include "model/run/run.h"

#include <QTest>

/// Fails with both numbers in the message.
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const double got = (actual);                                                                                   \
        const double wanted = (expected);                                                                              \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                                \
                 qPrintable(QString(#actual " is %1, not %2").arg(got).arg(wanted)));                                  \
    } while (false)

#define VERIFY_AT_MOST(actual, limit)                                                                                  \
    do {                                                                                                               \
        const double got = (actual);                                                                                   \
        const double most = (limit);                                                                                   \
        QVERIFY2(got <= most, qPrintable(QString(#actual " is %1, above %2").arg(got).arg(most)));                     \
    } while (false)

namespace topple::test {

/// A run to take measurements of. A halt fails the test.
class Lab {
public:
    explicit Lab(Scene scene, Accuracy accuracy = Accuracy::Auto);

    /// Calls the watcher after each step.
    void run(std::int64_t steps, const std::function<void()>& watcher = {});
    void apply(const Input& input) { run_.apply(input); }
    /// Changes the design of the running scene, and then moves those bodies.
    void edit(const std::function<void(Scene&)>& change, std::vector<MotionEdit> motions = {});
    /// Whether it came to rest within so many steps.
    bool settles(std::int64_t steps);

    Motion operator[](BodyId id) const { return *run_.motionOf(id); }
    Motion operator[](std::uint32_t id) const { return (*this)[BodyId{id}]; }
    JointReading operator[](JointId id) const { return *state().readingOf(id); }
    WorldState state() const { return run_.state(); }
    double seconds() const { return double(run_.step()) / run_.design().world.stepsPerSecond; }
    /// Of motion, height and springs.
    double energy() const;
    /// The greatest speed of any body during so many further steps.
    double peakSpeed(std::int64_t steps, const std::function<void()>& watcher = {});
    /// In metres, for each revolute joint and weld: how far apart its two anchors are.
    std::vector<double> pinGaps() const;
    const Run& underlyingRun() const { return run_; }

private:
    Run run_;
};

/// Finds the times at which a quantity rises through a level.
class Stopwatch {
public:
    explicit Stopwatch(double level = 0) : level_(level) {}

    void note(double seconds, double value);
    /// NaN before the second rise.
    double period() const;

private:
    double level_;
    std::optional<std::pair<double, double>> last_;
    std::vector<double> rises_;
};

/// For initTestCase_data(): a global column "isPlain", with a row for each accuracy.
void addAccuracyRows();
/// The accuracy of the present row.
Accuracy accuracyOfRow();

/// For initTestCase_data(): a global column "seed", with as many rows as TOPPLE_TRIALS says.
void addSeedRows(int usualCount);

} // namespace topple::test
