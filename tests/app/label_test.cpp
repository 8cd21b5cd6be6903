#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/scene_diff.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/painting/render.h"

#include <QApplication>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSettings>
#include <QTest>
#include <QXmlStreamReader>

using namespace topple;
using namespace topple::test;

class LabelTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kCrate{2};

    static void openYard(EditorDriver& editor) {
        Scene scene = sceneWithFloor();
        scene.bodies.add({.name = "crate", .start = {{2, 3}, 0.5F}, .shapes = {Shape::box(2, 2)}});
        scene.view.area = Bounds{{-8, -1}, {8, 8}};
        editor.workspace().open({scene});
        editor.frame();
    }

    static void type(EditorDriver& editor, const QString& text, Qt::Key end = Qt::Key_Return) {
        QVERIFY(editor.child<QWidget>("textBox")->hasFocus());
        QTest::keyClicks(QApplication::focusWidget(), text);
        editor.key(end);
    }

    static void write(EditorDriver& editor, const Points& path, const QString& text) {
        editor.chooseTool("label");
        editor.drag(path);
        type(editor, text);
        editor.chooseTool("select");
    }

    static const Table<Label>& labels(EditorDriver& editor) { return ofKind<Label>(editor.design()); }
    static Label last(EditorDriver& editor) {
        return *std::next(labels(editor).begin(), std::ssize(labels(editor)) - 1);
    }
    static Vec2 placeOf(EditorDriver& editor, const Label& label) {
        return editor.frame().world->transformOf(label.body).toWorld(label.position);
    }

    /// Returns the bounds of all that differs from the corner's colour.
    static QRect paintedArea(const QImage& image) {
        QRect area;
        for (int i = 0; i < image.width() * image.height(); ++i) {
            if (const QPoint at(i % image.width(), i / image.width()); image.pixel(at) != image.pixel(0, 0))
                area |= QRect(at, at);
        }
        return area;
    }

    static QString samplePath() { return sourcePath("tests/fixtures/version-2.topple.json"); }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void isTypedInPlaceEditedAndUndone() {
        EditorDriver editor;
        openYard(editor);
        editor.key(Qt::Key_A);
        editor.click({-4, 5});
        type(editor, "never", Qt::Key_Escape);
        editor.click({-4, 5});
        QVERIFY(labels(editor).empty());
        type(editor, "Drop box b"); // Each of these is some tool's key.
        QVERIFY(last(editor).text == "Drop box b" && last(editor).body == kWorld);
        QCOMPARE(editor.child<QLabel>("title")->text(), "Label 1");

        editor.chooseTool("select");
        QTest::mouseDClick(&editor.canvas, Qt::LeftButton, {}, editor.canvas.toScreen({-3.5F, 5}).toPoint());
        QTest::keyClicks(QApplication::focusWidget(), "one");
        editor.key(Qt::Key_Return, Qt::ShiftModifier);
        type(editor, "two");
        QCOMPARE(last(editor).text, "one\ntwo");

        editor.drag({{-4, 5}, {-2, 6}});
        QVERIFY(distance(last(editor).position, {-2, 6}) < 0.1F);
        editor.key(Qt::Key_Delete);
        QVERIFY(labels(editor).empty());
        for (int steps = 0; steps < 3; ++steps)
            editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(last(editor).text == "Drop box b" && distance(last(editor).position, {-4, 5}) < 0.1F);
    }

    void ridesOnItsBodyAndIsCopiedAndDeletedWithIt() {
        EditorDriver editor;
        openYard(editor);
        write(editor, {{2, 3}, {2, 6}}, "2 kg");
        QVERIFY(last(editor).body == kCrate && std::abs(last(editor).angle + 0.5F) < 1e-5F);
        editor.step(20);
        QVERIFY(distance(placeOf(editor, last(editor)), editor.motion(kCrate).position + Vec2{0, 3}) < 0.1F);

        editor.click(editor.motion(kCrate).position);
        editor.trigger("edit.copy");
        editor.trigger("edit.paste");
        QVERIFY(labels(editor).size() == 2 && last(editor).body == editor.selectedBody() &&
                last(editor).body != kCrate);
        editor.trigger("edit.delete");
        QCOMPARE(labels(editor).size(), 1U);

        editor.click(placeOf(editor, last(editor)));
        editor.trigger("edit.duplicate");
        QVERIFY(labels(editor).size() == 2 && last(editor).body == kWorld && editor.design().bodies.size() == 2);
    }

    void isInspectedAndListed() {
        EditorDriver editor;
        openYard(editor);
        auto* table = editor.child<TablePanel>("labels");
        const auto* kinds = editor.child<QListWidget>("otherKinds");
        write(editor, {{-4, 5}}, "hello");
        QCOMPARE(kinds->findItems("Labels (1)", Qt::MatchExactly).size(), 1);

        const Vec2 before = placeOf(editor, last(editor));
        editor.typeInInspector("label.body", "crate");
        editor.typeInInspector("label.color", "#ff0000");
        QVERIFY(last(editor).body == kCrate && distance(placeOf(editor, last(editor)), before) < 1e-4F);
        editor.trigger("panel.other items");
        editor.child<QListWidget>("otherKinds")
            ->setCurrentItem(kinds->findItems("Labels", Qt::MatchStartsWith).constFirst());
        editor.typeInCell(*table, 0, "size", "80 cm");
        QVERIFY(last(editor).size == 0.8F && last(editor).color == Color::fromRgb(0xFF0000));
    }

    void canvasPictureAndSvgShowItAsText() {
        EditorDriver editor;
        openYard(editor);
        const QString markup = "<b>a & b</b>";
        write(editor, {{-4, 5}}, markup);
        editor.frame();
        editor.trigger("view.grid");
        const QImage canvas = QImage::fromData(editor.canvas.asPng());
        Camera camera = editor.canvas.context().camera;
        QImage rendered(canvas.size(), QImage::Format_RGB32);
        ScenePainter().paint(rendered, *editor.frame().world, camera, theme());
        QCOMPARE(canvas, rendered);

        QXmlStreamReader svg(editor.canvas.asSvg());
        while (!svg.atEnd() && svg.name() != u"text")
            svg.readNext();
        QCOMPARE(svg.readElementText(), markup);
    }

    void commandDrawsItWithoutADisplay() {
        const QTemporaryDir folder;
        Scene scene;
        scene.view.area = Bounds{{-2, -2}, {2, 2}};
        ofKind<Label>(scene).add({.text = "H", .size = 2});
        writeFile(folder.filePath("in.json"), writeScene({scene}));
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("XDG_RUNTIME_DIR");
        environment.insert("QT_QPA_PLATFORM", "xcb");
        process.setProcessEnvironment(environment);
        process.start(programPath(), {"render", folder.filePath("in.json"), folder.filePath("out.png"), "--width=200",
                                      "--height=200"});
        QVERIFY(process.waitForFinished() && process.exitCode() == 0);
        QCOMPARE(process.readAllStandardError(), "");
        // DejaVu Sans has capitals 0.729 of its size high.
        const QRect area = paintedArea(QImage(folder.filePath("out.png")));
        QVERIFY(std::abs(area.height() - 73) <= 2 && (area.center() - QPoint(99, 98)).manhattanLength() <= 3);
    }

    /// Every release must open this file, whole.
    void versionTwoSampleOpens() {
        const ReadResult read = readSceneFile(samplePath());
        QVERIFY(read.report.empty() && ofKind<Label>(read.file.design).size() == 4);
        QVERIFY(readScene(writeScene(read.file)).file.design == read.file.design);

        SceneFile changed = read.file;
        Label label = *ofKind<Label>(changed.design).find(LabelId{2});
        label.size = 1;
        ofKind<Label>(changed.design).put(label);
        QCOMPARE(differencesBetween(read.file, changed), {"changed label 2 size: 0.4 -> 1"});

        Report report;
        findFormat("rube")->write(read.file, {}, report);
        QVERIFY(toQt(report.lines()).contains("labels: this format has no labels"));
    }

    void staysAnUnknownKeyInVersionOne() {
        ReadResult read = readScene(R"({"format": "topple", "version": 1, "labels": [{"text": "mine"}]})");
        QCOMPARE(toQt(read.report.lines()),
                 {"labels: has no effect, and is kept with _ added to its name; it needs \"version\": 2"});
        ofKind<Label>(read.file.design).add({.text = "new"});
        const Scene again = readScene(writeScene(read.file)).file.design;
        QVERIFY(ofKind<Label>(again).begin()->text == "new" && again.unknown.front().key == "labels_");
    }
};

TOPPLE_TEST(LabelTest)
#include "label_test.moc"
