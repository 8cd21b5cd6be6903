#include "io/formats/registry.h"
#include "model/edit/arrange/prefabs.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/app/terminal.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/panels/prefabs/prefab_library.h"

#include <QCheckBox>
#include <QJsonDocument>
#include <QJsonObject>
#include <QListWidget>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

/// The job of docs/games.md, from the editor to git and the command line. tests/browser/game.test.js plays it in
/// Chromium.
class SlingshotTest : public QObject {
    Q_OBJECT

    static QString example() { return sourcePath("resources/examples/26-slingshot.topple.json"); }

    /// The manual's listing that holds the words, with `topple` on the path.
    static QString listingWith(const QString& words) {
        const QStringList parts = QString(readFile(sourcePath("docs/games.md"))).split("```");
        return "PATH=$(dirname \"$0\"):$PATH; " + parts.filter(words).filter(QRegularExpression("^sh\n")).at(0).mid(3);
    }

    static Terminal::Outcome git(const Terminal& terminal, const QString& commands) {
        return terminal.shell("PATH=$(dirname \"$0\"):$PATH; export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=Topple "
                              "GIT_COMMITTER_NAME=Topple EMAIL=topple@localhost; " +
                              commands);
    }

    static void putLevel(const Terminal& terminal) {
        terminal.put("level.topple.json", readFile(example()));
        terminal.put("win.jsonl", readFile(sourcePath("tests/fixtures/slingshot-win.jsonl")));
    }

    static QJsonObject valuesIn(const Terminal::Outcome& outcome) {
        return QJsonDocument::fromJson(outcome.out)["values"].toObject();
    }

