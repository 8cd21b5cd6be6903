#include "model/fields/controls.h"
#include "model/fields/lookup.h"
#include "model/fields/statistics.h"
#include "model/fields/trial_table.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "widgets/panels/plots/plot_view.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSettings>
#include <QToolButton>
#include <QWheelEvent>

using namespace topple;
using namespace topple::test;

/// The experiments of docs/lab.md, from an empty scene and through the real window. Each agrees with its formula.
class LabTest : public QObject {
    Q_OBJECT

    static constexpr double kG = 10; ///< That of a new scene.

    struct Bench : EditorDriver {
        Bench() {
            trigger("file.new");
            canvas.viewport().showArea({{-6, -1}, {6, 7}});
            frame();
        }

        void type(std::initializer_list<std::pair<const char*, QString>> entries) {
            for (const auto& [field, text] : entries)
                typeInInspector(field, text);
        }

        void choose(const char* field, const char* choice) {
            Q_EMIT child<QComboBox>(field)->textActivated(choice);
            frame();
        }

        void use(const char* tool, const Points& path) {
            chooseTool(tool);
            drag(path);
        }

        BodyId addBox(const char* name, Vec2 at, Vec2 size) {
            const BodyId id = draw("box", {{-5, 6}, {-4, 6.6F}});
            type({{"shape.width", QString::number(size.x)}, {"shape.height", QString::number(size.y)}});
            return place(name, at), id;
        }

        BodyId addBall(const char* name, Vec2 at, float radius) {
            const BodyId id = draw("circle", {{-5, 6}, {-4.6F, 6}});
            type({{"shape.radius", QString::number(radius)}});
            return place(name, at), id;
        }

        void place(const char* name, Vec2 at) {
            type({{"body.name", name},
                  {"body.position.x", QString::number(at.x)},
                  {"body.position.y", QString::number(at.y)}});
        }

        void addGate(const char* name, Vec2 from, Vec2 to) {
            use("gate", {{5, 5}, {5, 6}});
            type({{"gauge.name", name},
                  {"gauge.from.x", QString::number(from.x)},
                  {"gauge.from.y", QString::number(from.y)},
                  {"gauge.to.x", QString::number(to.x)},
                  {"gauge.to.y", QString::number(to.y)}});
        }

        void pickIn(const char* button, const char* action) {
            QMenu* menu = child<QToolButton>(button)->menu();
            Q_EMIT menu->aboutToShow();
            menu->findChild<QAction*>(action)->trigger();
            frame();
        }

        void addFormulaColumn(const QString& text) {
            willFillIn([text](QDialog& dialog) { dialog.findChild<QLineEdit*>("formula")->setText(text); });
            pickIn("trials.column", "trials.formula");
        }

        double operator[](const std::string& name) {
            const Frame& now = frame();
            const std::vector<NamedValue> found = Lookup(*now.world).find(name);
            return found.size() == 1 ? numberIn(found[0].read(*now.world, design().timeAt(now.step))) : NAN;
        }

        /// The greatest value during so many steps.
        double peakOf(const std::string& name, int steps) {
            double peak = -1e30;
            for (int i = 0; i < steps; ++i)
                step(1), peak = std::max(peak, (*this)[name]);
            return peak;
        }

        void select(BodyId id) { workspace().selection().set({{id}}); }
    };

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aBallGetsRoundALoopFromTwoAndAHalfRadii() {
        Bench bench;
        bench.use("loop", {{-4, 5}, {-4, 1}});
        const BodyId track = bench.selectedBody();
        bench.type({{"shape.friction", "0"}});
        auto* parts = bench.child<QPlainTextEdit>("shape.parts");
        parts->setFocus();
        parts->selectAll();
        parts->insertPlainText("Slope -90\r\nstraight 3 m\narc 1,0 m 90°\nstraight 2\n\nloop 1 m\nstraight 2 m");
        bench.canvas.setFocus();
        bench.frame();
        const Bounds extent = boundsOf(*bench.design().bodies.find(track), bench.motion(track).transform());
        VERIFY_NEAR(extent.high.x - extent.low.x, 5, 0.001);
        const float floor = extent.low.y;
        const BodyId ball = bench.addBall("ball", {extent.low.x + 0.1F, floor + 3}, 0.1F);
        bench.type({{"body.mass", "1"}});
        bench.addGate("top", {extent.low.x + 3, floor + 1.7F}, {extent.low.x + 3, floor + 2.2F});
        for (const auto& [radii, getsRound] : {std::pair{2.5 * 1.01, true}, {2.5 * 0.99, false}, {3.2, true}}) {
            bench.trigger("run.reset");
            bench.select(ball);
            bench.type({{"body.position.y", QString::number(floor + 0.1 + 0.9 * radii)}});
            double least = 1e9;
            for (int step = 0; step < 200 && bench["top.count"] == 0; ++step) {
                bench.step(1);
                least = bench["ball.y"] > floor + 1.2 && bench["ball.x"] > extent.low.x + 2
                            ? std::min(least, bench["ball.normalForce"])
                            : least;
            }
            QVERIFY2((least > 0.01) == getsRound, qPrintable(QString("%1 N from %2 radii").arg(least).arg(radii)));
            if (radii > 3)
                VERIFY_NEAR(least / (kG * (2 * radii - 5)), 1, 0.01);
        }
    }

