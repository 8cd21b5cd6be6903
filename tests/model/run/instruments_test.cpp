#include "io/formats/registry.h"
#include "model/display/annotations.h"
#include "model/fields/controls.h"
#include "model/fields/probes.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QRandomGenerator>
#include <QTest>

using namespace topple;
using namespace topple::test;

/// Tracers, plots, gauges, live labels and controls.
class InstrumentsTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kBall{2};
    inline static const Probe kHeight{kBall, "position.y"};

    static Scene throwScene() {
        Scene scene = sceneWithFloor();
        scene.world.accuracy = Accuracy::Auto;
        Shape shape = Shape::circle(0.2F);
        shape.restitution = 0.7F;
        scene.bodies.add({.name = "ball", .start = {{0, 1}, 0, {3, 8}, 2}, .mass = 2, .shapes = {shape}});
        return scene;
    }

    static Scene traced(Tracer tracer = {}) {
        Scene scene = throwScene();
        tracer.body = kBall;
        ofKind<Tracer>(scene).add(tracer);
        scene.view.plots = {{kHeight}};
        return scene;
    }

    static Trail trailOf(Player& player) { return player.shownState()->trails.at(0); }
    static std::vector<float> heights(const Player& player, TakeRole take = TakeRole::Present) {
        return player.recording().read(kHeight, 0, 9999, take).values;
    }
    static void catchUp(Player& player) {
        while (player.fillIn() || player.advanceGhost()) {
        }
    }

    static QStringList textsOf(Rig& rig) {
        QStringList texts;
        for (const Look& mark : marksOf(*rig.player.shownState())) {
            for (const Figure& figure : mark.figures)
                texts << toQt(figure.text);
        }
        texts.removeAll(QString());
        return texts;
    }

