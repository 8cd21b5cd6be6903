#include "model/workspace/pacer.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace topple;

class PacerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsAreDueAtTheSpeedAndOldLagIsNotMadeUp() {
        const Instant start{Seconds{100}};
        Pacer pacer;
        pacer.setSpeed(2);
        pacer.restart(start, 0);
        for (int step = 0; step < 64; ++step)
            pacer.beginStep(pacer.due(), 32, Seconds{0.25});
        QCOMPARE((pacer.due() - start).count(), 1.0);
        pacer.beginStep(start + Seconds{10}, 32, Seconds{0.25});
        QCOMPARE((pacer.due() - start).count(), 10 - 0.25 + 1.0 / 64);
    }

    void achievedSpeedIsSimulatedTimeOverRealTime() {
        const Instant start{Seconds{100}};
        Pacer pacer;
        pacer.restart(start, 10);
        pacer.measure(start + Seconds{0.25}, 11, 60);
        QCOMPARE(pacer.achievedSpeed(), 1.0);
        pacer.measure(start + Seconds{2}, 39, 60); // The step that is under way counts too.
        QCOMPARE(pacer.achievedSpeed(), 0.25);
    }
};

TOPPLE_TEST(PacerTest)
#include "pacer_test.moc"
