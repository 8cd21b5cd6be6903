#include "io/formats/topple/scene_file.h"
#include "io/runtime/runtime.h"
#include "model/display/player_view.h"
#include "model/edit/arrange/prefabs.h"
#include "model/systems/standard_systems.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// What scripts need for a game. Each scene is also saved and resumed at every step.
class GameScriptsTest : public QObject {
    Q_OBJECT

    /// A floor, a weightless "ball" with 3 lives, a hidden "sign", two images, and a pendulum as the prefab "swing".
    static Scene sceneWith(const char* source) {
        Draft draft(sceneWithFloor(), nullptr);
        draft.add(Body{.name = "ball",
                       .start = {{0, 5}},
                       .gravityScale = 0,
                       .shapes = {Shape::circle(0.5F)},
                       .extras = {{{"lives", std::int64_t{3}}}}});
        const BodyId bob = draft.add(Body{.name = "bob", .start = {{21, 9}}, .shapes = {Shape::circle(0.1F)}});
        draft.add(Joint{.name = "rod", .bodyB = bob, .anchorA = {20, 9}, .anchorB = {-1, 0}});
        makePrefab(draft, {.bodies = {bob}}, "swing", {20, 9});
        draft.scene.metadata.set(draft.add(Label{.name = "sign", .text = "old"}), {.hidden = true});
        for (const char* name : {"happy", "sad"})
            draft.add(Image{.name = name, .picture = pictureAsBytes(name, name)});
        draft.add(Script{.source = source});
        return draft.scene;
    }

    static void runResuming(Runtime& run, const Scene& scene, int steps) {
        run.open(writeToppleScene({scene}));
        for (; steps > 0; --steps) {
            run.step(1);
            run.open(run.save());
            QCOMPARE(toQt(run.warnings()), QStringList());
        }
    }

    static QString shown(Player& player) {
        QStringList all;
        for (const ShownValue& value : player.state()->values)
            all << toQt(value.name + '=' + value.text());
        return all.join(' ');
    }

private Q_SLOTS:
    void variablesLast_data() {
        QTest::addColumn<QString>("values");
        const auto row = [](const char* source, const char* values) { QTest::newRow(source) << values; };
        row("after(1, function(a, b, c) show('at', time()) show('c', c) end, 1, nil, 3)", "at=1 c=3");
        row("local n = 0 every(0.25, function() n = n + 1 show('n', n) show('at', time()) end)", "n=4 at=1");
        row("local n = 0 every(1 / 240, function() n = n + 1 show('n', n) end)", "n=276");
        row("local s = '' for i, t in ipairs{0.505, 0.501, 0.505} do after(t, function() s = s .. i show('s', s) end) "
            "end",
            "s=213");
        row("function onStart() local n, t = 0 t = every(0.1, function() n = n + 1 show('n', n) if n == 3 then "
            "cancel(t) end end) end",
            "n=3");
        row("local n = 0 local function again() n = n + 1 show('n', n) after(0, again) end after(0, again)", "n=70");
        row("local total = 0 function onStart() local n = 0 add = function() n, total = n + 1, total + 2 end read = "
            "function() return n end end "
            "function onStep() add() show('n', read()) show('total', total) end",
            "n=70 total=140");
        row("local Base = {} Base.__index = Base function Base:hit() self.n = self.n + 1 return self.n end "
            "local Boss = setmetatable({}, Base) Boss.__index = Boss function onStart() boss = setmetatable({n = 0}, "
            "Boss) end "
            "function onStep() show('n', boss:hit()) end",
            "n=70");
        row("function onStart() function math.half(x) return x / 2 end end function onStep() show('n', math.half(8)) "
            "end",
            "n=4");
        row("function onStep() local b = body('ball') b.lives = b.lives + 0.1 body(1).lives = {x = 1, y = b.lives} "
            "show('n', body(1).lives.y) show('exact', b.lives > 9.9999999 and b.lives < 10.0000001) end",
            "n=10 exact=true");
        row("function onStart() body('ball').lives = nil label('sign').text = '' end "
            "function onStep() show('gone', body('ball').lives == nil) show('n', #label('sign').text) end",
            "gone=true n=0");
    }
    void variablesLast() {
        QFETCH(QString, values);
        Runtime resumed;
        runResuming(resumed, sceneWith(QTest::currentDataTag()), 70);
        Rig straight(sceneWith(QTest::currentDataTag()));
        QVERIFY(straight.run(70));
        QCOMPARE(shown(straight.player), values);
        QCOMPARE(shown(resumed.player()), values);
    }

    void anEditKeepsObjectsAndTimersAndRenewsTheirCode() {
        const std::string source =
            "local C = {} C.__index = C\nfunction C:say() return 'old' end\n"
            "function onStart() local c = setmetatable({}, C)\nafter(1, function() show('s', c:say()) end) end";
        Rig rig(sceneWith(source.c_str()));
        rig.run(10);
        rig.edit([&](Draft& draft) {
            draft.change(ScriptId{1}, [&](Script& script) {
                script.source =
                    replaced(source, "return 'old' end", "return self:more() end\nfunction C:more() return 'new' end");
            });
        });
        QVERIFY(rig.run(60));
        QCOMPARE(shown(rig.player), "s=new");
    }

