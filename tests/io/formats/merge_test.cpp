#include "io/formats/disk.h"
#include "io/formats/line_diff.h"
#include "io/formats/merge/scene_merge.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "model/edit/arrange/copying.h"
#include "model/edit/arrange/linked_copies.h"
#include "model/edit/arrange/prefabs.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QRegularExpression>

#include <random>

using namespace topple;
using namespace topple::test;

class MergeTest : public QObject {
    Q_OBJECT

    using Change = std::function<void(Draft&)>;
    static constexpr BodyId kCrate{2};

    /// A floor, a "crate", a script, and a doll of two joined bodies as a prefab.
    static Scene level() {
        Draft draft(sceneWithFloor(), nullptr);
        draft.add(Body{.name = "crate", .start = {{0, 1}}, .shapes = {Shape::box(1, 1)}});
        Shape limb = Shape::circle(0.3F);
        limb.group = -1;
        const BodyId head = draft.add(Body{.name = "head", .start = {{5, 2}}, .shapes = {limb}});
        const BodyId trunk = draft.add(Body{.name = "trunk", .start = {{5, 1.5F}}, .shapes = {limb}});
        draft.add(Joint{.bodyA = head, .bodyB = trunk});
        makePrefab(draft, {.bodies = {head, trunk}}, "doll", {5, 0});
        draft.add(Script{.source = "a = 1\nb = 2\nc = 3\n"});
        return draft.scene;
    }

    static QByteArray levelAfter(const Change& change) {
        Rig rig(level());
        rig.edit(change);
        return writeScene({rig.document.scene()});
    }

    static MergeResult merged(const Change& ours, const Change& theirs) {
        return mergeScenes(writeScene({level()}), levelAfter(ours), levelAfter(theirs));
    }

    /// Resolves the conflicts as a person does who keeps one side.
    static Scene sideOf(const MergeResult& result, bool theirs = false) {
        static const QRegularExpression conflict("<{7} ours\n(.*?)={7}\n(.*?)>{7} theirs\n",
                                                 QRegularExpression::DotMatchesEverythingOption);
        return readScene(QString(result.text).replace(conflict, theirs ? "\\2" : "\\1").toUtf8()).file.design;
    }

    static Change setDensity(BodyId id, float density) {
        return [=](Draft& draft) { draft.change(id, [&](Body& body) { body.shapes[0].density = density; }); };
    }

    static Change replaceInScript(const char* part, const char* replacement) {
        return [=](Draft& draft) {
            draft.change(ScriptId{1},
                         [&](Script& script) { script.source = replaced(script.source, part, replacement); });
        };
    }

    static Change placeDoll(float x) {
        return [x](Draft& draft) { paste(draft, prefabOf(draft.scene, "doll"), Points{{x, 0}}); };
    }

private Q_SLOTS:
    void editsOfOtherPropertiesAndLinesMerge() {
        const MergeResult result =
            merged([](Draft& draft) { setDensity(kCrate, 4)(draft), replaceInScript("a = 1", "a = 7")(draft); },
                   [](Draft& draft) {
                       draft.change(kCrate, [](Body& body) {
                           body.shapes[0].friction = 0.9F, body.extras.custom = {{"hp", 2.0}};
                       });
                       replaceInScript("b = 2", "b = 8\nd = 9")(draft);
                   });
        QCOMPARE(toQt(result.conflicts), QStringList());
        const Scene scene = sideOf(result);
        const Body& crate = *scene.bodies.find(kCrate);
        QVERIFY(crate.shapes[0].density == 4 && crate.shapes[0].friction == 0.9F &&
                crate.extras.custom[0].value == CustomValue(2.0));
        QCOMPARE(toQt(ofKind<Script>(scene).begin()->source), "a = 7\nb = 8\nd = 9\nc = 3\n");
    }

