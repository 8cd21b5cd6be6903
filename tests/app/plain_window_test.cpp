#include "app/window/help/commands_dialog.h"
#include "app/window/help/synonyms.h"
#include "model/edit/arrange/prefabs.h"
#include "model/edit/shapes/sketching.h"
#include "model/scene/items/shape_geometry.h"
#include "tests/app/editor_driver.h"
#include "tests/support/registry.h"
#include "widgets/tools/registry.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

using namespace topple;
using namespace topple::test;

/// What the window offers to someone who has not read the manual.
class PlainWindowTest : public QObject {
    Q_OBJECT

    static QList<QToolButton*> toolButtons(EditorDriver& editor) {
        QList<QToolButton*> buttons = editor.child<QWidget>("tools")->findChildren<QToolButton*>();
        buttons.removeIf([](const QToolButton* button) { return !button->isVisible(); });
        return buttons;
    }

    static QMenu& rightClick(EditorDriver& editor, Vec2 point) {
        QTest::mouseClick(&editor.canvas, Qt::RightButton, {}, editor.canvas.toScreen(point).toPoint());
        return *qobject_cast<QMenu*>(QApplication::activePopupWidget());
    }

    static QStringList entriesOf(const QMenu& menu) {
        QStringList texts;
        for (const QAction* action : menu.actions()) {
            if (action->isVisible() && !action->iconText().isEmpty())
                texts << action->iconText();
        }
        return texts;
    }

    static QString titleIn(EditorDriver& editor) {
        return editor.child<QWidget>("sidePanel")->findChild<QLabel*>("title")->text();
    }

private Q_SLOTS:
    void init() { QSettings().clear(); }
    void cleanup() { QSettings().clear(); }

    void fourteenWordsReachEveryToolAndRememberTheLast() {
        {
            EditorDriver editor;
            QVERIFY(toolButtons(editor).size() <= 14);
            for (const ToolInfo& tool : allTools()) {
                editor.chooseTool(tool.name);
                QList<QToolButton*> checked = toolButtons(editor);
                checked.removeIf([](const QToolButton* button) { return !button->isChecked(); });
                QVERIFY2(checked.size() == 1 && checked[0]->text().size() >= 3 &&
                             tool.title.startsWith(checked[0]->text()),
                         qPrintable(tool.name));
            }
            editor.key(Qt::Key_R);
        }
        EditorDriver editor;
        QCOMPARE(std::ranges::count(toolButtons(editor), "Rope", &QToolButton::text), 1);
    }

    void rightClickFitsTheSelectionAndFixesABodyWhereItIs() {
        EditorDriver editor;
        const BodyId ball = editor.draw("circle", {{0, 6}, {0.5F, 6}});
        editor.step(20);
        const Vec2 place = editor.motion(ball).position;
        for (const Vec2 point : {Vec2{-6, 6}, Vec2{5, -0.5F}, place}) {
            QMenu& menu = rightClick(editor, point);
            const QStringList entries = entriesOf(menu);
            menu.close();
            QVERIFY2(entries.size() <= 10 && entries.contains("Plot"), qPrintable(entries.join(", ")));
            QCOMPARE(entries.contains("Fix in Place"), point.x >= 0);
        }
        editor.trigger("arrange.fix");
        editor.step(20);
        QVERIFY(editor.motion(ball).position == place && place.y < 5.6F);
        editor.trigger("arrange.fix");
        editor.step(20);
        QVERIFY(editor.motion(ball).position.y < place.y);
    }

    void plotOffersAFewQuantitiesAndFindsTheRest() {
        EditorDriver editor;
        const BodyId ball = editor.draw("circle", {{0, 6}, {0.5F, 6}});
        QMenu& menu = rightClick(editor, {0, 6});
        auto* plot = menu.findChild<QMenu*>("plotMenu");
        QVERIFY(entriesOf(*plot).size() <= 10 && entriesOf(*plot).front().startsWith("Energy"));
        QVERIFY(!plot->findChild<QAction*>("shape.fillDepth"));
        menu.setActiveAction(plot->menuAction());
        QTest::keyClick(&menu, Qt::Key_Right);
        QTest::keyClicks(plot->findChild<QLineEdit*>("search"), "ang mom");
        QCOMPARE(entriesOf(*plot).front(), "Angular momentum (kg·m²/s) of circle 2");
        QTest::keyClick(plot->findChild<QLineEdit*>("search"), Qt::Key_Return);
        QVERIFY((editor.design().view.plots == std::vector{Plot{{ball, "angularMomentum"}}}));
        QVERIFY(!QApplication::activePopupWidget() && editor.child<QWidget>("addPlot")->isVisible());
    }

