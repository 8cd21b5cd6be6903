#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/terminal.h"
#include "tests/support/paths.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QImage>
#include <QProcess>
#include <QTest>
#include <csignal>

using namespace topple;
using namespace topple::test;

class CommandsTest : public QObject, Terminal {
    Q_OBJECT

    static QString hashIn(const Outcome& outcome) {
        return toQt(JsonDocument(toStd(outcome.out)).root()["hash"].toString());
    }

private Q_SLOTS:
    void initTestCase() { put("joints.json", writeScene({everyJointScene()})); }

    void everyJointSurvivesANewProcess() {
        QCOMPARE(topple("run joints.json --steps 100 --save a.json").status, 0);
        const QByteArray warned = topple("run a.json --steps 0 --save b.json").err;
        QVERIFY2(warned.count('\n') == 1 && warned.endsWith("when a load lands (auto accuracy mends this)\n"), warned);
        QCOMPARE(get("b.json"), get("a.json"));
        QVERIFY(readScene(get("b.json")).file.design == everyJointScene());
        QCOMPARE(topple("run b.json --steps 200").out, topple("run joints.json --steps 300").out);
        QCOMPARE(topple("diff a.json b.json").status, 0);
        const Outcome difference = topple("diff joints.json b.json");
        QVERIFY(difference.status == 1 && difference.out.startsWith("changed moment.step: 0 -> 100\n"));
    }

    void randomRunsResumeInAnotherProcess() {
        for (unsigned seed = 1000; seed < 1004; ++seed) {
            const Trial trial = runExactnessTrial(seed, [this](const QByteArray& file, int steps) {
                put("moment.json", file);
                QStringList hashes(steps - 1);
                return hashes << hashIn(topple(QString("run moment.json --steps %1").arg(steps)));
            });
            QVERIFY2(trial.failure.isEmpty() && trial.resumes > 0, qPrintable(trial.failure));
        }
    }

    void reportAndTrajectoriesHoldTheMotion() {
        put("fall.json",
            R"({"format": "topple", "version": 1, "bodies": [{"id": 7, "name": "=x", "shapes": [{"type": "box", "width": 1, "height": 2}]}]})");
        const JsonDocument report(toStd(topple("run fall.json --steps 60 --csv fall.csv").out));
        const Json body = *report.root()["bodies"].begin();
        QVERIFY(report.root()["time"].toDouble() == 1 && body["mass"].toFloat() == 2);
        QCOMPARE(body["linearVelocity"].elements()[1].toFloat(), -10.0F);
        const QByteArrayList rows = get("fall.csv").trimmed().split('\n');
        QCOMPARE(rows.size(), 62);
        QCOMPARE(rows[1], "0,0,7,'=x,0,0,0,0,0,0,1");
        QCOMPARE(rows.last().split(',')[5].toFloat(), body["position"].elements()[1].toFloat());
    }

    void eventsAndShownValuesAreWritten() {
        Scene scene = sceneWithFloor();
        scene.world.accuracy = Accuracy::Auto;
        const BodyId drop = scene.bodies.add({.enabled = false, .mass = 2, .shapes = {Shape::circle(0.5F)}});
        ofKind<Emitter>(scene).add({.templateId = drop, .position = {0, 5.5F}, .rate = 0.5F, .lifetime = 1.5F});
        ofKind<Script>(scene).add(
            {.source = "local hits = 0 function onContact(a, b) hits = hits + 1 show('hits', hits) end"});
        put("drops.json", writeScene({scene}));
        const JsonDocument report(toStd(topple("run drops.json --steps 190 --events drops.jsonl").out));
        QCOMPARE(report.root()["values"]["hits"].toInteger(), 2);
        QCOMPARE(report.root()["bodies"].elements().size(), 3U);
        const QByteArrayList lines = get("drops.jsonl").trimmed().split('\n');
        QStringList types;
        for (const QByteArray& line : lines)
            types << toQt(JsonDocument(toStd(line)).root()["type"].toString());
        types.removeAll("separate");
        QCOMPARE(types.join(' '), "spawn contact remove spawn contact");
        const JsonDocument contact(toStd(lines[1]));
        QVERIFY(std::abs(contact.root()["step"].toInteger() - 60) <= 1);
        QVERIFY(std::abs(contact.root()["impulse"].toDouble() - 20) < 0.5);
    }

