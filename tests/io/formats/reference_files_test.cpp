#include "io/formats/matter/matter_units.h"
#include "io/formats/registry.h"
#include "model/physics/engine.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"

#include <QDir>
#include <QTest>

using namespace topple;
using namespace topple::test;

/// Files written by the real engines, with what those engines report of them. They belong to other people and lie
/// outside the project, in ../shared/data or where TOPPLE_REFERENCE_FILES says, so these tests may skip.
class ReferenceFilesTest : public QObject {
    Q_OBJECT

    static QString dataPath(const QString& name) {
        return qEnvironmentVariable("TOPPLE_REFERENCE_FILES", sourcePath("../shared/data")) + '/' + name;
    }
    static QByteArray expectationOf(QString path) { return readFile(path.replace(".json", ".expected.json")); }
    static Vec2 metres(const Json& point) {
        return matter::Units{100}.metres({point["x"].toDouble(), point["y"].toDouble()});
    }
    static Vec2 planar(const Json& vector) { return {vector["x"].toFloat(), vector["y"].toFloat()}; }

    static void addFiles(const QStringList& folders) {
        QTest::addColumn<QString>("path");
        for (const QString& folder : folders) {
            for (const QFileInfo& file : QDir(dataPath(folder)).entryInfoList({"*.json", "*.svg"})) {
                if (!file.fileName().contains(".expected."))
                    QTest::newRow(qPrintable(file.fileName())) << file.filePath();
            }
        }
    }

    static std::optional<Halt> advance(Engine& engine, int steps) {
        std::optional<Halt> halt;
        while (steps-- > 0 && !halt)
            halt = engine.step();
        return halt;
    }

private Q_SLOTS:
    void initTestCase() {
        if (!QDir(dataPath({})).exists())
            QSKIP("The reference files are not there.");
    }

    void matterScenes_data() { addFiles({"matter/saved-state", "matter/inspector"}); }
    void matterScenes() {
        QFETCH(QString, path);
        const JsonDocument document(toStd(expectationOf(path)));
        const Json expected = document.root();
        const Scene scene = readSceneFile(path).file.design;
        QCOMPARE(scene.bodies.size(), expected["bodies"].size());
        QCOMPARE(scene.joints.size(), expected["constraints"].size());
        Slot slot = 0;
        for (const Json wanted : expected["bodies"]) {
            const Body& body = *scene.bodies.atSlot(slot++);
            QCOMPARE(std::int64_t(number(body.id)), wanted["id"].toInteger());
            QCOMPARE(!body.moves(), wanted["isStatic"].toBool());
            QVERIFY(closeTo(body.start.position, metres(wanted)) &&
                    closeTo(body.start.angle, -wanted["angle"].toDouble()));
            QVERIFY(closeTo(body.start.linearVelocity, Vec2{wanted["vx"].toFloat(), -wanted["vy"].toFloat()} * 0.6F));
            QVERIFY(closeTo(body.start.angularVelocity, -60 * wanted["angularVelocity"].toDouble()));
            QVERIFY(!body.moves() || closeTo(massOf(body).mass / wanted["mass"].toDouble(), 1));
        }
        slot = 0;
        for (const Json wanted : expected["constraints"]) {
            const Joint& joint = *scene.joints.atSlot(slot++);
            QVERIFY(closeTo(scene.startOf(joint.bodyA).transform().toWorld(joint.anchorA), metres(wanted["worldA"])));
            QVERIFY(closeTo(scene.startOf(joint.bodyB).transform().toWorld(joint.anchorB), metres(wanted["worldB"])));
        }
        auto first = scene.bodies.begin();
        for (const Json row : expected["canCollide"]) {
            auto second = scene.bodies.begin();
            for (const Json cell : row)
                QCOMPARE(filtersCollide(first->shapes[0], (second++)->shapes[0]), cell.toInteger() == 1);
            ++first;
        }

        Engine engine(scene);
        QVERIFY(!advance(engine, 60));
        slot = 0;
        for (const Json wanted : expected["after60"])
            QVERIFY(closeTo(engine.motionOf(slot++).position, metres(wanted), scene.joints.empty() ? 0.001 : 0.05));
        QVERIFY(!advance(engine, 540));
    }

    void rubeScenes_data() { addFiles({"rube"}); }
    void rubeScenes() {
        QFETCH(QString, path);
        const JsonDocument document(toStd(readFile(path)));
        const ReadResult read = readSceneFile(path);
        const Scene& scene = read.file.design;
        QCOMPARE(scene.bodies.size(), document.root()["body"].size());
        QCOMPARE(scene.joints.size(), document.root()["joint"].size());
        QVERIFY2(!notes(read.report, "left out"), qPrintable(toQt(read.report.lines()).join('\n')));

        const QByteArray exported = exportedAs("rube", scene).bytes;
        QCOMPARE(JsonDocument(toStd(exported)).root()["image"].size(), document.root()["image"].size());
        QCOMPARE(readScene(exported).file.design.joints.size(), scene.joints.size());

        // One has a 7,000:1 load, and none has another reason for auto accuracy.
        QCOMPARE(std::ranges::count_if(warningsOf(scene), &Warning::autoMends), path.endsWith("palm-controllers.json"));

        Engine engine(scene);
        QVERIFY(!advance(engine, 300));
        if (path.endsWith("/car.json")) {
            for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot)
                QVERIFY(engine.motionOf(slot).position.y > scene.bodies.atSlot(slot)->start.position.y - 10);
        }
        QVERIFY(!advance(engine, 300));
    }

    /// The runs of the two engines part ways, so the bound on speed is twice that of Box2D's fastest body.
    void scenesRunCalmlyInAuto_data() {
        addFiles({"matter/saved-state", "matter/inspector", "rube", "physicseditor", "svg"});
    }
    void scenesRunCalmlyInAuto() {
        QFETCH(QString, path);
        Scene scene = readSceneFile(path).file.design;
        const double peakInPlain = Lab(scene, Accuracy::Plain).peakSpeed(300);
        scene.world.switchTo(Accuracy::Auto);
        VERIFY_AT_MOST(Lab(scene).peakSpeed(300), 2 * peakInPlain + 1);
    }

    void ammoStates_data() { addFiles({"ammo"}); }
    void ammoStates() {
        QFETCH(QString, path);
        const JsonDocument document(toStd(expectationOf(path)));
        const Json expected = document.root();
        Scene scene;
        for (const Json wanted : expected["bodies"])
            scene.bodies.put({.id = BodyId(5000 + scene.bodies.size()), .name = wanted["id"].toString()});
        Draft draft(scene, nullptr);
        Report report;
        applyState(readFile(path), {}, draft, report);
        QCOMPARE(notes(report, "not planar"), !expected["planar"].toBool());
        Slot slot = 0;
        for (const Json wanted : expected["bodies"]) {
            const Motion motion = draft.scene.bodies.atSlot(slot++)->start;
            QVERIFY(closeTo(motion.position, planar(wanted["position"])) &&
                    closeTo(motion.angle, wanted["angleZ"].toDouble()));
            QCOMPARE(motion.awake, wanted["activationState"].toInteger() != 2);
            QVERIFY(!motion.awake || closeTo(motion.linearVelocity, planar(wanted["linearVelocity"])));
        }
    }
};

TOPPLE_TEST(ReferenceFilesTest)
#include "reference_files_test.moc"
