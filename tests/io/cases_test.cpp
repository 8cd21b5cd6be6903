#include "io/formats/registry.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"

using namespace topple;
using namespace topple::test;

/// The table of docs/accuracy.md: scenes that plain accuracy gets wrong. TrueContactsTest and TrueJointsTest vary their
/// numbers.
class CasesTest : public QObject {
    Q_OBJECT

    struct Case {
        const char* file;
        const char* warning; ///< In plain; null if there is none.
        double right;
        double tolerance; ///< It allows no more than the last digit that the table shows.
        double (*measure)(Lab&);
    };

    static Scene sceneOf(const QString& name) {
        return readSceneFile(sourcePath("tests/fixtures/cases/" + name + ".topple.json")).file.design;
    }

    static Lab& after(Lab& lab, std::int64_t steps) {
        lab.run(steps);
        return lab;
    }

    static double greatest(Lab& lab, std::int64_t steps, const std::function<double()>& measure) {
        double most = -std::numeric_limits<double>::infinity();
        lab.run(steps, [&] { most = std::max(most, measure()); });
        return most;
    }

    static std::vector<Case> cases() {
        return {
            {"tile-seams", "seams", 4, 0.0005, [](Lab& lab) -> double { return after(lab, 120)[1].position.x; }},
            {"flush-tower", "tower of 12", 0, 0.0005,
             [](Lab& lab) -> double { return after(lab, 1800)[13].position.x; }},
            {"elastic-ball", "gain height", 3, 0.0005,
             [](Lab& lab) { return greatest(after(lab, 3400), 200, [&] { return lab[2].position.y - 0.25; }); }},
            {"slow-elastic", "will not bounce", 1, 0.0005,
             [](Lab& lab) -> double { return after(lab, 120)[3].linearVelocity.x; }},
            {"cradle", "handing it on", 3, 0.0005,
             [](Lab& lab) -> double { return after(lab, 60)[5].linearVelocity.x; }},
            {"undamped-spring", "die down", 12.5, 0.005, [](Lab& lab) { return after(lab, 3600).energy(); }},
            // Box2D's skin stops the heavy load 1.5 cm above the floor. Without one, it falls 1.015 m.
            {"slack-pulley", "go slack", 1.218, 0.001,
             [](Lab& lab) { return greatest(lab, 120, [&] { return lab[2].position.y - 1.265; }); }},
            {"slow-movers", "put to sleep", 0.6, 0.0005, [](Lab& lab) -> double { return after(lab, 1200)[3].angle; }},
            {"frozen-motor", "rounding", 10, 0.005, [](Lab& lab) { return after(lab, 600)[1].angle - 4096.0; }},
            {"loaded-chain", "much lighter", 6.3, 0.0005,
             [](Lab& lab) { return greatest(lab, 600, [&] { return length(lab[99].position); }); }},
            {"welded-beam", "row of 10 welds", 0, 0.0005,
             [](Lab& lab) { return greatest(lab, 600, [&] { return -lab[10].position.y; }); }},
            {"flipper", "pass through", 1, 0,
             [](Lab& lab) -> double { return after(lab, 15)[2].linearVelocity.y > 0; }},
            {"truss", "mass ratio", 500, 0.05, [](Lab& lab) -> double { return after(lab, 600)[JointId{5}].tension; }},
            {"projectile", nullptr, 10, 0.005,
             [](Lab& lab) {
                 Motion last = after(lab, 1)[2];
                 while (after(lab, 1)[2].position.y > 0 && lab.seconds() < 5)
                     last = lab[2];
                 const Vec2 way = lab[2].position - last.position;
                 return double(last.position.x - last.position.y * way.x / way.y);
             }},
        };
    }

    static QString warningsText(const Scene& scene) {
        QString all;
        for (const Warning& warning : warningsOf(scene))
            all += toQt(warning.problem.text() + '\n');
        return all;
    }

private Q_SLOTS:
    void autoIsRightWherePlainWarns_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const Case& each : cases())
            QTest::newRow(each.file) << index++;
    }
    void autoIsRightWherePlainWarns() {
        QFETCH(int, index);
        const Case each = cases()[index];
        Scene scene = sceneOf(each.file);
        Lab plain(scene, Accuracy::Plain);
        Lab exact(scene);
        const double inPlain = each.measure(plain);
        const double inAuto = each.measure(exact);
        qInfo("textbook %.4g, plain %.4g, auto %.7g", each.right, inPlain, inAuto);
        VERIFY_NEAR(inAuto, each.right, each.tolerance);
        QVERIFY(std::abs(inPlain - each.right) > each.tolerance);
        QVERIFY(!exact.state().fault);

        const QString said = warningsText(scene);
        QVERIFY2(each.warning ? said.contains(each.warning) : said.isEmpty(), qPrintable(said));
        QVERIFY(std::ranges::all_of(warningsOf(scene), &Warning::autoMends));
        scene.world.accuracy = Accuracy::Auto;
        QCOMPARE(warningsText(scene), "");
    }

    void slowGliderArrives() {
        Scene scene = sceneOf("slow-glider");
        scene.world.subSteps = 80;
        QVERIFY(warningsText(scene).contains("rounding"));
        Lab lab(scene);
        lab.run(600);
        VERIFY_NEAR(lab[5].position.x, 51, 0.0005);
        VERIFY_NEAR(lab[6].position.x, 300.5, 0.0005);
    }

    /// Six hours of turning, at few sub-steps so that it is quick.
    void longSpinGoesOn() {
        Scene scene = sceneOf("long-spin");
        scene.world.stepsPerSecond = 10;
        scene.world.subSteps = 1;
        Lab lab(scene);
        lab.run(220'000);
        QCOMPARE(lab[1].angularVelocity, 50);
        VERIFY_NEAR(std::remainder(lab[1].angle - 1.1e6, 2 * std::numbers::pi), 0, 0.04);
    }

    void heavySensorIsWarnedOfInBothAccuracies() {
        Scene scene = sceneOf("sensor-weight");
        for (const Accuracy accuracy : {Accuracy::Plain, Accuracy::Auto}) {
            scene.world.accuracy = accuracy;
            QVERIFY(warningsText(scene).contains("sensor that weighs 12.6 kg"));
        }
    }

    void autoWarnsOfWhatTypedSubStepsCannotHold() {
        const auto towerOf = [](int count, float topDensity) {
            Scene scene = sceneOf("flush-tower");
            scene.world = {.accuracy = Accuracy::Auto, .subSteps = 4};
            for (int i = 12; i < count; ++i) {
                Body box = *scene.bodies.find(BodyId{2});
                box.start.position.y += 0.4F * float(i);
                box.shapes[0].density = topDensity;
                scene.bodies.add(box);
            }
            return scene;
        };
        Lab lab(towerOf(13, 1000));
        QCOMPARE(greatest(lab, 300, [&] { return lab.state().fault.has_value(); }), 1);
    }

    void ordinaryLevelsStayQuiet() {
        for (const char* file : {"rube/cart.json", "matter/workshop.json", "matter/inspector.json",
                                 "cases/drawn-car.topple.json", "cases/thin-terrain.topple.json"})
            QCOMPARE(warningsText(readSceneFile(sourcePath(QString("tests/fixtures/") + file)).file.design), "");
        Scene tiled = sceneOf("tile-seams");
        Body crate = *tiled.bodies.find(BodyId{1});
        crate.start.linearVelocity = {};
        tiled.bodies.put(crate);
        QCOMPARE(warningsText(tiled), "");
    }
};

TOPPLE_TEST(CasesTest)
#include "cases_test.moc"
