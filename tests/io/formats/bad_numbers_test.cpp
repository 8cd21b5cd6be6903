#include "model/physics/engine.h"
#include "model/scene/items/mass.h"
#include "model/scene/validation.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/registry.h"

#include <QRegularExpression>
#include <QTest>

using namespace topple;
using namespace topple::test;

class BadNumbersTest : public QObject {
    Q_OBJECT

    static QString marksOf(const Extras& extras) {
        const auto found = std::ranges::find(extras.custom, "badValues", &CustomProperty::name);
        return found == extras.custom.end() ? QString() : toQt(std::get<std::string>(found->value));
    }

private Q_SLOTS:
    void aSaveWithALostBodyOpensAndRuns() {
        const ReadResult read = readScene(foreignFixture("cases/save-nan.json"));
        const Scene& scene = read.file.design;
        QCOMPARE(scene.bodies.size(), 16U);
        for (const Body& body : scene.bodies) {
            QCOMPARE(body.enabled, body.id != BodyId(7));
            QCOMPARE(marksOf(body.extras).isEmpty(), body.enabled);
        }
        QCOMPARE(
            marksOf(scene.bodies.find(BodyId(7))->extras),
            "position.x=null, position.y=null, velocity.x=null, velocity.y=null, vertices.x=null, vertices.y=null");
        QVERIFY(notes(read.report, "[6].position.x") && notes(read.report, "[6]: the body was disabled"));
        Engine engine(scene);
        for (int step = 0; step < 30; ++step)
            QVERIFY(!engine.step());
    }

    void aBadSettingGetsItsDefault() {
        const Scene sound = readScene(R"([{"x": 5, "y": 7, "radius": 9, "isStatic": false}])").file.design;
        Body body = *readScene(R"([{"x": 5, "y": 7, "radius": 9, "isStatic": false, "mass": null, "inertia": NaN,
                                    "angle": -Infinity, "frictionAir": "NaN", "velocity": [NaN, 0]}])")
                         .file.design.bodies.begin();
        QCOMPARE(marksOf(std::exchange(body.extras, {})),
                 "angle=-Infinity, frictionAir=NaN, inertia=NaN, mass=null, velocity=NaN");
        QVERIFY(body == *sound.bodies.begin());
    }

    void infinityThatMeansSomethingIsNotMarked() {
        const Scene scene =
            readScene(R"([{"x": 0, "y": 0, "radius": 9, "isStatic": true, "mass": null, "density": null},
                                          {"x": 0, "y": 50, "radius": 9, "inertia": Infinity}])")
                .file.design;
        for (const Body& body : scene.bodies)
            QCOMPARE(marksOf(body.extras), "");
    }

    void rubeKeepsWhatIsSound() {
        const ReadResult read = readScene(R"({"gravity": {"x": 0, "y": NaN}, "body": [
            {"type": 2, "angle": "7FC00000", "gravityScale": null, "massData-mass": null, "fixture": [
                {"density": 2, "friction": Infinity, "circle": {"radius": 1}}, {"circle": {"radius": null}}]},
            {"position": {"x": null, "y": 3}}]})");
        const Scene& scene = read.file.design;
        const Body& ball = *scene.bodies.atSlot(0);
        QCOMPARE(marksOf(ball.extras), "angle=NaN, fixture[0].friction=Infinity, fixture[1].circle.radius=null, "
                                       "gravityScale=null, massData-mass=null");
        QVERIFY(ball.enabled && ball.gravityScale == 1 && ball.shapes.size() == 1);
        QVERIFY(closeTo(massOf(ball).mass, 2 * kPi));
        QVERIFY(!scene.bodies.atSlot(1)->enabled && notes(read.report, "body[1]: the body was disabled"));
        QCOMPARE(marksOf(scene.world.extras), "gravity.y=NaN");
    }

    void anyNumberOfASaveMayBeBad_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("keys");
        QTest::newRow("Matter.js") << "matter/workshop.json"
                                   << "x|y|angle\\w*|angular\\w+|width|height|radius|mass|density|friction|frictionAir|"
                                      "restitution|length|stiffness|damping|sides|slope|category|mask|group|scale";
        QTest::newRow("R.U.B.E.") << "rube/cart.json"
                                  << "x|y|angle|radius|density|friction|massData-\\w+|max\\w+|\\w*[fF]requency|scale";
        QTest::newRow("PhysicsEditor") << "physics-editor/tools.json" << "x|y|density|friction|restitution|radius";
    }
    void anyNumberOfASaveMayBeBad() {
        QFETCH(QString, file);
        QFETCH(QString, keys);
        const QString text = foreignFixture(file);
        int count = 0;
        const QRegularExpression numbers("\"(?:" + keys + ")\": *(-?[0-9.]+)");
        for (const QRegularExpressionMatch& match : numbers.globalMatch(text)) {
            const QString spelling = QStringList{"NaN", "null", "-Infinity"}[count++ % 3];
            const QByteArray spoilt =
                QString(text).replace(match.capturedStart(1), match.capturedLength(1), spelling).toUtf8();
            const QString error = readingErrorOf(spoilt);
            QVERIFY2(error.isEmpty(), qPrintable(match.captured() + ": " + error));
            QVERIFY(problemsOf(readScene(spoilt).file.design).empty());
        }
        QVERIFY(count > 15);
    }

    void topplesOwnFileAndSyntaxErrorsKeepTheirPlace() {
        QVERIFY(readingErrorOf(R"({"format": "topple", "version": 2, "bodies": [{"angle": NaN}]})")
                    .contains("bodies[0].angle"));
        QVERIFY(readingErrorOf("[NaN, -Infinity, ?]").startsWith("line 1, column 18"));
    }
};

TOPPLE_TEST(BadNumbersTest)
#include "bad_numbers_test.moc"
