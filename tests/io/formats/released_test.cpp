#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/scene_diff.h"
#include "model/history/player.h"
#include "model/physics/box2d/library.h"
#include "model/run/digest.h"
#include "model/workspace/qt_text.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

/// What the releases of each format version gave. Neither the hashes nor the files are ever made anew.
class ReleasedTest : public QObject {
    Q_OBJECT

    static QString hashAt(std::int64_t step, const Scene& design, const std::optional<Moment>& moment) {
        Player player;
        player.keepNoHistory();
        if (QString whyInexact = toQt(player.open(design, moment)); !whyInexact.isEmpty())
            return whyInexact;
        while (player.step() < step) {
            if (const auto halt = player.advance())
                return toQt(halt->reason);
        }
        return toQt(motionHash(*player.state()));
    }

    static SceneFile savedAgain(const SceneFile& file) { return readScene(writeScene(file)).file; }

    static SceneFile fixture(const QString& name) {
        return readSceneFile(sourcePath("tests/fixtures/" + name + ".topple.json")).file;
    }

private Q_SLOTS:
    void initTestCase() {
#ifdef __x86_64__
        if (__builtin_cpu_supports("fma") && box2dRelease() == "2.4.1")
            return;
        QVERIFY2(box2dRelease().starts_with("2.4."), "Released files name their engine in this form");
#endif
        QSKIP("The hashes are those of Box2D 2.4.1 on x86-64 with FMA, on which the C library's sine depends.");
    }

    void examplesRunAndResume_data() {
        QTest::addColumn<QString>("at150");
        QTest::addColumn<QString>("at600");
        const std::vector<std::array<const char*, 3>> pins{
            {"01-playground", "2b865b48da8c4014", "8058f0a87e42115a"},
            {"02-car", "cc58f2c66f5111a1", "958757fb285d9c47"},
            {"03-ragdolls", "70a9006b1f3af3a5", "b3dffa4d6bf775db"},
            {"04-newtons-cradle", "d4cdae8dcb515def", "adeb99fa76d37adc"},
            {"05-pendulum-lesson", "0d3b7d72a39f161d", "0303b8b27e492e3c"},
            {"06-bridge", "022dad3b514a7c55", "021ef4374770ca66"},
            {"07-gears-and-pulleys", "07d4eab91b268cbe", "3183d19cd078bc7c"},
            {"08-layers-sieve", "e0dcb99be886b3e1", "bd56a0489b99298f"},
            {"09-tumbler", "1666718668ab735d", "52d70c0316a023b4"},
            {"10-dominoes", "01508401d56b5484", "0c83339e6b1ca697"},
            {"11-pendulum-wave", "c2815cb3e41e861d", "20f9e9f311b51918"},
            {"12-soft-bodies", "0c6fb1dac55a05a7", "c47f34b336e1defa"},
        };
        for (const auto& [name, at150, at600] : pins)
            QTest::newRow(name) << at150 << at600;
    }

    void examplesRunAndResume() {
        QFETCH(QString, at150);
        QFETCH(QString, at600);
        const QString name = QTest::currentDataTag();
        const Scene design = fixture("released/scenes/" + name).design;
        QCOMPARE(hashAt(600, design, {}), at600);

        const SceneFile saved = fixture("released/moments/" + name);
        QCOMPARE(hashAt(150, saved.design, saved.moment), at150);
        QCOMPARE(hashAt(600, saved.design, saved.moment), at600);
        const SceneFile upgraded = savedAgain(saved);
        QVERIFY(upgraded.design == design);
        QCOMPARE(hashAt(600, upgraded.design, upgraded.moment), at600);
    }

    void versionOneSampleRunsAndResumes() {
        const SceneFile sample = fixture("version-1");
        QCOMPARE(hashAt(100, sample.design, sample.moment), "4ba7f4dee6add5d6");
        QCOMPARE(hashAt(600, sample.design, {}), "e888913b7d58618c");
        QCOMPARE(hashAt(600, sample.design, sample.moment), "e888913b7d58618c");
        QCOMPARE(hashAt(540, sample.design, *sample.snapshots.front().moment), "c24c3ead11cc1955");
    }

    void versionTwoSampleHasEveryKindAndResumes() {
        const QString path = sourcePath("tests/fixtures/version-2-whole.topple.json");
        const ReadResult read = readScene(readFile(path));
        const auto& [design, moment, snapshots, recording] = read.file;
        QVERIFY(read.report.empty());
        KindList<Body, Joint, Label, Force, Emitter, Script, Image, Tracer, Gauge, Control>::forEach(
            [&]<class Item>() { QVERIFY(!ofKind<Item>(read.file.design).empty()); });
        const SceneFile upgraded = savedAgain(read.file);
        QVERIFY(upgraded.design == design && differencesBetween(upgraded, read.file).isEmpty());
        // A change to the solver's motions changes this hash, and needs a new kSolverVersion. The impulses of contact
        // events count too, as the script reads them, but no capture depends on those.
        QCOMPARE(hashAt(300, design, {}), "821ae310ce24fdbf");
        for (const Moment& saved : {*moment, *upgraded.moment, *snapshots.at(0).moment}) {
            Player player;
            QVERIFY(toQt(player.open(design, saved)).contains("from version 1 of the solver"));
            const Moment opened = player.moment();
            QVERIFY(opened.step == saved.step && opened.bodies == saved.bodies && opened.spawned == saved.spawned);
            QVERIFY(opened.scripts == saved.scripts && !player.advance());
        }
        Player player;
        player.open(design, moment);
        QCOMPARE(player.shownState()->trails.at(0).dots.size(), 7U);
    }

    void versionThreeSampleHasEveryNewKindAndResumes() {
        const ReadResult read = readScene(readFile(sourcePath("tests/fixtures/version-3-whole.topple.json")));
        const Scene& design = read.file.design;
        const Moment& moment = *read.file.moment;
        QVERIFY(read.report.empty() && !ofKind<Pair>(design).empty() && !design.view.trials.rows.empty());
        QVERIFY(moment.liquids.size() == 2 && !moment.spawnedJoints.empty() && !moment.scripts.empty());
        QVERIFY(std::ranges::any_of(moment.spawned,
                                    [](const SpawnedBody& each) { return each.spawnInfo.fragment.has_value(); }));
        const SceneFile again = savedAgain(read.file);
        QVERIFY(again.design == design && again.moment == moment);
        QCOMPARE(hashAt(200, design, moment), "d95ee97e62187425");
        QCOMPARE(hashAt(200, design, {}), "d95ee97e62187425");
    }

    /// How a concave outline is split decides how it collides.
    void spiralRolls() {
        Scene scene = sceneWithFloor();
        scene.bodies.add({.start = {{0, 3}, 0, {3, 0}, -4}, .shapes = {Shape::polygon(spiralOutline(200, 24))}});
        QCOMPARE(hashAt(300, scene, {}), "29368bcb149e8595");
    }
};

TOPPLE_TEST(ReleasedTest)
#include "released_test.moc"
