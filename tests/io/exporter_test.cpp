#include "io/exporters/exporter.h"
#include "io/formats/disk.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace topple;
using namespace topple::test;

class ExporterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tellsItsProgressAndLeavesNoFileWhenCancelled() {
        const QTemporaryDir folder;
        Rig rig(collapsingPile(2));
        std::vector<std::int64_t> told;
        const ExportControl control{[&](std::int64_t done) { told.push_back(done); }, [&] { return told.size() == 3; }};
        {
            const auto csv = makeTrajectoryLog(folder.filePath("run.csv"));
            const auto halt = exportRun(rig.player, 100, std::array<Exporter*, 1>{csv.get()}, control);
            QVERIFY(halt && halt->requested && told == (std::vector<std::int64_t>{1, 2, 3}));
        }
        QVERIFY(QDir(folder.path()).isEmpty());

        const auto csv = makeTrajectoryLog(folder.filePath("run.csv"));
        QVERIFY(!exportRun(rig.player, 4, std::array<Exporter*, 1>{csv.get()}));
        csv->finish();
        const QByteArrayList lines = readFile(folder.filePath("run.csv")).trimmed().split('\n');
        QVERIFY(lines.size() == 1 + 2 * 5 && lines[1].startsWith("3,") && lines.back().startsWith("7,"));
    }
};

TOPPLE_TEST(ExporterTest)
#include "exporter_test.moc"
