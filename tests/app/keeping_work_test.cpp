#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/heap.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTest>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

/// What the user made must outlast Reset, a save and a crash.
class KeepingWorkTest : public QObject {
    Q_OBJECT

    static QDir backups() { return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery"}; }
    static std::optional<SceneFile> backup() {
        const QFileInfoList files = backups().entryInfoList({"*.topple.json"});
        return files.isEmpty() ? std::nullopt : std::optional(readSceneFile(files.front().filePath()).file);
    }
    static void lift(Workspace& workspace) {
        QVERIFY(workspace.edit("Lift", [](Draft& draft) { draft.scene.world.gravity = {0, 1}; }));
    }

private Q_SLOTS:
    void cleanup() {
        backups().removeRecursively();
        QSettings().clear();
    }

    void backupOutlivesAnEditorThatRunsOutOfMemory() {
        try {
            MainWindow window;
            lift(window.workspace());
            QTRY_VERIFY_WITH_TIMEOUT(backup(), 30'000);
            const auto refusal = window.workspace().tryEdit("Too much", [](Draft&) { throw std::bad_alloc(); });
            QVERIFY(toQt(refusal->cause).contains("not enough memory"));
            throw std::bad_alloc();
        } catch (const std::bad_alloc&) {
            QVERIFY(RecoveryFile::findAbandoned() && backup()->design.world.gravity.y == 1);
        }
    }

    void backupDoesNotWaitForALongStep() {
        Workspace workspace;
        const Autosave autosave(workspace);
        workspace.open({slowScene()});
        workspace.settle();
        workspace.simulation().stepBy(1);
        lift(workspace);
        QTRY_VERIFY_WITH_TIMEOUT(backup(), 60'000);
        QVERIFY(backup()->design.world.gravity.y == 1 && workspace.simulation().frame()->step == 0);
    }

    void failedBackupIsToldWithoutAnotherEditAndTriedAgain() {
        Workspace workspace;
        const Autosave autosave(workspace);
        QSignalSpy failures(&autosave, &Autosave::failed);
        QVERIFY(backups().removeRecursively());
        lift(workspace);
        QTRY_COMPARE_WITH_TIMEOUT(failures.size(), 1, 30'000);
        QVERIFY(failures[0][0].toString().contains("No such file or directory"));
        backups().mkpath(".");
        QTRY_VERIFY_WITH_TIMEOUT(backup(), 30'000);
    }

    void designIsBackedUpWhenItsSnapshotsCannotBe() {
        Workspace workspace;
        Autosave autosave(workspace);
        workspace.open({sceneWithFloor(), {}, {{"late", std::make_shared<const Moment>(Moment{kMaxStep + 1})}}});
        lift(workspace);
        QVERIFY(!autosave.flush());
        QCOMPARE(backup()->design.world.gravity.y, 1.0F);
    }

    void recoveredWorkDoesNotOverwriteAnotherEditorsSave_data() {
        QTest::addColumn<bool>("savedElsewhere");
        QTest::newRow("saved elsewhere") << true;
        QTest::newRow("untouched") << false;
    }

    void recoveredWorkDoesNotOverwriteAnotherEditorsSave() {
        QFETCH(bool, savedElsewhere);
        EditorDriver editor;
        const QString path = editor.folder.filePath("level.topple.json");
        writeFile(path, writeScene({sceneWithFloor()}));
        {
            MainWindow crashing;
            QVERIFY(crashing.file().open(path));
            if (savedElsewhere) // Before the last backup, so that the times of the two files do not give it away.
                writeFile(path, writeScene({}));
            lift(crashing.workspace());
            QTRY_VERIFY_WITH_TIMEOUT(backup(), 30'000);
        }
        editor.willAnswer(QMessageBox::Open);
        QVERIFY(editor.window.file().offerRecovery());
        editor.willAnswer(QMessageBox::Cancel);
        QCOMPARE(editor.window.file().save(), !savedElsewhere);
        QCOMPARE(readSceneFile(path).file.design.bodies.empty(), savedElsewhere);
    }

    void scriptIsBackedUpWhileItIsTyped() {
        EditorDriver editor;
        Scene scene;
        ofKind<Script>(scene).add({.source = "-- old"});
        editor.workspace().open({scene});
        editor.key(Qt::Key_0, Qt::ControlModifier);
        auto* source = editor.child<QPlainTextEdit>("source");
        source->setFocus();
        QTest::keyClicks(source, "function unfinished(");
        QTRY_VERIFY_WITH_TIMEOUT(backup(), 30'000);
        QCOMPARE(ofKind<Script>(backup()->design).begin()->source, "function unfinished(-- old");
        QCOMPARE(ofKind<Script>(editor.design()).begin()->source, "-- old");
        source->undo();
        QTRY_VERIFY_WITH_TIMEOUT(backups().entryList({"*.topple.json"}).isEmpty(), 30'000);
    }

    void descriptionIsBackedUpWhileItIsTyped() {
        EditorDriver editor;
        auto* description = editor.child<QPlainTextEdit>("world.description");
        description->setFocus();
        QTest::keyClicks(description, "Which one ");
        QTRY_VERIFY_WITH_TIMEOUT(backup(), 30'000);
        QCOMPARE(backup()->design.view.description, "Which one ");
        QTest::keyClicks(description, "wins?");
        QTRY_COMPARE(editor.design().view.description, "Which one wins?");
    }

    void exportDoesNotReplaceTheScenesOwnFile() {
        EditorDriver editor;
        const QString path = editor.folder.filePath("level.json");
        QVERIFY(editor.window.file().saveAs(path));
        editor.willAnswer(QMessageBox::Ok);
        QVERIFY(!editor.window.sceneExporter().write({.path = path, .format = findFormat("matter")}));
        QTRY_VERIFY(editor.lastQuestion.contains("its own file"));
        QCOMPARE(readSceneFile(path).format, &nativeFormat());
    }

    void arrangingAfterAPlaytestOffersToKeepIt() {
        EditorDriver editor;
        const BodyId crate = editor.draw("box", {{-3, 3}, {-2, 4}});
        const BodyId other = editor.draw("box", {{5, 3}, {6, 4}});
        editor.chooseTool("select");
        editor.step(120);
        QCOMPARE(editor.notice(), "");
        editor.drag({{-2.3F, 0.3F}, {1, 5}});
        QVERIFY(editor.notice().contains("Reset puts them back"));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.notice(), "");
        editor.key(Qt::Key_Y, Qt::ControlModifier);
        const Vec2 placed = editor.motion(crate).position;
        const Motion otherStart = editor.design().startOf(other);

        editor.step(30);
        editor.trigger("run.reset");
        QTest::mouseClick(editor.child<QToolButton>("offer"), Qt::LeftButton);
        QVERIFY(editor.motion(crate).position == placed && editor.motion(other) == otherStart);
        editor.drag({placed, placed + Vec2{2, 0}});
        QCOMPARE(editor.notice(), "");
    }

    void viewIsSavedOnceItHasMoved() {
        EditorDriver editor;
        const QString path = editor.folder.filePath("view.topple.json");
        const std::optional<Bounds> opened = editor.design().view.area;
        QVERIFY(editor.window.file().saveAs(path));
        QVERIFY(readSceneFile(path).file.design.view.area == opened);

        editor.trigger("view.zoomIn");
        editor.key(Qt::Key_Right);
        const Bounds chosen = editor.canvas.visibleArea();
        QVERIFY(!editor.window.isWindowModified() && editor.window.file().save());
        editor.window.file().newScene();
        editor.frame();
        editor.window.file().open(path);
        editor.frame();
        const Bounds reopened = editor.canvas.visibleArea();
        QVERIFY(distance(reopened.low, chosen.low) < 0.01F && distance(reopened.high, chosen.high) < 0.01F);
    }

    void followedBodyIsCentredAfterOpening() {
        EditorDriver editor;
        editor.window.file().open(sourcePath("tests/fixtures/cases/drawn-car.topple.json"));
        for (const int steps : {0, 100}) {
            editor.step(steps);
            QVERIFY(distance(editor.canvas.visibleArea().center(), editor.motion(BodyId{2}).position) < 0.01F);
        }
    }

    void firstSceneIsShownWithRoomAroundIt() {
        EditorDriver editor;
        editor.window.start();
        editor.frame();
        const Bounds walls =
            boundsOf(*editor.design().bodies.begin(), editor.design().bodies.begin()->start.transform());
        const Bounds area = *editor.design().view.area;
        QVERIFY(area.low.x < walls.low.x - 0.5F && area.high.x > walls.high.x + 0.5F);
        QVERIFY(editor.canvas.toScreen(walls.high).x() < editor.canvas.width() - 10);
    }

    void saveDialogRefusesTheNameOfAnotherFormat() {
        EditorDriver editor;
        editor.willPickFile(editor.folder.filePath("level.tscn"));
        editor.willAnswer(QMessageBox::Ok);
        QTimer poll;
        poll.callOnTimeout([&] {
            if (!editor.lastQuestion.isEmpty()) {
                poll.stop();
                editor.willPickFile(editor.folder.filePath("level"));
            }
        });
        poll.start(5);
        QVERIFY(editor.window.file().save() && editor.lastQuestion.contains("should end in .json and not in .tscn"));
        QCOMPARE(QDir(editor.folder.path()).entryList(QDir::Files), QStringList("level.topple.json"));

        editor.willAnswer(QMessageBox::Ok);
        QVERIFY(!editor.window.viewExporter().writePicture("/dev/full", editor.canvas.asPng()));
        QTRY_VERIFY(editor.lastQuestion.contains("No space left on device"));
    }

    void thumbnailsAreDrawnOnlyForSnapshotsInView() {
        EditorDriver editor;
        editor.key(Qt::Key_8, Qt::ControlModifier);
        SceneFile file{collapsingPile(2)};
        for (int step = 1; step <= 10'000; ++step)
            file.snapshots.push_back({std::to_string(step), std::make_shared<const Moment>(Moment{step})});
        const double before = heapInUse();
        editor.workspace().open(file);
        auto* list = editor.child<QListWidget>("snapshots");
        for (int row = 0; row < 10'000; row += 100) {
            list->scrollToItem(list->item(row));
            list->viewport()->repaint();
        }
        QVERIFY(list->isVisible() && !list->item(9999)->icon().isNull());
        QCOMPARE_LT(heapInUse() - before, 30);
    }
};

TOPPLE_TEST(KeepingWorkTest)
#include "keeping_work_test.moc"
