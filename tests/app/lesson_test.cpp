#include "io/formats/registry.h"
#include "model/display/annotations.h"
#include "model/fields/probes.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/app/phone.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/panels/plots/plot_data.h"
#include "widgets/panels/plots/plots_panel.h"
#include "widgets/panels/share/share_panel.h"

#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QSettings>
#include <QSpinBox>
#include <QTabWidget>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

/// A mechanics lesson, from an empty scene to the phones of the class, with no solver setting touched.
class LessonTest : public QObject {
    Q_OBJECT

    static void look(EditorDriver& editor, const Bounds& area) {
        editor.canvas.viewport().showArea(area);
        editor.frame();
    }

    static void type(EditorDriver& editor, std::initializer_list<std::pair<const char*, const char*>> entries) {
        for (const auto& [field, text] : entries)
            editor.typeInInspector(field, text);
    }

    static void choose(EditorDriver& editor, const QString& button, const QString& action,
                       const QString& submenu = {}) {
        Q_EMIT editor.child<QToolButton>(button)->menu()->aboutToShow();
        editor.child<QToolButton>(button)->findChild<QMenu*>(submenu)->findChild<QAction*>(action)->trigger();
        editor.frame();
    }

    static QStringList markTexts(EditorDriver& editor) {
        QStringList texts;
        for (const Look& mark : marksOf(*editor.frame().world)) {
            for (const Figure& figure : mark.figures)
                texts << toQt(figure.text);
        }
        texts.removeAll(QString());
        return texts;
    }

    static double tagged(EditorDriver& editor, const QString& name) {
        return markTexts(editor).filter(name).value(0).section(' ', 1, 1).toDouble();
    }

    static BodyId launchBall(EditorDriver& editor) {
        look(editor, {{-12, -1}, {2, 6}});
        const BodyId ball = editor.draw("circle", {{-10, 1}, {-9.8F, 1}});
        editor.draw("velocity", {{-10, 1}, {-8, 2}});
        QTest::qVerify(editor.motion(ball).linearVelocity.x > 7, "the drag throws it", "", __FILE__, __LINE__);
        type(editor, {{"body.name", "ball"},
                      {"body.position.x", "-10"},
                      {"body.position.y", "1"},
                      {"body.velocity.speed", "sqrt(100)"},
                      {"body.velocity.angle", "45"}});
        editor.chooseTool("tracer");
        editor.click({-10, 1});
        type(editor, {{"tracer.strobe", "0.1"}});
        return ball;
    }

    static BodyId putBlockOnSlope(EditorDriver& editor) {
        look(editor, {{2, -1}, {14, 7}});
        editor.draw("box", {{4, 1}, {12, 1.4F}});
        Q_EMIT editor.child<QComboBox>("body.type")->textActivated("static");
        type(editor, {{"shape.width", "8"},
                      {"shape.height", "0.4"},
                      {"body.position.x", "8"},
                      {"body.position.y", "2.2"},
                      {"body.angle", "30"}});
        const BodyId block = editor.draw("box", {{4, 5}, {5, 5.6F}});
        type(editor, {{"shape.width", "1"},
                      {"shape.height", "0.6"},
                      {"body.angle", "30"},
                      {"body.mass", "2"},
                      {"body.position.x", "8 + 3*cos(30) - 0.5*sin(30)"},
                      {"body.position.y", "2.2 + 3*sin(30) + 0.5*cos(30)"}});
        editor.canvas.setFocus();
        editor.key(Qt::Key_N, Qt::ShiftModifier);
        editor.chooseTool("protractor");
        editor.drag({{4.5F, 0.2F}, {7.1F, 1.7F}}, Qt::ShiftModifier);
        return block;
    }

    static BodyId hangOnSpring(EditorDriver& editor, float x, const char* mass) {
        const BodyId load = editor.draw("circle", {{x, 8}, {x + 0.3F, 8}});
        type(editor, {{"body.mass", mass}});
        editor.chooseTool("spring");
        editor.drag({{x, 10}, {x, 8}});
        type(editor, {{"joint.stiffness", "100"}});
        editor.workspace().selection().set({{load}});
        choose(editor, "addPlot", "linearVelocity.y");
        choose(editor, "plotAgainst", "position.y", QString("against.%1").arg(editor.design().view.plots.size() - 1));
        return load;
    }

private Q_SLOTS:
    void controlToolTakesALoadBeforeItsString() {
        EditorDriver editor;
        Scene scene; // The load and its string both get the id 1.
        const BodyId load = scene.bodies.add(bodyAt({0, 3}, Shape::circle(0.5F)));
        scene.joints.add({.type = JointType::Distance, .bodyB = load, .anchorA = {0, 6}, .length = 3});
        editor.workspace().open({scene});
        look(editor, {{-5, 0}, {5, 7}});
        editor.chooseTool("control");
        editor.drag({{0, 3}, {3, 3}});
        editor.child<QMenu>("controlMenu")->hide();
        editor.trigger("control.mass");
        QVERIFY(ofKind<Control>(editor.design()).begin()->ofBody == load);
    }