    void itemsWithoutIdsAreMatchedByContentAndName() {
        const auto file = [](const char* labels) {
            return QByteArray(R"({"format": "topple", "version": 3, "labels": [)") + labels + "]}";
        };
        const QByteArray base = file(R"({"name": "win", "text": "W"}, {"text": "S"})");
        const QByteArray theirs = file(R"({"name": "win", "text": "W", "size": 2}, {"text": "S"})");
        const MergeResult result =
            mergeScenes(base, file(R"({"text": "T"}, {"name": "win", "text": "W"}, {"text": "S"})"), theirs);
        QCOMPARE(toQt(result.conflicts), QStringList());
        const Scene scene = sideOf(result);
        QCOMPARE(ofKind<Label>(scene).size(), 3U);
        for (const Label& label : ofKind<Label>(scene))
            QCOMPARE(label.size == 2, label.text == "W");
        QCOMPARE(mergeScenes(base, file(R"({"text": "S"})"), theirs).conflicts.size(), 1U);
    }

    void aListFromALaterVersionIsKeptAsUnknown() {
        const QByteArray file = "{\"format\": \"topple\", \"version\": 1, \"labels\": [{\"text\": \"mine\"}]}";
        const MergeResult result = mergeScenes(file, file, file);
        const Scene scene = sideOf(result);
        QVERIFY(result.conflicts.empty() && result.text.contains("mine") && ofKind<Label>(scene).empty());
    }

    void typedIdsStayBesideItemsWithout() {
        const auto file = [](const char* labels) {
            return QByteArray("{'format': 'topple', 'version': 3, 'labels': [")
                .append(labels)
                .append("]}")
                .replace('\'', '"');
        };
        const MergeResult result = mergeScenes(
            file("{'text': 'old'}"),
            file("{'text': 'old'}, {'id': 1, 'name': 'a', 'text': 'a'}, {'id': 10, 'name': 'b', 'text': 'b'}"),
            file("{'name': 'c', 'text': 'c'}, {'text': 'new'}, {'id': 10, 'name': 'd', 'text': 'd'}, {'id': 2, 'name': "
                 "'e', 'text': 'e'}"));
        QVERIFY(result.conflicts.empty() && result.notes.size() == 1);
        QVERIFY2(result.notes[0].starts_with("their label 10 \"d\" is now"), result.notes[0].c_str());
        const Scene scene = sideOf(result);
        QCOMPARE(ofKind<Label>(scene).size(), 6U);
        QCOMPARE(scene.nameOf(LabelId{1}) + scene.nameOf(LabelId{10}) + scene.nameOf(LabelId{2}), "abe");
        QCOMPARE(std::ranges::count(ofKind<Label>(scene), "new", &Label::text), 1);
    }

    void aTypedFileKeepsItsLayoutAndItsUntypedLengths() {
        const QByteArray base =
            QByteArray("{'format': 'topple', 'version': 3, 'bodies': [\n"
                       "{'id': 1, 'position': [0, 1], 'shapes': [{'type': 'circle', 'radius': 1}]},\n"
                       "{'name': 'post', 'shapes': [{'type': 'circle', 'radius': 2}]},\n"
                       "{'id': 5, 'position': [3, 1], 'shapes': [{'type': 'circle', 'radius': 1}]},\n"
                       "], 'joints': [\n"
                       "{'type': 'distance', 'bodyA': 1, 'bodyB': 5},\n"
                       "]}\n")
                .replace('\'', '"');
        const auto with = [](QByteArray text, const char* from, const char* to) { return text.replace(from, to); };
        const char* added = "[\n{\"name\": \"new\", \"shapes\": []},\n{\"id\": 1";
        const QByteArray ours = with(with(base, "[0, 1]", "[-1, 1]"), "[\n{\"id\": 1", added);
        const QByteArray theirs = with(base, "[3, 1]", "[6, 1]");
        QCOMPARE(mergeScenes(base, ours, with(theirs, "\n", "\r\n")).text, with(ours, "[3, 1]", "[6, 1]"));

        const MergeResult rewritten =
            mergeScenes(base, ours, with(theirs, "\"id\": 1,", "\"id\": 1, \"bullet\": true,"));
        QVERIFY(rewritten.conflicts.empty());
        QCOMPARE(sideOf(rewritten).joints.begin()->length, 7.0F);
        const MergeResult cut =
            mergeScenes(base, ours, with(base, "{\"type\": \"distance\", \"bodyA\": 1, \"bodyB\": 5},", ""));
        QVERIFY(cut.conflicts.empty() && sideOf(cut).joints.empty());
    }

