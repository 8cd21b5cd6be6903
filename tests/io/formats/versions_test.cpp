#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/history/player.h"
#include "model/run/digest.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/scene/items/mass.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class VersionsTest : public QObject {
    Q_OBJECT

    static QByteArray fileOf(int version, const QByteArray& members) {
        return R"({"format": "topple", "version": )" + QByteArray::number(version) + ", " + members + '}';
    }
    static QString problemIn(const QByteArray& members) {
        try {
            return toQt(readScene(fileOf(2, members)).report.lines()).join('\n');
        } catch (const FileError& error) {
            return "refused: " + toQt(error.lines()).join('\n');
        }
    }
    static QByteArray typedCase(const QString& name, int version) {
        return readFile(sourcePath("tests/fixtures/cases/" + name + ".topple.json"))
            .replace("\"version\": 2", "\"version\": " + QByteArray::number(version));
    }
    static Motion firstBodyAfter(int steps, const QByteArray& file) {
        Player player;
        player.open(readScene(file).file.design, {});
        for (int step = 0; step < steps; ++step)
            player.advance();
        return *player.state()->motionOf(BodyId{1});
    }
    static constexpr const char* kSleeper =
        R"("world": {"gravity": [0, 0]},
           "bodies": [{"awake": false, "linearVelocity": [3, 0], "shapes": [{"type": "circle", "radius": 1}]}])";
    static constexpr const char* kLift =
        R"("bodies": [{"path": {"points": [[0, 0], [0, 9]], "speed": 2}, "shapes": [{"type": "circle", "radius": 1}]}])";

private Q_SLOTS:
    void currentVersionIsWritten() {
        const QByteArray saved = writeScene(readScene(fileOf(1, R"("bodies": [])")).file);
        QVERIFY(saved.contains("\"version\": 3") && saved.contains("\"accuracy\": \"plain\""));
    }

    void accuracyDefaultsByVersion() {
        for (const int version : {1, 2, 3}) {
            const SceneFile file = readScene(fileOf(version, R"("bodies": [])")).file;
            QCOMPARE(file.design.world.isPlain(), version == 1);
            QVERIFY(readScene(writeScene(file)).file.design == file.design);
        }
    }

    void convertedFileCarriesNoSubStepIntoAuto() {
        for (const QByteArray& old :
             {fileOf(1, R"("world": {"subSteps": 1})"), fileOf(2, R"("world": {"accuracy": "plain", "subSteps": 1})"),
              QByteArray(R"([{"type": "circle", "x": 0, "y": 0, "radius": 9}])")}) {
            const World world =
                readScene(writeScene(readScene(old).file).replace("\"plain\"", "\"auto\"")).file.design.world;
            QVERIFY(!world.isPlain() && !world.subSteps);
        }
        QCOMPARE(readScene(fileOf(2, R"("world": {"subSteps": 1})")).file.design.world.subSteps, 1);
    }

    void typedSensorWeighsNothing() {
        const auto massIn = [](const QByteArray& file) {
            return massOf(*readScene(file).file.design.bodies.begin()).mass;
        };
        VERIFY_NEAR(massIn(typedCase("typed-sensor", 3)), kPi / 4, 1e-5);
        VERIFY_NEAR(massIn(typedCase("typed-sensor", 2)), kPi * 9.25, 1e-4);
        VERIFY_NEAR(massIn(typedCase("typed-sensor", 3).replace("true", "true, \"density\": 1")), kPi * 9.25, 1e-4);
    }

    void typedMotorTurns() {
        VERIFY_NEAR(firstBodyAfter(60, typedCase("typed-motor", 3)).angularVelocity, 2, 1e-4);
        QCOMPARE(firstBodyAfter(60, typedCase("typed-motor", 2)).angularVelocity, 0.0F);
        const QByteArray powerless = typedCase("typed-motor", 3).replace(":2}", ":2, \"maxMotorTorque\": 0}");
        QCOMPARE(firstBodyAfter(60, powerless).angularVelocity, 0.0F);
    }

    void everyTypedDriveCarriesItsLoad() {
        const auto with = [](const QByteArray& joint) {
            return fileOf(3,
                          R"("bodies": [{"position": [2, 0], "mass": 80, "shapes": [{"type": "circle", "radius": 0.3}]},
                {"type": "static", "shapes": []}], "joints": [{"bodyA": 2, "bodyB": 1, )" +
                              joint + "}]");
        };
        VERIFY_NEAR(firstBodyAfter(60, with(R"("type": "revolute", "anchorA": [0, 0], "motorSpeed": 1)")).angle, 1,
                    0.05);
        VERIFY_NEAR(firstBodyAfter(60, with(R"("type": "prismatic", "axis": [0, 1], "motorSpeed": 1)")).position.y, 1,
                    0.05);
        VERIFY_NEAR(firstBodyAfter(60, with(R"("type": "motor")")).position.y, 0, 0.01);
        for (const char* joint : {R"("type": "friction")", R"("type": "wheel", "forwardKey": "Right")"}) {
            const Scene scene = readScene(with(joint)).file.design;
            const Joint& read = *scene.joints.begin();
            QVERIFY(warningsOf(scene).empty());
            QVERIFY(read.type == JointType::Friction ? read.maxForce == 400 : read.enableMotor && read.motorSpeed != 0);
        }
    }

    void typedVelocityWakesAndTypedPathIsFollowed() {
        VERIFY_NEAR(firstBodyAfter(60, fileOf(3, kSleeper)).position.x, 3, 1e-4);
        QCOMPARE(firstBodyAfter(60, fileOf(2, kSleeper)).position.x, 0.0F);
        VERIFY_NEAR(firstBodyAfter(60, fileOf(3, kLift)).position.y, 2, 1e-3);
        QCOMPARE_LT(firstBodyAfter(60, fileOf(2, kLift)).position.y, -4);
    }

    void olderFilesKeepTheirMeaningWhenSavedAgain() {
        for (const QByteArray& old :
             {typedCase("typed-sensor", 2), typedCase("typed-motor", 2), fileOf(2, kSleeper), fileOf(2, kLift)}) {
            const SceneFile file = readScene(old).file;
            QVERIFY2(readScene(writeScene(file)).file.design == file.design, old);
        }
    }

    void whatWouldNotHappenIsNotTakenSilently() {
        QVERIFY(problemIn(R"("world": {"accuracy": "high"})").startsWith("refused: world.accuracy: must be"));
        QVERIFY(problemIn(R"("forces": [{"type": "magnet"}])").startsWith("refused: forces[0].type: must be"));
        QVERIFY(problemIn(R"("emitters": [{"template": 4}])").startsWith("refused: emitters[0].template"));
    }

    void keysKeptFromOlderVersionsGainNoMeaning() {
        const ReadResult read = readScene(fileOf(1, R"("scripts": 1, "scripts_": 2, "world": {"accuracy": 3},
            "bodies": [{"path": 4, "startsAsleep": true, "shapes": []}])"));
        QCOMPARE(std::ssize(read.report.lines()), 2); // One for each later version.
        const QByteArray newer = writeScene(read.file);
        for (const char* kept :
             {"\"scripts__\": 1", "\"scripts_\": 2", "\"accuracy_\": 3", "\"path_\": 4", "\"startsAsleep_\": true"})
            QVERIFY2(newer.contains(kept), kept);
        const ReadResult again = readScene(newer);
        QVERIFY(again.report.empty() && again.file.design == read.file.design);
    }
};

TOPPLE_TEST(VersionsTest)
#include "versions_test.moc"
