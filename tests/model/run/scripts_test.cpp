#include "io/formats/registry.h"
#include "model/edit/shapes/sketching.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/recipes.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

class ScriptsTest : public QObject {
    Q_OBJECT

    /// A floor, a "ball" of 2 kg above it, a disabled "seed", and a "wheel" on an "axle".
    static Scene sceneWith(const QString& source) {
        Scene scene = sceneWithFloor();
        scene.world.accuracy = Accuracy::Auto;
        scene.bodies.add({.name = "ball", .start = {{0, 5.5F}}, .mass = 2, .shapes = {Shape::circle(0.5F)}});
        scene.bodies.add({.name = "seed", .enabled = false, .shapes = {Shape::box(0.2F, 0.2F)}});
        const BodyId wheel = scene.bodies.add({.name = "wheel", .start = {{9, 3}}, .shapes = {Shape::circle(1)}});
        scene.joints.add(
            {.name = "axle", .type = JointType::Revolute, .bodyB = wheel, .anchorA = {9, 3}, .maxMotorTorque = 1000});
        ofKind<Script>(scene).add({.name = "mine", .source = toStd(source)});
        return scene;
    }

    static QString shown(Player& player) {
        QStringList all;
        for (const ShownValue& value : player.state()->values)
            all << toQt(value.name + '=' + value.text());
        return all.join(' ');
    }

    static std::optional<Halt> haltWithin(Player& player, int steps) {
        std::optional<Halt> halt;
        while (steps-- > 0 && !halt)
            halt = player.advance();
        return halt;
    }