    void aSideThatToppleSavedLosesNoCommentAndTypesNoLength() {
        const QByteArray base = QByteArray("{'format': 'topple', 'version': 3, 'bodies': [\n"
                                           "{'id': 1, 'position': [0, 1], 'shapes': []}, // The bob.\n"
                                           "{'name': 'spare', 'shapes': []}], // Unused.\n"
                                           "'joints': [{'type': 'distance', 'bodyB': 1, 'anchorA': [0, 3]}]}")
                                    .replace('\'', '"');
        const auto savedAfter = [&](const char* from, const char* to) {
            return writeScene(readScene(QByteArray(base).replace(from, to)).file);
        };
        const QByteArray typed = QByteArray(base).replace("[0, 3]", "[0, 4]");
        const MergeResult result = mergeScenes(base, typed, savedAfter("[0, 1]", "[0, 0]"));
        QVERIFY(result.conflicts.empty() && result.text.contains("The bob.") && result.text.contains("Unused."));
        QCOMPARE(sideOf(result).joints.begin()->length, 4.0F);
        const QByteArray shortened = savedAfter("\"anchorA\"", "\"length\": 1, \"anchorA\"");
        QCOMPARE(mergeScenes(base, typed, shortened).conflicts.empty(), false);

        const QByteArray renamed = QByteArray(base).replace("spare", "marble");
        const Scene both = sideOf(mergeScenes(base, renamed, savedAfter("\"spare\"", "\"spare\", \"bullet\": true")));
        QVERIFY(both.bodies.size() == 2 && both.nameOf(BodyId{2}) == "marble" && both.bodies.find(BodyId{2})->bullet);
        QCOMPARE(mergeScenes(base, renamed, savedAfter("spare", "pebble")).conflicts.size(), 1U);
    }

    void rowsOfTrialsAddUpButNeverChangeColumns() {
        const auto file = [](const Strings& columns, const std::vector<double>& masses) {
            Scene scene;
            scene.view.trials.columns = columns;
            for (const double mass : masses)
                scene.view.trials.rows.push_back({mass, 2});
            return writeScene({scene});
        };
        const Strings columns{"mass", "speed"};
        QCOMPARE(mergeScenes(file(columns, {1}), file(columns, {1, 2}), file(columns, {1, 3})).text,
                 file(columns, {1, 2, 3}));
        const MergeResult swapped = mergeScenes(file(columns, {}), file({"speed", "mass"}, {}), file(columns, {4}));
        QCOMPARE(swapped.conflicts.size(), 1U);
        QCOMPARE(sideOf(swapped, true).view.trials.columns, columns);
    }

    void aNewBodyThatTookADeletedOnesIdDoesNotGetItsEdits() {
        const auto withLast = [](Body body, std::optional<BodyId> follow = {}) {
            Scene scene = sceneWithFloor();
            body.id = kCrate;
            scene.bodies.put(body);
            scene.view.follow = follow;
            return writeScene({scene});
        };
        Body ball{.name = "ball", .start = {{0, 1}}, .shapes = {Shape::circle(1)}};
        const QByteArray base = withLast(ball);
        const QByteArray ours = withLast({.name = "box", .start = {{3, 1}}, .shapes = {Shape::box(1, 1)}});
        QCOMPARE(mergeScenes(base, ours, withLast(ball, kCrate)).conflicts.size(), 1U);
        ball.bullet = true;
        const MergeResult result = mergeScenes(base, ours, withLast(ball));
        QCOMPARE(result.conflicts.size(), 1U);
        const Scene both = sideOf(result, true);
        QCOMPARE(both.bodies.size(), 3U);
        for (const Body& body : both.bodies)
            QCOMPARE(body.bullet, body.name == "ball");
    }

