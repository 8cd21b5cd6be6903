#include "tests/support/registry.h"
#include "tests/widgets/panels/panel_bench.h"
#include "widgets/panels/tables/table_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QShortcut>
#include <QSignalSpy>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

class TablePanelTest : public QObject {
    Q_OBJECT

    struct Bench : PanelBench<TablePanel> {
        explicit Bench(const Scene& scene, ItemKind subject = ItemKind::Body) : PanelBench(scene, subject) {}

        QAbstractItemModel& model() const { return *panel.view()->model(); }
        QModelIndex cell(int row, const QString& key) const { return model().index(row, panel.columnOf(key)); }
        QString text(int row, const QString& key) const { return cell(row, key).data().toString(); }
        QString note() const { return child<QLabel>("note")->text(); }
        void click(int row, const QString& key, Qt::KeyboardModifiers modifiers = {}) const {
            panel.view()->scrollTo(cell(row, key));
            panel.view()->setFocus();
            QTest::mouseClick(panel.view()->viewport(), Qt::LeftButton, modifiers,
                              panel.view()->visualRect(cell(row, key)).center());
        }
        static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
            QTest::keyClick(QApplication::focusWidget(), key, modifiers);
        }
        static void type(const QByteArray& text) {
            for (const char key : text)
                QTest::keyClick(QApplication::focusWidget(), key);
        }
        static void paste(const QString& text) {
            QApplication::clipboard()->setText(text);
            press(Qt::Key_V, Qt::ControlModifier);
        }
        static void enter(const QByteArray& text) {
            type(text);
            press(Qt::Key_Return);
        }
    };