    static Scene withRecipe(Scene scene, const QString& title, BodyId body) {
        ofKind<Script>(scene) = {};
        ofKind<Script>(scene).add(
            std::ranges::find(allRecipes(), title, &Recipe::title)->scriptFor(scene, {.bodies = {body}}));
        return scene;
    }

private Q_SLOTS:
    void interface_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("values");
        const auto row = [](const char* name, const char* source, const char* values) {
            QTest::newRow(name) << source << values;
        };
        row("contact",
            "local hits = 0 function onContact(a, b, j) hits = hits + 1 show('hits', hits) show('j', math.floor(j + "
            "0.5)) end",
            "hits=1 j=20");
        row("lookup",
            "function onStart() local b = body('ball') show('a', b.id .. b.name .. b.mass) show('same', b == body(2)) "
            "show('none', body('x') == nil) end",
            "a=2ball2.0 same=true none=true");
        row("push",
            "function onStep() local b = body(2) b:push(4, 20) show('vx', math.floor(b.vx * 60 + 0.5)) show('y', b.y) "
            "end",
            "vx=238 y=5.5");
        row("kick", "function onStart() body(2):kick(6, 0) show('vx', body(2).vx) end", "vx=3");
        row("motion",
            "function onStart() local b = body(2) b.x, b.y, b.spin = 3, 500, 2 end function onStep() show('x', "
            "body(2).x) show('spin', body(2).spin) end",
            "x=3 spin=2");
        row("spawn and remove",
            "function onStart() for i = 1, 3 do spawn('seed', i, 1) end body('ball'):remove() end function onStep() "
            "show('n', #bodies('seed')) show('gone', body('ball') == nil) end",
            "n=3 gone=true");
        row("properties",
            "function onStart() body(2).gravityScale = 0 body(2):set('friction', 0.5) world:set('gravity.x', 0) end "
            "function onStep() show('y', body(2).y) show('f', body(2):shape(1).friction) show('type', body(1).type) "
            "end",
            "y=5.5 f=0.5 type=static");
        row("drive", "function onStep() joint('axle'):drive(3) show('spin', math.floor(body('wheel').spin + 0.5)) end",
            "spin=3");
        row("nothing, often", "function onStart() show('n', #(''):rep(1e18)) end", "n=0");
        row("ray",
            "function onStart() local b, x, y, nx, ny = ray(0, 9, 0, -9) show('hit', b.name) show('y', y) show('ny', "
            "ny) show('miss', ray(3, 9, 3, 1) == nil) end",
            "hit=ball y=6 ny=1 miss=true");
        row("library",
            "function onStart() local t = {3, 1, 2} table.sort(t) local s = '' for k in pairs({b = 1, a = 1, 5}) do s "
            "= s .. k end show('t', table.concat(t, ',') .. s .. #t .. ('%.1f'):format(0.5)) end",
            "t=1,2,31ab30.5");
    }

    void interface() {
        QFETCH(QString, source);
        QFETCH(QString, values);
        Rig rig(sceneWith(source));
        const auto halt = haltWithin(rig.player, 120);
        QVERIFY2(!halt, qPrintable(toQt(halt.value_or(Halt()).reason)));
        QCOMPARE(shown(rig.player), values);
    }

    void curlyQuotesAreNamed() {
        Rig rig(sceneWith("-- “fine”\nx = '“fine”'\ny = “not”"));
        const auto halt = rig.player.advance();
        QVERIFY(halt && halt->line == 3 && toQt(halt->reason).contains("“ (U+201C)"));
    }

    void abuseHaltsWithNameAndLine_data() {
        QTest::addColumn<QString>("body");
        for (const char* body : {"while true do end",
                                 "local function f() return 1 + f() end f()",
                                 "local function f() return f() end f()",
                                 "local s = 'x' while true do s = s .. s end",
                                 "('x'):rep(1e9)",
                                 "kept = kept or {} for i = 1, 5000 do kept[#kept + 1] = {i} end",
                                 "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(4000) .. i end",
                                 "io.open('/etc/passwd')",
                                 "os.execute('true')",
                                 "require('os')",
                                 "load('return 1')()",
                                 "dofile('x')",
                                 "debug.sethook()",
                                 "pcall(function() while true do end end)",
                                 "coroutine.wrap(print)()",
                                 "setmetatable({}, {__gc = print})",
                                 "collectgarbage()",
                                 "_ENV = nil",
                                 "string.dump(print)",
                                 "('%p'):format({})",
                                 "math.pi = 3",
                                 "while true do spawn('seed', 0, 9) end",
                                 "while true do ray(0, 9, 0, -9) end",
                                 "while true do print('x') end",
                                 "body(2).x = 0 / 0",
                                 "body(2).mass = -1",
                                 "body(2).nonsense = 1",
                                 "body(2):push(1e300, 0)",
                                 "body(2).push(1, 1)",
                                 "error({})",
                                 "kept = {[{}] = 1}",
                                 "kept = pairs({})",
                                 "this is not Lua"})
            QTest::newRow(body) << body;
    }

    void abuseHaltsWithNameAndLine() {
        QFETCH(QString, body);
        Rig rig(sceneWith("-- line 1\nfunction onStep() " + body + " end"));
        const auto halt = haltWithin(rig.player, 20);
        QVERIFY(halt);
        QVERIFY2(halt->reason.starts_with("script 1 \"mine\", line 2: ") && halt->line == 2,
                 qPrintable(toQt(halt->reason)));
        const std::int64_t lastGood = rig.player.step();
        QVERIFY(rig.player.advance() && rig.player.step() == lastGood);
    }

    void variablesAreReadableInTheFileAndResumeWithOrWithoutTheEngineBlock() {
        Rig rig(sceneWith(R"(
            local count, half, shared = 0, 1.0, {}
            local function odd() return 'odd' end
            log = {shared, shared, bytes = '\xff', [2.5] = 1 / 0}
            log.self = log
            function onStep()
              count = count + 1
              shared[count % 3] = math.random(1000)
              log.act, log.ball = count % 2 == 1 and odd or math.abs, body('ball')
              show('all', table.concat({count, half, log.self[2][1] or 0, log.act(-1), log.ball.name, #log.bytes, log[2.5]}, ' '))
            end)"));
        QVERIFY(rig.run(41));
        const QByteArray saved = rig.save();
        QVERIFY(saved.contains("\"count\": 41"));
        QVERIFY(rig.run(20));
        for (const bool withBlock : {true, false}) {
            SceneFile file = readScene(saved).file;
            if (!withBlock)
                file.moment->engine.reset();
            Player player;
            QCOMPARE(player.open(file.design, file.moment).empty(), withBlock);
            QVERIFY(!haltWithin(player, 20));
            QCOMPARE(shown(player), shown(rig.player));
        }
        const SceneFile edited = readScene(QByteArray(saved).replace("\"count\": 41", "\"count\": 999")).file;
        Player player;
        QVERIFY(toQt(player.open(edited.design, edited.moment)).contains("edited") && !player.advance());
        QVERIFY(shown(player).startsWith("all=1000 1.0 "));
    }

    void editedScriptKeepsWhatItHadChangedAndTakesNewConstants() {
        const QString source =
            "local GAIN = 1 local total = 0 function onStep() total = total + GAIN show('t', total) end";
        Rig rig(sceneWith(source));
        rig.run(10);
        for (const QString& text : {QString("broken ("), QString(source).replace("GAIN = 1", "GAIN = 100")}) {
            rig.edit(
                [&](Draft& draft) { draft.change(ScriptId{1}, [&](Script& script) { script.source = toStd(text); }); });
            QCOMPARE(rig.run(1), text.startsWith("local"));
        }
        QCOMPARE(shown(rig.player), "t=110");
        rig.player.seek(5);
        QCOMPARE(shown(rig.player), "t=5");
    }

    void whatAScriptSetsLeavesTheDesignAloneAndIsRewound() {
        Rig rig(sceneWith("function onKey(key, down) body('ball').color = '#ff0000' print(key, down) end"));
        rig.run(10);
        rig.player.apply(KeyChange{"A", true});
        rig.run(10);
        QVERIFY(rig.player.state()->scene.bodies.find(BodyId{2})->color &&
                !rig.player.design().bodies.find(BodyId{2})->color);
        QCOMPARE(toQt(rig.player.present().journal().read(~0U, 1).front().event.text).simplified(), "A true");
        rig.player.seek(5);
        QVERIFY(!rig.player.state()->scene.bodies.find(BodyId{2})->color);
    }

    void recipesDoWhatTheySay() {
        const Scene plain = sceneWith("");
        const BodyId floor{1};
        const BodyId ball{2};
        Rig score(withRecipe(plain, "Score on Entry", floor));
        QVERIFY(score.run(120) && shown(score.player) == "score=1");
        Rig trap(withRecipe(plain, "Remove on Touch", floor));
        QVERIFY(trap.run(120) && trap.player.moment().removed == std::vector{ball});
        Rig glass(withRecipe(plain, "Break on Impact", ball));
        QVERIFY(glass.run(240) && glass.player.moment().removed == std::vector{ball} &&
                glass.player.moment().spawned.size() > 8);

        Rig jump(withRecipe(plain, "Jump on a Key", ball));
        for (const int steps : {30, 60}) { // In the air, and then on the floor.
            jump.run(steps);
            jump.player.apply(KeyChange{"Up", true});
            jump.player.apply(KeyChange{"Up"});
            QVERIFY(jump.run(1));
            QCOMPARE(jump.motion(2).linearVelocity.y > 0, steps == 60);
        }

        Scene pit = plain;
        pit.bodies.remove(floor);
        Rig respawn(withRecipe(pit, "Respawn", ball));
        QVERIFY(respawn.run(200) && shown(respawn.player) == "falls=2");
    }

    void poleIsBalancedWhateverItsLength() {
        for (const float length : {0.5F, 2.0F, 6.0F}) {
            Scene scene = freshScene();
            const BodyId cart = scene.bodies.add(drawnBody(Shape::box(2, 0.5F), {0, 0.25F}));
            const BodyId pole = scene.bodies.add(
                drawnBody(Shape::box(0.1F, length), Vec2{0, 0.4F} + rotated({0, length / 2}, 0.15F), 0.15F));
            scene.joints.add({.type = JointType::Revolute,
                              .bodyA = cart,
                              .bodyB = pole,
                              .anchorA = {0, 0.15F},
                              .anchorB = {0, -length / 2}});
            Rig rig(withRecipe(scene, "Balance a Pole", pole));
            QVERIFY(rig.run(1200));
            VERIFY_NEAR(rig.motion(number(pole)).angle, 0, 0.01);
            VERIFY_NEAR(rig.motion(number(cart)).position.x, 0, 0.2);
        }
    }
};

TOPPLE_TEST(ScriptsTest)
#include "scripts_test.moc"