private Q_SLOTS:
    void trailAndStrobeLieOnTheParabola() {
        Rig rig(traced({.strobe = 0.125F})); // Seven and a half steps.
        rig.run(90);
        const Trail trail = trailOf(rig.player);
        QVERIFY(trail.line.size() > 20 && trail.line.front() == Vec2(0, 1) &&
                trail.line.back() == rig.motion(2).position);
        for (const Vec2 point : trail.line)
            VERIFY_NEAR(point.y, 1 + 8 * point.x / 3 - 5 * point.x * point.x / 9, 1e-3);
        QCOMPARE(trail.dots.size(), 13U);
        for (std::size_t flash = 0; flash < trail.dots.size(); ++flash)
            VERIFY_NEAR(trail.dots[flash].x, 0.375 * double(flash), 1e-3);
        QVERIFY(trail.color == displayColor(*rig.document.scene().bodies.find(kBall)));
    }

    void trailIsTheSameWhateverSeeksLedToItsStep() {
        for (const std::optional<float> seconds : {std::optional<float>(), std::optional(0.5F)}) {
            Rig rig(traced({.position = {0.2F, 0}, .strobe = 0.1F, .seconds = seconds}));
            std::vector<Trail> straight;
            for (int step = 0; step <= 400; ++step, rig.run(1))
                straight.push_back(trailOf(rig.player));
            QCOMPARE(straight.back().dots.size() > 10, !seconds);
            QRandomGenerator random(1);
            for (int seeks = 0; seeks < 100; ++seeks) {
                rig.player.seek(random.bounded(401));
                QVERIFY(trailOf(rig.player) == straight[rig.player.step()]);
            }
        }
    }

    void trailOutlastsItsBody() {
        Scene scene = traced();
        scene.world.bounds = {{-9, -9}, {2, 9}};
        Rig rig(scene);
        rig.run(100);
        const Points line = trailOf(rig.player).line;
        QVERIFY(!rig.player.state()->motionOf(kBall) && line.back() == Trail::kGap);
        VERIFY_NEAR(std::prev(std::ranges::find(line, Trail::kGap))->x, 2, 0.06);
    }

    void whatIsAddedLaterFillsInItsPastAndTheGhosts() {
        Rig early(traced());
        Rig late(throwScene());
        for (Rig* rig : {&early, &late}) {
            rig->run(130);
            rig->player.reset();
            rig->run(30);
            rig->player.apply(Kick{kBall, {}, {0, 4}});
            rig->run(90);
            rig->player.seek(70);
        }
        late.edit([](Draft& draft) {
            draft.add(Tracer{.body = kBall});
            draft.scene.view.plots = {{kHeight}};
        });
        catchUp(early.player);
        catchUp(late.player);
        QVERIFY(heights(late.player).size() == 121 && heights(late.player, TakeRole::Ghost).size() == 131);
        QVERIFY(heights(late.player) == heights(early.player) &&
                heights(late.player, TakeRole::Ghost) == heights(early.player, TakeRole::Ghost));
        QVERIFY(trailOf(late.player) == trailOf(early.player) && late.player.lastStep() == 120);
        const Trail ghost = late.player.ghost()->trails.at(0);
        QVERIFY(ghost.style == Trail::Style::Ghost &&
                ghost.line.back() == late.player.ghost()->motionOf(kBall)->position);
        QVERIFY(ghost.line != trailOf(late.player).line);

        late.edit([](Draft& draft) { draft.change(TracerId{1}, [](Tracer& tracer) { tracer.position = {1, 0}; }); });
        catchUp(late.player);
        QVERIFY(trailOf(late.player).line.front() == Vec2(1, 1));
    }

    void reopenedFileKeepsItsCurvesAndTrails() {
        Rig rig(traced({.strobe = 0.1F}));
        rig.run(150);
        SceneFile file = readScene(rig.save()).file;
        Player again;
        QCOMPARE(again.open(file.design, file.moment), "");
        QVERIFY(heights(again) == heights(rig.player) && trailOf(again) == trailOf(rig.player));

        Bytes& curves = file.moment.value().engine.value().curves;
        curves.resize(curves.size() - 3);
        QCOMPARE(again.open(file.design, file.moment), "");
        QCOMPARE(heights(again).size(), 1U);
    }

    void curvesTakeTheirBodysColourUnlessThatWouldHideThem() {
        Scene scene = throwScene();
        scene.view.plots = {{kHeight}, {{kBall, "speed"}}, {{kBall, "position.x"}}};
        const std::vector<Color> colors = colorsOfPlots(scene);
        QVERIFY(colors[0] == displayColor(*scene.bodies.find(kBall)) && colors[1] == colors[0] &&
                colors[2] != colors[0]);
    }

    void gaugesAndLabelsShowLiveValues() {
        Scene scene = throwScene();
        ofKind<Gauge>(scene).add({.name = "reach", .from = {0, 1}, .target = kBall});
        ofKind<Gauge>(scene).add({.type = GaugeType::Protractor, .from = {0, 1}, .base = kPi / 2, .target = kBall});
        ofKind<Script>(scene).add({.source = "function onStep() show('lives', 3) end"});
        ofKind<Label>(scene).add(
            {.text = "{time} {vx} {ball.position.y} {reach} {lives} {gravity.y} {nothing} {", .body = kBall});
        Rig rig(scene);
        rig.run(60);
        QCOMPARE(textsOf(rig),
                 QStringList({"4.24 m", "-45.0°", "1.00 s 3.00 m/s 4.00 m 4.24 m 3 -10.00 m/s² {nothing} {"}));
    }

    void everyBindableFieldReadsBackWhatItsControlSet() {
        const Scene scene = withEveryActor(everyJointScene());
        int bound = 0;
        for (const ItemRef subject : ItemRefs{{}, BodyId{2}, JointId{1}, JointId{5}, ForceId{1}, EmitterId{1}}) {
            for (const Field& field : fieldsOf(subject.kind)) {
                const WorldState start = WorldState::of(scene);
                if (!isBindable(field, scene, subject) || !field.infoFor(scene, subject) ||
                    (field.key.starts_with("shape.") && field.read({scene, start}, subject) == Value()))
                    continue;
                const Control control = controlFor(field, subject, {scene, start, When::Start});
                const float wanted = control.nearestTo(std::lerp(control.minimum, control.maximum, 0.7F));
                Rig rig(scene);
                QVERIFY2(!rig.edit([&](Draft& draft) { draft.add(control); }), qPrintable(toQt(field.key)));
                if (rig.edit([&](Draft& draft) { moveControl(draft, ControlId{1}, wanted); }))
                    continue; // Such as a lower limit above the upper one.
                QVERIFY2(std::abs(valueOf(control, *rig.player.state()).value() - wanted) <= 1e-4F * std::abs(wanted),
                         qPrintable(toQt(field.key)));
                ++bound;
            }
        }
        QVERIFY(bound > 70);
    }

    void movesReplayExactlyOutlastResetAndReachScripts() {
        Scene scene = throwScene();
        const ControlId pull = ofKind<Control>(scene).add(
            {.name = "pull", .property = "gravity.y", .minimum = 0, .maximum = -20, .step = 0.1F});
        const ControlId wind = ofKind<Control>(scene).add({.name = "wind", .maximum = 9});
        ofKind<Control>(scene).add({.name = "fire", .type = ControlType::Button});
        ofKind<Script>(scene).add(
            {.source = "function onStep() body('ball'):push(control('wind'), 0) show('fire', control('fire')) "
                       "show('pull', control('pull')) show('none', control('none')) end"});
        Rig rig(scene);
        QStringList hashes;
        for (int step = 0; step < 60; ++step, rig.run(1)) {
            if (step % 7 == 3)
                QVERIFY(!rig.edit([&](Draft& draft) {
                    moveControl(draft, step % 2 ? pull : wind, step % 2 ? -float(step) / 9 : 4);
                }));
            hashes << rig.hash();
        }
        VERIFY_NEAR(rig.motion(2).linearVelocity.x, 3 + 2 * 50 / 60.0, 1e-3);
        for (rig.player.seek(0); rig.player.step() < 60; rig.run(1))
            QCOMPARE(rig.hash(), hashes[rig.player.step()]);
        rig.player.reset();
        rig.player.apply(KeyChange{"fire", true});
        rig.run(1);
        QVERIFY(rig.player.state()->values == (std::vector<ShownValue>{{"fire", true}, {"pull", -6.6}}));
    }

    void controlOfNoSuchPropertyIsReportedAndSetsNothing() {
        const ReadResult read =
            readScene(R"({"format": "topple", "version": 2, "controls": [{"name": "g", "property": "gravity"}]})");
        QCOMPARE(toQt(read.report.lines()), {"controls[0]: the world has no number or flag \"gravity\" to set"});
        Rig rig(read.file.design);
        QVERIFY(rig.edit([](Draft& draft) { moveControl(draft, ControlId{1}, 1); }) &&
                textsOf(rig) == QStringList{"g ?"});
    }
};

TOPPLE_TEST(InstrumentsTest)
#include "instruments_test.moc"
