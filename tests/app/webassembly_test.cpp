#include "model/run/digest.h"
#include "tests/app/editor_driver.h"
#include "tests/app/terminal.h"
#include "tests/support/c_run.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QAbstractButton>
#include <QDialog>
#include <QJsonArray>
#include <QTest>

using namespace topple;
using namespace topple::test;

namespace {

/// Makes calls of libtopple, and keeps each with its outcome, for topple.js to make again.
class CallLog {
public:
    void load(const QByteArray& text) {
        run.emplace(text);
        note({"load", QString(text)}, *run != nullptr);
    }
    void step(int count) {
        note({"step", count}, topple_step(*run, count));
        add({"hash"}, run->hash());
    }
    void key(const char* name, bool down) { note({"key", name, down}, topple_key(*run, name, down)); }
    void pointer(double x, double y, bool down) { note({"pointer", x, y, down}, topple_pointer(*run, x, y, down)); }
    void set(const QString& name, double number) {
        note({"set", name, number}, topple_set(*run, qUtf8Printable(name), number));
    }
    void control(const QString& name, double number) {
        note({"control", name, number}, topple_control(*run, qUtf8Printable(name), number));
    }
    /// Both sides must save the same bytes, so each then goes on from the other's file.
    void saveAndRestore() {
        const QByteArray text = topple_save(*run);
        add({"save"}, QString(text));
        note({"restore", QString(text)}, run->restore(text));
        QVERIFY(!QString(topple_warnings(*run)).contains("bit for bit"));
    }

    void compareWithWebAssembly() const {
        const Terminal terminal;
        terminal.put("plan.json", QJsonDocument(calls_).toJson());
        QProcess node;
        terminal.start(node,
                       {sourcePath("tests/app/play_calls.mjs"), TOPPLE_BINARY_DIR "/runtime/topple.js", "plan.json"},
                       "node");
        const Terminal::Outcome outcome = Terminal::finish(node);
        QVERIFY2(outcome.status == 0, outcome.err);
        const QJsonArray outcomes = QJsonDocument::fromJson(outcome.out).array();
        QCOMPARE(outcomes.size(), calls_.size());
        for (qsizetype i = 0; i < outcomes.size(); ++i) {
            const QStringList lines = outcomes[i].toString().split('\n');
            const QStringList wanted = outcomes_[i].split('\n');
            for (qsizetype line = 0; line < std::max(lines.size(), wanted.size()); ++line)
                QCOMPARE(QString("call %1: ").arg(i) + lines.value(line),
                         QString("call %1: ").arg(i) + wanted.value(line));
        }
    }

    std::optional<CRun> run;

private:
    void note(const QJsonArray& call, bool succeeded) { add(call, succeeded ? "" : topple_error()); }
    void add(const QJsonArray& call, const QString& outcome) {
        calls_.append(call);
        outcomes_ << outcome;
    }

    QJsonArray calls_;
    QStringList outcomes_;
};

} // namespace

/// topple.js must give the bits and the errors that libtopple gives.
class WebAssemblyTest : public QObject {
    Q_OBJECT

    static void actAtRandom(CallLog& log, Randomizer& random, const Scene& scene) {
        static constexpr std::array kKeys{"Left", "Right", "Up", "Down", "Space"};
        static constexpr std::array kMembers{"vx", "y", "angularVelocity", "friction", "mass"};
        std::size_t count = 0;
        const TopplePose* poses = topple_poses(*log.run, &count);
        const TopplePose pose = poses[random.below(count)];
        const Table<Control>& controls = ofKind<Control>(scene);
        switch (random.below(5)) {
        case 0: return log.key(kKeys[random.below(kKeys.size())], random.chance(70));
        case 1:
            log.pointer(0, 0, false);
            log.pointer(pose.x, pose.y, true);
            return log.pointer(pose.x + random.between(-2, 2), pose.y + 1, true);
        case 2:
            return log.set(QString("#%1.%2").arg(pose.id).arg(kMembers[random.below(kMembers.size())]),
                           random.between(-1, 4));
        case 3:
            return log.control(
                controls.empty() ? "none" : toQt(std::next(controls.begin(), random.below(controls.size()))->name),
                random.between(0, 10));
        default: log.saveAndRestore();
        }
    }

