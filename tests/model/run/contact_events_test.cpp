#include "model/systems/standard_systems.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Each contact begins once and separates once, whatever becomes of its bodies.
class ContactEventsTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kZone{2};
    static constexpr BodyId kCrate{3};

    static Shape sensor(Shape shape) {
        shape.sensor = true;
        return shape;
    }

    /// A crate of 2 kg lies on the floor, in a zone.
    static Scene crateInZone(const std::string& script = {}) {
        Scene scene = sceneWithFloor();
        scene.world.accuracy = accuracyOfRow();
        scene.bodies.add({.name = "zone", .type = BodyType::Static, .shapes = {sensor(Shape::box(2, 2, {0, 1.1F}))}});
        scene.bodies.add({.name = "crate", .start = {{0, 0.25F}}, .mass = 2, .shapes = {Shape::box(0.5F, 0.5F)}});
        if (!script.empty())
            ofKind<Script>(scene).add({.source = script});
        return scene;
    }

    /// A "+" for each beginning and a "-" for each separation in which the zone takes part, and what scripts print.
    static QString logOf(Run& run, int steps) {
        QString log;
        for (; steps > 0; --steps) {
            if (const auto halt = run.advance({}, true))
                return toQt(halt->reason);
            for (const RunEvent& event : run.events()) {
                if (event.type == RunEvent::Type::Print)
                    log += '[' + toQt(event.text) + ']';
                else if (event.type <= RunEvent::Type::Separate &&
                         (event.a == number(kZone) || event.b == number(kZone)))
                    log += event.type == RunEvent::Type::Contact ? '+' : '-';
            }
        }
        return log;
    }

    static void change(Run& run, BodyId id, const std::function<void(Body&)>& edit) {
        Scene scene = run.design();
        Body body = *scene.bodies.find(id);
        edit(body);
        scene.bodies.put(body);
        run.apply(Edit{scene, {}});
    }

    static void switchAccuracy(Run& run) {
        Scene scene = run.design();
        scene.world.accuracy = scene.world.isPlain() ? Accuracy::Auto : Accuracy::Plain;
        run.apply(Edit{scene, {}});
    }

    static void deleteCrate(Run& run) {
        Scene scene = run.design();
        scene.bodies.remove(kCrate);
        run.apply(Edit{scene, {}});
    }

