#include "model/scene/validation.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/registry.h"

#include <QRegularExpression>
#include <QTest>

using namespace topple;
using namespace topple::test;

class ExportLossesTest : public QObject {
    Q_OBJECT

    static Scene hiddenSprites() { return readScene(foreignFixture("cases/hidden-sprite.topple.json")).file.design; }

    static Value otherThan(const Value& value, const PropertyInfo& property) {
        const bool isSet = value != Value();
        switch (property.kind) {
        case ValueKind::Flag: return value != Value(true);
        case ValueKind::Number: return isSet ? std::get<float>(value) / 2 + 0.125F : 0.7F;
        case ValueKind::Vector: return Vec2{0.3F, 0.4F};
        case ValueKind::Text:
        case ValueKind::Key: return std::string("A");
        case ValueKind::Colour: return Color{1, 2, 3};
        case ValueKind::Outline: return Points{{0, 0}, {2, 0}, {2, 2}, {1, 3}};
        case ValueKind::Choice: return std::int64_t(value == Value(std::int64_t{0}));
        case ValueKind::Reference: return value;
        default: return isSet ? std::get<std::int64_t>(value) ^ 2 : std::int64_t{2};
        }
    }

    /// The keys whose change shows neither in the file nor in the report. `put` places the item in a scene.
    template <class Item, class Put>
    static QStringList silentKeysOf(const QString& format, const Scene& scene, const Item& item, const Put& put) {
        const auto outcomeOf = [&](const Item& changed) {
            Scene copy = scene;
            put(copy, changed);
            if (!problemsOf(copy).empty())
                return std::pair(QByteArray(), QStringList());
            const Exported exported = exportedAs(format, copy);
            return std::pair(exported.bytes, toQt(exported.report.lines()));
        };
        const auto before = outcomeOf(item);
        QStringList silent;
        for (const Property<Item>& property : propertiesOf<Item>()) {
            if (!property.appliesTo(item))
                continue;
            const Value other = otherThan(property.get(item), property);
            if (!property.refusal(other).empty())
                continue;
            Item changed = item;
            property.set(changed, other);
            if (changed != item && outcomeOf(changed) == before)
                silent << toQt(property.name());
        }
        return silent;
    }

private Q_SLOTS:
    void everyPropertyIsWrittenOrNamed_data() {
        QTest::addColumn<QString>("format");
        QTest::newRow("planck") << "planck";
        QTest::newRow("rube") << "rube";
        QTest::newRow("matter") << "matter";
    }
    void everyPropertyIsWrittenOrNamed() {
        QFETCH(QString, format);
        Scene scene = hiddenSprites();
        scene.world.switchTo(Accuracy::Plain);
        scene.metadata = {};
        ofKind<Image>(scene).remove(ImageId(1));
        Body ball = *scene.bodies.find(BodyId(1));
        ball.shapes[0].restitution = 0.5F;
        scene.bodies.put(ball);
        const BodyId ground = scene.bodies.add(
            {.type = BodyType::Static, .start = {{0, -9}}, .shapes = {Shape::chain({{-5, 0}, {0, -1}, {5, 0}})}});
        const auto putShapeOf = [](BodyId id) {
            return [id](Scene& into, const Shape& shape) {
                Body body = *into.bodies.find(id);
                body.shapes = {shape};
                into.bodies.put(body);
            };
        };
        QStringList silent;
        silent << silentKeysOf(format, scene, scene.world, [](Scene& into, const World& world) { into.world = world; })
               << silentKeysOf(format, scene, ball, [](Scene& into, const Body& body) { into.bodies.put(body); })
               << silentKeysOf(format, scene, ball.shapes[0], putShapeOf(ball.id))
               << silentKeysOf(format, scene, scene.bodies.find(ground)->shapes[0], putShapeOf(ground))
                      .filter(QRegularExpression("points|curve|loop|side|fillDepth"))
               << silentKeysOf(format, scene, *ofKind<Image>(scene).begin(),
                               [](Scene& into, const Image& image) { ofKind<Image>(into).put(image); })
               << silentKeysOf(format, scene, EditorMetadata(), [&](Scene& into, const EditorMetadata& itemMetadata) {
                      into.metadata.set(ball.id, itemMetadata);
                  });
        for (int type = 0; type <= int(JointType::Motor) && format != "matter"; ++type) {
            const Joint joint{.id = JointId(1), .type = JointType(type), .bodyA = BodyId(1), .bodyB = BodyId(2)};
            if (joint.type != JointType::Gear)
                silent << silentKeysOf(format, scene, joint,
                                       [](Scene& into, const Joint& each) { into.joints.put(each); });
        }
        // These have no effect in this scene, which has no prefab, missing picture, key, spring or limit.
        QString idle = "prefab.copy prefab.part prefab.pivot prefab.angle prefab.overrides anchor sizing brakeWhenIdle "
                       "damping minLength "
                       "maxLength upperLimit";
        // There the picture is embedded, nothing sleeps anyway, and the chain is solid on top either way.
        if (format == "matter")
            idle += " file allowSleep side";
        for (const QString& key : idle.split(' '))
            silent.removeAll(key);
        QCOMPARE(silent.join(' '), "");
    }