    void commandsAreFoundUnderEverydayWords() {
        EditorDriver editor;
        for (const QString& name : commandSynonyms().keys())
            QVERIFY2(editor.child<QAction>(name), qPrintable(name));
        editor.draw("circle", {{0, 3}, {1, 3}});
        editor.key(Qt::Key_F1);
        const auto* dialog = editor.window.findChild<CommandsDialog*>();
        for (const auto& [word, command] : {std::pair{"static", "Fix in Place"},
                                            {"table", "Bodies"},
                                            {"hinge", "Pin"},
                                            {"glue", "Weld"},
                                            {"video", "Export"},
                                            {"graph", "Plots"},
                                            {"slow motion", "Slower"},
                                            {"pully", "Pulley"},
                                            {"how do I draw a rope", "Rope"}}) {
            dialog->findChild<QLineEdit*>()->setText(word);
            const QString found = dialog->findChild<QTreeWidget*>()->currentItem()->text(0);
            QVERIFY2(found.startsWith(command), qPrintable(found));
        }
    }

    void aNameWithADotGetsItsEnding() {
        EditorDriver editor;
        editor.willPickFile(editor.folder.filePath("lesson 3.1"));
        editor.trigger("file.save");
        editor.exportAs("png", editor.folder.filePath("v1.2"));
        QCOMPARE(QDir(editor.folder.path()).entryList(QDir::Files),
                 QStringList({"lesson 3.1.topple.json", "v1.2.png"}));
    }

    void thingsHaveEverydayAndDistinctNames() {
        EditorDriver editor;
        editor.draw("circle", {{0, 3}, {0.5F, 3}});
        editor.typeInInspector("body.name", "wheel");
        editor.canvas.setFocus();
        for (const char* name : {"wheel 2", "wheel 3"}) {
            editor.key(Qt::Key_D, Qt::ControlModifier);
            QCOMPARE(editor.design().nameOf(editor.selectedBody()), name);
        }
        editor.draw("spring", {{0, 3}, {0, 7}});
        QCOMPARE(titleIn(editor), "Spring 1");
        editor.draw("rope", {{-8, 7}, {-3, 7}});
        QCOMPARE(titleIn(editor), "Rope 1");
    }

    void inspectorShowsWhatMattersFirstAndHidesWhatDoesNothing() {
        EditorDriver editor;
        const BodyId ball = editor.draw("circle", {{0, 3}, {0.5F, 3}});
        const auto topOf = [&](const char* name) {
            return editor.child<QWidget>(name)->mapTo(&editor.window, QPoint()).y();
        };
        QVERIFY(editor.child<QWidget>("shape.radius")->isVisible() && topOf("shape.radius") < topOf("body.name"));
        QVERIFY(!editor.child<QWidget>("body.bullet")->isVisible());
        QCOMPARE(editor.child<QLineEdit>("body.mass")->text(), "0.7854");
        editor.workspace().edit("Plain", [](Draft& draft) { draft.scene.world.accuracy = Accuracy::Plain; });
        QVERIFY(editor.child<QWidget>("body.bullet")->isVisible());

        editor.workspace().edit("Prefab", [&](Draft& draft) { makePrefab(draft, {{ball}}, "bumper", {}); });
        for (int copy = 0; copy < 2; ++copy)
            editor.trigger("edit.duplicate");
        QVERIFY(editor.child<QLabel>("prefabNote")->text().contains("all 3 copies"));
    }

