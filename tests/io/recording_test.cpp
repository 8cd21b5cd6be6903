#include "io/attach/game_feed.h"
#include "io/formats/registry.h"
#include "model/history/search/condition.h"
#include "model/history/search/oddities.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <random>

using namespace topple;
using namespace topple::test;

class RecordingTest : public QObject {
    Q_OBJECT

    static RecordedFramePtr feedText(GameFeed& feed, const QByteArray& rows) {
        Report report;
        return feed.take(rows, true, report);
    }

    static std::optional<Finding> search(Player& player, StepTest& test, std::int64_t after = -1) {
        return findStep(player, after, test, [](double) { return false; });
    }

    /// Records a box above a thin floor, whose rows in metres the function gives.
    static void recordBox(Player& player, const std::function<QString(int)>& rowAt) {
        Scene scene;
        scene.bodies.add(bodyAt({0, -0.05F}, Shape::box(100, 0.1F), BodyType::Static));
        scene.bodies.add({.name = "box", .shapes = {Shape::box(0.4F, 0.4F)}});
        GameFeed feed(scene, {std::nullopt, Place::Origin});
        player.open(feed.design(), {}, feed.newRecording());
        for (int step = 0; step < 20; ++step)
            player.addFrame(feedText(feed, QString("[[2, %1]]").arg(rowAt(step)).toUtf8()), true);
    }

private Q_SLOTS:
    void formulasFollowArithmetic() {
        const std::map<std::string, double> cases{{"2 + 3*4^2", 50},
                                                  {"-2^2", -4},
                                                  {"2^3^2", 512},
                                                  {"1 - 2 - 3", -4},
                                                  {"2 sin(5t)", 2 * std::sin(15.0)},
                                                  {"8/2/t", 4.0 / 3},
                                                  {"cos(60°)", 0.5},
                                                  {"t²", 9},
                                                  {"max(1, box 2.y) > 2 and not t = 4", 1},
                                                  {"{a-b} < 3 or 0", 0},
                                                  {"1e-1 × pi", std::numbers::pi / 10}};
        for (const auto& [text, value] : cases) {
            const auto formula = Formula::parse(text);
            QVERIFY2(formula.index() == 0 &&
                         std::abs(std::get<Formula>(formula).evaluate(std::array{3.0, 3.0}) - value) < 1e-12,
                     text.c_str());
        }
        for (const char* text : {"", "1 +", "(1", "1,5", "1 < t < 2", "2 3", "sin()", "min(1)", "$", "{a"})
            QVERIFY2(Formula::parse(text).index() == 1, text);
    }

    void eachOddityIsFoundAtItsStep_data() {
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("text");
        QTest::newRow("NaN") << "0, null, 0, 0, 0, 0" << "no number";
        QTest::newRow("leap") << "7, 0.2, 0, 0, 0, 0" << "leapt 7 m";
        QTest::newRow("speed") << "0, 0.2, 0, 30, 0, 0" << "from 0 m/s to 30 m/s";
        QTest::newRow("inside") << "0, -0.03, 0, 0, 0, 0" << "deep inside";
        QTest::newRow("through") << "0, -0.4, 0, 0, 0, 0" << "passed through";
    }

    void eachOddityIsFoundAtItsStep() {
        QFETCH(QString, after);
        QFETCH(QString, text);
        Player player;
        recordBox(player, [&](int step) { return step < 12 ? "0, 0.2, 0, 0, 0, 0" : after; });
        Oddities oddities;
        const std::optional<Finding> finding = search(player, oddities, 15);
        QVERIFY(finding && finding->step == 12 && finding->bodies == std::vector{BodyId{2}});
        QVERIFY2(toQt(finding->text).contains(text), finding->text.c_str());
    }

    void aSoundRunHasNoOddityAndIsSearchedByCondition() {
        Scene scene = collapsingPile();
        scene.bodies.add({.name = "ball", .start = {{30, 6}}, .shapes = {withSurface(Shape::circle(0.5F), 0, 0.9F)}});
        Rig rig(scene);
        QVERIFY(rig.run(240));
        Oddities oddities;
        QCOMPARE(toQt(search(rig.player, oddities).value_or(Finding()).text), "");
        auto condition = std::get<Condition>(Condition::parse("ball.y < 1", scene, *rig.player.state()));
        const std::int64_t first = search(rig.player, condition).value_or(Finding()).step;
        QVERIFY(std::abs(double(first) - 60 * std::sqrt(2 * 5 / -scene.world.gravity.y)) <= 1);
        QVERIFY(search(rig.player, condition, first).value_or(Finding()).step > first + 60);
        QCOMPARE(rig.player.lastStep(), 240);
    }

