#include "io/exporters/live_page.h"
#include "io/exporters/page_copy.h"
#include "io/formats/disk.h"
#include "tests/support/c_run.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>

using namespace topple;
using namespace topple::test;

class PageCopyTest : public QObject {
    Q_OBJECT

    /// All that is private has SECRET in it. Lua goes in place of SCRIPT.
    static SceneFile quiz(const QString& lua = {}) {
        QByteArray text = R"({"format": "topple", "version": 3, "note": "SECRET", "layers": ["default", "SECRET"],
          "view": {"plots": [{"body": 2, "quantity": "position.y"}], "slides": [{"file": "SECRET.topple.json"}]},
          "world": {"custom": {"answer": "SECRET"}},
          "bodies": [
            {"id": 1, "name": "ball", "group": "SECRET", "position": [0, 3], "remark": "SECRET",
             "custom": {"ball": 7, "worth2": 5, "drop": "coin", "marks": "SECRET"},
             "shapes": [{"type": "circle", "radius": 0.5, "custom": {"why": "SECRET"}}]},
            {"id": 2, "name": "SECRET floor", "type": "static", "hidden": true,
             "shapes": [{"type": "box", "width": 1, "height": 1}]},
            {"id": 3, "name": "SECRET sketch", "enabled": false, "hidden": true,
             "shapes": [{"type": "box", "width": 1, "height": 1}]},
            {"id": 4, "name": "coin", "enabled": false, "hidden": true,
             "shapes": [{"type": "box", "width": 1, "height": 1}]}],
          "labels": [{"text": "SECRET", "hidden": true}, {"text": "It is {height} up"}, {"text": "SECRET", "body": 2}],
          "gauges": [{"name": "height", "type": "ruler", "target": 1, "hidden": true},
                     {"name": "SECRET", "type": "ruler", "target": 1, "hidden": true}],
          "controls": [{"name": "SECRET", "hidden": true}, {"name": "wind", "value": 0.5, "hidden": true}],
          "scripts": [{"source": "-- SECRET", "enabled": false} SCRIPT],
          "snapshots": [{"name": "SECRET", "step": 3}]})";
        const QByteArray script = QJsonDocument(QJsonObject{{"name", "rules"}, {"source", lua}}).toJson();
        return readScene(text.replace("SCRIPT", lua.isEmpty() ? QByteArray() : QByteArray(',' + script))).file;
    }

    static QByteArray copyOf(const SceneFile& file, QString* said = nullptr) {
        Report report;
        const QByteArray text = writeScene(pageCopyOf(file, report));
        if (said)
            *said = toQt(report.lines()).join('\n');
        return text;
    }

    /// Compares the enabled bodies' poses and the scripts' values, some steps on.
    static void compareRuns(const QByteArray& original, const QByteArray& copy, int steps) {
        const auto outcomeOf = [steps](const QByteArray& text) {
            const CRun run(text);
            QByteArray outcome = topple_warnings(run);
            outcome += topple_step(run, steps) ? "ran" : "halted";
            std::size_t count = 0;
            const TopplePose* poses = topple_poses(run, &count);
            outcome += QByteArray(reinterpret_cast<const char*>(poses), qsizetype(count * sizeof *poses)).toHex();
            return outcome + QJsonDocument(QJsonDocument::fromJson(topple_report(run))["values"].toObject()).toJson();
        };
        QCOMPARE(outcomeOf(copy), outcomeOf(original));
    }

