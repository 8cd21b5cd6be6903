#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "io/formats/picture_files.h"
#include "io/formats/registry.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/arrange/prefabs.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "tests/app/editor_driver.h"
#include "tests/support/art.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "widgets/common/notice_bar.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QRadioButton>
#include <QSettings>
#include <QSlider>
#include <QTest>
#include <QToolButton>
#include <QTreeView>

using namespace topple;
using namespace topple::test;

/// Drawing, adding pictures and organising in the real window.
class LevelTest : public QObject {
    Q_OBJECT

    static const Body& selected(EditorDriver& editor) { return *editor.design().bodies.find(editor.selectedBody()); }
    static const Image& lastImage(EditorDriver& editor) {
        const Table<Image>& images = ofKind<Image>(editor.design());
        return *std::next(images.begin(), std::ssize(images) - 1);
    }
    static Bounds worldBoundsOf(EditorDriver& editor) {
        return boundsOf(selected(editor), selected(editor).start.transform());
    }
    static Points wave(float from, float to) {
        Points points;
        for (int i = 0; i <= 30; ++i) {
            const float x = from + (to - from) * float(i) / 30;
            points.push_back({x, 4 + std::sin(x)});
        }
        return points;
    }
    static QTreeView& showOutliner(EditorDriver& editor) {
        editor.key(Qt::Key_F4);
        return *editor.child<QTreeView>("outliner.items");
    }
    static QStringList rowsOf(const QTreeView& view) {
        QStringList rows;
        for (QModelIndex index = view.model()->index(0, 0); index.isValid(); index = view.indexBelow(index))
            rows << index.data().toString();
        return rows;
    }
    static void clickRow(EditorDriver& editor, QTreeView& view, int row, int column = 0) {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(row, column)).center());
        editor.frame();
    }
    static void acceptOffer(EditorDriver& editor, const QString& text) {
        const auto buttons = editor.child<NoticeBar>("notice")->findChildren<QToolButton*>();
        const auto button = std::ranges::find(buttons, text, &QToolButton::text);
        QVERIFY(button != buttons.end() && (*button)->isVisible());
        QTest::mouseClick(*button, Qt::LeftButton);
        editor.frame();
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void droppedPictureCoversABodyAndFollowsItsFile() {
        EditorDriver editor;
        const BodyId crate = editor.draw("box", {{0, 2}, {4, 4}});
        const QString path = editor.folder.filePath("crate.png");
        quarters(80, 40).save(path);
        editor.drop(path, {1, 3});
        QVERIFY(lastImage(editor).body == crate && lastImage(editor).width == 4 && lastImage(editor).name == "crate");
        editor.chooseTool("select");
        editor.key(Qt::Key_M);
        editor.typeInInspector("image.opacity", "*=0.5");
        QVERIFY(lastImage(editor).flipped && lastImage(editor).opacity == 0.5F);

        quarters(20, 10).save(path);
        QTRY_COMPARE(lastImage(editor).picture.width, 20);
        editor.trigger("edit.undo");
        QCOMPARE(lastImage(editor).picture.width, 80);
    }

    void pastedPictureBecomesABackdropThatMovesAndStretches() {
        EditorDriver editor;
        QGuiApplication::clipboard()->setImage(quarters(400, 200));
        editor.willFillIn([](QDialog& dialog) { QVERIFY(dialog.findChild<QRadioButton*>("backdrop")->isChecked()); });
        editor.trigger("edit.paste");
        QVERIFY(lastImage(editor).body == kWorld && lastImage(editor).width == 4);
        editor.drag({lastImage(editor).center, {0, 6}, {2, 5}});
        QCOMPARE(lastImage(editor).center, (Vec2{2, 5}));
        const float gap = editor.canvas.context().camera.metres(7);
        editor.drag({{4 + gap, 5}, {6 + gap, 5}});
        VERIFY_NEAR(lastImage(editor).width, 6, 1e-4);
        QCOMPARE(lastImage(editor).height, 2.0F);
    }

    void detailSliderDecidesHowFinelyAPictureIsTraced() {
        EditorDriver editor;
        const QString path = editor.folder.filePath("ring.png");
        ring(98, 50).save(path);
        const auto pointsTraced = [&](Qt::Key sliderKey, Vec2 at) {
            editor.willFillIn(
                [sliderKey](QDialog& dialog) { QTest::keyClick(dialog.findChild<QSlider*>("detail"), sliderKey); });
            editor.drop(path, at);
            return selected(editor).shapes[0].points.size();
        };
        const std::size_t coarse = pointsTraced(Qt::Key_Home, {-4, 4});
        const std::size_t fine = pointsTraced(Qt::Key_End, {4, 4});
        QVERIFY(fine > 2 * coarse);
    }

    void missingPicturesAreFoundFromTheNotice() {
        EditorDriver editor;
        Scene scene;
        ofKind<Image>(scene).add({.file = "gone/sky.png"});
        writeFile(editor.folder.filePath("level.json"), writeScene({scene}));
        QDir(editor.folder.path()).mkpath("art/new");
        quarters(4, 4).save(editor.folder.filePath("art/new/sky.png"));
        editor.window.file().open(editor.folder.filePath("level.json"));
        QCOMPARE(editor.notice(), "A picture is missing.");
        editor.willPickFile(editor.folder.filePath("art"));
        acceptOffer(editor, "Find in Folder…");
        QVERIFY(missingPictures(editor.design()).isEmpty());
    }

    void boxedVerticesMoveTogetherAndTakeTypedCoordinates() {
        EditorDriver editor;
        editor.draw("box", {{0, 2}, {4, 4}});
        editor.chooseTool("vertex");
        editor.drag({{-1, 5}, {5, 3.5F}});
        editor.drag({{4, 4}, {5, 5}});
        QCOMPARE(worldBoundsOf(editor), (Bounds{{0, 2}, {5, 5}}));
        editor.typeInInspector("vertex.y", "6.25");
        editor.typeInInspector("vertex.x", "-=150 cm");
        QCOMPARE(worldBoundsOf(editor), (Bounds{{-0.5F, 2}, {4, 6.25F}}));
        editor.click({4, 2});
        QCOMPARE(editor.child<QLineEdit>("vertex.x")->text(), "4");
        editor.key(Qt::Key_Delete);
        QCOMPARE(selected(editor).shapes[0].points.size(), 3U);
        QVERIFY(!editor.child<QLineEdit>("vertex.x")->isVisible());
    }

    void terrainIsSmoothFilledAndGoesOnFromEitherEnd() {
        EditorDriver editor;
        const BodyId hill = editor.draw("terrain", wave(-3, 3));
        const Shape drawn = selected(editor).shapes[0];
        QVERIFY(drawn.fillDepth >= 3 && drawn.points.size() > 2 * drawn.curve.size());
        const Bounds before = worldBoundsOf(editor);
        const auto endOf = [&](Vec2 local) { return selected(editor).start.transform().toWorld(local); };
        QCOMPARE(editor.draw("terrain", {endOf(drawn.points.back()), {6, 3}}), hill);
        QCOMPARE(editor.draw("terrain", {{-7, 3}, endOf(drawn.points.front())}), hill);
        VERIFY_NEAR(worldBoundsOf(editor).size().x, before.size().x + 7, 0.1);

        editor.chooseTool("vertex");
        editor.drag({endOf(drawn.curve[2]), endOf(drawn.curve[2]) + Vec2{0, 3}});
        const Shape& edited = selected(editor).shapes[0];
        QVERIFY(edited.points.size() > 2 * edited.curve.size() && worldBoundsOf(editor).high.y > before.high.y + 0.5F);
    }

    void knifeCutsAFallingBodyAndSparesALockedOne() {
        EditorDriver editor;
        editor.click({0, -0.5F});
        editor.key(Qt::Key_L, Qt::ControlModifier);
        const BodyId plank = editor.draw("box", {{0, 6}, {4, 7}});
        editor.step(30);
        const Vec2 velocity = editor.motion(plank).linearVelocity;
        editor.draw("knife", {{1, 8}, {1, -1.4F}});
        QCOMPARE(editor.design().bodies.size(), 3U);
        QCOMPARE(editor.design().bodies.find(BodyId{3})->name, "polygon 3");
        VERIFY_NEAR(distance(editor.motion(BodyId{3}).linearVelocity, velocity), 0, 1e-4);
        VERIFY_NEAR(editor.motion(BodyId{3}).position.y, editor.motion(plank).position.y, 1e-3);
        editor.draw("eraser", {editor.motion(plank).position});
        QCOMPARE(loopsOf(editor.design().bodies.find(plank)->shapes[0].points).size(), 2U);
    }

    void subtractUnionSmoothAndSplitWorkFromTheMenu() {
        EditorDriver editor;
        editor.draw("box", {{0, 2}, {4, 6}});
        editor.draw("box", {{1, 3}, {3, 5}});
        editor.draw("select", {{-1, 7}, {5, 1}});
        editor.trigger("arrange.subtract");
        VERIFY_NEAR(massOf(selected(editor)).mass, 12, 1e-3);
        const QByteArray plain = editor.canvas.asPng();
        editor.trigger("overlay.pieces");
        QVERIFY(editor.canvas.asPng() != plain);

        editor.chooseTool("vertex");
        editor.drag({{0.5F, 5.5F}, {3.5F, 2.5F}});
        editor.key(Qt::Key_Delete);
        VERIFY_NEAR(massOf(selected(editor)).mass, 16, 1e-3);
        editor.trigger("arrange.smooth");
        VERIFY_NEAR(massOf(selected(editor)).mass, 8 * kPi, 0.05);

        editor.draw("box", {{6, 2}, {7, 3}});
        editor.draw("select", {{-2, 8}, {8, 0.5F}});
        editor.trigger("arrange.union");
        QCOMPARE(editor.design().bodies.size(), 2U);
        editor.trigger("arrange.split");
        QCOMPARE(editor.workspace().selected().bodies.size(), 2U);
    }

    void snapGivesRoundNumbersAndKeepsToTheGrid() {
        EditorDriver editor;
        const auto isWhole = [](float value, double step) { return value == float(std::round(value / step) * step); };
        editor.draw("circle", {{1.23F, 3.21F}, {1.57F, 3.54F}});
        QVERIFY(isWhole(selected(editor).shapes[0].radius, 0.01) && isWhole(selected(editor).start.position.x, 0.01));
        editor.willFillIn([](QDialog& dialog) {
            dialog.findChild<QDoubleSpinBox*>("grid")->setValue(0.3);
            dialog.findChild<QDoubleSpinBox*>("scale")->setValue(40);
        });
        editor.trigger("view.gridSettings");
        editor.draw("box", {{-4.13F, 2.04F}, {-2.95F, 3.02F}});
        QVERIFY(selected(editor).shapes[0].width == 1.2F && selected(editor).shapes[0].height == 0.9F);
        QCOMPARE(selected(editor).start.position, (Vec2{-3.6F, 2.55F}));
        QCOMPARE(readScene(writeScene({editor.design()})).file.design.view, editor.design().view);
    }

    void outlinerNamesFindsGroupsLocksAndHides() {
        EditorDriver editor;
        const BodyId box = editor.draw("box", {{0, 2}, {2, 4}});
        const BodyId ball = editor.draw("circle", {{5, 3}, {6, 3}});
        editor.draw("spring", {{1, 3}, {5, 3}});
        QTreeView& view = showOutliner(editor);
        QCOMPARE(rowsOf(view), (QStringList{"circle 3", "box 2", "ground", "spring 1: box 2 – circle 3"}));
        clickRow(editor, view, 0);
        QCOMPARE(editor.selectedBody(), ball);
        editor.key(Qt::Key_F2);
        QTest::keyClicks(QApplication::focusWidget(), "<b>ball");
        editor.key(Qt::Key_Return);
        editor.child<QLineEdit>("outliner.search")->setText("BALL");
        QCOMPARE(rowsOf(view), (QStringList{"<b>ball", "spring 1: box 2 – <b>ball"}));
        editor.child<QLineEdit>("outliner.search")->clear();

        editor.draw("select", {{-1, 5}, {7, 1}});
        editor.key(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(rowsOf(view).first(), "group 1");
        editor.click({-3, 6});
        editor.click({0.5F, 3.5F});
        QCOMPARE(editor.workspace().selected().bodies, (std::set{box, ball}));
        editor.click({0.5F, 3.5F});
        QCOMPARE(editor.workspace().selected().bodies, std::set{box});

        for (const int column : {1, 2}) {
            editor.workspace().selection().clear();
            clickRow(editor, view, 0, column);
            QVERIFY(column == 1 ? editor.design().metadata.of(ball).hidden : editor.design().metadata.of(ball).locked);
            editor.click({0.5F, 3.5F});
            QVERIFY(editor.workspace().selected().bodies.empty());
            clickRow(editor, view, 0, column);
        }
        editor.click({0.5F, 3.5F});
        editor.trigger("arrange.ungroup");
        editor.click({0.5F, 3.5F});
        editor.trigger("arrange.order.front");
        QCOMPARE(rowsOf(view).first(), "box 2");
    }

    void insertTakesAnySupportedFile() {
        EditorDriver editor;
        editor.willPickFile(sourcePath("tests/fixtures/rube/cart.json"));
        editor.trigger("file.insert");
        const Scene cart = readSceneFile(sourcePath("tests/fixtures/rube/cart.json")).file.design;
        QVERIFY(editor.design().bodies.size() == cart.bodies.size() + 1 &&
                editor.design().joints.size() == cart.joints.size());
        editor.willFillIn([](QDialog& dialog) { dialog.findChild<QDoubleSpinBox*>("scale")->setValue(50); });
        editor.window.importer().insert(sourcePath("tests/fixtures/physics-editor/tools.json"));
        VERIFY_NEAR(worldBoundsOf(editor).size().y, 2, 1e-3);
    }

    void examplesOpenWithTheirArtAndTheirPrefabs() {
        for (const auto& [file, picture] : {std::pair{"18-pinball", "pinball"}, {"19-platformer", "level"}}) {
            EditorDriver editor;
            QTreeView& view = showOutliner(editor);
            QVERIFY(editor.window.file().openExample(QString(":/examples/%1.topple.json").arg(file)));
            editor.step(40);
            QVERIFY(missingPictures(editor.design()).isEmpty() && !prefabsOf(editor.design()).empty());
            QVERIFY(rowsOf(view).size() > 10 && warningsOf(editor.design()).empty());
            editor.screenshot(picture);
        }
    }

    void fileChangedOutsideIsOfferedForReload() {
        EditorDriver editor;
        const QString path = editor.folder.filePath("level.topple.json");
        QVERIFY(editor.window.file().saveAs(path));
        writeFile(path, readFile(path).replace("\"ground\"", "\"the floor\""));
        QTRY_VERIFY(editor.notice().contains("has changed level.topple.json"));
        acceptOffer(editor, "Reload");
        QCOMPARE(editor.design().bodies.begin()->name, "the floor");
    }
};

TOPPLE_TEST(LevelTest)
#include "level_test.moc"
