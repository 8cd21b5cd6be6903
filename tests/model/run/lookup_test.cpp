#include "model/display/amounts.h"
#include "model/display/live_text.h"
#include "model/fields/controls.h"
#include "model/fields/lookup.h"
#include "model/fields/probes.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class LookupTest : public QObject {
    Q_OBJECT

    /// Has an item of every kind, and each item has a name of its own.
    static Scene sceneOfEveryKind(Accuracy accuracy) {
        Scene scene = withEveryActor(everyJointScene());
        scene.world.accuracy = accuracy;
        ofKind<Script>(scene) = {};
        ofKind<Script>(scene).add({});
        ofKind<Label>(scene).add({.text = "text"});
        ofKind<Image>(scene).add({});
        ofKind<Tracer>(scene).add({.body = BodyId{2}});
        ofKind<Gauge>(scene).add({.target = BodyId{2}});
        ofKind<Control>(scene).add({});
        Kinds::forEach([&]<class Item>() {
            for (Item item : Table<Item>(ofKind<Item>(scene))) {
                item.name = Traits<Item>::info.one + std::to_string(number(item.id));
                ofKind<Item>(scene).put(std::move(item));
            }
        });
        return scene;
    }

    static ItemRefs itemsOf(const Scene& scene) {
        ItemRefs items{ItemRef()};
        Kinds::forEach([&]<class Item>() {
            for (const Item& item : ofKind<Item>(scene))
                items.emplace_back(item.id);
        });
        return items;
    }

    static QString nameOf(const Scene& scene, ItemRef item, const QString& member) {
        return item == ItemRef() ? member : toQt(scene.nameOf(item) + '.') + member;
    }

    /// Scripts read a float as the decimal number that was typed, so numbers are compared as floats.
    static QString textOf(const Scalar& scalar) {
        if (const auto* number = std::get_if<double>(&scalar))
            return QString::number(float(*number) + 0.0F, 'g', 9);
        if (const auto* whole = std::get_if<std::int64_t>(&scalar))
            return QString::number(*whole);
        if (const auto* flag = std::get_if<bool>(&scalar))
            return *flag ? "true" : "false";
        return toQt(std::holds_alternative<std::string>(scalar) ? std::get<std::string>(scalar) : "nil");
    }

    static Scene twoBalls() {
        Scene scene;
        Body ball = bodyAt({0, 1}, Shape::circle(1));
        ball.name = "ball";
        ball.start.linearVelocity = {3, 4};
        scene.bodies.add(ball);
        ball.name = "no. 2";
        ball.shapes.push_back(Shape::box(1, 1));
        ball.extras.custom = {{"lives", std::int64_t{3}}, {"speed", 7.0}};
        scene.bodies.add(ball);
        return scene;
    }

    static QStringList namesOf(ItemKind kind) {
        const std::set<std::string> names = memberNamesOf(kind);
        return toQt(Strings(names.begin(), names.end()));
    }

