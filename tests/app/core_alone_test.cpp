#include "io/formats/registry.h"
#include "io/stream/codecs/compact_encoder.h"
#include "tests/app/terminal.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QJsonDocument>
#include <QTest>

using namespace topple;
using namespace topple::test;

/// The program core_alone links the core and no Qt.
class CoreAloneTest : public QObject {
    Q_OBJECT

    static constexpr const char* kProgram = TOPPLE_BINARY_DIR "/core_alone";

private Q_SLOTS:
    void goesOnFromAMomentAsTheCommandDoes_data() {
        QTest::addColumn<QString>("scene");
        QTest::newRow("released, plain") << "released/moments/02-car.topple.json";
        QTest::newRow("scripts and emitters") << "every-actor.topple.json";
        QTest::newRow("pictures") << "version-2-whole.topple.json";
    }

    void goesOnFromAMomentAsTheCommandDoes() {
        QFETCH(const QString, scene);
        const Terminal terminal;
        const auto hashAfter = [&](const QString& arguments) {
            return QJsonDocument::fromJson(terminal.topple("run " + arguments).out)["hash"].toString();
        };
        terminal.put("scene.json", readFile(sourcePath("tests/fixtures/" + scene)));
        QCOMPARE(hashAfter("scene.json --steps 20 --save moment.json").size(), 16);

        QProcess process;
        terminal.start(process, {"moment.json", "30", "saved.json", "stream"}, kProgram);
        const Terminal::Outcome alone = Terminal::finish(process);
        QVERIFY2(alone.status == 0, alone.err);
        QCOMPARE(QString(alone.out.trimmed()), hashAfter("moment.json --steps 30 --save wanted.json"));
        QCOMPARE(terminal.get("saved.json"), terminal.get("wanted.json"));
        QVERIFY(terminal.get("stream").startsWith(char(CompactEncoder::kVersion)));
        QVERIFY(terminal.get("stream").contains("stepsPerSecond"));
    }

    void autoIgnoresTheProcessorsFeatures_data() {
        QTest::addColumn<QString>("scene");
        for (const QFileInfo& example : QDir(sourcePath("resources/examples")).entryInfoList(QDir::Files))
            QTest::newRow(qPrintable(example.baseName())) << example.filePath();
        QTest::newRow("script") << sourcePath("tests/fixtures/cases/script-math.topple.json");
    }

    /// The C library picks its elementary functions by these features. A saved moment holds every bit of the run.
    void autoIgnoresTheProcessorsFeatures() {
        QFETCH(const QString, scene);
        const Terminal terminal;
        for (const QString features : {"", "-FMA,-AVX2,-FMA4"}) {
            QProcess process;
            terminal.start(process,
                           {"GLIBC_TUNABLES=glibc.cpu.hwcaps=" + features, kProgram, scene, "120", "saved" + features,
                            "stream", "auto"},
                           "env");
            const Terminal::Outcome outcome = Terminal::finish(process);
            QVERIFY2(outcome.status == 0, outcome.err);
        }
        QVERIFY(terminal.get("saved") == terminal.get("saved-FMA,-AVX2,-FMA4"));
    }

    /// The pile is large enough for its colours, its pairs and its small islands to be shared among threads.
    void autoIgnoresLanesAndThreads() {
        const Terminal terminal;
        Scene scene = mixedScene(2500, 200);
        scene.world.accuracy = Accuracy::Auto;
        terminal.put("scene.json", writeScene({scene}));
        QSet<QByteArray> moments;
        for (const auto& [lanes, threads] : {std::pair("2", "1"), {"4", "3"}, {"8", "2"}}) {
            QProcess process;
            terminal.start(process,
                           {QString("TOPPLE_LANES=") + lanes, QString("TOPPLE_THREADS=") + threads, kProgram,
                            "scene.json", "100", "saved", "stream"},
                           "env");
            const Terminal::Outcome outcome = Terminal::finish(process);
            QVERIFY2(outcome.status == 0, outcome.err);
            moments << terminal.get("saved");
        }
        QCOMPARE(moments.size(), 1);
    }
};

TOPPLE_TEST(CoreAloneTest)
#include "core_alone_test.moc"