    void aBulletSticksInAHangingBlock() {
        Bench bench;
        bench.addBox("block", {0, 2}, {1, 0.5F});
        bench.type({{"body.mass", "2"}});
        for (const float x : {-0.4F, 0.4F})
            bench.use("string", {{x, 2}, {x, 5}});
        bench.addBall("bullet", {-2, 2}, 0.04F);
        bench.type({{"body.mass", "0.02"}, {"body.linearVelocity.x", "250"}});
        bench.child<QAbstractButton>("shape.sticky")->click();
        const double rise = bench.peakOf("block.y", 70) - 2;
        VERIFY_NEAR(101 * std::sqrt(2 * kG * rise) / 250, 1, 0.01);
        VERIFY_NEAR(bench["bullet.speed"], bench["block.speed"], 0.01);
    }

    void cartsPassTwoGatesAndALineFitsTheTable() {
        Bench bench;
        const BodyId cart = bench.addBox("cart", {-4, 0.25F}, {0.5F, 0.5F});
        bench.type({{"shape.friction", "0"}, {"body.mass", "1"}});
        bench.use("thrust", {{-4, 0.25F}, {-3, 0.25F}});
        bench.type({{"force.force.x", "2"}, {"force.force.y", "0"}, {"force.anchor.x", "0"}, {"force.anchor.y", "0"}});
        bench.addGate("A", {-2, 0.1F}, {-2, 1});
        bench.addGate("B", {1, 0.1F}, {1, 1});
        bench.use("stopwatch", {{-2, 1.5F}, {1, 1.5F}});
        bench.type({{"gauge.name", "watch"}});
        bench.select(cart);
        bench.use("control", {{-3, 4}});
        bench.child<QMenu>("controlMenu")->hide();
        bench.trigger("control.mass");
        bench.type({{"control.name", "Mass"},
                    {"control.minimum", "0.5"},
                    {"control.maximum", "2.5"},
                    {"control.step", "0.1"}});

        bench.trigger("panel.trials");
        bench.pickIn("trials.column", "watch");
        QString refusal;
        bench.willFillIn([&](QDialog& dialog) {
            auto* field = dialog.findChild<QLineEdit*>("formula");
            field->setText("1/Mas");
            dialog.accept();
            refusal = dialog.findChild<QLabel*>("refusal")->text();
            field->insert("s");
        });
        bench.pickIn("trials.column", "trials.formula");
        QVERIFY(refusal.contains("\"Mas\""));
        bench.addFormulaColumn("(B.speed^2 - A.speed^2) / 6");
        bench.typeInInspector("trials.when", "B.speed > 0");
        bench.step(160);
        const Trials& trials = bench.design().view.trials;
        QTRY_COMPARE(bench.design().view.trials.rows.size(), 1U);
        VERIFY_NEAR(trials.rows[0][0].value_or(0), std::sqrt(4.75) - std::sqrt(1.75), 0.0002);

        bench.trigger("run.reset");
        bench.willFillIn([](QDialog&) {});
        QTest::mouseClick(bench.child<QToolButton>("trials.range"), Qt::LeftButton);
        QCOMPARE(trials.rows.size(), 6U);
        for (const auto& [box, index] : {std::pair{"trials.x", 1}, {"trials.y", 2}, {"trials.fit", 1}}) {
            bench.child<QComboBox>(box)->setCurrentIndex(index);
            Q_EMIT bench.child<QComboBox>(box)->activated(index);
        }
        VERIFY_NEAR(std::get<Fit>(Fit::of(trials.fit, trialSamplesOf(trials))).parameters[0].value, 2, 0.02);
        QVERIFY(bench.child<QLabel>("trials.fitText")->text().contains("±"));

        bench.workspace().selection().set(Selected::of({GaugeId{2}}));
        bench.type({{"gauge.name", "Tor-2 (unten)"}});
        QCOMPARE(trials.when, "{Tor-2 (unten).speed} > 0");
        QCOMPARE(trials.columns[2], "({Tor-2 (unten).speed}^2 - A.speed^2) / 6");

        const Trials kept = trials;
        const QString path = bench.folder.filePath("carts.topple.json");
        QVERIFY(bench.window.file().saveAs(path) && bench.window.file().open(path));
        QVERIFY(bench.design().view.trials == kept);
    }

