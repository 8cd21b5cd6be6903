#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace topple;
using namespace topple::test;

class MatterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void convertsUnitsOfTheBareArray() {
        const ReadResult read = readScene(foreignFixture("matter/bare.json"));
        QCOMPARE(read.format, findFormat("matter"));
        const Scene& scene = read.file.design;
        QCOMPARE(scene.bodies.size(), 3U);
        QVERIFY(scene.world.gravity == (Vec2{0, -10}));
        QVERIFY(scene.bodies.find(BodyId(0))->type == BodyType::Static);
        const Body& box = *scene.bodies.find(BodyId(1));
        QVERIFY(box.start == (Motion{{3, -1.2F}, -0.25F, {1.2F, 0.6F}, -0.6F}));
        QVERIFY(closeTo(massOf(box).mass, 1.8));
        QVERIFY(closeTo(box.linearDamping, 0.60606));
        QVERIFY(closeTo(massOf(*scene.bodies.find(BodyId(2))).mass, 1.23607));
    }

    void keepsMassAtAnotherScale() {
        const Scene scene = readScene(foreignFixture("matter/bare.json"), {20}).file.design;
        QVERIFY(closeTo(scene.bodies.find(BodyId(1))->start.position, {15, -6}));
        QVERIFY(closeTo(massOf(*scene.bodies.find(BodyId(1))).mass, 1.8));
        QVERIFY(closeTo(scene.world.gravity, {0, -50}));
    }

    void readsIdsFiltersMaterialsAndConstraints() {
        const ReadResult read = readScene(foreignFixture("matter/workshop.json"));
        const Scene& scene = read.file.design;
        const Shape& lever = scene.bodies.find(BodyId(11))->shapes[0];
        QCOMPARE(lever.category, 0x80000000U);
        QCOMPARE(lever.mask, 0xFFFFFFFFU);
        QCOMPARE(lever.group, -40000);
        const Body& weight = *scene.bodies.atSlot(2);
        QCOMPARE(weight.name, "Kugel-ü");
        QVERIFY(weight.color == Color::fromRgb(0xE4726B));
        QVERIFY(weight.extras.custom ==
                (std::vector<CustomProperty>{{"score", std::int64_t(25)}, {"label", std::string("weight")}}));
        QVERIFY(notes(read.report, "became the name"));
        QCOMPARE(scene.bodies.find(BodyId(13))->shapes[0].points.size(), 6U);
        const auto frictionOf = [&](std::uint32_t id) { return scene.bodies.find(BodyId(id))->shapes[0].friction; };
        QVERIFY(closeTo(std::sqrt(frictionOf(13) * frictionOf(10)), 0.125));
        QVERIFY(closeTo(std::sqrt(frictionOf(11) * frictionOf(10)), 0.9));

        QVERIFY(scene.joints.atSlot(0)->type == JointType::Revolute);
        const Joint& spring = *scene.joints.atSlot(1);
        QVERIFY(spring.bodyA == kWorld && spring.bodyB == weight.id);
        QVERIFY(closeTo(spring.frequency, 2.774, 1e-3) && closeTo(spring.dampingRatio, 0.344, 1e-3));
        const Joint& rod = *scene.joints.atSlot(2);
        QVERIFY(closeTo(scene.startOf(rod.bodyA).transform().toWorld(rod.anchorA), {2.3F, -3.4F}));
        QVERIFY(closeTo(rod.length, std::hypot(4.2, 0.6)));
        QVERIFY(rod.frequency == 0 && rod.collideConnected);
    }

    void tellsWorldVerticesFromLocalOnes() {
        const Scene scene = readScene(R"([
            {"x": 120, "y": 210, "angle": 1, "vertices": [[100, 200], [160, 200], [100, 230]]},
            {"x": 120, "y": 210, "angle": 1, "vertices": [[0, 0], [60, 0], [0, 30]]}])")
                                .file.design;
        const Body& inWorld = *scene.bodies.atSlot(0);
        QVERIFY(closeTo(inWorld.start.transform().toWorld(inWorld.shapes[0].points[1]), {1.6F, -2}));
        QVERIFY(closeTo(scene.bodies.atSlot(1)->shapes[0].points[1], {0.4F, 0.1F}));
    }

    void readsAnInspectorExport() {
        const ReadResult read = readScene(foreignFixture("matter/inspector.json"));
        const Scene& scene = read.file.design;
        QCOMPARE(scene.bodies.size(), 3U);
        QCOMPARE(scene.joints.size(), 1U);
        QVERIFY(closeTo(scene.world.gravity, {0, -5}));
        const Shape& floor = scene.bodies.atSlot(0)->shapes[0];
        QVERIFY(floor.type == ShapeType::Box && floor.angle == 0 && closeTo(floor.width, 6));
        const Body& hammer = *scene.bodies.atSlot(1);
        QCOMPARE(hammer.shapes.size(), 2U);
        QVERIFY(closeTo(hammer.shapes[1].center - hammer.shapes[0].center, {0.6F, 0}));
        QVERIFY(closeTo(massOf(hammer).mass, 1.294));
        const Body& tile = *scene.bodies.atSlot(2);
        QVERIFY(tile.fixedRotation && tile.shapes[0].points.size() > 8);
        QVERIFY(notes(read.report, "the mouse's"));
    }

    void readsLooselyTypedFiles() {
        const Scene clean =
            readScene(R"([{"type": "circle", "x": 1.5, "y": 2, "radius": 9, "inertia": "Infinity"}])").file.design;
        QVERIFY(clean.bodies.begin()->fixedRotation);
        for (const QByteArray type : {"body", "Circle Body"}) {
            const QByteArray rest = R"("x": 1.5, "y": 2, "radius": 9, "inertia": null, "parts": ["[Circular]"])";
            QVERIFY(clean == readScene("[{\"type\": \"" + type + "\", " + rest + "}]").file.design);
        }
        const QByteArray pasted = "```json\n[{\"x\": 1.5, \"y\": 2, \"radius\": 9, \"inertia\": Infinity}]\n```\n";
        QVERIFY(clean == readScene(pasted).file.design);
        QVERIFY(notes(readScene(QByteArray(pasted).replace("Infinity", "NaN")).report, "[0].inertia"));
        QVERIFY(
            clean ==
            readScene(R"([{"type": "Circle", "x": "1.5", "y": "2", "radius": "9", "inertia": null,},])").file.design);
    }

    void namesWhatItLeavesOut() {
        const ReadResult read = readScene(R"({"bodies": [
            {"id": 1, "type": "blob", "x": 0, "y": 0},
            {"id": 2, "type": "circle", "x": 0, "y": 0, "radius": 5, "friction": -1, "inventory": [1]},
            {"id": 3, "type": "polygon", "x": 0, "y": 0, "vertices": [[0, 0], [5, 5], [10, 10]]}],
            "constraints": [{"bodyA": 1, "bodyB": 2}, {"bodyA": 2, "bodyB": 2}]})");
        QCOMPARE(read.file.design.bodies.size(), 1U);
        QVERIFY(read.file.design.joints.empty());
        for (const char* text : {"\"blob\"", "friction was out of range", "\"inventory\"", "no area", "constraints[0]",
                                 "two different bodies"})
            QVERIFY2(notes(read.report, text), text);
    }

    void partsAndFixturesWeighByTheirOwnDensity() {
        const Scene shapes = readScene(foreignFixture("cases/shapes.physicseditor.json")).file.design;
        QVERIFY(closeTo(massOf(*shapes.bodies.atSlot(0)).mass, 1000, 0.01));
        const Body& hammer = *shapes.bodies.atSlot(1);
        QVERIFY(closeTo(massOf(hammer).mass, 0.05 * 100 * 100 + 0.001 * 300 * 20, 0.01));
        QVERIFY(closeTo(hammer.shapes[0].center.x, -2.0 * 6 / 506) && !hammer.massCenter);

        const Scene compound = readScene(R"([{"x": 25, "y": 0, "parts": [
            {"type": "rectangle", "x": 0, "y": 0, "width": 100, "height": 100, "density": 0.003},
            {"type": "rectangle", "x": 100, "y": 0, "width": 100, "height": 100}]}])")
                                   .file.design;
        QVERIFY(closeTo(massOf(*compound.bodies.begin()).mass, 40) && !compound.bodies.begin()->massCenter);
    }

    void otherExportersOfPhysicsEditorAreToldApart() {
        for (const QByteArray& file :
             {foreignFixture("cases/lime-p2.physicseditor.json"),
              QByteArray("<?xml version='1.0'?>\n<!-- https://www.codeandweb.com/physicseditor -->")})
            QVERIFY(readingErrorOf(file).contains("choose the exporter \"Phaser (Matter.js)\""));
    }

    void aFillStyleIsAnyCssColour() {
        const Scene scene = readScene(R"json([{"x": 0, "y": 0, "radius": 5, "render": {"fillStyle": "tomato"}},
            {"x": 0, "y": 0, "radius": 5, "render": {"fillStyle": "hsla(120, 100%, 50%, 0.2)"}}])json")
                                .file.design;
        QCOMPARE(scene.bodies.atSlot(0)->color->text() + scene.bodies.atSlot(1)->color->text(), "#ff6347#00ff0033");
    }

    void refusesWhatIsAmbiguous() {
        QVERIFY(readingErrorOf(R"([{"type": "circle", "x": 0, "y": 0}])").contains("[0].radius"));
        QVERIFY(readingErrorOf(R"([{"type": "circle", "x": "left", "y": 0, "radius": 5}])").contains("[0].x"));
        QVERIFY(readingErrorOf(
                    R"({"bodies": [{"id": 1, "x": 0, "y": 0, "radius": 5}, {"id": 1, "x": 9, "y": 0, "radius": 5}],
                                   "constraints": [{"bodyA": 1}]})")
                    .contains("several bodies have the id 1"));
        QVERIFY(readingErrorOf(R"([{"bodies": {"$": 7}}])").contains("entry 7"));
        QVERIFY(readingErrorOf(R"([{"bodies": {"$": 1}, "composites": {"$": 2}}, [], [{"$": 0}]])")
                    .contains("again and again"));
    }

    void roundTrips_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<char>("opener");
        QTest::newRow("bare") << "matter/bare.json" << '[';
        QTest::newRow("constraints") << "matter/workshop.json" << '{';
        QTest::newRow("compounds") << "matter/inspector.json" << '{';
    }

    void roundTrips() {
        QFETCH(QString, name);
        QFETCH(char, opener);
        const Scene before = readScene(foreignFixture(name)).file.design;
        const QByteArray bytes = exportedAs("matter", before).bytes;
        QCOMPARE(bytes[0], opener);
        const Scene after = readScene(bytes).file.design;
        QVERIFY(after.world == before.world);
        QCOMPARE(after.bodies.size(), before.bodies.size());
        for (const Body& body : before.bodies) {
            const Body& again = *after.bodies.find(body.id);
            QCOMPARE(again.name, body.name);
            QVERIFY(again.type == body.type && again.fixedRotation == body.fixedRotation);
            QVERIFY(closeTo(boundsOf(again, again.start.transform()).low, boundsOf(body, body.start.transform()).low));
            QVERIFY(closeTo(again.start.linearVelocity, body.start.linearVelocity));
            QVERIFY(closeTo(massOf(again).mass, massOf(body).mass));
            QVERIFY(closeTo(again.shapes[0].friction, body.shapes[0].friction));
            QCOMPARE(again.shapes[0].category, body.shapes[0].category);
        }
        for (const Joint& joint : before.joints) {
            const Joint& again = *after.joints.find(joint.id);
            QVERIFY(again.type == joint.type && closeTo(again.anchorA, joint.anchorA));
            QVERIFY(closeTo(again.frequency, joint.frequency) && closeTo(again.dampingRatio, joint.dampingRatio));
        }
    }

    void findsWhatSaversPutAroundTheBodies() {
        const QByteArray ball =
            R"("bodies": [{"id": 1, "x": 300, "y": 100, "radius": 10, "options": {"isStatic": true}}])";
        for (const QByteArray& text : {QByteArray(R"({"world": {"gravity": {"y": 0}}, )" + ball + "}"),
                                       QByteArray(R"({"engine": {"gravity": {"y": 0}}, )" + ball + "}"),
                                       QByteArray(R"({"engine": {"gravity": {"y": 0}, "world": {)" + ball + "}}}")}) {
            const Scene scene = readScene(text).file.design;
            QVERIFY2(scene.bodies.size() == 1 && scene.world.gravity == Vec2{} && !scene.bodies.begin()->moves(), text);
        }
        const ReadResult read = readScene(R"({"level": "one", "enableSleeping": true, "timing": {"timeScale": 2},
            "bodies": [{"id": 1, "position": {"x": 300, "y": 100}, "circleRadius": 10}],
            "constraints": [{"id": "rope-1", "bodyB": 1, "plugin": {"breakAt": 5}}]})");
        const Scene& scene = read.file.design;
        QVERIFY(scene.world.allowSleep && scene.world.extras.custom.at(0).name == "level" &&
                notes(read.report, "timeScale"));
        QVERIFY(scene.joints.begin()->name == "rope-1" && scene.joints.begin()->extras.custom.at(0).name == "breakAt");
    }

    void takesVerticesAsMatterHoldsThem() {
        const ReadResult turned =
            readScene(R"([{"x": 0, "y": 0, "angle": 0.6, "vertices": [[-40, -10], [40, -10], [40, 10], [-40, 10]]}])");
        const Body& body = *turned.file.design.bodies.begin();
        QVERIFY(closeTo(boundsOf(body, body.start.transform()).high, {0.4F, 0.1F}) &&
                notes(turned.report, "already turned"));

        const Scene dumbbell = readScene(R"([{"position": {"x": 150, "y": 110}, "type": "body", "parts": [
            {"x": 150, "y": 110, "vertices": [[100, 100], [200, 100], [200, 120], [100, 120]]},
            {"x": 110, "y": 110, "vertices": [[100, 100], [120, 100], [120, 120], [100, 120]]},
            {"x": 190, "y": 110, "vertices": [[180, 100], [200, 100], [200, 120], [180, 120]]}]}])")
                                   .file.design;
        QVERIFY(closeTo(massOf(*dumbbell.bodies.begin()).mass, 0.8));
    }

    void namesWhatAnExportLoses() {
        Scene scene;
        const BodyId hills =
            scene.bodies.add({.type = BodyType::Kinematic, .shapes = {Shape::chain({{0, 0}, {4, 1}, {8, 0}})}});
        const BodyId pill = scene.bodies.add({.shapes = {Shape::capsule(0.2F, 1, {1, 0})}});
        scene.joints.add({.type = JointType::Prismatic, .bodyA = hills, .bodyB = pill});
        scene.joints.add({.bodyB = pill, .enableMotor = true});
        const Exported exported = exportedAs("matter", scene);
        for (const char* text : {"chain", "capsule", "kinematic", "no prismatic joint", "motors", "origin moved"})
            QVERIFY2(notes(exported.report, text), text);
        const Scene again = readScene(exported.bytes).file.design;
        QCOMPARE(again.bodies.find(hills)->shapes.size(), 2U);
        QVERIFY(closeTo(again.joints.begin()->anchorB, {0, 0}));
    }

    void readsReferencesWithResurrectsOwnPrefix() {
        const Scene scene = readScene(foreignFixture("cases/hash-prefix.matter.json")).file.design;
        const Body& wedge = *scene.bodies.begin();
        QVERIFY(scene.bodies.size() == 1 && !wedge.moves() && closeTo(wedge.start.position, {2, -3.2F}));
        QCOMPARE(wedge.shapes[0].points.size(), 3U);
    }

    void readsSetsOfVerticesAsOneBody() {
        const Scene scene = readScene(foreignFixture("cases/vertex-sets.matter.json")).file.design;
        const Body& body = *scene.bodies.begin();
        QVERIFY(scene.bodies.size() == 1 && body.shapes.size() == 2 && body.start.position == (Vec2{3, -2}));
        QVERIFY(closeTo(massOf(body).mass, 4.5) && closeTo(massOf(body).center, Vec2{}));
        QVERIFY(closeTo(boundsOf(body, {}).size(), {0.9F, 0.9F}));
    }

    void negativeSizesGiveTheSameShapes() {
        const QByteArray boxes = foreignFixture("cases/negative-size.matter.json");
        QCOMPARE(readScene(boxes).file.design.bodies.size(), 2U);
        for (const QByteArray& negative : {boxes, QByteArray(R"([{"type": "circle", "x": 0, "y": 0, "radius": -20},
                                                    {"x": 0, "y": 0, "width": 20, "height": -30}])")})
            QVERIFY(readScene(negative).file.design == readScene(QByteArray(negative).replace("-", "")).file.design);
    }

    void aReportBeginsWithWhatChangesBehaviour() {
        Scene scene;
        scene.view.title = "Lift";
        const BodyId cage = scene.bodies.add({.shapes = {Shape::box(1, 1, {1, 0})}});
        scene.joints.add({.type = JointType::Prismatic, .bodyB = cage});
        const QStringList lines = toQt(exportedAs("matter", scene).report.lines());
        QVERIFY(lines.size() >= 3 && lines.first().contains("no prismatic joint"));
        QCOMPARE(lines.filter("title").size(), 1);
    }

    void theBareArrayHoldsOnlyRectanglesAndCirclesAndNamesTheRest() {
        Scene scene;
        const auto fixed = [&](const char* name, std::vector<Shape> shapes) {
            scene.bodies.add({.name = name, .type = BodyType::Static, .shapes = std::move(shapes)});
        };
        fixed("pit", {Shape::box(4, 1), Shape::circle(1, {2, 1})});
        fixed("hills", {Shape::chain({{5, 0}, {8, 1}, {11, 0}})});
        fixed("rail", {Shape::capsule(0.2F, 2, {0, 5})});
        fixed("wedge", {Shape::polygon({{-9, 0}, {-7, 0}, {-9, 1}})});
        const BodyId pill = scene.bodies.add({.name = "pill", .start = {{0, 9}}, .shapes = {Shape::capsule(0.2F, 1)}});
        scene.bodies.add({.name = "hammer", .shapes = {Shape::box(1, 1, {0, 20}), Shape::box(1, 1, {1, 20})}});
        scene.joints.add({.name = "hinge", .bodyB = pill});

        const Exported exported = exportedAs("matter-array", scene);
        QStringList kinds;
        for (const auto& body : QJsonDocument::fromJson(exported.bytes).array())
            kinds += body.toObject()["label"].toString() + ' ' + body.toObject()["type"].toString();
        kinds.sort();
        QCOMPARE(kinds.join(", "), "hills (1) rectangle, hills (2) rectangle, pill rectangle, pit (1) rectangle, pit "
                                   "(2) circle, rail (1) rectangle, rail (2) circle, rail (3) circle");
        for (const char* name : {"wedge", "hammer", "hinge"})
            QCOMPARE(toQt(exported.report.lines()).filter(name).filter("left out").size(), 1);
    }

    void joinedBodiesAreKeptApartWhenCategoriesRunOut() {
        Scene scene;
        std::vector<BodyId> links;
        for (int i = 0; i < 200; ++i) {
            links.push_back(scene.bodies.add({.start = {{float(i), 0}}, .shapes = {Shape::box(1.2F, 0.2F)}}));
            if (i > 0)
                scene.joints.add({.bodyA = links[i - 1], .bodyB = links[i], .anchorA = {1, 0}});
        }
        const BodyId ball = scene.bodies.add({.start = {{0, 5}}, .shapes = {Shape::circle(1)}});
        const Exported exported = exportedAs("matter", scene);
        const Scene again = readScene(exported.bytes).file.design;
        const auto collide = [&](BodyId a, BodyId b) {
            return filtersCollide(again.bodies.find(a)->shapes[0], again.bodies.find(b)->shapes[0]);
        };
        for (std::size_t i = 1; i < links.size(); ++i)
            QVERIFY(!collide(links[i - 1], links[i]) && collide(links[i], ball));
        QVERIFY(notes(exported.report, "too few categories"));
    }
};

TOPPLE_TEST(MatterTest)
#include "matter_test.moc"
