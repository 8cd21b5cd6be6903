#include "tests/support/lab.h"

#include "model/workspace/qt_text.h"

namespace topple::test {
namespace {

Scene withAccuracy(Scene scene, Accuracy accuracy) {
    scene.world.accuracy = accuracy;
    return scene;
}

} // namespace

Lab::Lab(Scene scene, Accuracy accuracy) : run_(withAccuracy(std::move(scene), accuracy)) {}

void Lab::run(std::int64_t steps, const std::function<void()>& watcher) {
    for (; steps > 0; --steps) {
        if (const auto halt = run_.advance())
            QFAIL(qPrintable(toQt(halt->reason)));
        if (watcher)
            watcher();
    }
}

bool Lab::settles(std::int64_t steps) {
    for (; steps > 0 && !run_.isAtRest() && !QTest::currentTestFailed(); --steps)
        run(1);
    return run_.isAtRest();
}

double Lab::energy() const {
    const WorldState now = state();
    double sum = 0;
    for (const Body& body : now.scene.bodies) {
        const MassData mass = massOf(body);
        const Motion& motion = *now.motionOf(body.id);
        sum += mass.mass * (double(dot(motion.linearVelocity, motion.linearVelocity)) / 2 -
                            dot(now.scene.world.gravity, motion.transform().toWorld(mass.center))) +
               double(mass.inertia) * motion.angularVelocity * motion.angularVelocity / 2;
    }
    for (const JointReading& joint : now.joints)
        sum += joint.energy;
    return sum;
}

void Stopwatch::note(double seconds, double value) {
    if (last_ && last_->second < level_ && value >= level_)
        rises_.push_back(std::lerp(last_->first, seconds, (level_ - last_->second) / (value - last_->second)));
    last_ = {seconds, value};
}

double Stopwatch::period() const {
    return rises_.size() < 2 ? std::nan("") : (rises_.back() - rises_.front()) / double(rises_.size() - 1);
}

void addAccuracyRows() {
    QTest::addColumn<bool>("isPlain");
    QTest::newRow("plain") << true;
    QTest::newRow("auto") << false;
}

Accuracy accuracyOfRow() {
    QFETCH_GLOBAL(bool, isPlain);
    return isPlain ? Accuracy::Plain : Accuracy::Auto;
}

void addSeedRows(int usualCount) {
    QTest::addColumn<unsigned>("seed");
    const int given = qEnvironmentVariableIntValue("TOPPLE_TRIALS");
    for (int seed = 1; seed <= (given > 0 ? given : usualCount); ++seed)
        QTest::addRow("seed %d", seed) << unsigned(seed);
}

} // namespace topple::test