    void panelsKeepTheirTabsAndCropNothing() {
        EditorDriver editor;
        const auto* tabs = editor.child<QTabWidget>("bottomPanel")->tabBar();
        const auto placeOfPlots = [&] { return tabs->mapTo(&editor.window, tabs->tabRect(5).topLeft()); };
        const QPoint place = placeOfPlots();
        QTest::mouseClick(editor.child<QTabWidget>("bottomPanel")->tabBar(), Qt::LeftButton, {},
                          tabs->tabRect(0).center());
        editor.frame();
        editor.canvas.viewport().zoom(2, {100, 100});
        const Bounds seen = editor.canvas.viewport().camera().visibleArea(-1);
        const double scale = editor.canvas.viewport().camera().scale;
        QCOMPARE(placeOfPlots(), place);
        for (const auto& [key, modifiers] : {std::pair{Qt::Key_5, Qt::ControlModifier},
                                             {Qt::Key_F4, Qt::NoModifier},
                                             {Qt::Key_F4, Qt::ShiftModifier}}) {
            editor.key(key, modifiers);
            QTest::qWait(20);
            QVERIFY(editor.canvas.visibleArea().contains(seen.low) && editor.canvas.visibleArea().contains(seen.high));
            QCOMPARE(placeOfPlots(), place);
        }
        const QSize plots = editor.child<QWidget>("bottomPanel")->size();
        QVERIFY(plots.width() * plots.height() > 0.55 * editor.window.width() * editor.window.height());
        editor.key(Qt::Key_F4, Qt::ShiftModifier);
        editor.key(Qt::Key_F4);
        QTest::mouseClick(editor.child<QTabWidget>("bottomPanel")->tabBar(), Qt::LeftButton, {},
                          tabs->tabRect(5).center());
        QTRY_VERIFY(std::abs(editor.canvas.viewport().camera().scale / scale - 1) < 1e-4);
    }

    void nothingLiesOverTheCanvasAfterALayoutIsRestored() {
        {
            EditorDriver editor;
            editor.key(Qt::Key_F4);
            QVERIFY(editor.window.close());
        }
        EditorDriver editor;
        QVERIFY(editor.child<QWidget>("scenePanel")->isVisible());
        editor.key(Qt::Key_F4);
        QTest::qWait(20);
        for (int x = 4; x < editor.canvas.width() - 4; ++x)
            QCOMPARE(editor.window.childAt(editor.canvas.mapTo(&editor.window, QPoint(x, 150))), &editor.canvas);
    }

    void aBeadIsMovedAndNotScaledByADragAtItsEdge() {
        EditorDriver editor;
        const float radius = editor.canvas.viewport().camera().metres(2);
        const BodyId bead = editor.draw("circle", {{0, 3}, {0.5F, 3}});
        editor.typeInInspector("shape.radius", QString::number(radius));
        const Body before = *editor.design().bodies.find(bead);
        editor.draw("select", {Vec2{0, 3} + Vec2{radius, radius} * 2.2F, {3, 5}});
        QVERIFY(editor.design().bodies.find(bead)->shapes == before.shapes);
    }

    void smoothNeverMakesACurveRougher() {
        EditorDriver editor;
        Points stroke;
        for (int i = 0; i <= 40; ++i)
            stroke.push_back({float(i) * 0.4F - 8, 3 + std::sin(float(i) * 0.3F) + 0.12F * std::sin(float(i * i))});
        const BodyId hill = editor.draw("terrain", stroke);
        const auto bends = [&] {
            const Points& line = editor.design().bodies.find(hill)->shapes[0].points;
            std::vector<float> all;
            for (std::size_t i = 2; i < line.size(); ++i) {
                const Vec2 in = line[i - 1] - line[i - 2];
                const Vec2 out = line[i] - line[i - 1];
                all.push_back(std::abs(std::atan2(cross(in, out), dot(in, out))));
            }
            return std::pair(std::ranges::max(all), std::accumulate(all.begin(), all.end(), 0.0F));
        };
        const auto [sharpest, total] = bends();
        for (int press = 0; press < 4; ++press) {
            editor.trigger("arrange.smooth");
            QVERIFY(bends().first <= sharpest);
        }
        QVERIFY(bends().second < 0.8F * total);
        editor.trigger("arrange.straighten");
        QVERIFY(editor.design().bodies.find(hill)->shapes[0].curve.empty());
    }
};

TOPPLE_TEST(PlainWindowTest)
#include "plain_window_test.moc"
