#include "app/examples/examples.h"
#include "app/window/files/remembered_files.h"
#include "app/window/help/examples_dialog.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/run/digest.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QAbstractButton>
#include <QDoubleSpinBox>
#include <QDropEvent>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>

using namespace topple;
using namespace topple::test;

class EditorTest : public QObject {
    Q_OBJECT

    static QString writeTo(EditorDriver& editor, const QString& name, const Scene& scene) {
        writeFile(editor.folder.filePath(name), writeScene({scene}));
        return editor.folder.filePath(name);
    }

    static QStringList recoveryFiles() {
        return QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery")
            .entryList({"*.topple.json"});
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void drawJoinPlayEditUndoSaveAndReopen() {
        EditorDriver editor;
        const BodyId box = editor.draw("box", {{-2, 3}, {1, 4}});
        const BodyId ball = editor.draw("circle", {{4, 5}, {5, 5}});
        editor.draw("spring", {{0, 3.5F}, {4, 5}});
        const Joint spring = *editor.design().joints.begin();
        QVERIFY(spring.stiffness > 0 && (std::set{spring.bodyA, spring.bodyB} == std::set{box, ball}));

        editor.key(Qt::Key_Space);
        QTRY_VERIFY(editor.frame().step > 20);
        TablePanel& table = editor.showTable(ItemKind::Body);
        editor.typeInCell(table, 1, "mass", "12,5");
        editor.typeInCell(table, 2, "mass", "3 * 4");
        QCOMPARE(editor.design().bodies.find(ball)->mass, 12.0F);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!editor.design().bodies.find(ball)->mass && editor.design().bodies.find(box)->mass == 12.5F);
        QVERIFY(editor.frame().running && editor.window.isWindowModified());

        editor.key(Qt::Key_Space);
        const QString path = editor.folder.filePath("first.topple.json");
        editor.willPickFile(editor.folder.filePath("first"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!editor.window.isWindowModified());
        QCOMPARE(recentFiles(), QStringList(path));
        const Scene design = editor.design();
        const Frame saved = editor.frame();
        editor.step(50);
        const QString later = toQt(motionHash(*editor.frame().world));

        editor.key(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(editor.design().bodies.size(), 1U);
        editor.willPickFile(path);
        editor.key(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(editor.design().bodies == design.bodies && editor.design().joints.size() == 1);
        QCOMPARE(writeScene({editor.design()}), writeScene({design}));
        QVERIFY(editor.frame().step == saved.step && !editor.frame().running);
        QCOMPARE(motionHash(*editor.frame().world), motionHash(*saved.world));
        editor.step(50);
        QCOMPARE(toQt(motionHash(*editor.frame().world)), later);
    }

    void secondSceneReplacesTheFirstEverywhere() {
        EditorDriver editor;
        Scene second = collapsingPile(2);
        second.view.plots = {{{BodyId{3}, "position.y"}}};
        QVERIFY(editor.window.file().open(writeTo(editor, "a.json", everyJointScene())));
        editor.step(10);
        QVERIFY(editor.window.file().open(writeTo(editor, "b.json", second)));
        editor.step(120);
        QCOMPARE(editor.frame().world->awakeCount, 0U);
        editor.typeInInspector("world.gravity.y", "5");
        editor.step(60);
        const float height = editor.motion(BodyId{3}).position.y;
        QVERIFY(editor.motion(BodyId{2}).position.y > 2.9F && height > 3.9F);
        QCOMPARE(editor.workspace().simulation().recording().read({BodyId{3}, "position.y"}, 0, 999).values.back(),
                 height);
        TablePanel& table = editor.showTable(ItemKind::Body);
        const QAbstractItemModel& rows = *table.view()->model();
        QCOMPARE(rows.rowCount(), 3);
        QCOMPARE(rows.index(2, table.columnOf("position.y")).data().toString(), QString::number(height, 'f', 3));
    }

    void unreadableFileLeavesTheSceneAlone() {
        EditorDriver editor;
        const QString path = editor.folder.filePath("<b>bad.json");
        writeFile(path, "{\n  \"format\" 1}");
        const Scene before = editor.design();
        editor.willAnswer(QMessageBox::Ok);
        QVERIFY(!editor.window.file().open(path));
        QTRY_VERIFY(editor.lastQuestion.contains("<b>bad.json: line 2, column 12: not valid JSON"));
        QVERIFY(editor.design() == before);
    }

    void unsavedWorkAndOtherPeoplesChangesAreAskedAbout() {
        EditorDriver editor;
        const QString path = writeTo(editor, "shared.topple.json", collapsingPile(2));
        editor.window.file().open(path);
        editor.typeInInspector("world.gravity.y", "-3");
        editor.willAnswer(QMessageBox::Cancel);
        QVERIFY(!editor.window.close() && editor.lastQuestion.contains("Save the changes"));

        writeFile(path, "theirs");
        editor.willAnswer(QMessageBox::Cancel);
        QVERIFY(!editor.window.file().save() && editor.lastQuestion.contains("another program"));
        QCOMPARE(readFile(path), "theirs");

        editor.willAnswer(QMessageBox::Ok);
        QVERIFY(!editor.window.file().saveAs(editor.folder.filePath("missing/folder.json")));
        QTRY_VERIFY(editor.lastQuestion.contains("cannot be written"));
        QVERIFY(editor.window.isWindowModified());
    }

    void savingTakesWhatIsStillBeingTyped() {
        EditorDriver editor;
        const QString path = writeTo(editor, "pile.topple.json", collapsingPile(2));
        editor.window.file().open(path);
        editor.frame();
        auto* field = editor.child<QLineEdit>("world.gravity.y");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "-3");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readSceneFile(path).file.design.world.gravity.y, -3.0F);

        // An export takes what is being typed too.
        field->selectAll();
        QTest::keyClicks(field, "-4");
        const QString exported = editor.folder.filePath("exported.topple.json");
        QVERIFY(editor.window.sceneExporter().write({.path = exported, .format = &nativeFormat()}));
        QCOMPARE(readSceneFile(exported).file.design.world.gravity.y, -4.0F);
        QVERIFY(editor.window.isWindowModified());
    }

    void tableGoesDownOnEnterAndSortsAnewInAPause() {
        EditorDriver editor;
        Scene scene;
        scene.bodies.add({.start = {{0, 0}, 0, {60, 0}}, .shapes = {Shape::circle(1)}});
        scene.bodies.add({.start = {{5, 9}}, .shapes = {Shape::circle(1)}});
        editor.workspace().open({scene});
        TablePanel& table = editor.showTable(ItemKind::Body);
        table.view()->sortByColumn(table.columnOf("position.x"), Qt::AscendingOrder);
        editor.typeInCell(table, 0, "mass", "2");
        QCOMPARE(table.view()->currentIndex().row(), 1);
        editor.step(10);
        QTRY_COMPARE(table.view()->model()->index(0, 0).data().toString(), "2");
    }

    void spareBackspaceInAPolygonDeletesNothing() {
        EditorDriver editor;
        editor.draw("circle", {{2, 5}, {3, 5}});
        editor.draw("polygon", {{-3, 5}});
        editor.key(Qt::Key_Backspace);
        editor.key(Qt::Key_Backspace);
        QCOMPARE(editor.design().bodies.size(), 2U);
    }

    void droppedForeignFileIsNeverOverwritten() {
        EditorDriver editor;
        const QString path = editor.folder.filePath("state.json");
        const QByteArray matter = R"([{"type": "circle", "x": 100, "y": 50, "radius": 20}])";
        writeFile(path, matter);
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter(QPoint(300, 300), Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&editor.window, &enter);
        QApplication::sendEvent(&editor.window, &drop);
        QTRY_COMPARE(editor.window.file().name(), "state");
        editor.willPickFile(editor.folder.filePath("state.topple.json"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readFile(path), matter);

        writeFile(editor.folder.filePath("rows.json"), "[[0, 300, -200, 0, 0, 0, 0]]");
        QVERIFY(editor.window.importer().applyStateFrom(editor.folder.filePath("rows.json")));
        QVERIFY(editor.motion(BodyId{0}).position == (Vec2{3, 2}));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.motion(BodyId{0}).position == (Vec2{1, -0.5F}));
    }

    void snapshotsReturnExactlyAndAreSaved() {
        EditorDriver editor;
        const QString path = writeTo(editor, "pile.topple.json", collapsingPile());
        editor.window.file().open(path);
        editor.step(90);
        editor.key(Qt::Key_F5);
        editor.step(100);
        const QString end = toQt(motionHash(*editor.frame().world));
        editor.key(Qt::Key_F9);
        editor.window.workspace().simulation().setGhostShown(true);
        editor.window.workspace().settle();
        QVERIFY(editor.frame().firstStep == 0 && editor.frame().lastStep == 90 && editor.frame().ghost);
        editor.step(100);
        QCOMPARE(toQt(motionHash(*editor.frame().world)), end);
        editor.trigger("file.designOnly");
        QVERIFY(editor.window.file().saveAs(path));
        editor.window.file().open(path);
        QCOMPARE(editor.frame().step, 0);
        QVERIFY(!editor.child<QListWidget>("snapshots")->item(0)->icon().isNull());
        editor.key(Qt::Key_F9);
        QCOMPARE(editor.frame().step, 90);
        editor.step(100);
        QCOMPARE(toQt(motionHash(*editor.frame().world)), end);
        editor.key(Qt::Key_Comma);
        QVERIFY(editor.frame().step == 189 && editor.frame().lastStep == 190);
    }

    /// Also the editor that the next test starts and kills.
    void unsavedWorkIsAutosaved() {
        EditorDriver editor;
        editor.draw("circle", {{2, 5}, {3, 5}});
        editor.step(25);
        QTRY_COMPARE_WITH_TIMEOUT(recoveryFiles().size(), 1, 30'000);
        if (qEnvironmentVariableIsSet("TOPPLE_TEST_HOME"))
            QTest::qWait(60'000);
    }

    void killedEditorsWorkIsOfferedBack() {
        QVERIFY(recoveryFiles().isEmpty());
        QProcess doomed;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TOPPLE_TEST_HOME", qEnvironmentVariable("XDG_DATA_HOME"));
        doomed.setProcessEnvironment(environment);
        doomed.start(QCoreApplication::applicationFilePath(), {"EditorTest", "unsavedWorkIsAutosaved"});
        QTRY_COMPARE_WITH_TIMEOUT(recoveryFiles().size(), 1, 50'000);
        QVERIFY(!RecoveryFile::findAbandoned());
        doomed.kill();
        doomed.waitForFinished();
        {
            EditorDriver editor;
            editor.willAnswer(QMessageBox::Open);
            editor.window.start();
            QVERIFY(editor.design().bodies.size() == 2 && editor.window.isWindowModified());
            QVERIFY(editor.design().startOf(BodyId{2}).position == (Vec2{2, 5}));
            QCOMPARE(recoveryFiles().size(), 1);
            editor.willAnswer(QMessageBox::Discard);
            QVERIFY(editor.window.close() && recoveryFiles().isEmpty());
        }
    }

    void firstStartPlaysAnExampleAndTheLayoutIsRemembered() {
        {
            EditorDriver editor;
            editor.window.start();
            QVERIFY(editor.frame().running && editor.design().bodies.size() > 20);
            editor.step(int(118 - editor.frame().step));
            editor.workspace().selection().set({.bodies = {BodyId{3}}});
            editor.screenshot("editor");
            editor.showTable(ItemKind::Joint);
            QVERIFY(editor.window.close());
        }
        EditorDriver editor;
        editor.window.start();
        QCOMPARE(editor.design().bodies.size(), 1U);
        QCOMPARE(editor.child<QTabWidget>("bottomPanel")->currentIndex(), 2);
        QVERIFY(editor.window.minimumSizeHint().width() <= 1280 && editor.window.minimumSizeHint().height() <= 690);
    }

    void noShortcutIsTakenTwice() {
        const EditorDriver editor;
        QHash<QKeySequence, const QAction*> owners;
        for (const QMenu* menu : editor.window.menuBar()->findChildren<QMenu*>()) {
            for (const QAction* action : menu->actions()) {
                for (const QKeySequence& keys : action->shortcuts()) {
                    QVERIFY2(owners.value(keys, action) == action, qPrintable(keys.toString()));
                    owners.insert(keys, action);
                }
            }
        }
        QVERIFY(owners.size() > 50);
    }

    void everyExampleRunsWithoutAWarning() {
        QVERIFY(examplePaths().size() >= 10);
        for (const QString& path : examplePaths()) {
            const ReadResult read = readSceneFile(path);
            QVERIFY2(read.report.empty() && warningsOf(read.file.design).empty(), qPrintable(path));
            Rig rig(read.file.design);
            for (int step = 0; step < 600; ++step)
                QVERIFY2(rig.run(1) && !rig.player.state()->fault, qPrintable(path));
            QVERIFY2(rig.player.moment().brokenJoints.empty(), qPrintable(path));
        }
        EditorDriver editor;
        editor.trigger("file.examples");
        auto* gallery = editor.window.findChild<ExamplesDialog*>()->findChild<QListWidget*>();
        QTest::keyClick(gallery, Qt::Key_Right);
        QTest::keyClick(gallery, Qt::Key_Return);
        QTRY_COMPARE(editor.window.file().name(), "Ragdolls on stairs");
    }

    void exportOffersTheScaleAndTheStartAndCanBeRepeated() {
        EditorDriver editor;
        const BodyId ball = editor.draw("circle", {{0, 4}, {0.5F, 4}});
        editor.step(30);
        QVERIFY(!editor.child<QAction>("file.exportAgain")->isEnabled());
        const QString path = editor.folder.filePath("level.json");
        const auto exportedHeight = [&] {
            return QJsonDocument::fromJson(readFile(path)).array().last().toObject()["y"].toDouble() / -50;
        };
        const auto exportFrom = [&](int when) {
            QFile::remove(path);
            const auto formats = allFormats().subspan(1);
            const auto engine = std::ranges::find(formats, &matterArrayFormat()) - formats.begin();
            editor.exportAs("game", path, {{"engine", engine}, {"when", when}, {"scale", 50}});
        };
        exportFrom(0);
        QVERIFY(std::abs(exportedHeight() - editor.design().startOf(ball).position.y) < 1e-4);
        exportFrom(1);
        editor.step(5);
        QVERIFY(exportedHeight() > editor.motion(ball).position.y + 0.1);
        editor.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(std::abs(exportedHeight() - editor.motion(ball).position.y) < 1e-4);
    }
};

TOPPLE_TEST(EditorTest)
#include "editor_test.moc"