private Q_SLOTS:
    void noItemHasTwoFieldsOfOneName() {
        ItemTypes::forEach([]<class Item>() {
            for (const QString& name : namesOf(kKindOf<Item>)) {
                std::uint32_t types = 0;
                for (const Field* field : fieldsNamed(kKindOf<Item>, name.toStdString())) {
                    for (const PropertyInfo& info :
                         field->owner == kKindOf<Item> ? field->variants : std::vector<PropertyInfo>()) {
                        QVERIFY2((types & info.types) == 0, qPrintable(name));
                        types |= info.types;
                    }
                }
            }
        });
    }

    void everyMemberMeansTheSameInLabelsPlotsAndControls() {
        Rig rig(sceneOfEveryKind(Accuracy::Auto));
        const WorldState start = *rig.player.state();
        QVERIFY(rig.run(5));
        const WorldState& state = *rig.player.state();
        Lookup lookup(state);
        LiveText labels(state);
        std::set<ItemKind> kinds;
        int plots = 0;
        int controls = 0;
        for (const ItemRef item : itemsOf(start.scene)) {
            for (const QString& key : namesOf(item.kind)) {
                const QString name = nameOf(start.scene, item, key);
                const auto member = findMember(state.scene, item, key.toStdString());
                const std::vector<NamedValue> matches = lookup.find(toStd(name));
                QVERIFY2(matches.empty() == !(member && member->isReadable()), qPrintable(name));
                if (matches.empty())
                    continue;
                // Spawned copies have the name of their template, and come after it.
                const bool hasCopies =
                    item.kind == ItemKind::Body && std::ranges::count(state.templateIds, item.body()) > 0;
                QVERIFY2(matches[0].item == item && (matches.size() > 1) == hasCopies, qPrintable(name));
                kinds.insert(item.kind);
                const Scalar scalar = matches[0].read(state, 0);
                const double value = std::holds_alternative<double>(scalar) ? std::get<double>(scalar) : NAN;
                const Unit unit = matches[0].unitIn(state.scene);
                const QString braces = '{' + name + '}';
                QCOMPARE(toQt(labels.of({.text = toStd(braces)})),
                         member->info->kind == ValueKind::Number ? toQt(amountText(value, unit)) : braces);

                if (const Probe probe{item, toStd(key)}; fieldOf(probe, state.scene)) {
                    QCOMPARE(name + textOf(double(measure(probe, state))), name + textOf(value));
                    QCOMPARE(unitOf(probe, state.scene), unit);
                    ++plots;
                }
                // A control shows the start of a body's motion.
                const Field* field = findField(start.scene, item, toStd(key));
                const Scalar atStart = matches[0].read(start, 0);
                if (!field || !isBindable(*field, start.scene, item) || !std::holds_alternative<double>(atStart))
                    continue;
                const Control control = controlFor(*field, item, {start.scene, start, When::Start});
                if (control.subject() == item) {
                    QCOMPARE(name + textOf(double(valueOf(control, start).value())),
                             name + textOf(std::get<double>(atStart) * shownScale(unit)));
                    ++controls;
                }
            }
        }
        QCOMPARE(kinds.size(), Kinds::kCount + 1);
        QVERIFY(plots > 500 && controls > 300);
    }

    void everyMemberMeansTheSameInScripts() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Scene scene = sceneOfEveryKind(accuracy);
            QString source = "function report(item, keys) for _, key in ipairs(keys) do local value = item:get(key) "
                             "print(type(value) == 'userdata' and value.id or value) end end\n";
            for (Body body : Table(scene.bodies)) { // Each must last until its turn.
                body.shatterImpulse = 1e6F;
                scene.bodies.put(std::move(body));
            }
            ItemRefs items = itemsOf(scene);
            std::erase_if(items, [](ItemRef item) { // Scripts reach no other kinds.
                return item.kind > ItemKind::Joint && item.kind != kKindOf<Force> && item.kind != kKindOf<Emitter> &&
                       item.kind != kKindOf<Liquid>;
            });
            // A step prints at most 100 lines, so each item takes two.
            const ItemRefs once = items;
            items.insert(items.end(), once.begin(), once.end());
            const auto keysAt = [&](std::size_t i) {
                const QStringList all = namesOf(items[i].kind);
                return i < once.size() ? all.mid(0, all.size() / 2) : all.mid(all.size() / 2);
            };
            source += "function onKey(key) local n = tonumber(key)\n";
            for (std::size_t i = 0; i < items.size(); ++i) {
                const QStringList keys = keysAt(i);
                const QString item =
                    items[i] == ItemRef() ? "world" : QString("%1(%2)").arg(infoOf(items[i].kind).one).arg(items[i].id);
                source += QString("if n == %1 then report(%2, {'%3'}) end\n")
                              .arg(i)
                              .arg(item, QStringList(keys.begin(), keys.end()).join("','"));
            }
            ofKind<Script>(scene) = {};
            ofKind<Script>(scene).add({.source = toStd(source + "end")});

            Rig rig(scene);
            QVERIFY(rig.run(5));
            for (std::size_t i = 0; i < items.size(); ++i) {
                rig.player.apply(KeyChange{std::to_string(i), true});
                const WorldState state = *rig.player.state();
                const auto halt = rig.player.advance();
                QVERIFY2(!halt, qPrintable(toQt(halt.value_or(Halt()).reason)));
                QStringList printed;
                for (const RunEvent& event : rig.player.present().events()) {
                    if (event.type == RunEvent::Type::Print)
                        printed << toQt(event.text);
                }
                const QStringList keys = keysAt(i);
                QCOMPARE(printed.size(), std::ssize(keys));
                Lookup lookup(state);
                for (const QString& key : keys) {
                    const QString name = nameOf(scene, items[i], key);
                    const std::vector<NamedValue> matches = lookup.find(toStd(name));
                    const Scalar expected = matches.empty() ? Scalar() : matches[0].read(state, 0);
                    const QString read = printed.takeFirst();
                    QCOMPARE(name + ' ' + (std::holds_alternative<double>(expected) ? textOf(read.toDouble()) : read),
                             name + ' ' + textOf(expected));
                }
            }
        }
    }

    void unknownAndAmbiguousNamesAreToldApart() {
        Scene scene = twoBalls();
        ofKind<Gauge>(scene).add({.name = "gap"});
        ofKind<Control>(scene).add({.name = "gap"});
        const auto count = [&](const QString& name) { return Lookup(WorldState::of(scene)).find(toStd(name)).size(); };
        for (const char* name : {"", ".", "ball", "ball.", ".speed", "bal.speed", "ball.sped", "ball.lives", "score"})
            QVERIFY2(count(name) == 0, name);
        for (const char* name : {"ball.speed", "no. 2.position.x", "no. 2.lives", "time", "gravity.y", "allowSleep"})
            QVERIFY2(count(name) == 1, name);
        QCOMPARE(count("gap"), 2U);
        QCOMPARE(count("no. 2.speed"), 2U); // It has a custom property of that name too.
        scene.bodies.add({.name = "ball"});
        QCOMPARE(count("ball.speed"), 2U);
        QCOMPARE(count("ball.radius"), 1U);
    }

    void earlierRulesHideLaterOnes() {
        Scene scene = twoBalls();
        ofKind<Control>(scene).add({.name = "friction", .value = 0.5F});
        ofKind<Control>(scene).add({.name = "speed", .value = 0.25F});
        WorldState state = WorldState::of(scene);
        const auto read = [&](const QString& name, BodyId carrier = kWorld) {
            const std::vector<NamedValue> matches = Lookup(state).find(toStd(name), carrier);
            return matches.size() == 1 ? textOf(matches[0].read(state, 2.5)) : "no single match";
        };
        QCOMPARE(read("time"), "2.5");
        QCOMPARE(read("speed", BodyId{1}), "5");
        QCOMPARE(read("speed"), "0.25");
        QCOMPARE(read("friction", BodyId{1}), "0.5");
        QCOMPARE(read("radius", BodyId{1}), "1");
        QCOMPARE(read("ball.type"), "dynamic");
        QCOMPARE(read("no. 2.lives"), "3");
        state.values = {{"time", 16'777'217.0}, {"speed", std::string("fast")}};
        QCOMPARE(read("speed", BodyId{1}), "fast");
        QVERIFY(Lookup(state).find("time").at(0).read(state, 0) == Scalar(16'777'217.0));
    }

    void namedValuesAreSetOrRefused() {
        Scene scene = twoBalls();
        ofKind<Control>(scene).add({.name = "tilt", .ofBody = BodyId{1}, .property = "angle", .maximum = 180});
        Rig rig(scene);
        const auto named = [&](const QString& name) { return Lookup(*rig.player.state()).find(toStd(name)).at(0); };
        const auto set = [&](const QString& name, double number) {
            return !rig.edit([&](Draft& draft) { named(name).set(draft, number, When::Start); });
        };
        const std::vector<std::pair<QString, double>> numbers{
            {"ball.mass", 2},        {"ball.vx", -1}, {"no. 2.friction", 0.75},
            {"stepsPerSecond", 120}, {"tilt", 0.5},   {"no. 2.lives", 5}};
        for (const auto& [name, number] : numbers) {
            QVERIFY(set(name, number));
            QCOMPARE(textOf(named(name).read(*rig.player.state(), 0)), textOf(number));
        }
        QCOMPARE(rig.player.design().bodies.find(BodyId{2})->shapes.back().friction, 0.75F);
        QVERIFY(set("allowSleep", 0) && !rig.player.design().world.allowSleep);

        const Scene before = rig.player.design();
        for (const char* name : {"time", "ball.speed", "ball.name"})
            QVERIFY2(!set(name, 1), name);
        for (const double number : {-1.0, 1e300, double(NAN)})
            QVERIFY(!set("ball.mass", number) && !set("stepsPerSecond", number));
        QVERIFY(rig.player.design() == before);

        const NamedValue speed = named("ball.speed");
        QCOMPARE(textOf(speed.read(WorldState::of({}), 0)), "nil");
    }
};

TOPPLE_TEST(LookupTest)
#include "lookup_test.moc"
