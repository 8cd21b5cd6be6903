#include "io/formats/registry.h"
#include "io/formats/topple/topple_format.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class VersionsTest : public QObject {
    Q_OBJECT

    static QString problemIn(const QByteArray& members) {
        try {
            return readScene(R"({"format": "topple", "version": 2, )" + members + '}').report.lines().join('\n');
        } catch (const FileError& error) {
            return "refused: " + error.lines().join('\n');
        }
    }

private Q_SLOTS:
    void lowestVersionIsWritten() {
        const ReadResult read = readScene(R"({"format": "topple", "version": 2, "world": {"accuracy": "plain"}})");
        QVERIFY(read.report.empty());
        const QByteArray saved = writeScene(read.file);
        QVERIFY(saved.contains("\"version\": 1") && !saved.contains("accuracy"));
    }

    void accuracyDefaultsByVersion() {
        QVERIFY(readScene(R"({"format": "topple", "version": 1})").file.design.world.isPlain());
        const SceneFile newer = readScene(R"({"format": "topple", "version": 2})").file;
        QVERIFY(!newer.design.world.isPlain() && writeScene(newer).contains("\"version\": 2"));
        QVERIFY(readScene(writeScene(newer)).file.design == newer.design);
    }

    void whatWouldNotHappenIsNotTakenSilently() {
        QVERIFY(problemIn(R"("world": {"accuracy": "high"})").startsWith("refused: world.accuracy: must be"));
        QVERIFY(problemIn(R"("forces": [{"type": "magnet"}])").startsWith("refused: forces[0].type: must be"));
        QVERIFY(problemIn(R"("emitters": [{"template": 4}])").startsWith("refused: emitters[0].template"));
    }

    void keysKeptFromVersionOneGainNoMeaning() {
        const SceneFile file = readScene(R"({"format": "topple", "version": 1, "scripts": 1, "scripts_": 2,
            "world": {"accuracy": 3}, "bodies": [{"path": 4, "shapes": []}]})")
                                   .file;
        QVERIFY(writeScene(file).contains("\"scripts\": 1"));
        Report report;
        const QByteArray newer = writeToppleFile(file, 2, report);
        for (const char* kept : {"\"scripts__\": 1", "\"scripts_\": 2", "\"accuracy_\": 3", "\"path_\": 4"})
            QVERIFY2(newer.contains(kept), kept);
        QVERIFY(report.lines().size() == 1 && readScene(newer).file.design.unknown.size() == 2);
    }
};

TOPPLE_TEST(VersionsTest)
#include "versions_test.moc"