    void aTimerKeepsItsOwnFunctionThroughEdits_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("values");
        QTest::newRow("one inserted") << "--" << "after(9, function() show('new', 1) end)" << "win=1";
        QTest::newRow("one removed") << "after(0.01, function() end)" << "" << "win=1";
        QTest::newRow("itself edited") << "'win', 1" << "'win', 2" << "win=2";
        QTest::newRow("itself removed") << "after(1, function() show('win', 1) end)" << "" << "";
    }

    void aTimerKeepsItsOwnFunctionThroughEdits() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, values);
        Rig rig(sceneWith("function onStart()\n--\nafter(0.01, function() end)\n"
                          "after(1, function() show('win', 1) end)\nafter(2, function() show('lose', 1) end)\nend"));
        rig.run(10);
        rig.edit([&](Draft& draft) {
            draft.change(ScriptId{1},
                         [&](Script& script) { script.source = replaced(script.source, toStd(from), toStd(to)); });
        });
        QVERIFY(rig.run(60));
        QCOMPARE(shown(rig.player), values);
    }

    void looksAndTheCameraRewind() {
        Scene scene = sceneWith(
            "after(0.1, function() local s = label('sign') s.text, s.color, s.hidden = 'won', '#ff0000', false "
            "local i = image('happy') i.picture, i.opacity = image('sad'), 0.5 follow(body('ball'), 8) end)");
        scene.view = {.area = Bounds{{0, 0}, {16, 8}}, .followOffset = {3, 1}, .cameraLimits = {{-20, 0}, {6, 20}}};
        Runtime resumed;
        runResuming(resumed, scene, 10);
        Rig rig(scene);
        rig.run(10);
        for (const auto& state : {rig.player.state(), resumed.player().state()}) {
            const Label& sign = *ofKind<Label>(state->scene).begin();
            const Image& face = *ofKind<Image>(state->scene).begin();
            QVERIFY(sign.text == "won" && sign.color == Color::fromRgb(0xFF0000) && state->shows<Label>(0));
            QVERIFY(face.picture.key == "sad" && face.opacity == 0.5F);
            QVERIFY(focusOf(*state) == Vec2(2, 6) && state->scene.view.area->size() == Vec2(8, 4));
        }
        rig.player.seek(3);
        QVERIFY(ofKind<Label>(rig.player.state()->scene).begin()->text == "old" &&
                !rig.player.state()->shows<Label>(0));
        QVERIFY(!focusOf(*rig.player.state()));
    }

    void aSpawnedPrefabMovesAsItsOriginalDoes() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Scene scene = sceneWith(
                "function onStart() parts, joints = spawnPrefab('swing', -10, 4) end function onStep() "
                "show('dx', parts.bob.x - body('bob').x) show('y', parts[1].y) show('joint', joints.rod.exists) end");
            scene.world.accuracy = accuracy;
            Runtime run;
            runResuming(run, scene, 30);
            VERIFY_NEAR(std::get<double>(run.get("dx")), -30, 0.001);
            QVERIFY(std::get<double>(run.get("y")) < 3.5 && run.get("joint") == Scalar(true));
            Moment readable = run.player().moment();
            readable.engine.reset();
            QCOMPARE(Run(scene, standardSystems(), readable).scene().joints.size(), 2U);
            QCOMPARE(sceneAt(scene, readable).joints.find(JointId{2})->anchorA, Vec2(-10, 4));
        }
    }

    void aDragDoesWhatTheSceneSays() {
        const auto speedAfterDrag = [](const View& view, bool isMarked, Vec2 to) {
            Scene scene = sceneWith("function onPointer(x, y, down) show(down and 'down' or 'up', x) end "
                                    "function onLaunch(b, vx) show('launched', vx) end");
            Body ball = *scene.bodies.find(BodyId{2});
            ball.draggable = isMarked;
            scene.bodies.put(ball);
            scene.view = view;
            Runtime run;
            run.open(writeToppleScene({scene}));
            run.setPointer({0.1F, 5}, true);
            run.setPointer(to, true);
            run.step(2);
            run.setPointer({}, false);
            run.step(1);
            return std::pair(std::get<double>(run.get("ball.vx")), shown(run.player()));
        };
        const View sling{.drag = DragAction::Slingshot, .dragOn = DragScope::Marked, .slingSpeed = 5, .slingLength = 2};
        QCOMPARE(speedAfterDrag(sling, true, {-1, 5}), std::pair(5.0, QString("down=0.1 up=-1 launched=5")));
        QCOMPARE(speedAfterDrag(sling, true, {-9, 5}).first, 10.0);
        QCOMPARE(speedAfterDrag(sling, true, {-0.3F, 5}).first, 0.0);
        QCOMPARE(speedAfterDrag(sling, false, {-1, 5}), std::pair(0.0, QString("down=0.1 up=-1")));
        QCOMPARE(speedAfterDrag({.drag = DragAction::Nothing}, true, {-1, 5}).first, 0.0);
        QCOMPARE_LT(speedAfterDrag({}, false, {-1, 5}).first, -1);
    }
};

TOPPLE_TEST(GameScriptsTest)
#include "game_scripts_test.moc"
