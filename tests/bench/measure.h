#pragma once

#include <QFile>
#include <QString>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>

// Costs are processor time, which other programs on the machine disturb less than they do the clock.

namespace topple::test {

inline double cpuMilliseconds(clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    timespec now{};
    clock_gettime(clock, &now);
    return 1e3 * double(now.tv_sec) + double(now.tv_nsec) / 1e6;
}

template <class Work>
double costOf(const Work& work) {
    const double start = cpuMilliseconds();
    work();
    return cpuMilliseconds() - start;
}

struct Costs {
    double measured = std::numeric_limits<double>::max();
    double baseline = std::numeric_limits<double>::max();
};

/// The best of several rounds, in which the two take turns.
template <class Measured, class Baseline>
Costs bestCosts(int rounds, const Measured& measured, const Baseline& baseline) {
    Costs best;
    for (; rounds > 0; --rounds)
        best = {std::min(best.measured, costOf(measured)), std::min(best.baseline, costOf(baseline))};
    return best;
}

/// Prints a row. A missed target is a finding, not a failure.
inline void reportRatio(const QString& what, Costs costs, double atMost, const char* unit = "ms") {
    const double ratio = costs.measured / costs.baseline;
    std::printf("| %-48s | %9.3f %s | %9.3f %s | %6.3f | %5.2f | %s |\n", qPrintable(what), costs.measured, unit,
                costs.baseline, unit, ratio, atMost, ratio <= atMost ? "met" : "MISSED");
    std::fflush(stdout);
}

inline double residentMebibytes() {
    QFile status("/proc/self/statm");
    return status.open(QIODevice::ReadOnly) ? status.readAll().split(' ').value(1).toDouble() / 256 : 0;
}

} // namespace topple::test
