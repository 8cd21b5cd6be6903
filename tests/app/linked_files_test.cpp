#include "app/window/files/remembered_files.h"
#include "app/window/present/slide_show.h"
#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/art.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/panels/plots/plot_view.h"
#include "widgets/present/present_window.h"

#include <QSettings>
#include <QTest>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

/// The pictures and slides that a scene names, in the window.
class LinkedFilesTest : public QObject {
    Q_OBJECT

    static QString put(const EditorDriver& editor, const QString& name, const QByteArray& bytes) {
        QString path = editor.folder.filePath(name);
        QDir().mkpath(QFileInfo(path).path());
        writeFile(path, bytes);
        return path;
    }
    static QByteArray sceneOf(const std::vector<Image>& images) {
        Scene scene;
        for (const Image& image : images)
            ofKind<Image>(scene).add(image);
        return writeScene({scene});
    }
    static int widthShown(EditorDriver& editor) { return ofKind<Image>(editor.design()).begin()->picture.width; }
    static void acceptOffer(EditorDriver& editor, const QString& text) {
        auto* button = editor.child<QToolButton>("offer");
        QVERIFY(button->isVisible());
        QCOMPARE(button->text(), text);
        QTest::mouseClick(button, Qt::LeftButton);
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void oneClickAllowsAFolderAndIsRemembered() {
        EditorDriver editor;
        put(editor, "images/cars/a.png", toQtBytes(pictureOf(quarters(4, 4)).bytes()));
        put(editor, "images/sky/b.png", toQtBytes(pictureOf(quarters(6, 6)).bytes()));
        const QString level =
            put(editor, "levels/1.json", sceneOf({{.file = "../images/cars/a.png"}, {.file = "../images/sky/b.png"}}));
        editor.window.file().open(level);
        QVERIFY(editor.notice().endsWith(editor.folder.filePath("images")) && picturesOf(editor.design()).empty());
        editor.workspace().edit("Title", [](Draft& draft) { draft.scene.view.title = "The offer stays"; });
        acceptOffer(editor, "Allow Folder");
        QVERIFY(missingPictures(editor.design()).isEmpty() && editor.notice().isEmpty());

        EditorDriver later;
        later.window.file().open(level);
        QVERIFY(picturesOf(later.design()).size() == 2 && later.notice().isEmpty());
        forgetAllowed();
        later.window.file().open(level);
        QVERIFY(picturesOf(later.design()).empty());
    }

    void embeddedPictureIsReplacedOnlyOnRequest() {
        EditorDriver editor;
        const QString level = put(editor, "level.json", sceneOf({imageOf(quarters(4, 4), "a.png")}));
        put(editor, "a.png", toQtBytes(pictureOf(quarters(6, 6)).bytes()));
        editor.window.file().open(level);
        QVERIFY(widthShown(editor) == 4 && editor.window.file().save());
        editor.window.file().open(level);
        QCOMPARE(widthShown(editor), 4);
        acceptOffer(editor, "Use the File");
        QCOMPARE(widthShown(editor), 6);
        editor.trigger("edit.undo");
        QCOMPARE(widthShown(editor), 4);
    }

    void droppedPictureStaysLinkedThoughTheFileNamesNoFolder() {
        EditorDriver editor;
        const QString source = put(editor, "Holiday with Ann/crate.png", toQtBytes(pictureOf(quarters(4, 4)).bytes()));
        editor.draw("box", {{0, 2}, {2, 4}});
        editor.drop(source, {1, 3});
        const QString level = put(editor, "levels/1.topple.json", {});
        QVERIFY(editor.window.file().saveAs(level) && !readFile(level).contains("Holiday"));
        editor.window.file().open(level);
        QCOMPARE(toQt(ofKind<Image>(editor.design()).begin()->picture.source), source);

        editor.willAnswer(QMessageBox::Ok);
        QVERIFY(!editor.window.viewExporter().writePicture(source, editor.canvas.asPng()));
        QTRY_VERIFY(editor.lastQuestion.contains("would replace a picture of the scene"));
    }

    void fileThatBecomesALinkIsNotFollowedOutside() {
        EditorDriver editor;
        const QString own = put(editor, "level/a.png", toQtBytes(pictureOf(quarters(4, 4)).bytes()));
        const QString secret = put(editor, "private/b.png", toQtBytes(pictureOf(quarters(60, 60)).bytes()));
        const QString level = put(editor, "level/1.json", sceneOf({imageOf(quarters(4, 4), "a.png")}));
        editor.window.file().open(level);
        QVERIFY(QFile::remove(own) && QFile::link(secret, own));
        QTRY_VERIFY(editor.notice().contains("has become a link"));
        QCOMPARE(widthShown(editor), 4);
        editor.window.file().open(level);
        QVERIFY(editor.notice().endsWith(editor.folder.filePath("private")));
    }

    void slidesPicturesAreAskedForBeforeTheTalk() {
        EditorDriver editor;
        put(editor, "talk/art/a.png", toQtBytes(pictureOf(quarters(4, 4)).bytes()));
        const QString elsewhere = put(editor, "photos/b.png", toQtBytes(pictureOf(quarters(6, 6)).bytes()));
        put(editor, "talk/parts/one.json", sceneOf({{.file = "../art/a.png"}, {.file = "../../photos/b.png"}}));
        Scene list;
        list.view.slides = {{"parts/one.json"}};
        editor.window.file().open(put(editor, "talk/talk.json", writeScene({list})));
        editor.willAnswer(QMessageBox::Open);
        editor.trigger("present.start");
        QVERIFY(editor.lastQuestion.endsWith("them?\n\n" + elsewhere) && picturesOf(editor.design()).size() == 2);
    }

    void fullScreenLeavesOutThePlotsOfHiddenBodies() {
        EditorDriver editor;
        Scene scene;
        for (const char* name : {"secret", "shown"})
            scene.view.plots.push_back({{scene.bodies.add({.name = name, .shapes = {Shape::circle(1)}}), "speed"}});
        scene.metadata.set(BodyId{1}, {.hidden = true});
        editor.workspace().open({scene});
        editor.trigger("present.start");
        const PlotData plots = editor.window.findChild<PresentWindow*>()->findChild<PlotView*>()->data();
        QCOMPARE(plots.curves.size(), 1U);
        QCOMPARE(plots.curves[0].label, "Speed of shown");
    }

    void pictureThatChangesOnDiskLeavesRedo() {
        EditorDriver editor;
        put(editor, "a.png", toQtBytes(pictureOf(quarters(4, 4)).bytes()));
        editor.window.file().open(put(editor, "level.json", sceneOf({{.file = "a.png"}})));
        Document& document = editor.workspace().document();
        for (const float pull : {1.0F, 2.0F})
            editor.workspace().edit("Pull", [pull](Draft& draft) { draft.scene.world.gravity.y = pull; });
        document.undo();
        document.undo();
        put(editor, "a.png", toQtBytes(pictureOf(quarters(60, 60)).bytes()));
        QTRY_COMPARE(widthShown(editor), 60);
        for (const float pull : {1.0F, 2.0F}) {
            document.redo();
            QVERIFY(editor.design().world.gravity.y == pull && widthShown(editor) == 60);
        }
        document.undo();
        document.undo();
        QVERIFY(editor.design().world.gravity.y == -10 && widthShown(editor) == 60 && document.isModified());
        document.undo();
        QVERIFY(widthShown(editor) == 4 && !document.isModified());
    }

    void slideOutsideTheFolderIsAskedForOnce() {
        EditorDriver editor;
        const QString secret = put(editor, "private/plan.json", writeScene({sceneWithFloor()}));
        put(editor, "mail/parts/one.json", writeScene({sceneWithFloor()}));
        Scene talk;
        talk.view.slides = {{"parts/one.json"}, {":/examples/02-car.topple.json"}};
        editor.window.file().open(put(editor, "mail/talk.json", writeScene({talk})));
        const auto prepares = [&] {
            return SlideShow(editor.workspace(), editor.window.file(), editor.window.tasks()).prepare();
        };
        QVERIFY(prepares());

        talk.view.slides.push_back({"../private/plan.json"});
        editor.window.file().open(put(editor, "mail/talk.json", writeScene({talk})));
        editor.willAnswer(QMessageBox::Cancel);
        QVERIFY(!prepares() && editor.lastQuestion.endsWith("them?\n\n" + secret));
        editor.willAnswer(QMessageBox::Open);
        QVERIFY(prepares());
        QVERIFY(prepares());
    }

    void slideThatWasSavedElsewhereDuringTheTalkIsNotOverwritten() {
        EditorDriver editor;
        const QString slide = put(editor, "one.json", writeScene({sceneWithFloor()}));
        Scene list;
        list.view.slides = {{"one.json"}};
        editor.window.file().open(put(editor, "talk.json", writeScene({list})));
        SlideShow talk(editor.workspace(), editor.window.file(), editor.window.tasks());
        QVERIFY(talk.prepare());
        writeFile(slide, writeScene({}));
        talk.goTo(0);
        editor.willAnswer(QMessageBox::Cancel);
        QVERIFY(!editor.window.file().save() && readFile(slide) == writeScene({}));
    }
};

TOPPLE_TEST(LinkedFilesTest)
#include "linked_files_test.moc"