    void badFramesChangeNothing() {
        GameFeed feed({}, {});
        for (const char* rows : {"[[1, 2, 3]]", "[[1,0,0,0,0,0,0], [1,0,0,0,0,0,0]]", "[[1.5,0,0,0,0,0,0]]",
                                 "[[-1,0,0,0,0,0,0]]", "[[1,0,0,0,0,0,{}]]", "[", R"({"probe": 2})"})
            QVERIFY2(!failureOf([&] { feedText(feed, rows); }).empty(), rows);
        Report report;
        QVERIFY(toQt(failureOf([&] { feed.take(QByteArray(28 * (kMaxBodies + 1), 0), false, report); }))
                    .join(' ')
                    .contains("250,000"));
        QVERIFY(!feed.takeChange());
    }

    void aMinuteOfAThousandBodiesStaysUnder100MbAndTheCapHolds() {
        FrameBuilder builder;
        Player player;
        player.open({}, {}, std::make_shared<FrameLog>());
        const auto addFrame = [&] {
            for (std::uint32_t id = 0; id < 1000; ++id)
                builder.add(BodyId{id}, {float(id)});
            player.addFrame(builder.finish(false), true);
        };
        for (int step = 0; step < 3600; ++step)
            addFrame();
        QVERIFY(player.present().firstStep() == 0 && player.step() == 3599 &&
                player.recordedFrames()->bytes() < 100'000'000);
        player.seek(5);
        player.setMemoryCap(1'000'000);
        addFrame();
        QVERIFY(player.recordedFrames()->bytes() < 1'000'000 && player.lastStep() == 3600 && player.step() > 3500);
    }

    void randomRecordingsSaveAndReopenToTheBit() {
        for (unsigned seed = 1; seed <= 20; ++seed) {
            std::mt19937 random(seed);
            GameFeed feed({}, {});
            FrameLog log;
            for (int step = 0; step < 30; ++step) {
                QStringList rows;
                for (int id = 0; id < 8; ++id) {
                    if (random() % 8 != 0)
                        rows << QString("[%1, %2, 5, %3, 0, 1, 0]")
                                    .arg(id)
                                    .arg(random() % 9 == 0 ? "null" : QString::number(random() % 1000))
                                    .arg(step);
                }
                if (random() % 10 == 0)
                    feed.noteGap();
                log.append(feedText(feed, '[' + rows.join(',').toUtf8() + ']'));
            }
            log.fitInto(log.bytes() * seed / 20);
            const QByteArray saved =
                writeScene({.design = feed.design(), .recording = std::make_shared<FrameLog>(log)});
            const SceneFile file = readScene(saved).file;
            QCOMPARE(writeScene(file), saved);
            QVERIFY(file.recording->lastStep() == 29 && file.recording->gaps() == log.gaps());
            for (std::int64_t step = log.firstStep(); step <= 29; ++step) {
                const RecordedFrame& frame = *file.recording->at(step);
                QVERIFY(frame.rows == log.at(step)->rows && frame.flags == log.at(step)->flags &&
                        *frame.roster == *log.at(step)->roster);
            }
        }
    }

    void plotsGetThePastAndARunGoesOnWithTheRecordingAsItsGhost() {
        Player player;
        recordBox(player, [](int step) { return QString("%1, 5, 0, 6, 0, 0").arg(step * 0.1); });
        Scene design = player.design();
        const Probe x{BodyId{2}, "position.x"};
        design.view.plots.push_back({x});
        player.apply(Edit{design, {}});
        while (player.fillIn()) {
        }
        QCOMPARE(player.recording().read(x, 0, 19).at(7), 0.7F);
        player.seek(10);
        player.apply(Edit{design, {{BodyId{2}, {.velocityX = -6.0F}}}});
        QVERIFY(!player.advance() && !player.present().isRecorded());
        player.advanceGhost();
        QCOMPARE(player.state()->motionOf(BodyId{2})->position.x, 0.9F);
        QCOMPARE(player.ghost()->motionOf(BodyId{2})->position.x, 1.1F);
        QCOMPARE(player.recording().read(x, 0, 19).at(7), 0.7F);
        player.reset();
        QVERIFY(player.present().isRecorded() && player.step() == 0 && player.lastStep() == 19);
    }

    void aTrajectoryThatASpreadsheetHasSortedAndThinnedOpens() {
        const SceneFile file =
            readScene("\xEF\xBB\xBFStep;Time;Name;X;Y\r\n20;0,4;b;1;NaN\r\n10;0,2;b;1;2,5\r\n10;0,2;a;0;0\r\n").file;
        const FrameLog& log = *file.recording;
        QVERIFY(file.design.world.stepsPerSecond == 50 && log.firstStep() == 10 && log.lastStep() == 20);
        QVERIFY(log.at(15)->rows.size() == 2 && log.at(20)->rows.size() == 1 && log.at(20)->rows[0][1] == 2.5F &&
                log.at(20)->flags[0] == 2);
        QVERIFY(!failureOf([] { readScene("step,id,x\n0,1,0\n99999999999,1,0\n"); }).empty());
    }
};

TOPPLE_TEST(RecordingTest)
#include "recording_test.moc"