    static std::vector<float> roofFrictions(const Scene& scene) {
        std::vector<float> all;
        for (const Body& body : scene.bodies) {
            if (body.name == "roof")
                all.push_back(body.shapes[0].friction);
        }
        return all;
    }

private Q_SLOTS:
    void twoBranchesOfALevelMergeAndStillWin() {
        const Terminal terminal;
        putLevel(terminal);
        const QString level = terminal.pathOf("level.topple.json");
        EditorDriver editor;
        const auto editOnBranch = [&](const QString& checkout, float x, const char* line, const char* changed) {
            QCOMPARE(git(terminal, checkout).status, 0);
            QVERIFY(editor.window.file().open(level));
            editor.draw("circle", {{x, 0.3F}, {x + 0.3F, 0.3F}});
            editor.workspace().edit("", [&](Draft& draft) {
                draft.change(ScriptId{1},
                             [&](Script& script) { script.source = replaced(script.source, line, changed); });
            });
            editor.step(20);
            editor.trigger("file.save");
            QCOMPARE(git(terminal, "git commit -qam change").status, 0);
        };
        QVERIFY(editor.window.file().open(level) && editor.window.file().save());
        const std::size_t bodyCount = editor.design().bodies.size();
        QCOMPARE(
            git(terminal, "git init -qb main && " + listingWith("merge.topple") + "git add . && git commit -qm level")
                .status,
            0);
        editOnBranch("git checkout -qb points", 3, "imp = 1000", "imp = 5000");
        editOnBranch("git checkout -q main", 5, "local SECONDS_PER_SHOT = 5", "local SECONDS_PER_SHOT = 5 -- Tuned.");
        const Terminal::Outcome merge = git(terminal, "git merge -q --no-edit points");
        QVERIFY2(merge.status == 0, merge.err + merge.out);
        QCOMPARE(readSceneFile(level).file.design.bodies.size(), bodyCount + 2);
        QVERIFY(terminal.get("level.topple.json").contains("-- Tuned."));
        const Terminal::Outcome check = terminal.shell(listingWith("--expect"));
        QVERIFY2(check.status == 0 && check.err.isEmpty(), check.err);
        QCOMPARE_GT(valuesIn(check)["score"].toInt(), 20'000);
    }

    void aShotInTheEditorIsSavedAndPlaysAlike() {
        const Terminal terminal;
        putLevel(terminal);
        EditorDriver editor;
        QVERIFY(editor.window.file().open(terminal.pathOf("level.topple.json")));
        editor.frame();
        editor.chooseTool("grab");
        editor.drag({{12.4F, 0.5F}, {10, 3}});
        QVERIFY(editor.frame().step == 0 && editor.frame().world->grabs.empty());
        editor.drag({{0, 2.9F}, {-1, 2.5F}, {-2.6F, 1.9F}});
        editor.step(1);
        editor.step(int(110 - editor.frame().step));
        editor.screenshot("slingshot");
        const QString hash = toQt(motionHash(*editor.frame().world));
        QCOMPARE_GT(editor.canvas.context().camera.center.x(), 10);
        editor.willPickFile(terminal.pathOf("shot"));
        editor.trigger("file.savePlay");
        const Terminal::Outcome played = terminal.topple("run level.topple.json --inputs shot.jsonl --steps 110");
        QVERIFY2(played.out.contains(hash.toUtf8()) && valuesIn(played)["score"].toInt() > 0,
                 played.err + terminal.get("shot.jsonl"));

        editor.willPickFile(terminal.pathOf("shot.jsonl"));
        editor.trigger("file.openPlay");
        editor.step(1);
        editor.step(int(110 - editor.frame().step));
        QCOMPARE(toQt(motionHash(*editor.frame().world)), hash);
    }

    void aSweepAgreesWithSingleRuns() {
        const Terminal terminal;
        putLevel(terminal);
        const Terminal::Outcome sweep = terminal.shell(listingWith("topple sweep"));
        const QByteArrayList rows = sweep.out.trimmed().split('\n');
        QVERIFY2(sweep.status == 0 && rows.size() == 11 && rows[0] == "ball.density,score", sweep.err);
        for (const int density : {1, 10}) {
            const auto single = terminal.topple(
                QString("run level.topple.json --inputs win.jsonl --steps 900 --set ball.density=%1").arg(density));
            QCOMPARE(rows[density], QString("%1,%2").arg(density).arg(valuesIn(single)["score"].toInt()));
        }
        QVERIFY(rows[1].split(',')[1] != rows[10].split(',')[1]);
        QCOMPARE(terminal
                     .topple("sweep level.topple.json --steps 0 --set gravity.x=0.1:0.3:0.1 --set ball.mass=2:1:1 "
                             "--watch ball.mass")
                     .out,
                 "gravity.x,ball.mass,ball.mass\n0.1,2,2\n0.1,1,1\n0.2,2,2\n0.2,1,1\n0.3,2,2\n0.3,1,1\n");
    }

    void commandsSayWhatIsWrong_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("message");
        QTest::addColumn<QByteArray>("inputs");
        const auto row = [](const char* options, int status, const char* message, const char* inputs = "") {
            QTest::addRow("%s %s", options, message) << options << status << QByteArray(message) << QByteArray(inputs);
        };
        row("--expect won==true", 1, "expected won==true, but won has no value");
        row("--expect score>5", 1, "but score is 0");
        row("--set ball.friction=0.3 --expect ball.friction==0.3 --expect ball.type==dynamic", 0, "");
        row("--set roof.density=2 --expect #6.density==2 --expect #10.density==4 --expect #14.density==2", 0, "");
        row("--expect score", 2, "all in quotes");
        row("--watch bal.speed", 2, "\"bal.speed\": no value has this name; did you mean \"ball.speed\"?");
        row("--watch ball.Sped", 2, "did you mean \"ball.speed\"?");
        row("--watch bal.exists", 2, "no value has this name");
        row("--expect imp.exists==true --expect #2.exists==true", 0, "");
        row("--expect #999.exists==false", 2, "has no body with this id");
        row("--expect ball.bullet!=ture", 1, "can only be true or false");
        row("--watch scroe", 2, "did you mean \"score\"?");
        row("--watch b\xC3\xA2ll.x", 2, "did you mean \"ball.x\"?");
        row("--watch ball.exist", 2, "did you mean \"ball.exists\"?");
        row("--watch imp.x", 2, "several values have this name");
        row("--set ball.mass=-1", 2, "ball.mass");
        row("--expect ball.x>0.1", 0, "",
            "\xEF\xBB\xBF// Mine\r\n\r\n{\"step\": 1, \"launch\": \"ball\", \"velocity\": [9, 9]},\r\n");
        row("", 2, "line 2, launch: no body is named \"bird\"",
            "\n{\"step\": 1, \"launch\": \"bird\", \"velocity\": [1, 1]}");
        row("", 3, "several bodies have that name", R"({"step": 1, "kick": "imp", "impulse": [1, 1]})");
        row("", 2, "line 1, dwon: is no key of a play-through; did you mean \"down\"?",
            R"({"step": 1, "key": "Up", "down": true, "dwon": 1})");
        row("", 0, "needs --steps 71", R"({"step": 70, "blast": [1, 1], "radius": 2})");
    }
    void commandsSayWhatIsWrong() {
        QFETCH(QString, options);
        QFETCH(int, status);
        QFETCH(QByteArray, message);
        QFETCH(QByteArray, inputs);
        const Terminal terminal;
        putLevel(terminal);
        terminal.put("in.jsonl", inputs);
        const Terminal::Outcome outcome =
            terminal.topple("run level.topple.json --steps 10 --inputs in.jsonl " + options);
        QVERIFY2(outcome.status == status && outcome.err.contains(message), outcome.err);
    }