private Q_SLOTS:
    void editsManyRowsAsOneStepAndTotalsTheirMass() {
        Bench bench(rowOfFallingBoxes(4));
        QCOMPARE(bench.text(0, "mass"), "1");
        bench.click(0, "mass");
        bench.click(2, "mass", Qt::ShiftModifier);
        QCOMPARE(bench.workspace.selected().bodies.size(), 3U);
        Bench::enter("2,5 kg");
        QCOMPARE(bench.body(1).mass, 2.5F);
        QCOMPARE(bench.body(3).mass, 2.5F);
        QVERIFY(!bench.body(4).mass);
        QVERIFY2(bench.note().contains("7.5 kg"), qPrintable(bench.note()));
        bench.workspace.document().undo();
        QVERIFY(!bench.workspace.document().canUndo());
    }

    void nowEditsOnlyTheTypedFieldAndStartEditsTheDesign() {
        Bench bench(rowOfFallingBoxes(1));
        bench.step(30);
        const Motion before = bench.now(1);
        bench.click(0, "angle");
        Bench::enter("90");
        QCOMPARE(bench.now(1).angle, kPi / 2);
        QCOMPARE(bench.now(1).position, before.position);
        QCOMPARE(bench.body(1).start.angle, 0.0F);

        bench.child<QToolButton>("start")->click();
        QCOMPARE(bench.text(0, "position.y"), "10.000");
        QCOMPARE(bench.text(0, "speed"), "0.000");
        bench.click(0, "position.y");
        Bench::enter("20");
        QCOMPARE(bench.body(1).start.position, (Vec2{2, 20}));
        QCOMPARE(bench.now(1).position, before.position);
    }

    void typingSurvivesRefreshesAndRefusals() {
        Bench bench(rowOfFallingBoxes(2));
        bench.click(0, "position.y");
        Bench::type("2e");
        bench.step(10);
        bench.panel.refresh();
        bench.workspace.edit("Add", [](Draft& draft) { draft.add(Body{.shapes = {Shape::circle(1)}}); });
        Bench::enter("7");
        const auto* editor = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        QVERIFY(editor);
        QCOMPARE(editor->text(), "2e7");
        QCOMPARE(bench.note(), "Position y: must be from -1000000 to 1000000 m, not 20000000");
        Bench::press(Qt::Key_Backspace);
        Bench::enter("1");
        QCOMPARE(bench.now(1).position.y, 20.0F);
    }

    void aTickAndAChoiceApplyToAllSelectedRows() {
        Bench bench(rowOfFallingBoxes(3));
        bench.selectBodies({1, 3});
        QTableView* view = bench.panel.view();
        view->scrollTo(bench.cell(0, "awake"));
        const QRect awake = view->visualRect(bench.cell(0, "awake"));
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {awake.left() + 12, awake.center().y()});
        QVERIFY(!bench.body(1).start.awake && bench.body(2).start.awake && !bench.body(3).start.awake);

        bench.click(0, "type");
        bench.click(1, "type", Qt::ShiftModifier);
        Bench::press(Qt::Key_F2);
        Bench::press(Qt::Key_Up);
        QCOMPARE(bench.body(1).type, BodyType::Kinematic);
        QCOMPARE(bench.body(2).type, BodyType::Kinematic);
    }

    void openingAnEditorChangesNothing() {
        Bench bench(rowOfFallingBoxes(1));
        bench.click(0, "mass");
        Bench::press(Qt::Key_F2);
        Bench::press(Qt::Key_Return);
        QVERIFY(!bench.workspace.document().canUndo());
    }

    void sortsFiltersAndKeepsTheSelection() {
        Bench bench(rowOfFallingBoxes(12));
        bench.selectBodies({11});
        bench.panel.view()->sortByColumn(bench.panel.columnOf("name"), Qt::DescendingOrder);
        QCOMPARE(bench.text(0, "name"), "box 12");
        QVERIFY(bench.panel.view()->selectionModel()->isRowSelected(1));
        bench.child<QLineEdit>("filter")->setText("box position.x >= 20");
        QCOMPARE(bench.model().rowCount(), 3);
        bench.child<QLineEdit>("filter")->setText("nothing");
        QCOMPARE(bench.model().rowCount(), 0);
        QCOMPARE(bench.workspace.selected().bodies, std::set{BodyId{11}});
    }

    void copiesAndPastesAheadOfTheWindowsShortcuts() {
        Scene scene = rowOfFallingBoxes(1);
        for (const char* name : {"=1+1", "a\t\"b\"", "", ""})
            scene.bodies.add({.name = name, .shapes = {Shape::box(2, 1)}});
        Bench bench(scene);
        const QSignalSpy windowCopies(new QShortcut(QKeySequence::Copy, &bench.panel), &QShortcut::activated);
        bench.click(1, "name");
        bench.click(2, "mass", Qt::ShiftModifier);
        Bench::press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(windowCopies.isEmpty());
        QVERIFY(QApplication::clipboard()->text().contains("'=1+1"));
        bench.click(3, "name");
        Bench::press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(bench.body(4).name, "=1+1");
        QCOMPARE(bench.body(5).name, "a\t\"b\"");
        QVERIFY(!bench.body(4).mass);
        QVERIFY(bench.panel.csv().startsWith("Id,Name,Type,Mass (kg),Position x (m)"));
        QVERIFY(bench.panel.csv().contains("\n1,box 1,dynamic,1,2,10,0,"));
    }

    void aBadPasteChangesNothing() {
        Bench bench(rowOfFallingBoxes(2));
        bench.click(0, "mass");
        for (const auto& [text, complaint] :
             {std::pair{"5\r\nheavy\r\n", "Mass of body 2"}, std::pair{"1\n2\n3", "do not fit"}}) {
            QApplication::clipboard()->setText(text);
            Bench::press(Qt::Key_V, Qt::ControlModifier);
            QVERIFY2(bench.note().contains(complaint), qPrintable(bench.note()));
        }
        QVERIFY(!bench.workspace.document().canUndo());
    }

    void deletesRowsAndUndoPutsThemBackInPlace() {
        Bench bench(rowOfFallingBoxes(3));
        const QSignalSpy resets(&bench.model(), &QAbstractItemModel::modelReset);
        bench.click(1, "id");
        Bench::press(Qt::Key_Delete);
        QCOMPARE(bench.text(1, "name"), "box 3");
        bench.workspace.document().undo();
        QCOMPARE(bench.text(1, "name"), "box 2");
        QVERIFY(resets.isEmpty());
    }

    void shapesAreSelectedAndEditedSingly() {
        Scene scene;
        scene.layers.push_back("debris");
        scene.bodies.add({.shapes = {Shape::box(1, 1), Shape::circle(1)}});
        Bench bench(scene, ItemKind::Shape);
        QCOMPARE(bench.text(0, "radius"), "");
        bench.click(1, "mask");
        Bench::enter("all but debris");
        QCOMPARE(bench.body(1).shapes[0].mask, ~0U);
        QCOMPARE(bench.body(1).shapes[1].mask, ~2U);
    }

    void jointsShowTheirOwnUnitsAndForce() {
        Scene scene = rowOfFallingBoxes(2);
        scene.joints.add({.bodyB = BodyId{1}, .anchorA = {2, 10}, .upperLimit = kPi});
        scene.joints.add({.type = JointType::Prismatic, .bodyB = BodyId{2}, .anchorA = {4, 10}, .upperLimit = 2});
        Bench bench(scene, ItemKind::Joint);
        bench.step(5);
        QCOMPARE(bench.text(0, "upperLimit"), "180 °");
        QCOMPARE(bench.text(1, "upperLimit"), "2 m");
        QCOMPARE(bench.text(0, "bodyB"), "box 1 (1)");
        QCOMPARE(bench.text(0, "force"), "10.000");
    }

    void repaintsOnlyForANewWorld() {
        Bench bench(rowOfFallingBoxes(3));
        bench.panel.refresh();
        QCoreApplication::processEvents();
        PanelPaintCounter paints(bench.panel.view()->viewport());
        bench.panel.refresh();
        QCoreApplication::processEvents();
        QCOMPARE(paints.count, 0);
        bench.step(1);
        QTRY_VERIFY(paints.count > 0);
    }

    void sortedSheetIsPastedById() {
        Bench bench(rowOfFallingBoxes(3));
        bench.click(0, "id");
        Bench::paste("3\tthird\n1\tfirst\n");
        QVERIFY(bench.body(1).name == "first" && bench.body(2).name == "box 2" && bench.body(3).name == "third");

        bench.click(2, "angle");
        Bench::paste("mass\t\tID \tGravity scale\r\n5\tmy note\t2\t0,5\r\n\t\t\t\r\n7\t\t1\t2\r\n");
        QVERIFY(bench.body(2).mass == 5.0F && bench.body(2).gravityScale == 0.5F && bench.body(1).mass == 7.0F);

        const Scene before = bench.workspace.design();
        for (const auto& [text, complaint] : {std::pair{"Id\tName\n1\ta\n9\tb", "line 3 has the id “9”"},
                                              {"Id\tName\n1\ta\n1\tb", "line 3 repeats the id"},
                                              {"Id\tName\n1\ta\n\tb", "line 3 has the id “”"},
                                              {"Id\tWeight\n1\t2", "no column “Weight”"}}) {
            Bench::paste(text);
            QVERIFY2(bench.note().contains(complaint), qPrintable(bench.note()));
        }
        QVERIFY(bench.workspace.design() == before);
    }

    void ownSheetPastedInAnyOrderChangesNothing() {
        Scene scene = rowOfFallingBoxes(2);
        scene.bodies.add({.shapes = {Shape::box(1, 2), Shape::circle(3), Shape::box(4, 5)}});
        scene.joints.add({.bodyB = BodyId{1}});
        scene.joints.add({.type = JointType::Distance, .bodyB = BodyId{2}});
        for (const auto subject : {ItemKind::Body, ItemKind::Shape, ItemKind::Joint}) {
            Bench bench(scene, subject);
            QStringList lines = QString(bench.panel.csv()).replace(',', '\t').split('\n', Qt::SkipEmptyParts);
            std::reverse(lines.begin() + 1, lines.end());
            bench.click(0, "id");
            Bench::paste(lines.join('\n'));
            QVERIFY2(bench.note().contains("rows") && !bench.workspace.document().canUndo(), qPrintable(bench.note()));
        }
        Bench bench(scene, ItemKind::Shape);
        bench.click(0, "id");
        Bench::paste("Body\tFriction\n3\t1");
        QVERIFY(bench.note().contains("copy the Shape column too"));
        Bench::paste("Body\tShape\tFriction\n3\t2\t1");
        QCOMPARE(bench.body(3).shapes[1].friction, 1.0F);
    }

    void typingALimitOrBindingAKeySwitchesItOn() {
        Scene scene = rowOfFallingBoxes(1);
        scene.joints.add({.bodyB = BodyId{1}});
        Bench bench(scene, ItemKind::Joint);
        bench.click(0, "upperLimit");
        Bench::enter("30");
        QVERIFY(bench.joint(1).enableLimit && !bench.joint(1).enableMotor);
        Bench::paste("Id\tForward key\n1\tA");
        QVERIFY(bench.joint(1).enableMotor && bench.joint(1).motorSpeed != 0 && bench.joint(1).maxMotorTorque > 0);
        Bench::paste("Id\tLimit\tUpper limit\n1\tno\t45");
        QVERIFY(!bench.joint(1).enableLimit && bench.joint(1).upperLimit == kPi / 4);
    }

    void longestIdFitsItsColumn() {
        Scene scene;
        scene.bodies.put({.id = BodyId{kMaxId}});
        const Bench bench(scene);
        const QAbstractItemView& view = *bench.panel.view();
        QCOMPARE_GE(bench.panel.view()->columnWidth(0), view.sizeHintForColumn(0));
    }
};

TOPPLE_TEST(TablePanelTest)
#include "table_panel_test.moc"