    void captionStaysOnItsCard_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("words") << "Mass of the hanging weight on the left";
        QTest::newRow("capitals") << "WOW HOW MUCH DOES THE WAGON WEIGH NOW";
    }

    void captionStaysOnItsCard() {
        QFETCH(QString, name);
        Scene scene;
        const ControlId id = ofKind<Control>(scene).add({.name = toStd(name), .value = 12'345, .maximum = 20'000});
        const Figure caption = marksOf(WorldState::of(scene)).front().figures.front();
        QFont font("DejaVu Sans");
        font.setPixelSize(100);
        const double width = QFontMetricsF(font).horizontalAdvance(toQt(caption.text)) / 100 * caption.size.y;
        QVERIFY(width < scene.find<Control>(id)->card().size().x && caption.size.y > 0.8F * Control().size);
    }

    void cleanup() { QSettings().clear(); }

    void isBuiltAgreesWithTheTextbookAndReachesPhones() {
        EditorDriver editor;
        editor.trigger("file.new");
        const double g = -editor.design().world.gravity.y;
        type(editor, {{"world.title", "Mechanics <b>1</b>"}});
        const BodyId ball = launchBall(editor);
        const BodyId block = putBlockOnSlope(editor);
        editor.chooseTool("control");
        editor.click({5.5F, 6.8F});
        editor.child<QMenu>("controlMenu")->hide();
        editor.trigger("control.friction");
        type(editor, {{"control.size", "0.4"}});
        editor.child<QAbstractButton>("control.audience")->click();

        look(editor, {{-12, -1}, {4, 11}});
        const std::array loads{hangOnSpring(editor, -8, "1"), hangOnSpring(editor, -6, "4")};
        editor.chooseTool("fluid");
        editor.drag({{-3, 6}, {1, 8}});
        type(editor, {{"force.density", "2"}});
        const BodyId raft = editor.draw("box", {{-2, 8}, {0, 8.6F}});
        type(editor, {{"shape.density", "1"}});
        editor.chooseTool("label");
        editor.click({-2, 10});
        QTest::keyClicks(QApplication::focusWidget(), "How far will it fly? x = {ball.x}");
        editor.key(Qt::Key_Return);

        look(editor, {{-12, -1}, {14, 11}});
        const Control slider = *ofKind<Control>(editor.design()).begin();
        const auto at = [grip = slider.grip()](float share) {
            return Vec2{std::lerp(grip.low.x, grip.high.x, share), grip.center().y};
        };
        editor.drag({at(0.3F), at(0.5F)});
        const double friction = editor.design().bodies.find(block)->shapes[0].friction;
        VERIFY_NEAR(friction, 0.5, 0.021);

        editor.step(85); // 2 v sin 45° / g, when it is as high again as it began.
        const double range = 100 / g;
        editor.chooseTool("ruler");
        editor.drag({{-10, 1}, editor.motion(ball).position});
        editor.chooseTool("select");

        const Gauge ruler = *ofKind<Gauge>(editor.design()).find(GaugeId{2});
        const Trail trail = editor.frame().world->trails.at(0);
        QVERIFY(ruler.target == ball && trail.dots.size() == 15);
        VERIFY_NEAR(measure({ruler.id, "length"}, *editor.frame().world) / (std::sqrt(50) * 85 / 60), 1, 0.01);
        VERIFY_NEAR((std::ranges::max(trail.line, {}, &Vec2::y).y - 1) / (range / 4), 1, 0.01);
        VERIFY_NEAR(tagged(editor, "Weight") / (2 * g), 1, 0.01);
        VERIFY_NEAR(tagged(editor, "Normal") / (2 * g * std::cos(kPi / 6)), 1, 0.01);
        VERIFY_NEAR(tagged(editor, "Friction ") > 1 ? tagged(editor, "Friction ") / tagged(editor, "Normal") : 0,
                    friction, 0.005);
        QVERIFY(markTexts(editor).contains("30.0°"));

        const PlotData plots = PlotData::read(editor.workspace(), 0);
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const double mass = i == 0 ? 1 : 4;
            const auto [low, high] = std::ranges::minmax(plots.curves[i].against.value().present.values);
            VERIFY_NEAR((high - low) / (2 * mass * g / 100), 1, 0.01);
            VERIFY_NEAR(std::ranges::max(plots.curves[i].present.values) / (g * std::sqrt(mass / 100)), 1, 0.01);
        }
        auto* panel = editor.window.findChild<PlotsPanel*>();
        qobject_cast<QTabWidget*>(panel->parentWidget()->parentWidget())->setCurrentWidget(panel);
        editor.workspace().selection().set({{block}});
        editor.screenshot("mechanics");

        auto* share = editor.window.findChild<SharePanel*>();
        editor.child<QSpinBox>("share.port")->setValue(0);
        QCOMPARE(share->startSharing(), "");
        Phone phone(share->link());
        QCOMPARE(
            phone
                .valueOf(
                    "viewer.shown.marks.flatMap((mark) => mark.figures.map((figure) => figure.text)).filter(Boolean)")
                .toVariant()
                .toStringList(),
            markTexts(editor));
        QCOMPARE(phone.valueOf("viewer.shown.trails[0].line.length").toInt(), int(trail.line.size()));
        QCOMPARE(phone.valueOf("document.querySelector('h1').textContent").toString(), "Mechanics <b>1</b>");
        QCOMPARE(float(phone.valueOf("viewer.shown.samples.at(-1).values[viewer.shown.info.plots[1].against.column]")
                           .toDouble()),
                 editor.motion(loads[1]).position.y);

        editor.scrubTo(40);
        QVERIFY(phone.comesToShow("viewer.shown.step === 40 && viewer.shown.trails[0].dots.length === 7"));
        editor.trigger("run.reset");
        editor.trigger("overlay.ghost");
        phone.run("await page.fill('#controls input', '90')");
        QTRY_COMPARE(editor.frame().world->scene.bodies.find(block)->shapes[0].friction, 0.9F);
        editor.step(60);
        QVERIFY(phone.comesToShow("viewer.shown.step === 60 && viewer.shown.ghostPoses && viewer.shown.trails[1].style "
                                  "=== 'ghost' && viewer.shown.info.ghostColumns"));
        VERIFY_NEAR(
            phone.valueOf(QString("viewer.shown.ghostPoses[3 * viewer.shown.indexOf.get(%1)]").arg(number(block)))
                .toDouble(),
            editor.frame().ghost->motionOf(block)->position.x, 0.003);
        VERIFY_NEAR(tagged(editor, "Friction ") / g, 1, 0.01);

        editor.step(900);
        VERIFY_NEAR(editor.motion(raft).position.y, 8, 0.006);
        QVERIFY(editor.window.file().saveAs(editor.folder.filePath("lesson.topple.json")));
        editor.workspace().restoreControls(); // The phone's friction is not in the file.
        const std::vector<Trail> trails = editor.frame().world->trails;
        const QByteArray curves = editor.window.findChild<PlotsPanel*>()->csv();
        QVERIFY(curves.contains("last run"));
        const QStringList texts = markTexts(editor);
        QVERIFY(editor.window.file().open(editor.folder.filePath("lesson.topple.json")));
        QVERIFY(editor.frame().world->trails == trails && markTexts(editor) == texts);
        QCOMPARE(panel->csv().count('\n'), curves.count('\n'));
    }

    void moonKeepsItsOrbit() {
        EditorDriver editor;
        editor.trigger("file.new");
        type(editor, {{"world.gravity.y", "0"}});
        look(editor, {{-8, 0}, {8, 12}});
        editor.chooseTool("attractor");
        editor.click({0, 6});
        type(editor, {{"force.strength", "100"}});
        const BodyId moon = editor.draw("circle", {{4, 6}, {4.2F, 6}});
        type(editor, {{"body.velocity.speed", "sqrt(100/4)"}, {"body.velocity.angle", "90"}});
        editor.trigger("arrows.forces");
        editor.trigger("arrows.acceleration");
        editor.trigger("arrows.trace");
        editor.step(302); // 2π r / v
        QVERIFY(distance(editor.motion(moon).position, {4, 6}) < 0.04F);
        VERIFY_NEAR(markTexts(editor).filter("m/s²").value(0).section(' ', 1, 1).toDouble(), 6.25, 0.06);
        QCOMPARE(markTexts(editor).filter("Attraction").size(), 1);
        for (const Vec2 point : editor.frame().world->trails.at(0).line)
            VERIFY_NEAR(distance(point, {0, 6}), 4, 0.04);
    }
};

TOPPLE_TEST(LessonTest)
#include "lesson_test.moc"