    void aLadderLeansOnASmoothWall() {
        Bench bench;
        const BodyId wall = bench.addBox("wall", {2.25F, 2.5F}, {0.5F, 5});
        bench.trigger("arrange.fix");
        const BodyId ladder = bench.addBox("ladder", {-1, 3}, {4, 0.02F});
        bench.type({{"body.mass", "10"}, {"body.angle", "60"}, {"shape.friction", "1"}});
        for (const char* action : {"arrange.lean", "arrows.forces", "arrows.atPoints"})
            bench.trigger(action);
        bench.workspace().selection().set({{wall, ladder}});
        bench.trigger("arrange.pair");
        bench.type({{"pair.friction", "0"}, {"pair.name", "top"}});
        bench.step(20);
        VERIFY_NEAR(bench["ladder.angle"], kPi / 3, 0.001);
        VERIFY_NEAR(bench["top.normalForce"] / (10 * kG / 2 / std::tan(kPi / 3)), 1, 0.01);
        VERIFY_NEAR(bench["ladder.frictionForce"] / bench["top.normalForce"], 1, 0.01);
        VERIFY_NEAR(bench["ladder.normalForce.y"] / (10 * kG), 1, 0.01);
    }

    void staticFrictionHoldsWhatKineticFrictionWouldNot() {
        Bench bench;
        const BodyId slope = bench.addBox("slope", {0, 3}, {9, 0.3F});
        bench.type({{"body.angle", "-25"}});
        bench.trigger("arrange.fix");
        const BodyId block = bench.addBox("block", {-2, 5.5F}, {0.6F, 0.3F});
        bench.trigger("arrange.seat");
        VERIFY_NEAR(bench["block.angle"], -25 * kPi / 180, 0.002);
        bench.workspace().selection().set({{slope, block}});
        bench.trigger("arrange.pair");
        bench.type({{"pair.friction", "0.3"}, {"pair.staticFriction", "0.471"}}); // tan 25° is 0.466.
        bench.step(60);
        VERIFY_AT_MOST(bench["block.speed"], 1e-4);
        bench.trigger("run.reset");
        bench.type({{"pair.staticFriction", "0.461"}});
        bench.step(60);
        const double before = bench["block.speed"];
        bench.step(30);
        VERIFY_NEAR(2 * (bench["block.speed"] - before) / (kG * (std::sin(0.436332) - 0.3 * std::cos(0.436332))), 1,
                    0.01);
    }

    void roundFormsRollAsTheirInertiaSays() {
        Bench bench;
        bench.addBox("slope", {0, 3}, {10, 0.3F});
        bench.type({{"body.angle", "-15"}});
        bench.trigger("arrange.fix");
        bench.addBall("roller", {-4, 5.5F}, 0.3F);
        bench.trigger("arrange.seat");
        for (const auto& [form, share] : {std::pair{"hoop", 1.0}, {"disc", 0.5}, {"sphere", 0.4}, {"shell", 2.0 / 3}}) {
            bench.trigger("run.reset");
            bench.choose("shape.form", form);
            bench.type({{"body.mass", QString::number(3 * share)}});
            bench.step(120);
            VERIFY_NEAR(bench["roller.speed"] / (2 * kG * std::sin(kPi / 12) / (1 + share)), 1, 0.01);
        }
    }

