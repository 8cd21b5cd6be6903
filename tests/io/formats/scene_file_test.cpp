#include "io/formats/base/csv.h"
#include "io/formats/disk.h"
#include "io/formats/json/json_writer.h"
#include "io/formats/registry.h"
#include "io/formats/scene_diff.h"
#include "model/scene/scene.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include <bit>

using namespace topple;
using namespace topple::test;

class SceneFileTest : public QObject {
    Q_OBJECT

    static QByteArray typed(const QByteArray& bodies, const QByteArray& rest = {}) {
        return "{\"format\": \"topple\", \"version\": 1,\n\"bodies\": [" + bodies + "]" + rest + "}";
    }

    static inline const QByteArray kBall =
        "{\"name\": \"b\xC3\xA4ll\", \"position\": [1, 4], \"shapes\": [{\"type\": \"circle\", \"radius\": 0.25}]}";

private Q_SLOTS:
    void typedSceneGetsTheDefaults() {
        const Scene scene =
            readScene(typed(kBall, ", \"joints\": [{\"type\": \"distance\", \"bodyB\": 1, \"anchorA\": [4, 8]}]"))
                .file.design;
        const Body expected{.id = BodyId{1}, .name = "bäll", .start = {{1, 4}}, .shapes = {Shape::circle(0.25F)}};
        QVERIFY(*scene.bodies.begin() == expected && scene.world == World{});
        QCOMPARE(scene.joints.begin()->length, 5.0F);
    }