    void brokenScriptIsNamedWithItsLine() {
        for (const QString line : {"while true do end", "not Lua"}) {
            Scene scene;
            ofKind<Script>(scene).add({.name = "spin", .source = toStd("function onStep()\n" + line + " end")});
            put("loop.json", writeScene({scene}));
            const Outcome outcome = topple("run loop.json --steps 9");
            QVERIFY2(outcome.status == 3 && outcome.err.contains("\"spin\", line 2: "), outcome.err);
        }
        const Outcome checked = topple("check loop.json");
        QVERIFY2(checked.status == 2 && checked.err.contains("line 2"), checked.err);
    }

    void whatActsIsExportedAsCustomProperties() {
        put("acting.json", writeScene({withEveryActor(sceneWithFloor())}));
        for (const QString format : {"rube", "matter"}) {
            const Outcome outcome = topple("convert acting.json game.json --to " + format);
            for (const char* lost : {"paths", "conveyors", "bounds", "forces", "emitters", "scripts"})
                QVERIFY2(outcome.err.contains(lost), outcome.err);
            for (const char* key : {"path.speed", "surfaceSpeed", "force2.strength", "emitter1.rate", "script1.source"})
                QVERIFY2(get("game.json").contains(key), key);
        }
    }

    void badInputExitsWithTwoAndLeavesOutputAlone() {
        put("bad.json",
            R"({"format": "topple", "version": 1, "bodies": [{"shapes": [{"type": "circle", "radius": 0, "friction": -1}]}]})");
        put("out.json", "precious");
        for (const char* line : {"run bad.json --steps 1 --save out.json", "render bad.json out.json",
                                 "run joints.json --steps -1 --save out.json", "run joints.json", "check missing.json",
                                 "check", "diff joints.json bad.json", "frobnicate", "--wrong"}) {
            const Outcome outcome = topple(line);
            QVERIFY2(outcome.status == 2 && outcome.out.isEmpty() && outcome.err.startsWith("error: "), line);
        }
        QCOMPARE(get("out.json"), "precious");
        const QByteArray problems = topple("check bad.json").err;
        QVERIFY(problems.contains("bad.json: bodies[0].shapes[0].radius: must be") &&
                problems.contains("shapes[0].friction: must be"));
        QVERIFY(topple("").err.contains("needs a display"));
    }

    void fullDiskLeavesTheOldFileWhole() {
        put("out.json", "precious");
        const Outcome outcome = shell("ulimit -f 4; exec \"$0\" run joints.json --steps 5 --save out.json");
        QVERIFY(outcome.status == 2 && outcome.err.contains("out.json: cannot be written: File too large"));
        QCOMPARE(get("out.json"), "precious");
        QVERIFY(topple("run joints.json --steps 0 --csv /dev/full").err.contains("No space left on device"));
    }

    void crowdIsRefusedAndRunawayHalts() {
        put("blast.json", writeScene({explodingScene()}));
        const Outcome halted = topple("run blast.json --steps 100");
        QVERIFY(halted.status == 3 && halted.err.contains("body 3 ran away") && halted.out.contains("\"step\": 1,"));
        Scene scene;
        for (int i = 0; i < 3000; ++i)
            scene.bodies.add(bodyAt({}, Shape::circle(1)));
        put("crowd.json", writeScene({scene}));
        const Outcome refused = topple("run crowd.json --steps 1");
        QVERIFY(refused.status == 2 && refused.err.contains("one spot"));
    }

    void interruptedRunSavesWhatItReached() {
        put("drum.json", writeScene({tumblerScene(20)}));
        QProcess process;
        start(process, {"run", "drum.json", "--steps", "1000000000", "--save", "cut.json", "--csv", "cut.csv"});
        // Rows reach the disk only once it is stepping.
        const auto wroteBytes = [&] {
            QFile io(QString("/proc/%1/io").arg(process.processId()));
            return io.open(QIODevice::ReadOnly) ? io.readAll().split('\n').value(1).mid(7).toLongLong() : 0;
        };
        QTRY_VERIFY_WITH_TIMEOUT(wroteBytes() > 50'000, 60'000);
        ::kill(pid_t(process.processId()), SIGINT);
        const Outcome outcome = finish(process);
        QVERIFY(outcome.status == 130 && outcome.err.contains("interrupted at step"));
        QCOMPARE(hashIn(topple("run cut.json --steps 0")), hashIn(outcome));
    }