private Q_SLOTS:
    /// This test program is not linked with the WebAssembly module.
    void buildWithoutTheModuleSaysWhatIsMissing() {
        Report report;
        const Strings failure = failureOf([&] { livePageFormat().write(quiz(), {}, report); });
        QVERIFY(toQt(failure).join(' ').contains("./dev build"));
    }

    void withoutScriptsOnlyWhatActsOrShowsIsKept() {
        QString said;
        const QByteArray copy = copyOf(quiz(), &said);
        QVERIFY2(!copy.contains("SECRET"), copy);
        for (const char* unneeded : {"coin", "worth2", "wind", "\"plots\""})
            QVERIFY2(!copy.contains(unneeded), unneeded);
        QVERIFY2(said.contains("SECRET floor") && said.contains("height") && !said.contains("sketch"),
                 qPrintable(said));
        QCOMPARE(CRun(copy).number("height"), 3.0);
        compareRuns(writeScene(quiz()), copy, 60);
    }

    void scriptsKeepWhatTheyMayRead_data() {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<bool>("reachesAnyBody");
        QTest::newRow("by name") << "spawn('coin', 2, 2)" << false;
        QTest::newRow("a key from parts") << "show('x', body('ball')['worth' .. 2])" << false;
        QTest::newRow("a key from a format") << "show('x', body('ball')[('worth%d'):format(2)])" << false;
        QTest::newRow("after an apostrophe") << "-- the ball's\nshow('x', control 'wind')" << false;
        QTest::newRow("a name in a property") << "spawn(body('ball').drop, 2, 2)" << true;
        QTest::newRow("by id") << "spawn(2 + 2, 2, 2)" << true;
    }

    void scriptsKeepWhatTheyMayRead() {
        QFETCH(const QString, statement);
        QFETCH(const bool, reachesAnyBody);
        const SceneFile file = quiz("function onStart()\n" + statement + "\nend");
        QString said;
        QByteArray copy = copyOf(file, &said);
        compareRuns(writeScene(file), copy, 60);
        QVERIFY2(said.contains("rules"), qPrintable(said));
        QCOMPARE(said.contains("SECRET sketch"), reachesAnyBody);
        if (reachesAnyBody)
            copy.replace("SECRET sketch", "").replace("SECRET floor", "");
        QVERIFY2(!copy.contains("SECRET"), copy);
    }

    void propertyIsKeptWhereAnItemsNameIsItsKey() {
        const CRun run(copyOf(quiz("function onStart() local b = bodies()[1] show('x', b[b.name]) end")));
        QVERIFY(topple_step(run, 1));
        QCOMPARE(run.number("x"), 7.0);
    }

    void copyOfAMomentGoesOnBitForBit_data() {
        QTest::addColumn<QByteArray>("text");
        for (const char* example : {"13-lunar-lander", "17-conveyor-sorter", "18-pinball", "19-platformer"})
            QTest::newRow(example) << readFile(sourcePath(QString("resources/examples/%1.topple.json").arg(example)));
        QTest::newRow("quiz") << writeScene(quiz("function onStep() show('n', body('ball').worth2) end"));
        for (unsigned seed = 0; seed < 10; ++seed) {
            Randomizer random(seed);
            Rig rig(random.scene(seed % 2 ? Accuracy::Auto : Accuracy::Plain));
            rig.edit([&](Draft& draft) { random.addOtherKinds(draft); });
            Scene scene = rig.document.scene();
            Kinds::forEach([&]<class Item>() {
                for (const Item& item : ofKind<Item>(scene))
                    scene.metadata.set(item.id, {.hidden = Traits<Item>::info.hasPlace && random.chance(50)});
            });
            QTest::addRow("seed %u", seed) << writeScene({scene});
        }
    }

    void copyOfAMomentGoesOnBitForBit() {
        QFETCH(const QByteArray, text);
        const CRun run(text);
        topple_step(run, 45);
        const QByteArray saved = topple_save(run);
        compareRuns(saved, copyOf(readScene(saved).file), 45);
        compareRuns(text, copyOf(readScene(text).file), 45);
    }

    void aPageHasAnEmptyTableAndTheHiddenGatesOfItsStopwatch() {
        SceneFile file = quiz();
        const GaugeId gate = ofKind<Gauge>(file.design).add({.type = GaugeType::Gate});
        file.design.metadata.set(gate, {.hidden = true});
        const GaugeId watch = ofKind<Gauge>(file.design).add({.type = GaugeType::Stopwatch, .stop = gate});
        file.design.view.trials = {.columns = {"ball.y", "{SECRET floor.y} + 1"}, .rows = {{1.0, 2.0}}};
        const QByteArray copy = copyOf(file);
        const Scene page = readScene(copy).file.design;
        QVERIFY(page.contains(watch) && !copy.contains("SECRET"));
        QVERIFY(page.view.trials.columns == Strings{"ball.y"} && page.view.trials.rows.empty());
    }
};

TOPPLE_TEST(PageCopyTest)
#include "page_copy_test.moc"