    static void playAtRandom(CallLog& log, Randomizer& random, const QByteArray& text, int rounds) {
        const Scene scene = readScene(text).file.design;
        log.load(text);
        QVERIFY2(*log.run, topple_error());
        for (int round = 0; round < rounds; ++round) {
            actAtRandom(log, random, scene);
            actAtRandom(log, random, scene);
            log.step(1 + random.below(30));
        }
        log.saveAndRestore();
        log.step(20);
    }

private Q_SLOTS:
    void everyExampleRunsAlikeInBothEngines() {
        CallLog log;
        Randomizer random(1);
        for (const QFileInfo& example : QDir(sourcePath("resources/examples")).entryInfoList(QDir::Files)) {
            SceneFile file = readSceneFile(example.filePath()).file;
            for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
                file.design.world.switchTo(accuracy);
                playAtRandom(log, random, writeScene(file), 6);
            }
        }
        log.compareWithWebAssembly();
    }

    /// Each run begins at a moment that the editor has saved after edits of every kind.
    void seededRunsAreAlike() {
        CallLog log;
        for (int seed = 0; seed < qEnvironmentVariable("TOPPLE_TRIALS", "24").toInt(); ++seed) {
            Randomizer random(seed);
            Rig rig(random.scene(seed % 2 ? Accuracy::Auto : Accuracy::Plain));
            for (int round = 0; round < 8; ++round) {
                random.act(rig);
                rig.run(random.below(6));
            }
            playAtRandom(log, random, rig.save(), 10);
        }
        log.compareWithWebAssembly();
    }

    void releasedMomentsAndScriptsNumbersAreAlike() {
        CallLog log;
        for (const char* name : {"released/moments/02-car", "version-1", "version-2-whole", "cases/script-math"}) {
            log.load(writeScene(readSceneFile(sourcePath(QString("tests/fixtures/%1.topple.json").arg(name))).file));
            log.step(60);
            log.saveAndRestore();
        }
        log.compareWithWebAssembly();
    }

    /// These leave C++ by an exception, of which WebAssembly has Topple's own implementation.
    void errorsAreAlike() {
        CallLog log;
        for (const char* lua : {"error('no')", "while true do end", "local s = ('x'):rep(4096) print(#s) s = s .. 'y'",
                                "local function f() return 1 + f() end f()", "body('none').x = 1", "local = 3",
                                "show('n', tostring(0/0) .. 1e308 * 10 .. 2^53 .. 0.1)"}) {
            Scene scene = collapsingPile(2);
            ofKind<Script>(scene).add({.source = fmt::format("function onStep() {} end", lua)});
            log.load(writeScene({scene}));
            log.step(2);
            log.saveAndRestore();
        }
        log.load(writeScene({explodingScene()}));
        log.step(5);

        Rig rig(collapsingPile(1));
        rig.run(10);
        Moment moment = rig.player.moment();
        Bytes& state = moment.engine->state;
        state[state.size() - 2] = char(state[state.size() - 2] ^ 0x80); // This fails an assertion of Box2D.
        moment.engine->digest = momentDigest(rig.document.scene(), moment, state);
        log.load(writeScene({rig.document.scene(), moment}));
        log.step(1);
        QVERIFY(QString(topple_error()).contains("its check"));
        state.resize(state.size() / 2);
        moment.engine->digest = momentDigest(rig.document.scene(), moment, state);
        log.load(writeScene({rig.document.scene(), moment}));
        log.step(1);

        for (const char* body : {R"({"mass": 1e999})", R"({"mass": 1e-999, "angle": "1e60"}, {"shapes": 3})", "{,"})
            log.load(QByteArray(R"({"format": "topple", "version": 3, "bodies": [)") + body + "]}");
        log.load(QByteArray(100'000, '['));
        log.compareWithWebAssembly();
    }

    void fileMenuWritesAPageAndSaysWhatItHolds() {
        EditorDriver editor;
        editor.workspace().open(readSceneFile(sourcePath("resources/examples/13-lunar-lander.topple.json")).file);
        editor.step(10);
        editor.exportAs("page", editor.folder.filePath("lander"));
        QVERIFY(readFile(editor.folder.filePath("lander.html")).contains("toppleRuntime"));
        QVERIFY2(editor.notice().contains("does not show"), qPrintable(editor.notice()));
    }
};

TOPPLE_TEST(WebAssemblyTest)
#include "webassembly_test.moc"