    void renderDrawsWithoutADisplay() {
        Scene scene;
        scene.bodies.add({.color = Color::fromRgb(0xFF0000), .shapes = {Shape::circle(1)}});
        put("disc.json", writeScene({scene}));
        QCOMPARE(topple("render disc.json disc.png --steps 3").status, 0);
        const QImage picture = QImage::fromData(get("disc.png"));
        QCOMPARE(picture.size(), QSize(1280, 720));
        QCOMPARE(picture.pixelColor(620, 340), QColor(Qt::red));
        QVERIFY(picture.pixelColor(5, 5) != QColor(Qt::red));
    }

    void everyCommandHasHelp() {
        QVERIFY(topple("--version").out.startsWith("topple 1."));
        const QByteArray overview = topple("--help").out;
        for (const QByteArray command : {"run", "convert", "check", "diff", "render", "serve"})
            QVERIFY(overview.contains("topple " + command) &&
                    topple(command + " --help").out.startsWith("Usage: topple " + command));
    }

    void outputNeverReplacesAnInputOfAnotherKind() {
        const QByteArray scene = get("joints.json");
        put("in", scene);
        put("state", "[]");
        QCOMPARE(shell("ln -s in soft && ln in hard").status, 0);
        for (const char* line :
             {"run in --steps 1 --csv in", "run in --steps 1 --csv ./soft", "run soft --steps 1 --csv hard",
              "run in --steps 1 --apply state --save state", "run in --steps 1 --apply state --csv state",
              "render in in", "convert in soft --to matter"}) {
            const Outcome outcome = topple(line);
            QVERIFY2(outcome.status == 2 && outcome.err.contains("would replace the input"), line);
        }
        QVERIFY(get("in") == scene && get("state") == "[]");
        QCOMPARE(topple("run in --steps 1 --save in").status, 0);
        QCOMPARE(readScene(get("in")).file.moment->step, 1);
    }

    void redirectedOutputIsAppendedTo() {
        for (const char* output :
             {"/dev/stdout >> run.log", "run.log >> run.log", "/dev/fd/3 3>> run.log", "/dev/stderr 2>> run.log"}) {
            put("run.log", "yesterday\n");
            QCOMPARE(shell(QString("\"$0\" run joints.json --steps 1 --csv ") + output).status, 0);
            QVERIFY2(get("run.log").startsWith("yesterday\n") && get("run.log").contains("step,time,id"), output);
        }
    }

    void nameOfAnotherFormatIsRefused() {
        for (const QString line :
             {"convert joints.json x.tscn", "render joints.json x.mp4", "render joints.json x.JPG",
              "run joints.json --steps 0 --save x.svg", "run joints.json --steps 0 --csv x.xlsx"}) {
            const Outcome outcome = topple(line);
            QVERIFY2(outcome.status == 2 && outcome.err.contains("its name should end in"), qPrintable(line));
            QVERIFY(!QFile::exists(pathOf(line.section(' ', -1))));
        }
        QCOMPARE(topple("convert joints.json x.tmp").err, "");
        const Outcome unknown = topple("convert joints.json x.level");
        QVERIFY(unknown.status == 0 && unknown.err.contains("warning: x.level: this is written as JSON"));
        QCOMPARE(topple("run joints.json --steps 1 --save x.rube.json").status, 0);
        QCOMPARE(readScene(get("x.rube.json")).format, findFormat("rube"));
    }

    void saveThatWouldNotOpenLeavesTheOldFile() {
        const QByteArray last = writeScene({sceneWithFloor(), Moment{kMaxStep}});
        put("last.json", last);
        QCOMPARE(topple("run last.json --steps 1 --save last.json").status, 2);
        QCOMPARE(get("last.json"), last);
    }

    void ballThatFallsOffIsNamedOnce() {
        put("falls.json", readFile(sourcePath("tests/fixtures/cases/falls-for-ever.topple.json")));
        const Outcome outcome = topple("run falls.json --steps 216000");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err,
                 "warning: at step 26665, body 1 passed the edge of the world, 1,000 km out, and left the run\n");
        QCOMPARE(JsonDocument(toStd(outcome.out)).root()["bodies"].size(), 2U);
    }

    void renderFollowsTheFollowedBody() {
        put("followed.json", readFile(sourcePath("tests/fixtures/cases/followed.topple.json")));
        QCOMPARE(topple("render followed.json followed.png --steps 120").status, 0);
        QCOMPARE(QImage::fromData(get("followed.png")).pixelColor(620, 340).name(),
                 toQt(displayColor({.id = BodyId{1}}).text()));
    }
};

TOPPLE_TEST(CommandsTest)
#include "commands_test.moc"