    void savingWhatWasOpenedGivesTheSameBytes() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            Randomizer random(seed);
            Rig rig(random.scene());
            for (int i = 0; i < 20; ++i) {
                rig.run(5);
                random.act(rig);
            }
            const QByteArray saved = rig.save();
            const SceneFile file = readScene(saved).file;
            Player player;
            player.open(file.design, file.moment);
            QVERIFY(writeScene({player.design(), player.moment()}) == saved);
        }
    }

    void changingOneValueChangesOneLine() {
        const Scene scene = everyJointScene();
        const auto linesOf = [](const Scene& design) { return writeScene({design}).split('\n'); };
        const QByteArrayList before = linesOf(scene);
        const std::vector<std::function<void(Draft&)>> edits{
            [](Draft& draft) { draft.change(JointId{1}, [](Joint& joint) { joint.upperLimit = 1; }); },
            [](Draft& draft) { draft.change(JointId{1}, [](Joint& joint) { joint.breakForce = 1; }); },
            [](Draft& draft) { draft.change(BodyId{3}, [](Body& body) { body.mass = 3; }); },
            [](Draft& draft) { draft.change(BodyId{3}, [](Body& body) { body.shapes[0].group = -1; }); },
        };
        for (const auto& edit : edits) {
            Draft draft(scene, nullptr);
            edit(draft);
            const QByteArrayList after = linesOf(draft.scene);
            const auto head = std::ranges::mismatch(after, before).in1 - after.begin();
            const auto tail =
                std::mismatch(after.rbegin(), after.rend(), before.rbegin(), before.rend()).first - after.rbegin();
            QCOMPARE(after.size() - head - tail, 1);
        }
    }

    void customPropertiesAndUnknownKeysSurvive() {
        const QByteArray body =
            "{\"mine\": {\"a\": [1, 2.0, null]}, \"custom\": {\"hp\": 3, \"speed\": 2.0, \"odd\": [1]}, \"shapes\": "
            "[{\"type\": \"circle\", \"radius\": 1, \"skin\": 0.123456789012345, \"filter\": {\"team\": \"x\"}}]}";
        const SceneFile file = readScene(typed(body, ", \"author\": \"\\u0001\\\"\"")).file;
        QVERIFY(file.design.bodies.begin()->extras.custom ==
                (std::vector<CustomProperty>{{"hp", std::int64_t{3}}, {"speed", 2.0}}));
        const QByteArray saved = writeScene(file);
        for (const char* kept : {"\"mine\": {\"a\": [1, 2.0, null]}", "\"odd\": [1]", "0.123456789012345",
                                 "\"team\": \"x\"}", "\"\\u0001\\\"\""})
            QVERIFY2(saved.contains(kept), kept);
        QVERIFY(readScene(saved).file.design == file.design);
    }

    void floatsComeBackExactly() {
        std::mt19937 random(7);
        std::vector<float> values{7.038531e-26F, -0.0F, 1e-45F, 3.4028235e38F, 16'777'216.0F, 1e19F};
        while (values.size() < 20'000) {
            if (const auto value = std::bit_cast<float>(std::uint32_t(random())); std::isfinite(value))
                values.push_back(value);
        }
        JsonWriter out;
        out.beginArray();
        for (const float value : values)
            out.value(value);
        const JsonDocument document(out.end().bytes());
        auto expected = values.begin();
        for (const Json& json : document.root())
            QCOMPARE(std::bit_cast<std::uint32_t>(json.toFloat()), std::bit_cast<std::uint32_t>(*expected++));
    }

    void untidyFilesReadLikeTheCleanOne() {
        const QByteArray clean = typed(kBall);
        const auto with = [&](const char* from, const char* to) { return QByteArray(clean).replace(from, to); };
        const QByteArrayList variants{
            "\xEF\xBB\xBF" + clean,
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(clean)),
            QStringEncoder(QStringEncoder::Utf16BE)(QString(clean)),
            with("\n", " // a \"note\",\r"),
            with("0.25}]", "\"0.25\", /* m */ },]"),
            with("circle", "Circle"),
            with("[1, 4]", "{\"x\": 1, \"y\": 4}"),
            toQtBytes(JsonWriter().value(toStd(QString(clean))).bytes()),
        };
        for (const QByteArray& variant : variants)
            QVERIFY2(readScene(variant).file.design == readScene(clean).file.design, variant.constData());
    }

    void errorsNameThePlaceAndTheCause() {
        const auto with = [](const char* from, const char* to) {
            return readingErrorOf(typed(kBall).replace(from, to));
        };
        QCOMPARE(with("0.25", "-1"), "bodies[0].shapes[0].radius: must be from 0.002 to 20000 m, not -1");
        QCOMPARE(with("0.25", "\"0,25\""),
                 "bodies[0].shapes[0].radius: must be a number, with a point for decimals and no comma, not \"0,25\"");
        QCOMPARE(with("radius", "r"), "bodies[0].shapes[0].radius: is missing");
        QCOMPARE(with("0.25", "1, \"radius\": 2"), "bodies[0].shapes[0].radius: this key stands twice; remove one");
        QVERIFY(readingErrorOf(typed(kBall, ", \"liquids\": [{\"position\": [0, 1]}]").replace(": 1,", ": 3,"))
                    .endsWith("is missing; or did you mean \"type\": \"tap\"?"));
        QVERIFY(with("circle", "star").startsWith("bodies[0].shapes[0].type: must be one of circle, box"));
        QVERIFY(with("[1, 4]", "[1 4]").startsWith("line 2, column 44: not valid JSON"));
        QVERIFY(with("[1, 4]", "[1e39, 4]").startsWith("bodies[0].position: must be from"));
        QVERIFY(with("\"version\": 1", "\"version\": 4").contains("newer Topple"));
        QCOMPARE(
            readingErrorOf(typed(kBall, ", \"joints\": [{\"type\": \"weld\", \"bodyB\": 9}, {\"type\": \"weld\"}]")),
            "joints[0].bodyB: there is no body 9\njoints[1].bodyB: a joint needs two different bodies, or a body "
            "and the world");
        QCOMPARE(readingErrorOf(typed("{\"id\": 4, \"shapes\": []}, {\"id\": 4, \"shapes\": []}")),
                 "bodies[1].id: the id 4 is used twice");
        QVERIFY(readingErrorOf(typed("{\"shapes\": [{\"type\": \"polygon\", \"points\": [[0, 0], [1, 0], [2, 0]]}]}"))
                    .startsWith("bodies[0].shapes[0].points: the polygon has no area"));
        QCOMPARE(readingErrorOf(" \n"), "the file is empty");
    }

    void misspeltKeyIsPointedOut() {
        const QStringList notes = toQt(readScene(typed(kBall).replace("position", "postion")).report.lines());
        QCOMPARE(notes, QStringList("bodies[0].postion: is kept but has no effect; did you mean \"position\"?"));
    }

    void keysOfOtherEnginesAndMisplacedOnesArePointedOut() {
        const QString notes =
            toQt(readScene(
                     typed(QByteArray(kBall).replace("position", "velocity"),
                           R"(, "joint": [], "gravity": [0, 0], "mine": 1, "snapshots": [{"step": 1, "note": 2}])"))
                     .report.lines())
                .join('\n');
        for (const char* text : {"did you mean \"linearVelocity\"", "did you mean \"joints\"", "belongs in \"world\"",
                                 "snapshots[0].note"})
            QVERIFY2(notes.contains(text), text);
        QVERIFY(!notes.contains("mine"));
    }

    void diffTellsIdsAndLargeIntegersApart() {
        const auto tagged = [](const CustomValue& value) {
            Scene scene;
            scene.world.extras.custom = {{"tag", value}};
            return SceneFile{scene};
        };
        constexpr std::int64_t kLarge = std::int64_t{1} << 60;
        QCOMPARE(differencesBetween(tagged(kLarge + 1), tagged(kLarge + 2)).size(), 1);
        QCOMPARE(differencesBetween(tagged(std::int64_t{3}), tagged(3.0)).size(), 1);
        const Scene machine = everyJointScene();
        QCOMPARE(differencesBetween({machine, Moment{1, {}, {JointId{4}}}}, {machine, Moment{1, {}, {JointId{5}}}}, 9)
                     .size(),
                 1);
    }

    void limitsAreNamed() {
        QVERIFY(readingErrorOf(QByteArray(100'000, '[')).contains("64 levels"));
        QVERIFY(readingErrorOf(typed(QByteArray("{},").repeated(250'000) + "{}")).contains("250,000 bodies"));
        QTemporaryDir folder;
        QFile huge(folder.filePath("huge.json"));
        QVERIFY(huge.open(QIODevice::WriteOnly) && huge.resize(kMaxFileSize + 1));
        QVERIFY_THROWS_EXCEPTION(FileError, readFile(huge.fileName()));
    }

    void abandonedWriteLeavesTheOldFile() {
        QTemporaryDir folder;
        const QString path = folder.filePath("scene.json");
        writeFile(path, "old");
        OutputFile(path).write("new");
        QCOMPARE(readFile(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList("scene.json"));
    }

    void diffListsWhatChanged() {
        const Scene scene = collapsingPile(2);
        Draft draft(scene, nullptr);
        draft.change(BodyId{2}, [](Body& body) { body.shapes[0].friction = 0.5F; });
        draft.remove({BodyId{3}});
        draft.add(Joint{.name = "pin", .bodyB = BodyId{2}});
        QCOMPARE(
            differencesBetween({scene}, {draft.scene}),
            (QStringList{"changed body 2 shapes[0].friction: 0.3 -> 0.5", "removed body 3", "added joint 1 \"pin\""}));
        QCOMPARE(differencesBetween({scene}, {draft.scene}, 0.25).size(), 2);
        const Moment moved{7, {{BodyId{2}, {{0, 3}}}}};
        QCOMPARE(differencesBetween({scene}, {scene, moved}),
                 (QStringList{"changed moment.step: 0 -> 7", "changed moment body 2 position: [0, 0.5] -> [0, 3]"}));
    }

    void namesStayTextInSpreadsheets() {
        for (const QByteArray name : {"=1+1", "007", "1-2", "3e4"})
            QCOMPARE(csvText(name), "'" + name);
        QCOMPARE(csvText("2nd wheel"), "2nd wheel");
        QCOMPARE(csvText("a \"b\", c"), "\"a \"\"b\"\", c\"");
    }

    void byteOrderMarkAtTheStartOfAStringIsDropped() {
        const Scene scene = readScene(typed("{\"name\": \"\\ufeffball\", \"shapes\": []}")).file.design;
        QCOMPARE(scene.bodies.begin()->name, "ball");
    }

    void badByteIsMarkedAndPlaced() {
        const ReadResult read = readScene(foreignFixture("cases/one-bad-byte.topple.json"));
        QCOMPARE(read.file.design.bodies.find(BodyId{1})->name, "Łódź колесо é");
        QCOMPARE(read.file.design.bodies.find(BodyId{2})->name, "caf\uFFFD");
        QCOMPARE(
            toQt(read.report.lines()),
            QStringList("line 1, column 150: a byte that is not UTF-8 was replaced by \uFFFD; save the file as UTF-8"));
        QVERIFY(notes(readScene(QString(typed(kBall)).toLatin1()).report, "line 2, column 23: a byte"));
        QVERIFY(readScene(typed(kBall).replace("\xC3\xA4", "\uFFFD")).report.empty());
    }

    void longIntegersKeepTheirDigits() {
        for (const QByteArray digits :
             {"9223372036854775807", "18446744073709551615", "-123456789012345678901234567890"}) {
            const auto fileWith = [](const QByteArray& number) {
                return readScene(typed("{\"uid\": [#], \"custom\": {\"uid\": #}, \"shapes\": []}").replace("#", number))
                    .file;
            };
            QCOMPARE(writeScene(fileWith(digits)).count(digits), 2);
            QCOMPARE(differencesBetween(fileWith(digits), fileWith(digits.chopped(1) + '3')).size(), 2);
        }
        QVERIFY(readingErrorOf(typed(kBall).replace("0.25", "100000000000000000000")).contains("not 1.0000000"));
    }

    void diffTellsOfAnotherOrder() {
        const auto inOrder = [](std::initializer_list<std::uint32_t> ids) {
            Scene scene;
            for (const std::uint32_t id : ids)
                scene.bodies.put({.id = BodyId{id}});
            return SceneFile{scene};
        };
        QCOMPARE(differencesBetween(inOrder({1, 2, 3}), inOrder({1, 3, 2})),
                 QStringList("changed order: body 3 now comes before body 2"));
        QCOMPARE(differencesBetween(inOrder({1, 2, 3}), inOrder({4, 1, 3})),
                 (QStringList{"removed body 2", "added body 4"}));
    }

    void diffMatchesManyCustomPropertiesByName() {
        Scene first;
        for (int i = 0; i < 50'000; ++i)
            first.world.extras.custom.push_back({std::to_string(i), true});
        Scene second = first;
        std::ranges::reverse(second.world.extras.custom);
        second.world.extras.custom.front().value = false;
        QCOMPARE(differencesBetween({first}, {second}), QStringList("changed world.custom.49999: true -> false"));
    }

    void valuesAreCountedExactlyBeforeAnyIsParsed() {
        // Seven values, and then zeros.
        const auto listOf = [](std::size_t values) {
            return "[{\"a,\\\"\": [ ], \"b\": {\"c\": \",[\"},}, /* 1, 2 */ {}, // 3, 4\n" +
                   QByteArray("0,").repeated(qsizetype(values - 7)) + "0]";
        };
        QCOMPARE(limitPassedBy(toStd(listOf(kMaxJsonValues))), "");
        const QByteArray tooMany = listOf(kMaxJsonValues + 1);
        QCOMPARE(limitPassedBy(toStd(tooMany)), "40,000,000 values");
        QCOMPARE(readingErrorOf(tooMany.chopped(1) + " and no JSON"),
                 "the file is past the limit of 40,000,000 values");
    }

    void whatWouldNotOpenIsNotSaved() {
        const auto refusalOf = [](const SceneFile& file) { return fileErrorOf([&] { readScene(writeScene(file)); }); };
        const Scene scene = collapsingPile(1);
        QCOMPARE(refusalOf({scene, Moment{kMaxStep}}), "");
        QVERIFY(refusalOf({scene, Moment{kMaxStep + 1}}).contains("is past the last that a file can hold"));

        // R.U.B.E.'s unknown keys lie two levels deeper in a scene file.
        const QByteArray deep = "{\"body\": [], \"mine\": " + QByteArray(63, '[') + QByteArray(63, ']') + '}';
        QVERIFY(refusalOf(readScene(deep).file).contains("would pass the limit of 64 levels"));

        const auto many = std::make_shared<const Moment>(Moment{1, {}, std::vector<JointId>(100'000)});
        QCOMPARE(
            refusalOf({scene, {}, std::vector<Snapshot>(400, {"", many})}),
            "the file would pass the limit of 40,000,000 values, and could not be opened again; delete some snapshots");

        Rig rig(scene);
        QVERIFY(rig.edit([](Draft& draft) { draft.scene.view.plots.resize(kMaxPlots + 1); }));
    }

    void kindsThatAreNotReadAreNamed_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("name");
        QTest::newRow("tmx") << foreignFixture("cases/map.tmx") << "a Tiled map";
        QTest::newRow("tmj") << QByteArray("{\"layers\": [], \"tilewidth\": 32}") << "a Tiled map";
        QTest::newRow("planck") << foreignFixture("cases/planck.json") << "planck.js";
        QTest::newRow("body editor") << foreignFixture("cases/body-editor.json") << "Physics Body Editor";
        QTest::newRow("SVGZ") << QByteArray("\x1F\x8B\x08") << "SVGZ";
        QTest::newRow("phz") << QByteArray("PK\x03\x04....scene.phn") << "Algodoo";
        QTest::newRow("phn") << QByteArray("// Phunlet\r\nFileInfo -> {\r\n") << "Algodoo";
        QTest::newRow("Step") << QByteArray("<?xml version=\"1.0\"?>\n<!DOCTYPE StepCoreXML>") << "Step";
        QTest::newRow("Godot") << QByteArray("[gd_scene format=3]\n") << "Godot";
        QTest::newRow("module") << QByteArray("// Mine\nexport const level = [];\n")
                                << "\"export const level\" wrapper";
        QTest::newRow("CommonJS") << QByteArray("module.exports = []") << "\"module.exports\" wrapper";
    }

    void kindsThatAreNotReadAreNamed() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, name);
        const QString error = readingErrorOf(bytes);
        QVERIFY2(error.contains(name) && error.contains("does not read"), qPrintable(error));
    }
};

TOPPLE_TEST(SceneFileTest)
#include "scene_file_test.moc"
