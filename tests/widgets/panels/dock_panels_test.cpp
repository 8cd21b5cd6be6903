#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/widgets/panels/panel_bench.h"
#include "widgets/panels/layers/layers_panel.h"
#include "widgets/panels/plots/plots_panel.h"
#include "widgets/panels/warnings_panel.h"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

class DockPanelsTest : public QObject {
    Q_OBJECT

    static QMenu* openedMenu(const QToolButton* button) {
        button->menu()->popup({});
        button->menu()->hide();
        return button->menu();
    }

private Q_SLOTS:
    void layersAreNamedFilledAndSetApart() {
        PanelBench<LayersPanel> bench(rowOfFallingBoxes(2));
        bench.child<QToolButton>("addLayer")->click();
        QTest::keyClicks(QApplication::focusWidget(), "debris");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QTRY_COMPARE(toQt(bench.workspace.design().layers), QStringList({"default", "debris"}));
        bench.selectBodies({2});
        openedMenu(bench.child<QToolButton>("assign"))->actions().at(1)->trigger();
        QCOMPARE(bench.body(2).shapes[0].category, 2U);

        const auto* view = bench.child<QTableView>({});
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(view->model()->index(0, 3)).center());
        QCOMPARE(view->model()->index(1, 2).data(Qt::CheckStateRole).toInt(), int(Qt::Unchecked));
        bench.selectBodies({1, 2});
        QVERIFY(bench.child<QLabel>("note")->text().startsWith("They do not collide"));
        QVERIFY(!view->model()->setData(view->model()->index(1, 0), "default"));
        QVERIFY(bench.child<QLabel>("note")->text().contains("already"));
    }

    void oneShortcutMakesTheSelectionIgnoreItself() {
        PanelBench<LayersPanel> bench(rowOfFallingBoxes(3));
        QVERIFY(!bench.panel.ignoreItselfAction()->isEnabled());
        bench.selectBodies({1, 2});
        QTest::keyClick(&bench.panel, Qt::Key_G, Qt::ControlModifier);
        QVERIFY(!filtersCollide(bench.body(1).shapes[0], bench.body(2).shapes[0]));
        QVERIFY(filtersCollide(bench.body(1).shapes[0], bench.body(3).shapes[0]));
    }

    void energyIsPlottedWithOneClickAndFollowsARewind() {
        PanelBench<PlotsPanel> bench(rowOfFallingBoxes(1));
        bench.child<QToolButton>("energy")->click();
        QCOMPARE(bench.workspace.design().view.plots.size(), 3U);
        bench.step(60);
        const auto lastLine = [&] { return bench.panel.csv().trimmed().split('\n').last().split(','); };
        QVERIFY(bench.panel.csv().split('\n').first().endsWith("(J)"));
        QCOMPARE(lastLine().mid(0, 2), QByteArrayList({"60", "1"}));
        QVERIFY(std::abs(lastLine().at(2).toDouble() - 50) < 0.01);
        QCOMPARE(QImage::fromData(bench.panel.png()).size(), QSize(2000, 840));

        bench.workspace.simulation().seek(30);
        bench.workspace.settle();
        bench.workspace.edit("Gravity", [](Draft& draft) { draft.scene.world.gravity = {}; });
        bench.step(6);
        QCOMPARE(lastLine().at(0), "36");
        QVERIFY(std::abs(lastLine().at(2).toDouble() - 12.5) < 0.01);
    }

    void anyQuantityOfTheSelectionIsPlottedInShownUnits() {
        PanelBench<PlotsPanel> bench(rowOfFallingBoxes(2));
        bench.workspace.edit("Turn", [](Draft& draft) { draft.setMotion(BodyId{2}, {.angle = kPi / 2}); });
        bench.selectBodies({2});
        openedMenu(bench.child<QToolButton>("addPlot"))->findChild<QAction*>("angle")->trigger();
        bench.step(3);
        QVERIFY2(bench.panel.csv().endsWith("3,0.05,90\n"), bench.panel.csv());
        bench.workspace.document().undo();
        QVERIFY(bench.workspace.design().view.plots.empty());
    }

    void aWarningLeadsToItsBodyAndGoesWhenMended() {
        PanelBench<WarningsPanel> bench(rowOfFallingBoxes(2));
        const QSignalSpy counts(&bench.panel, &WarningsPanel::countChanged);
        bench.workspace.edit(
            "Hollow", [](Draft& draft) { draft.change(BodyId{2}, [](Body& body) { body.shapes[0].density = 0; }); });
        QTRY_COMPARE(counts.size(), 1);
        const auto* list = bench.child<QListWidget>({});
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
        QCOMPARE(bench.workspace.selected().bodies, std::set{BodyId{2}});
        bench.workspace.document().undo();
        QTRY_COMPARE(bench.panel.count(), 0);
    }

    void oneClickSwitchesToAuto() {
        Scene scene = rowOfFallingBoxes(1);
        scene.world.subSteps = 2;
        scene.bodies.add({.shapes = {{.restitution = 1}}});
        PanelBench<WarningsPanel> bench(scene);
        auto* button = bench.child<QPushButton>({});
        QTRY_VERIFY(button->isVisible());
        QVERIFY(bench.child<QListWidget>({})->item(0)->text().startsWith("In plain, body 2: is so elastic"));
        QTest::mouseClick(button, Qt::LeftButton);
        QVERIFY(bench.workspace.design().world == World{.accuracy = Accuracy::Auto});
        QTRY_VERIFY(!button->isVisible() && bench.panel.count() == 0);
    }

    void theSpeedCapIsReportedUntilReset() {
        Scene scene = rowOfFallingBoxes(1);
        scene.world.gravity = {0, -1000};
        PanelBench<WarningsPanel> bench(scene);
        bench.step(20);
        QCOMPARE(bench.panel.count(), 1);
        bench.workspace.simulation().reset();
        bench.workspace.settle();
        QCOMPARE(bench.panel.count(), 0);
    }
};

TOPPLE_TEST(DockPanelsTest)
#include "dock_panels_test.moc"
