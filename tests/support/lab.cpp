#include "tests/support/lab.h"

#include "model/systems/standard_systems.h"
#include "model/workspace/qt_text.h"

namespace topple::test {
namespace {

Scene withAccuracy(Scene scene, Accuracy accuracy) {
    scene.world.accuracy = accuracy;
    return scene;
}

} // namespace

Lab::Lab(Scene scene, Accuracy accuracy) : run_(withAccuracy(std::move(scene), accuracy), standardSystems()) {}

void Lab::run(std::int64_t steps, const std::function<void()>& watcher) {
    for (; steps > 0; --steps) {
        if (const auto halt = run_.advance())
            QFAIL(qPrintable(toQt(halt->reason)));
        if (watcher)
            watcher();
    }
}

void Lab::edit(const std::function<void(Scene&)>& change, std::vector<MotionEdit> motions) {
    Scene design = run_.design();
    change(design);
    run_.apply(Edit{std::move(design), std::move(motions)});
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

double Lab::peakSpeed(std::int64_t steps, const std::function<void()>& watcher) {
    double peak = 0;
    run(steps, [&] {
        for (const Body& body : run_.scene().bodies)
            peak = std::max<double>(peak, length((*this)[body.id].linearVelocity));
        if (watcher)
            watcher();
    });
    return peak;
}

std::vector<double> Lab::pinGaps() const {
    const WorldState now = state();
    std::vector<double> gaps;
    for (const Joint& joint : now.scene.joints) {
        if (joint.type == JointType::Revolute || joint.type == JointType::Weld)
            gaps.push_back(distance(now.transformOf(joint.bodyA).toWorld(joint.anchorA),
                                    now.transformOf(joint.bodyB).toWorld(joint.anchorB)));
    }
    return gaps;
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
