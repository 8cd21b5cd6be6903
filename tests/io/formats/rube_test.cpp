#include "model/physics/engine.h"
#include "model/scene/items/mass.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class RubeTest : public QObject {
    Q_OBJECT

    static Scene cart() { return readScene(foreignFixture("rube/cart.json")).file.design; }

private Q_SLOTS:
    void readsShapesAndHexFloats() {
        const Scene scene = cart();
        QVERIFY(scene.world.gravity == (Vec2{0, -10}));
        QCOMPARE(toQt(scene.layers), (QStringList{"land", "cart"}));
        const std::vector<Shape>& land = scene.bodies.atSlot(0)->shapes;
        QVERIFY(!land[0].loop && land[0].side == ChainSide::Both);
        QVERIFY(land[1].loop && land[1].points.size() == 3);
        QCOMPARE(land[2].points.size(), 2U);
        QCOMPARE(scene.bodies.atSlot(2)->shapes[0].friction, 0.9F);
        QVERIFY(scene.bodies.atSlot(1)->extras.custom ==
                (std::vector<CustomProperty>{
                    {"tint", Color{255, 128, 0}}, {"grip", 0.2}, {"home", Vec2()}, {"tag", std::string("41300000")}}));
    }

    void missingKeysAreZero() {
        const Body body = *cart().bodies.atSlot(3);
        QVERIFY(!body.start.awake && body.allowSleep && body.enabled);
        QCOMPARE(body.gravityScale, 1.0F);
        QCOMPARE(body.shapes[0].friction, 0.0F);
        QCOMPARE(body.shapes[0].mask, 0xFFFFU);
        QVERIFY(massOf(body) == (MassData{1, {}, 0}));
    }

    void massDataOverridesOnlyWhereItDiffers() {
        const Scene scene = cart();
        QVERIFY(massOf(*scene.bodies.atSlot(1)) == (MassData{4, {0.5F, 0}, 2}));
        const Body& wheel = *scene.bodies.atSlot(2);
        QVERIFY(!wheel.mass && !wheel.massCenter && !wheel.inertia);
    }

    void anUnknownJointLeavesOtherReferencesRight() {
        const ReadResult read = readScene(foreignFixture("rube/cart.json"));
        const Scene& scene = read.file.design;
        QVERIFY(notes(read.report, "joint[1]: a joint of type \"mouse\""));
        QCOMPARE(scene.joints.size(), 4U);
        QVERIFY(scene.bodiesOf(*scene.joints.find(JointId(4))) == std::pair(BodyId(2), BodyId(3)));
        const Joint& rope = *scene.joints.find(JointId(3));
        QVERIFY(rope.type == JointType::Distance && rope.enableLimit && rope.minLength == 0 && rope.maxLength == 6);
    }

    void groundDrawnLeftToRightCarriesTheCart() {
        Engine engine(cart());
        for (int step = 0; step < 120; ++step)
            QVERIFY(!engine.step());
        QVERIFY(closeTo(engine.motionOf(2).position.y, 0.5, 0.03));
    }

    void survivesARoundTripThroughBothFormats() {
        const Scene scene = cart();
        const Scene saved = readScene(writeScene({scene})).file.design;
        QVERIFY(readScene(exportedAs("rube", saved).bytes).file.design == scene);
    }

    void imagesFollowTheirBodies() {
        Scene scene = cart();
        removeWithDependents(scene, {BodyId(0)});
        const JsonDocument document(toStd(exportedAs("rube", scene).bytes));
        const std::vector<Json> images = document.root()["image"].elements();
        QCOMPARE(images.size(), 2U);
        QCOMPARE(images[1]["file"].toString(), "art//tyre.png");
        QCOMPARE(images[1]["body"].toInteger(), 1);
        QCOMPARE(images[0]["body"].toInteger(), -1);
    }

    void everyJointTypeRoundTrips() {
        Scene scene;
        const BodyId a = scene.bodies.add({.shapes = {Shape::circle(1)}});
        const BodyId b = scene.bodies.add({.start = {{3, 0}}, .shapes = {Shape::circle(1)}});
        using enum JointType;
        scene.joints.add({.type = Gear, .ratio = 2, .joint1 = JointId(2), .joint2 = JointId(3)});
        scene.joints.add({.type = Revolute,
                          .bodyB = a,
                          .referenceAngle = 1,
                          .enableLimit = true,
                          .lowerLimit = -1,
                          .upperLimit = 2});
        scene.joints.add(
            {.type = Prismatic, .bodyB = b, .axis = {0, 1}, .enableMotor = true, .motorSpeed = 2, .maxMotorForce = 9});
        scene.joints.add({.type = Distance, .bodyA = a, .bodyB = b, .length = 3, .frequency = 2, .dampingRatio = 0.5F});
        scene.joints.add({.type = Weld, .bodyA = a, .bodyB = b, .anchorA = {3, 0}, .frequency = 4});
        scene.joints.add(
            {.type = Wheel, .bodyA = a, .bodyB = b, .maxMotorTorque = 7, .frequency = 4, .dampingRatio = 0.7F});
        scene.joints.add(
            {.type = Pulley, .bodyA = a, .bodyB = b, .groundAnchorA = {0, 5}, .groundAnchorB = {3, 5}, .ratio = 2});
        scene.joints.add({.type = Friction, .bodyA = a, .bodyB = b, .maxForce = 3, .maxTorque = 4});
        scene.joints.add({.type = Motor, .bodyA = a, .bodyB = b, .linearOffset = {3, 1}, .angularOffset = 1});
        const QByteArray bytes = exportedAs("rube", scene).bytes;
        const Scene again = readScene(bytes).file.design;
        QVERIFY(again.bodies.size() == 2 && again.joints.size() == 9);
        for (const Joint& joint : scene.joints)
            QVERIFY2(*again.joints.find(joint.id) == joint, qPrintable(toQt(describe(joint))));
        QCOMPARE(JsonDocument(toStd(bytes)).root()["joint"].elements().back()["type"].toString(), "gear");
    }

    void splitsWhatBox2DCannotTake() {
        Scene scene;
        const Body body{.shapes = {Shape::polygon({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}),
                                   Shape::capsule(0.3F, 1, {4, 0})}};
        scene.bodies.add(body);
        const Exported exported = exportedAs("rube", scene);
        QVERIFY(notes(exported.report, "split") && notes(exported.report, "capsule"));
        const Body again = *readScene(exported.bytes).file.design.bodies.begin();
        QCOMPARE(again.shapes.size(), 5U);
        QVERIFY(closeTo(massOf(again).mass, massOf(body).mass) &&
                closeTo(massOf(again).inertia, massOf(body).inertia, 1e-3));
    }

    void wideFiltersCollideAlikeInSixteenBits() {
        std::vector<Shape> shapes{{.category = 1, .mask = 1U << 31},
                                  {.category = 1U << 31, .mask = 1},
                                  {.category = 1U << 20, .mask = 2},
                                  {.group = -40000},
                                  {.group = 25536},
                                  {.group = -1}};
        Scene scene;
        scene.bodies.add({.shapes = shapes});
        const std::vector<Shape> narrow = readScene(exportedAs("rube", scene).bytes).file.design.bodies.begin()->shapes;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            QVERIFY(narrow[i].category <= 0xFFFF && narrow[i].mask <= 0xFFFF &&
                    std::in_range<std::int16_t>(narrow[i].group));
            for (std::size_t j = 0; j < shapes.size(); ++j)
                QCOMPARE(filtersCollide(narrow[i], narrow[j]), filtersCollide(shapes[i], shapes[j]));
        }
    }

    void nullIsNoBoundOrElseReported() {
        const ReadResult read = readScene(
            R"({"body": [{"angle": null}, {}], "joint": [{"type": "friction", "bodyB": 1, "maxForce": null}]})");
        QCOMPARE(read.file.design.joints.begin()->maxForce, 1e12F);
        QVERIFY(notes(read.report, "body[0].angle: not a finite number"));
    }

    void explainsWhatItCannotRead() {
        QVERIFY(readingErrorOf(R"({"metaworld": {"metabody": []}})").contains("Export it from the editor"));
        QVERIFY(readingErrorOf(R"({"body": [{"angle": "steep"}]})").contains("body[0].angle"));
        QVERIFY(readingErrorOf(R"({"body": [{"fixture": [{"loop": {"vertices": {"x": [0, 1], "y": [0]}}}]}]})")
                    .contains("2 values for x but 1"));
    }

    /// Box2D 2.3 gives each spring the stiffness (2 pi)^2 / (1 / mass + lever^2 / inertia).
    void springsCountTheTurningOfTheirBodies() {
        for (const double lever : {2.0, 1.0, 0.5}) {
            const QByteArray file = foreignFixture("cases/hung-plank.rube.json")
                                        .replace("\"x\":-2,", "\"x\":" + QByteArray::number(-lever) + ',')
                                        .replace("\"x\":2,", "\"x\":" + QByteArray::number(lever) + ',');
            const Scene scene = readScene(file).file.design;
            Engine engine(scene);
            for (int step = 0; step < 900; ++step)
                QVERIFY(!engine.step());
            const double stiffness = std::pow(2 * std::numbers::pi, 2) / (1 + lever * lever / 1.3366667);
            QVERIFY(closeTo(engine.motionOf(1).position.y, -10 / (2 * stiffness), 0.001));

            const JsonDocument exported(toStd(exportedAs("rube", scene).bytes));
            const Json spring = *exported.root()["joint"].begin();
            QVERIFY(closeTo(spring["frequency"].toDouble(), 1) && closeTo(spring["dampingRatio"].toDouble(), 1));
        }
    }

    void exportKeepsANearlyStraightCornerOrSaysSo() {
        const QByteArray file = foreignFixture("cases/near-corner.rube.json");
        const Scene scene = readScene(file).file.design;
        QVERIFY(readScene(exportedAs("rube", scene).bytes).file.design.bodies == scene.bodies);
        const Scene straight = readScene(QByteArray(file).replace("-0.0005", "0")).file.design;
        QVERIFY(notes(exportedAs("rube", straight).report, "corners within 1 mm of a straight side"));
    }

    void groundOfTwoPointsIsAChain() {
        Scene scene;
        scene.bodies.add({.type = BodyType::Static, .shapes = {Shape::chain({{-5, 0}, {5, 0}})}});
        const JsonDocument exported(toStd(exportedAs("rube", scene).bytes));
        const Json fixture = *(*exported.root()["body"].begin())["fixture"].begin();
        QVERIFY(fixture["chain"]["vertices"]["x"].size() == 2 && !fixture["edge"].exists());
    }
};

TOPPLE_TEST(RubeTest)
#include "rube_test.moc"