private Q_SLOTS:
    void initTestCase_data() { addAccuracyRows(); }

    void editSeparatesOnlyWhatCeasesToTouch() {
        const auto changing = [](BodyId id, const std::function<void(Body&)>& edit) {
            return [=](Run& run) { change(run, id, edit); };
        };
        const std::vector<std::pair<std::function<void(Run&)>, QString>> edits{
            {deleteCrate, "-"},
            {changing(kCrate, [](Body& body) { body.enabled = false; }), "-"},
            {changing(kZone, [](Body& body) { body.enabled = false; }), "-"},
            {changing(kCrate, [](Body& body) { body.type = BodyType::Static; }), "-"},
            {changing(kCrate, [](Body& body) { body.shapes.clear(); }), "-"},
            {changing(kZone, [](Body& body) { body.shapes[0].center.x = 9; }), "-"},
            {changing(kZone, [](Body& body) { body.shapes[0].mask = 0; }), "-"},
            {changing(kCrate, [](Body& body) { body.type = BodyType::Kinematic; }), ""},
            {changing(kCrate, [](Body& body) { body.shapes.insert(body.shapes.begin(), Shape::circle(0.1F)); }), ""},
            {changing(kZone, [](Body& body) { body.shapes[0].width = 3; }), ""},
            {switchAccuracy, ""}};
        for (const int steps : {5, 90}) { // The crate is awake, or asleep.
            for (const auto& [edit, expected] : edits) {
                Run run(crateInZone(), standardSystems());
                QCOMPARE(logOf(run, steps), "+");
                edit(run);
                Run resumed(run.keyframe());
                QCOMPARE(logOf(run, 3), expected);
                QCOMPARE(logOf(resumed, 3), expected);
                QCOMPARE(resumed.capture(), run.capture());
                deleteCrate(run);
                QCOMPARE(logOf(run, 1), expected.isEmpty() ? "-" : "");
            }
        }
    }

    void handlerReadsABodyThatHasLeftInThatStep() {
        const std::string handler = R"(
            function onSeparate(a, b)
              if a.name ~= "zone" then return end
              b.x = 5
              print(b.name .. " " .. tostring(b.exists) .. " " .. math.floor(b.mass) .. " " .. tostring(b.x + b.speed < 1))
            end )";
        for (const char* removal : {"function onStep() if time() > 0.1 and body(3) then body(3):remove() end end",
                                    "function onContact(a, b) if a.name == 'zone' then b:remove() end end"}) {
            Run run(crateInZone(handler + removal), standardSystems());
            QCOMPARE(logOf(run, 20), "+-[crate false 2 true]");
        }
    }

    void copiesSeparateWhenTheyExpireOrLeaveTheBounds() {
        for (const bool expires : {true, false}) {
            Scene scene = crateInZone(R"(function onSeparate(a, b) print(b.template.name) end)");
            Body crate = *scene.bodies.find(kCrate);
            crate.enabled = false;
            scene.bodies.put(crate);
            ofKind<Emitter>(scene).add(
                {.templateId = kCrate, .position = {0, 1.8F}, .rate = 0.5F, .lifetime = expires ? 0.2F : 9});
            if (!expires)
                scene.world.bounds = {{-5, 1}, {5, 5}};
            Run run(scene, standardSystems());
            QCOMPARE(logOf(run, 60), "+-[crate]");
        }
    }

    void scriptHearsNoSeparationWithoutItsBeginning() {
        Run run(crateInZone(R"(
            local open = 0
            function onContact(a, b) open = open + 1; b:remove() end
            function onSeparate(a, b) open = open - 1 end
            function onStep() if time() > 0.09 and time() < 0.11 then print(open) end end)"),
                standardSystems());
        QVERIFY(logOf(run, 10).endsWith("[0]"));
    }

    void randomEditsKeepEveryPairAlternating() {
        for (unsigned seed = 0; seed < 3; ++seed) {
            Randomizer random(seed);
            Rig rig(random.scene(accuracyOfRow()));
            std::set<std::pair<std::uint32_t, std::uint32_t>> open;
            for (int step = 0; step < 120; ++step) {
                if (random.chance(30))
                    random.act(rig);
                if (!rig.run(1))
                    break;
                for (const RunEvent& event : rig.player.present().events()) {
                    if (event.type == RunEvent::Type::Contact)
                        QVERIFY(open.insert({event.a, event.b}).second);
                    else if (event.type == RunEvent::Type::Separate)
                        QVERIFY(open.erase({event.a, event.b}) == 1);
                }
                for (const auto& [a, b] : open)
                    QVERIFY(rig.player.state()->motionOf(BodyId{a}) && rig.player.state()->motionOf(BodyId{b}));
            }
        }
    }

    void kinematicBodiesTripSensors() {
        using enum BodyType;
        for (const auto& [zoneType, zoneIsSensor] : {std::pair{Static, true}, {Kinematic, true}, {Static, false}}) {
            Scene scene = sceneWithFloor();
            scene.world.accuracy = accuracyOfRow();
            const Shape box = Shape::box(1, 1, {0, 3});
            scene.bodies.add({.type = zoneType, .shapes = {zoneIsSensor ? sensor(box) : box}});
            scene.bodies.add(
                {.type = Kinematic, .start = {{-2, 0}, 0, {1, 0}}, .shapes = {zoneIsSensor ? box : sensor(box)}});
            Run run(scene, standardSystems());
            QCOMPARE(logOf(run, 57), "");
            QCOMPARE(logOf(run, 5), "+");
            QCOMPARE(run.state().litSensors.size(), 1U);
            Run resumed = Run::restore(run.keyframe()).value();
            QCOMPARE(logOf(resumed, 116), "");
            QCOMPARE(logOf(resumed, 6), "-");
        }
    }
};

TOPPLE_TEST(ContactEventsTest)
#include "contact_events_test.moc"