    void aFormulaDrivesASpringAndThePlotMeasuresIt() {
        Bench bench;
        const BodyId load = bench.addBox("load", {0, 3}, {0.5F, 0.5F});
        bench.type({{"body.mass", "1"}});
        bench.use("spring", {{0, 3}, {0, 6}});
        bench.type({{"joint.stiffness", "36"}, {"joint.damping", "1"}});
        bench.use("thrust", {{0, 3}, {0, 4}});
        bench.type({{"force.force.x", "0"}, {"force.force.y", "2*sin(5*t)"}, {"force.anchor.x", "0"}});
        bench.select(load);
        bench.pickIn("addPlot", "linearVelocity.y");
        bench.step(1500);

        auto* plots = bench.window.findChild<PlotView*>();
        const auto at = [&](double share) { return QPoint(int(plots->width() * share), plots->height() / 2); };
        QTest::mousePress(plots, Qt::LeftButton, {}, at(0.15));
        QTest::mouseMove(plots, at(0.6));
        QTest::mouseRelease(plots, Qt::LeftButton, {}, at(0.6));
        const QString figures = bench.child<QLabel>("plotFigures")->text();
        const auto figure = [&](const char* name) { return figures.section(name, 1).section(' ', 1, 1).toDouble(); };
        VERIFY_NEAR(std::abs(figure("peak")) / (5 * 2 / std::hypot(36 - 25, 5)), 1, 0.01);
        VERIFY_NEAR(figure("period") / (2 * kPi / 5), 1, 0.01);

        QWheelEvent wheel(at(0.4), {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(plots, &wheel);
        QCOMPARE(plots->data().lastStep - plots->data().firstStep, 307);
        bench.willFillIn([](QDialog& dialog) {
            dialog.findChild<QDoubleSpinBox*>("time.from")->setValue(2);
            dialog.findChild<QDoubleSpinBox*>("m/s.to")->setValue(3);
        });
        bench.child<QComboBox>("span")->setCurrentText("Type the axes…");
        QVERIFY(plots->data().firstStep == 120 && plots->data().ranges.at("m/s").high == 3);
    }

    void aStringsPeriodFollowsItsTypedLength() {
        Bench bench;
        bench.addBall("bob", {0.25F, 2}, 0.2F);
        bench.use("string", {{0, 6}, {0.25F, 2}});
        const JointId string = bench.selectedJoint();
        bench.addGate("gate", {0, 1}, {0, 5.5F});
        for (const double length : {2.0, 4.5}) {
            bench.trigger("run.reset");
            bench.workspace().selection().set({.joints = {string}});
            bench.type({{"joint.length", QString::number(length)}, {"joint.swingAngle", "12"}});
            bench.step(300);
            VERIFY_NEAR(bench["gate.interval"] / (kPi * std::sqrt(length / kG)), 1, 0.01);
        }
    }

    void twoLoadsHangOverAHeavyPulley() {
        Bench bench;
        bench.addBall("wheel", {0, 6}, 0.5F);
        bench.type({{"body.mass", "4"}});
        bench.use("revolute", {{0, 6}});
        for (const auto& [name, x, mass] : {std::tuple{"light", -0.5F, "1"}, {"heavy", 0.5F, "2"}}) {
            bench.addBox(name, {x, 3}, {0.4F, 0.4F});
            bench.type({{"body.mass", mass}});
            bench.use("string", {{x, 3}, {x, 6}});
            bench.type({{"joint.name", QString(name) + " string"}});
        }
        bench.step(60);
        const double acceleration = kG * (2 - 1) / (2 + 1 + 4.0 / 2);
        VERIFY_NEAR(bench["light.vy"] / acceleration, 1, 0.01);
        VERIFY_NEAR(bench["light string.tension"] / (kG + acceleration), 1, 0.01);
        VERIFY_NEAR(bench["heavy string.tension"] / (2 * (kG - acceleration)), 1, 0.01);
        VERIFY_NEAR(bench["wheel.torque"] / (-0.5 * 4 * 0.5 * acceleration), 1, 0.01);
    }

    void theCartsLessonFillsItsTable() {
        EditorDriver editor;
        QVERIFY(editor.window.file().open(sourcePath("resources/examples/29-carts.topple.json")));
        editor.frame();
        editor.willFillIn([](QDialog&) {});
        QTest::mouseClick(editor.child<QToolButton>("trials.range"), Qt::LeftButton);
        QCOMPARE(editor.design().view.trials.rows.size(), 5U);
        editor.step(150);
        editor.screenshot("lab");
    }

    void aRangeTakesDecimalCommasAndASliderMovedMidRunGivesNoRow() {
        EditorDriver editor;
        QVERIFY(editor.window.file().openExample(":/examples/29-carts.topple.json"));
        const std::size_t rows = editor.design().view.trials.rows.size();
        editor.step(20);
        editor.workspace().edit("Mass",
                                [](Draft& draft) { moveControl(draft, ofKind<Control>(draft.scene).begin()->id, 2); });
        editor.step(400);
        QTRY_VERIFY2(editor.notice().contains("a slider moved"), qPrintable(editor.notice()));
        QCOMPARE(editor.design().view.trials.rows.size(), rows);

        editor.willFillIn([](QDialog& dialog) {
            auto* from = dialog.findChild<QDoubleSpinBox*>("from");
            from->selectAll();
            QTest::keyClicks(from, "0,75\t");
        });
        editor.child<QToolButton>("trials.range")->click();
        QCOMPARE(editor.design().view.trials.range->from, 0.75F);
    }
};

TOPPLE_TEST(LabTest)
#include "lab_test.moc"
