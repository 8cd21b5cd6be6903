#include "io/formats/registry.h"
#include "model/systems/run_warnings.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class RunWarningsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatWouldFailUnseenIsNamed_data() {
        QTest::addColumn<QByteArray>("more");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* said, const char* more) { QTest::newRow(said) << QByteArray(more) << said; };
        row("", R"("view": {"trials": {"columns": ["cart.x", "2*cart.vx"], "when": "cart.x > 1"}})");
        row("\"car.x\"", R"("forces": [{"type": "thrust", "body": 1, "xFormula": "car.x"}])");
        row("\"A.speed\"", R"("view": {"trials": {"columns": ["A.speed"]}})");
        row("decimals with a point", R"json("view": {"trials": {"columns": ["1/(cart.x+2,0)"]}})json");
        row("counts as 0.36 m²/s", R"("liquids": [{"type": "tap", "viscosity": 1, "particleSize": 0.01}])");
        row("too many", R"("liquids": [{"points": [[5, 0], [99, 0], [99, 99]], "particleSize": 0.01}])");
    }

    void whatWouldFailUnseenIsNamed() {
        QFETCH(QByteArray, more);
        QFETCH(QString, said);
        const QByteArray start = R"({"format": "topple", "version": 3, "bodies": [
            {"id": 1, "name": "cart", "shapes": [{"type": "box", "width": 1, "height": 1}]}], )";
        const std::vector<Warning> warnings = allWarningsOf(readScene(start + more + '}').file.design);
        QCOMPARE(warnings.size(), said.isEmpty() ? 0U : 1U);
        for (const Warning& warning : warnings)
            QVERIFY2(toQt(warning.problem.text()).contains(said), warning.problem.text().c_str());
    }

    void aMisspeltOverrideIsNamed() {
        Scene scene;
        const BodyId id = scene.bodies.add({.shapes = {Shape::circle(1)}});
        scene.metadata.change(
            id, [](EditorMetadata& own) { own.prefab.overrides = "friction, position, custom.hp, fricton"; });
        const std::vector<Warning> warnings = allWarningsOf(scene);
        QVERIFY(warnings.size() == 1 && toQt(warnings[0].problem.text()).contains("body 1: its override \"fricton\""));
    }
};

TOPPLE_TEST(RunWarningsTest)
#include "run_warnings_test.moc"
