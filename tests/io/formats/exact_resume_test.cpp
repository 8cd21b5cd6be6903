#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/scene_diff.h"
#include "model/run/digest.h"
#include "model/workspace/qt_text.h"
#include "tests/support/fountain.h"
#include "tests/support/paths.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QJsonDocument>
#include <QTest>

using namespace topple;
using namespace topple::test;

class ExactResumeTest : public QObject {
    Q_OBJECT

    struct Reopened {
        QString whyInexact;
        QStringList hashes;
    };

    static Reopened reopen(const QByteArray& bytes, int steps, SystemTypes systems = standardSystems()) {
        const SceneFile file = readScene(bytes).file;
        Player player(systems);
        Reopened result{toQt(player.open(file.design, file.moment)), {}};
        for (; steps > 0 && !player.advance(); --steps)
            result.hashes << toQt(motionHash(*player.state()));
        return result;
    }

private Q_SLOTS:
    void randomRunsResumeAndReplayExactly_data() {
        QTest::addColumn<bool>("withSpawns");
        QTest::newRow("standard") << false;
        QTest::newRow("with a system that spawns and removes bodies") << true;
    }

    void randomRunsResumeAndReplayExactly() {
        QFETCH(bool, withSpawns);
        const SystemTypes systems = withSpawns ? Fountain::alone() : standardSystems();
        const int trials = qEnvironmentVariable("TOPPLE_TRIALS", "30").toInt();
        int resumes = 0;
        for (int seed = 0; seed < trials; ++seed) {
            const Trial trial = runExactnessTrial(
                seed,
                [&](const QByteArray& file, int steps) {
                    const Reopened reopened = reopen(file, steps, systems);
                    return reopened.whyInexact.isEmpty() ? reopened.hashes : QStringList();
                },
                systems);
            QVERIFY2(trial.failure.isEmpty(), qPrintable(trial.failure));
            resumes += trial.resumes;
        }
        QVERIFY(resumes > 5 * trials);
    }

    void collapsingPileResumesOnlyWithItsEngineBlock() {
        Rig rig(collapsingPile());
        rig.run(120);
        const QByteArray saved = rig.save();
        Moment readable = rig.player.moment();
        readable.engine.reset();
        rig.run(300);
        QCOMPARE(reopen(saved, 300).hashes.last(), rig.hash());
        const Reopened rough = reopen(writeScene({rig.document.scene(), readable}), 300);
        QVERIFY(rough.whyInexact.contains("no engine block") && rough.hashes.last() != rig.hash());
    }

    void grabIsReleasedInTheFileAndHeldInTheRun() {
        Rig rig(collapsingPile());
        rig.run(30);
        rig.player.apply(Grab{kLocalHand, BodyId{25}, {}});
        rig.player.apply(Drag{kLocalHand, {5, 20}});
        rig.run(30);
        const QByteArray saved = rig.save();
        QCOMPARE(rig.player.state()->grabs.size(), 1U);
        rig.player.apply(Release{});
        rig.run(100);
        QCOMPARE(reopen(saved, 100).hashes.last(), rig.hash());
    }

    void digestFollowsValuesNotSpelling() {
        Rig rig(everyJointScene());
        rig.run(50);
        const QByteArray saved = rig.save();
        const auto whyAfter = [&](const char* from, const char* to) {
            return reopen(QByteArray(saved).replace(from, to), 1).whyInexact;
        };
        QCOMPARE(reopen(QJsonDocument::fromJson(saved).toJson(QJsonDocument::Compact), 1).whyInexact, "");
        QCOMPARE(whyAfter("\"friction\": 0.3", "\"friction\": 3.0e-1"), "");
        QVERIFY(whyAfter("\"friction\": 0.3", "\"friction\": 0.31").contains("edited"));
        QVERIFY(whyAfter("\"step\": 50", "\"step\": 51").contains("edited"));
        QVERIFY(whyAfter("{\"id\": 3, \"position\": [-", "{\"id\": 3, \"position\": [").contains("edited"));
        QVERIFY(whyAfter("box2d-", "other-").contains("from the engine other-"));
        QVERIFY(whyAfter("\"state\": \"", "\"state\": \"AAAA").contains("damaged"));
        QVERIFY(whyAfter("\"state\": \"", "\"state\": 7, \"x\": \"").contains("damaged"));
    }

    void noEngineStateCrashes_data() {
        QTest::addColumn<bool>("isPlain");
        QTest::newRow("plain") << true;
        QTest::newRow("auto") << false;
    }

    void noEngineStateCrashes() {
        QFETCH(bool, isPlain);
        Rig rig(Randomizer(3).scene(isPlain ? Accuracy::Plain : Accuracy::Auto), Fountain::alone());
        rig.run(90);
        const QByteArray sound = toQtBytes(rig.player.moment().engine->state);
        Randomizer random(4);
        int refused = 0;
        constexpr int kTrials = 600;
        for (int trial = 0; trial < kTrials; ++trial) {
            QByteArray state = random.chance(10) ? sound.left(1 + random.below(sound.size())) : sound;
            for (int flips = 1 + random.below(4); flips > 0; --flips)
                state[random.below(state.size())] = char(random.below(256));
            std::optional<Run> run = Run::restore({90, rig.document.scene(), toStd(state), Fountain::alone()});
            refused += !run;
            for (int step = 0; run && step < 5 && !run->advance();)
                ++step;
        }
        QVERIFY(refused > 0 && refused < kTrials);
    }

    /// Every release must open this file, whole.
    void versionOneSampleOpens() {
        const QByteArray bytes = readFile(sourcePath("tests/fixtures/version-1.topple.json"));
        const ReadResult read = readScene(bytes);
        QVERIFY(read.report.empty());
        QVERIFY(read.file.design.bodies.size() == 9 && read.file.design.joints.size() == 9);
        QVERIFY(read.file.moment->step == 100 && read.file.snapshots.front().name == "early");
        QCOMPARE(read.file.design.bodies.find(BodyId{3})->extras.custom.size(), 6U);
        const SceneFile again = readScene(writeScene(read.file)).file;
        QVERIFY(again.design == read.file.design && differencesBetween(again, read.file).isEmpty());
    }
};

TOPPLE_TEST(ExactResumeTest)
#include "exact_resume_test.moc"
