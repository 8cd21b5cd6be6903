#include "io/exporters/exporter.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QTest>
#include <QTreeWidget>

using namespace topple;
using namespace topple::test;

class StateWorkTest : public QObject {
    Q_OBJECT

    /// Three crates in the air, with 10, 20 and no points.
    static Scene crates() {
        Scene scene = sceneWithFloor();
        for (int i = 1; i <= 3; ++i) {
            Body crate = bodyAt({float(2 * i), 0.1F * float(i) + 5}, Shape::box(1, 1));
            crate.name = i == 1 ? "=crate, \"one\"" : "crate";
            if (i < 3)
                crate.extras.custom = {{"points", std::int64_t{10} * i}, {"mass", std::string("light")}};
            scene.bodies.add(crate);
        }
        return scene;
    }
    static const Body& crate(EditorDriver& editor, std::uint32_t place) {
        return *editor.design().bodies.find(BodyId{place + 1});
    }
    static void enter(TablePanel& table, int row, const QString& column, const QString& text) {
        QAbstractItemModel& model = *table.view()->model();
        QVERIFY2(model.setData(model.index(row, table.columnOf(column)), text), qPrintable(column));
    }
    static void apply(EditorDriver& editor, const QByteArray& csv) {
        writeFile(editor.folder.filePath("values.csv"), csv);
        editor.willPickFile(editor.folder.filePath("values.csv"));
        editor.trigger("file.applyState");
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void relativeEditsChangeEachRowFromItsOwnValue() {
        EditorDriver editor;
        editor.workspace().open({crates()});
        TablePanel& table = editor.showTable(ItemKind::Body);
        editor.workspace().selection().set({.bodies = {BodyId{2}, BodyId{3}}});
        enter(table, 1, "position.y", "+=20 cm");
        enter(table, 1, "angle", "-=90");
        enter(table, 1, "custom.points", "*=2");
        editor.typeInInspector("body.position.x", "/=2");
        QVERIFY(crate(editor, 1).start.position == (Vec2{1, 5.3F}) &&
                crate(editor, 2).start.position == (Vec2{2, 5.4F}));
        QCOMPARE(crate(editor, 2).start.angle, -kPi / 2);
        QVERIFY(crate(editor, 2).extras.custom[0].value == CustomValue(std::int64_t{40}));
        const Scene before = editor.design();
        editor.typeInInspector("body.mass", "-=5");
        QVERIFY(editor.design() == before);
    }

    void customPropertiesAreColumnsThatComeAndGo() {
        EditorDriver editor;
        TablePanel& table = editor.showTable(ItemKind::Body);
        QCOMPARE(table.columnOf("custom.points"), -1);
        editor.workspace().open({crates()});
        QVERIFY(table.csv().split('\n').first().endsWith(",mass (custom),points"));
        editor.typeInCell(table, 3, "custom.points", "2.5");
        QVERIFY(crate(editor, 3).extras.custom.at(0) == (CustomProperty{"points", 2.5}));
        table.findChild<QLineEdit*>("filter")->setText("points>5");
        QCOMPARE(table.view()->model()->rowCount(), 2);
        editor.workspace().selection().set({.bodies = {BodyId{2}, BodyId{3}}});
        enter(table, 0, "custom.mass", "");
        QCOMPARE(table.columnOf("custom.mass"), -1);
    }

    void tablesCsvComesBackAsSpreadsheetsSaveIt() {
        EditorDriver editor;
        editor.workspace().open({crates()});
        const QByteArray csv = editor.showTable(ItemKind::Body).csv();
        const QByteArray shapes = editor.showTable(ItemKind::Shape).csv();
        apply(editor, csv);
        QVERIFY(!editor.workspace().document().canUndo());
        apply(editor,
              "\xEF\xBB\xBF" +
                  QByteArray(csv).replace(",5.2,", ",7,").replace(",light,10", ",heavy,11").replace("\n", "\r\n"));
        QVERIFY(crate(editor, 2).start.position.y == 7 && crate(editor, 1).name == "=crate, \"one\"");
        QVERIFY((crate(editor, 1).extras.custom ==
                 std::vector<CustomProperty>{{"points", std::int64_t{11}}, {"mass", std::string("heavy")}}));
        apply(editor, "Id;Position x (m)\n3;1,5\n");
        QCOMPARE(crate(editor, 2).start.position.x, 1.5F);
        apply(editor, QByteArray(shapes).replace(",0.3,", ",0.9,"));
        QCOMPARE(crate(editor, 3).shapes[0].friction, 0.9F);
        QVERIFY(editor.showTable(ItemKind::Body).applyCsv("Id,Mass (kg)\n2,1\n99,1\n").contains("line 3"));
    }

    void trajectoryComesBackAtItsLastStep() {
        EditorDriver editor;
        editor.workspace().open({crates()});
        Rig rig(crates());
        const auto trajectory = makeTrajectoryLog(editor.folder.filePath("run.csv"));
        for (int step = 0; step < 20 && rig.run(1); ++step)
            trajectory->add(rig.player);
        trajectory->finish();
        apply(editor, readFile(editor.folder.filePath("run.csv")));
        QVERIFY(crate(editor, 1).start == rig.motion(2) && crate(editor, 3).start == rig.motion(4));
    }

    void trajectoryIsReadAsSpreadsheetsSaveIt() {
        Draft draft(crates(), nullptr);
        Report report;
        applyState("sep=;\nMy run\n\nId;Angular velocity;Step;X;Speed\n2.0;1,5;7;4;9\n", {}, draft, report);
        QCOMPARE(draft.scene.bodies.find(BodyId{2})->start.angularVelocity, 1.5F);
        QCOMPARE(draft.scene.bodies.find(BodyId{2})->start.position.x, 4.0F);
        QVERIFY(toQt(report.lines()).join(' ').contains("no column \"Speed\""));
        QVERIFY_THROWS_EXCEPTION(FileError, applyState("step,id,x,X\n1,2,3,4\n", {}, draft, report));
    }

    void twoSnapshotsAreCompared() {
        EditorDriver editor;
        Scene scene = crates();
        scene.bodies.put({.id = BodyId{4}, .gravityScale = 2, .shapes = {Shape::circle(0.1F, {-9, 9})}});
        editor.workspace().open({scene});
        editor.key(Qt::Key_8, Qt::ControlModifier);
        editor.trigger("snapshot.take");
        editor.step(30);
        editor.trigger("snapshot.take");
        editor.child<QListWidget>("snapshots")->selectAll();
        editor.trigger("snapshot.compare");
        auto* dialog = editor.child<QDialog>("comparison");
        QVERIFY(dialog->findChild<QLabel*>("summary")->text().contains("3 bodies differ"));
        auto* table = dialog->findChild<QTreeWidget*>();
        QCOMPARE(table->topLevelItem(0)->text(0) + ", " + table->topLevelItem(0)->text(3), "body 4, 10 m/s");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(table->topLevelItem(0)).center());
        QCOMPARE(editor.selectedBody(), BodyId{4});
    }
};

TOPPLE_TEST(StateWorkTest)
#include "state_work_test.moc"