    void newItemsGetOtherIdsWithTheirReferences() {
        const auto addTethered = [](const char* name) -> Change {
            return [name](Draft& draft) {
                const BodyId id = draft.add(Body{.name = name, .shapes = {Shape::circle(1)}});
                draft.add(Joint{.bodyA = kCrate, .bodyB = id});
                draft.add(Label{.text = name, .body = id});
                draft.scene.view.plots.push_back({{id, "speed"}});
            };
        };
        const MergeResult result = merged(addTethered("ours"), addTethered("theirs"));
        QVERIFY(result.conflicts.empty() && result.notes.size() == 3);
        const Scene scene = sideOf(result);
        QVERIFY(scene.bodies.size() == 6 && scene.joints.size() == 3 && ofKind<Label>(scene).size() == 2);
        for (const Label& label : ofKind<Label>(scene))
            QCOMPARE(scene.nameOf(label.body), label.text);
        QVERIFY(scene.nameOf(scene.joints.find(JointId{3})->bodyB) == "theirs" &&
                scene.nameOf(scene.view.plots.at(1).item) == "theirs");
        QCOMPARE(merged(addTethered("same"), addTethered("same")).text, levelAfter(addTethered("same")));
    }

    void copiesOfAPrefabStayApartAndInStep() {
        const Scene scene = sideOf(merged([](Draft& draft) { placeDoll(10)(draft); }, placeDoll(20)));
        QCOMPARE(prefabsOf(scene).at("doll").size(), 3U);
        std::set<int> collisionGroups;
        std::set<std::string> groups;
        for (const Body& body : scene.bodies) {
            collisionGroups.insert(body.shapes[0].group);
            groups.insert(scene.metadata.of(body.id).group);
        }
        QVERIFY(collisionGroups.size() == 4 && groups.size() == 4);
        for (const Body& body : sideOf(merged(setDensity(BodyId{3}, 5), placeDoll(20))).bodies)
            QCOMPARE(body.shapes[0].density == 5, body.name == "head");
    }

    void aTrueConflictIsNamedAndKeepsBothSides() {
        const MergeResult result =
            merged([](Draft& draft) { setDensity(kCrate, 4)(draft), replaceInScript("b = 2", "b = 5")(draft); },
                   [](Draft& draft) {
                       setDensity(kCrate, 6)(draft), replaceInScript("b = 2", "b = 6")(draft), placeDoll(9)(draft);
                   });
        QCOMPARE(toQt(result.conflicts),
                 QStringList({"body 2 \"crate\", shapes[0].density: ours has 4 and theirs 6; it was 1",
                              "script 1, source, line 2: ours has \"b = 5\" and theirs \"b = 6\""}));
        for (const bool theirs : {false, true})
            QVERIFY(sideOf(result, theirs).bodies.find(kCrate)->shapes[0].density == (theirs ? 6 : 4) &&
                    sideOf(result, theirs).bodies.size() == 6);
        QVERIFY(toQt(failureOf([&] { readScene(result.text); })).join("").contains("conflict markers"));
    }

    void aDeletionConflictsWithWhatNeedsTheItem() {
        const Change deletion = [](Draft& draft) { draft.remove({kCrate}); };
        for (const Change& use :
             {setDensity(kCrate, 2), Change([](Draft& draft) { draft.add(Joint{.bodyB = kCrate}); })}) {
            const MergeResult result = merged(deletion, use);
            QCOMPARE(toQt(result.conflicts),
                     {"body 2 \"crate\": ours deleted it, and theirs changed it or refers to it"});
            QCOMPARE(writeScene({sideOf(result)}), levelAfter(deletion));
            QCOMPARE(sideOf(result, true).joints, readScene(levelAfter(use)).file.design.joints);
            QCOMPARE(*sideOf(result, true).bodies.find(kCrate),
                     *readScene(levelAfter(use)).file.design.bodies.find(kCrate));
        }
    }