    void whatIsHiddenIsNoSprite() {
        Scene scene = hiddenSprites();
        const Picture hidden = ofKind<Image>(scene).find(ImageId(1))->picture;
        const Picture shown = ofKind<Image>(scene).find(ImageId(2))->picture;
        ofKind<Image>(scene).add({.body = BodyId(2), .picture = hidden});
        for (const char* format : {"matter", "planck"}) {
            const Exported exported = exportedAs(format, scene);
            QVERIFY2(exported.bytes.contains(toQtBytes(shown.bytes()).toBase64()), format);
            QVERIFY2(!exported.bytes.contains(toQtBytes(hidden.bytes()).toBase64()), format);
            QVERIFY(notes(exported.report, "as it is hidden"));
        }
        const JsonDocument rube(toStd(exportedAs("rube", scene).bytes));
        QCOMPARE(rube.root()["image"].size(), 1U);
        QCOMPARE((*rube.root()["image"].begin())["id"].toInteger(), 2);
    }

    void hidingGoesBothWaysInMatter() {
        const Scene invisible = readScene(foreignFixture("cases/invisible.matter.json")).file.design;
        QVERIFY(invisible.metadata.of(invisible.bodies.begin()->id).hidden);

        Scene scene = hiddenSprites();
        const JointId rod = scene.joints.add({.type = JointType::Distance, .bodyA = BodyId(1), .bodyB = BodyId(2)});
        scene.metadata.set(rod, {.hidden = true});
        scene.metadata.set(scene.bodies.add({.type = BodyType::Static, .shapes = {Shape::capsule(1, 2)}}),
                           {.hidden = true});
        for (const char* format : {"matter", "matter-array"}) {
            const Scene again = readScene(exportedAs(format, scene).bytes).file.design;
            QVERIFY(again.bodies.size() >= 3);
            for (const Body& body : again.bodies)
                QCOMPARE(again.metadata.of(body.id).hidden, body.id != BodyId(1));
        }
        QVERIFY(readScene(exportedAs("matter", scene).bytes).file.design.metadata.of(rod).hidden);
    }

    void valuesAreSaidToBecomePropertiesOnlyWhereTheyDo() {
        Scene scene;
        scene.bodies.add({.shapes = {Shape::circle(1)}});
        scene.world.bounds = {{-9, -9}, {9, 9}};
        for (const bool hasForce : {false, true}) {
            if (hasForce)
                ofKind<Force>(scene).add({});
            for (const char* format : {"matter", "matter-array", "rube", "planck"}) {
                const Exported exported = exportedAs(format, scene);
                QVERIFY2(notes(exported.report, "no bounds") && !notes(exported.report, "extra data"), format);
                QCOMPARE(notes(exported.report, "custom properties"), exported.bytes.contains("\"bounds\""));
            }
        }
    }
};

TOPPLE_TEST(ExportLossesTest)
#include "export_losses_test.moc"
