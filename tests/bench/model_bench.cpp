#include "io/formats/registry.h"
#include "io/formats/scene_diff.h"
#include "io/stream/server/stream_server.h"
#include "model/geometry/convex_pieces.h"
#include "model/workspace/workspace.h"
#include "tests/bench/measure.h"
#include "tests/support/bare_world.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"
#include "tests/support/tanks.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QTest>
#include <QWebSocket>

#include <malloc.h>

using namespace topple;
using namespace topple::test;

class ModelBench : public QObject {
    Q_OBJECT

    struct Sample {
        QString name;
        Scene scene;
        int steps;
    };

    static std::vector<Sample> samples() {
        return {{"tumbler", tumblerScene(1000), 400},
                {"pyramid", pyramidScene(100), 100},
                {"10,000 mixed", mixedScene(10'000, 1000), 160}};
    }

    static std::unique_ptr<Player> playerOf(Scene scene, Accuracy accuracy = Accuracy::Plain) {
        scene.world.accuracy = accuracy;
        auto player = std::make_unique<Player>();
        player->keepNoHistory();
        player->open(scene);
        return player;
    }

    /// The mean over so many steps, after some that do not count. The two take turns.
    static Costs stepCosts(int uncounted, int steps, const std::function<void()>& measured,
                           const std::function<void()>& baseline) {
        Costs sum{0, 0};
        for (int i = 0; i < uncounted + steps; ++i) {
            const double share = i < uncounted ? 0 : 1.0 / steps;
            sum.measured += costOf(measured) * share;
            sum.baseline += costOf(baseline) * share;
        }
        return sum;
    }

    static StreamOptions anyPort() {
        StreamOptions options;
        options.port = 0;
        return options;
    }

    static QUrl compactAddress(const StreamServer& server) {
        return {QString("ws://127.0.0.1:%1/?format=compact").arg(server.link().port())};
    }

    static void editAll(Rig& rig, int count, const std::function<void(Body&)>& change) {
        rig.edit([&](Draft& draft) {
            for (int i = 0; i < count; ++i)
                draft.change(BodyId(2 + i), change);
        });
    }

private Q_SLOTS:
    void headlessStep() {
        const auto compare = [](const Sample& sample, int firstStep, double atMost) {
            const auto player = playerOf(sample.scene);
            BareWorld bare(sample.scene);
            const Costs costs = stepCosts(firstStep, sample.steps, [&] { player->advance(); }, [&] { bare.step(); });
            QVERIFY(player->state()->motions.back() == bare.world.motionOf(sample.scene.bodies.slotCount() - 1));
            reportRatio("Plain step, " + sample.name, costs, atMost);
        };
        compare({"10,000 falling", fallingScene(10'000), 120}, 120, 0.2);
        for (const Sample& sample : samples())
            compare(sample, 1, sample.name == "tumbler" ? 0.8 : 1.05);
    }

    void autoStepOfFewBodies() {
        for (Sample sample :
             {Sample{"tumbler of 99", tumblerScene(99), 120}, Sample{"pyramid of 91", pyramidScene(13), 120},
              Sample{"99 mixed", mixedScene(99, 40), 120}}) {
            sample.scene.world.allowSleep = false;
            const auto player = playerOf(sample.scene, Accuracy::Auto);
            BareWorld bare(tumblerScene(1000));
            reportRatio(QString("Auto step, %1 : bare tumbler").arg(sample.name),
                        stepCosts(120, sample.steps, [&] { player->advance(); }, [&] { bare.step(); }), 0.5);
        }
    }

    void autoStepOfManyBodies() {
        std::vector<Sample> all = samples();
        all.push_back({"10,000 falling", fallingScene(10'000), 240});
        for (const auto& [name, scene, steps] : all) {
            const auto exact = playerOf(scene, Accuracy::Auto);
            const auto plain = playerOf(scene);
            reportRatio("Auto step : plain step, " + name,
                        stepCosts(1, steps, [&] { exact->advance(); }, [&] { plain->advance(); }), 2);
        }
    }

    void scriptsAndEmitters() {
        Scene scripted = tumblerScene(1000);
        ofKind<Script>(scripted).add({.source = R"(local all
            function onStart() all = bodies() end
            function onStep() for i = 1, #all do all[i]:push(0, 1e-30) end end)"}); // Too weak to change the run.
        const auto pushed = playerOf(scripted);
        const auto plain = playerOf(tumblerScene(1000));
        reportRatio("Tumbler, a script pushing all : none",
                    stepCosts(60, 400, [&] { pushed->advance(); }, [&] { plain->advance(); }), 1.1);

        Scene rain = sceneWithFloor();
        const BodyId drop = rain.bodies.add({.enabled = false, .shapes = {Shape::circle(0.1F)}});
        ofKind<Emitter>(rain).add({.templateId = drop, .position = {0, 5}, .rate = 10, .spread = 3, .lifetime = 2});
        const auto old = playerOf(rain, Accuracy::Auto);
        const auto young = playerOf(rain, Accuracy::Auto);
        while (old->step() < 216'000)
            QVERIFY(!old->advance());
        reportRatio("Emitter's step, after an hour : a minute",
                    stepCosts(3600, 3600, [&] { old->advance(); }, [&] { young->advance(); }), 1.1);
    }

    void liquids() {
        const auto costsOf = [](const Scene& measured, const Scene& baseline) {
            const auto first = playerOf(measured, Accuracy::Auto);
            const auto second = playerOf(baseline, Accuracy::Auto);
            return stepCosts(180, 30, [&] { first->advance(); }, [&] { second->advance(); });
        };
        reportRatio("10,000 particles, 200 bodies : 10,000 bodies",
                    costsOf(busyTank(10'000, 200), fallingScene(10'000)), 1);
        reportRatio("40,000 particles : 10,000, as deep", costsOf(busyTank(40'000, 0), busyTank(10'000, 0)), 4.4);
    }

    /// The simulation's and the sockets' threads together, with a frame published and streamed for every step.
    void editorStep() {
        for (const auto& [name, scene, steps] : samples()) {
            Workspace workspace;
            workspace.open({scene});
            const StreamServer server(workspace.simulation(), anyPort());
            QWebSocket viewer;
            int messages = 0;
            connect(&viewer, &QWebSocket::binaryMessageReceived, this, [&] { ++messages; });
            viewer.open(compactAddress(server));
            BareWorld bare(scene);
            const auto otherThreads = [] { return cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpuMilliseconds(); };
            const auto stepBoth = [&] {
                workspace.simulation().stepBy(1);
                workspace.settle();
                const double cost = costOf([&] { bare.step(); });
                QTest::qWait(12);
                return cost;
            };
            stepBoth();
            QTRY_VERIFY(messages > 0);
            const double before = otherThreads();
            double baseline = 0;
            for (int i = 0; i < steps; ++i)
                baseline += stepBoth();
            reportRatio("Step with timeline and stream, " + name, {(otherThreads() - before) / steps, baseline / steps},
                        1.15);
            QVERIFY(messages > steps / 2);
        }
    }

    void editing() {
        Rig large(mixedScene(10'000, 1000));
        Rig medium(mixedScene(2500, 250));
        Rig small(mixedScene(100, 10));
        for (Rig* rig : {&large, &medium, &small})
            rig->run(2);
        const auto editOne = [](Rig& rig) {
            return [&rig, now = rig.player.state()] {
                for (int i = 0; i < 100; ++i) {
                    Draft draft(rig.document.scene(), now.get());
                    draft.change(BodyId{50}, [](Body& body) { body.shapes[0].friction = 0.9F; });
                    rig.document.commit("Edit", std::move(draft));
                    rig.document.undo();
                }
            };
        };
        reportRatio("100 edits and undos, 10,000 : 100 bodies", bestCosts(10, editOne(large), editOne(small)), 2);

        // Four times the bodies: 4 is linear and 16 quadratic.
        const auto resize = [](Rig& rig, int count) {
            return [&rig, count] {
                editAll(rig, count, [](Body& body) { body.shapes[0].center.x += 0.01F; });
                rig.document.undo();
            };
        };
        const auto remove = [](Rig& rig) {
            return [&rig] {
                std::vector<BodyId> all;
                for (const Body& body : rig.document.scene().bodies)
                    all.push_back(body.id);
                rig.edit([&](Draft& draft) { draft.remove(refsTo(all)); });
                rig.document.undo();
            };
        };
        reportRatio("Reshape all and undo, 10,000 : 2,500", bestCosts(3, resize(large, 10'000), resize(medium, 2500)),
                    6);
        reportRatio("Delete all and undo, 10,000 : 2,500", bestCosts(3, remove(large), remove(medium)), 6);
        QVERIFY(!large.document.canUndo() && large.document.scene().bodies.size() == 10'001);
    }

    /// Four times the input: 4 is linear and 16 quadratic.
    void largeInputs() {
        const auto split = [](int points) { return [spiral = spiralOutline(points, 100)] { convexPieces(spiral); }; };
        reportRatio("Split a spiral, 10,000 : 2,500 points", bestCosts(5, split(10'000), split(2500)), 8);
        const auto compare = [](int count) {
            Scene scene;
            for (int i = 0; i < count; ++i)
                scene.world.extras.custom.push_back({std::to_string(i), true});
            return [scene] { differencesBetween({scene}, {scene}); };
        };
        reportRatio("diff, 100,000 : 25,000 custom properties", bestCosts(5, compare(100'000), compare(25'000)), 6);
    }

    /// With a moment. Opening includes the exact restore, and saving the capture.
    void files() {
        Rig rig(mixedScene(10'000, 1000));
        rig.run(60);
        const QByteArray bytes = rig.save();
        const auto open = [](const QByteArray& saved) {
            const SceneFile file = readScene(saved).file;
            auto player = std::make_unique<Player>();
            if (!player->open(file.design, file.moment).empty())
                qFatal("The file did not resume exactly");
            return player;
        };
        QJsonDocument parsed;
        const Costs opening = bestCosts(8, [&] { open(bytes); }, [&] { parsed = QJsonDocument::fromJson(bytes); });
        const Costs saving = bestCosts(8, [&] { rig.save(); }, [&] { parsed.toJson(); });
        std::printf("Opening alone takes %.2f of the parse, saving %.2f of the write\n",
                    opening.measured / opening.baseline, saving.measured / saving.baseline);
        reportRatio("Open and save : parse and write",
                    {opening.measured + saving.measured, opening.baseline + saving.baseline}, 1);

        Rig huge(mixedScene(100'000, 10'000));
        Rig usual(mixedScene(10'000, 1000));
        huge.run(1);
        usual.run(1);
        QByteArray hugeBytes;
        QByteArray usualBytes;
        reportRatio("Save, 100,000 : 10,000",
                    bestCosts(5, [&] { hugeBytes = huge.save(); }, [&] { usualBytes = usual.save(); }), 12);
        reportRatio("Open, 100,000 : 10,000", bestCosts(5, [&] { open(hugeBytes); }, [&] { open(usualBytes); }), 12);
        const auto memoryOf = [&](const QByteArray& saved) {
            const auto inUse = [] { return double(mallinfo2().uordblks + mallinfo2().hblkhd) / (1 << 20); };
            const double before = inUse();
            const auto player = open(saved);
            return inUse() - before;
        };
        reportRatio("Memory, 100,000 : 10,000", {memoryOf(hugeBytes), memoryOf(usualBytes)}, 12, "MB");
    }

    void seeking() {
        constexpr int kRun = 2100;
        constexpr int kRecent = 1800;
        Rig rig(tumblerScene(1000));
        rig.run(kRun - kRecent);
        const double step = costOf([&] { rig.run(kRecent); }) / kRecent;
        double worst = 0;
        for (int target = kRun - 1; target > kRun - kRecent; target -= 100) // Each lies just before a keyframe.
            worst = std::max(worst, costOf([&] { rig.player.seek(target); }));
        reportRatio("Worst seek in the last 30 s : 30 steps", {worst, 30 * step}, 1);
        QVERIFY(rig.player.present().timeline().bytes() <= kDefaultMemoryCap);
    }

    void soak() {
        if (!qEnvironmentVariableIsSet("TOPPLE_SOAK"))
            QSKIP("It takes ten minutes; set TOPPLE_SOAK");
        constexpr int kMinute = 60'000;
        Workspace workspace;
        workspace.open({tumblerScene(1000)});
        workspace.simulation().setMemoryCap(std::size_t{64} << 20); // Reached in the first minutes.
        workspace.simulation().setRunning(true);
        const StreamServer server(workspace.simulation(), anyPort());
        std::deque<std::unique_ptr<QWebSocket>> viewers;
        std::vector<double> memory;
        QElapsedTimer clock;
        for (clock.start(); memory.size() < 10; QTest::qWait(500)) {
            viewers.emplace_back(std::make_unique<QWebSocket>())->open(compactAddress(server));
            if (viewers.size() > 4)
                viewers.pop_front();
            if (clock.elapsed() >= kMinute * (std::ssize(memory) + 1)) {
                memory.push_back(residentMebibytes());
                std::printf("minute %zu: %.1f MB at step %lld\n", memory.size(), memory.back(),
                            qint64(workspace.frame()->step));
            }
        }
        reportRatio("Memory, minute 10 : minute 5", {memory[9], memory[4]}, 1.05, "MB");
    }
};

TOPPLE_TEST(ModelBench)
#include "model_bench.moc"