    void aCopyDiffersInOneValueAndStaysLinked() {
        constexpr BodyId kFirstRoof{6};
        constexpr BodyId kLastRoof{18};
        EditorDriver editor;
        editor.workspace().open(readSceneFile(example()).file);
        editor.workspace().selection().set({.bodies = {kFirstRoof}});
        editor.child<QCheckBox>("onlyThisCopy")->click();
        editor.typeInInspector("shape.friction", "0.1");
        QCOMPARE(roofFrictions(editor.design()), std::vector({0.1F, 0.7F, 0.7F, 0.7F}));
        QVERIFY(editor.child<QToolButton>("shape.friction.revert")->isVisible());
        editor.screenshot("override");

        editor.workspace().selection().set({.bodies = {kLastRoof}});
        editor.typeInInspector("shape.friction", "0.5");
        editor.typeInInspector("shape.restitution", "0.25");
        editor.workspace().selection().set({.bodies = {kFirstRoof}});
        editor.typeInInspector("shape.friction", "0.2");
        QCOMPARE(roofFrictions(editor.design()), std::vector({0.2F, 0.5F, 0.5F, 0.5F}));
        QCOMPARE(editor.design().bodies.find(kFirstRoof)->shapes[0].restitution, 0.25F);
        QCOMPARE(roofFrictions(prefabOf(editor.design(), "hut")), std::vector{0.5F});

        editor.child<QToolButton>("shape.friction.revert")->click();
        QCOMPARE(roofFrictions(editor.design()), std::vector(4, 0.5F));
        QVERIFY(editor.design().metadata.of(kFirstRoof).prefab.overrides.empty());
    }

    void aProjectHasItsOwnLibrary() {
        const Terminal project;
        project.put(".git/HEAD", "");
        project.put("levels/one.topple.json", readFile(example()));
        QVERIFY(!PrefabLibrary::ofProject(project.pathOf("levels")));
        project.put("prefabs/readme", "");
        EditorDriver editor;
        QVERIFY(editor.window.file().open(project.pathOf("levels/one.topple.json")));
        editor.workspace().selection().set({.bodies = {BodyId{3}}});
        editor.willFillIn([](QDialog&) {});
        editor.trigger("prefab.make");
        QCOMPARE(PrefabLibrary::ofProject(project.pathOf("levels"))->names(), {"ball"});
        QVERIFY(!PrefabLibrary::personal().namesakeOf("ball"));
    }
};

TOPPLE_TEST(SlingshotTest)
#include "model/run/digest.h"
#include "slingshot_test.moc"