    void bothMomentsAreKept() {
        Rig ours(level());
        Rig theirs(level());
        QVERIFY(ours.run(5) && theirs.run(9));
        const SceneFile file = readScene(mergeScenes(writeScene({level()}), ours.save(), theirs.save()).text).file;
        QVERIFY(file.moment == ours.player.moment() && *file.snapshots.at(0).moment == theirs.player.moment());
    }

    void changesOfDifferentLinesAllArrive() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 500; ++trial) {
            QStringList base;
            std::array<QStringList, 2> sides;
            QStringList expected;
            for (int line = 0; line < 8; ++line) {
                const QString own = QString::number(line);
                const std::array<QStringList, 4> edits{QStringList{own}, {}, {own + 'x'}, {own + 'x', own + 'y'}};
                const QStringList& edit = edits[random() % 4];
                const std::size_t side = random() % 2;
                base << own;
                sides[side] << edit;
                sides[1 - side] << own;
                expected << edit;
            }
            QCOMPARE(mergedLines(base, sides[0], sides[1], [](auto&&...) { return QStringList("conflict"); }),
                     expected);
        }
    }

    void commentsSurviveAMergeAndASave() {
        const QByteArray base =
            QByteArray("{'format': 'topple', 'version': 3, 'view': {'title': 'a \\' // b'}, 'bodies': [\n"
                       "// Tuned by ear.\n"
                       "{'id': 1, 'position': [0, 1], 'shapes': [{'type': 'circle', 'radius': 1}]},\n"
                       "{'id': 2, 'position': [5, 1], 'shapes': [{'type': 'circle', 'radius': 2}]}]}")
                .replace('\'', '"');
        const QByteArray ours = QByteArray(base).replace("[0, 1]", "[0, 3]");
        QCOMPARE(mergeScenes(base, ours, QByteArray(base).replace("[5, 1]", "[5, 4]")).text,
                 QByteArray(ours).replace("[5, 1]", "[5, 4]"));
        const auto withBody = [](QByteArray text, const char* name) {
            return text.replace("}]}]}", QByteArray("}]},\n{'id': 3, 'name': '@', 'shapes': [{'type': 'circle',\n"
                                                    "'radius': 1}]} /* Of @. */\n]}")
                                             .replace('\'', '"')
                                             .replace('@', name));
        };
        const QByteArray theirs = withBody(QByteArray(base).replace("\"radius\": 1", "\"radius\": 7"), "Bo");
        const MergeResult sameLine = mergeScenes(base, withBody(ours, "Al").prepend("// Level one.\r\n"), theirs);
        QVERIFY(sameLine.conflicts.empty() && readScene(sameLine.text).file.design.bodies.size() == 4);
        for (const char* part :
             {"// Level one. \"format\"", "// Tuned by ear. { \"id\": 1,", "/* Of Al. */ { \"id\": 3, \"name\": \"Al\"",
              "/* Of Bo. */ { \"id\": 4, \"name\": \"Bo\""})
            QVERIFY2(sameLine.text.simplified().count(part) == 1, sameLine.text);
        const QByteArray reworded = QByteArray(base).replace("ear", "eye").replace("[0, 1]", "[0, 9]");
        const MergeResult conflict = mergeScenes(base, ours, reworded);
        QVERIFY(conflict.conflicts.size() == 1 && conflict.text.count("by eye") == 1 &&
                !conflict.text.contains("by ear"));

        const QTemporaryDir folder;
        const QString path = folder.filePath("level.topple.json");
        writeFile(path, base);
        for (int save = 0; save < 2; ++save) {
            Report report;
            writeFile(path, bytesToSaveAt(path, readScene(base).file, nativeFormat(), {}, report));
            QCOMPARE(report.empty(), save > 0);
        }
        QCOMPARE(readFile(path + ".bak"), base);
    }
};

TOPPLE_TEST(MergeTest)
#include "merge_test.moc"
