#include "app/window/files/remembered_files.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/stream/addresses.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/app/phone.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/panels/share/qr_code_view.h"
#include "widgets/panels/share/share_panel.h"
#include "widgets/present/present_window.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QMovie>
#include <QProgressDialog>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTimer>
#include <QTreeWidget>

using namespace topple;
using namespace topple::test;

/// A talk of five scenes, and what is handed out afterwards.
class TalkTest : public QObject {
    Q_OBJECT

    static QString copyExample(EditorDriver& editor, const QString& name) {
        const QString path = editor.folder.filePath(name + ".topple.json");
        writeFile(path, readFile(":/examples/" + name + ".topple.json"));
        return path;
    }

    static PresentWindow* present(EditorDriver& editor) {
        editor.key(Qt::Key_F11);
        auto* show = editor.window.findChild<PresentWindow*>();
        return show && QTest::qWaitForWindowActive(show) ? show : nullptr;
    }

    static void press(EditorDriver& editor, Qt::Key key) {
        QTest::keyClick(QApplication::focusWidget(), key);
        editor.frame();
    }

    static void stroke(PresentView& view, const Points& path) {
        QTest::mousePress(&view, Qt::LeftButton, {}, view.toScreen(path.front()).toPoint());
        for (const Vec2 point : path) {
            QMouseEvent move(QEvent::MouseMove, view.toScreen(point), view.mapToGlobal(view.toScreen(point)),
                             Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(&view, &move);
        }
        QTest::mouseRelease(&view, Qt::LeftButton, {}, view.toScreen(path.back()).toPoint());
    }

    static QByteArray probe(const QString& path) {
        QProcess ffprobe;
        ffprobe.start("ffprobe", {"-v", "error", "-count_frames", "-show_entries",
                                  "stream=codec_name,width,height,nb_read_frames", "-of", "csv=p=0", path});
        return ffprobe.waitForFinished() ? ffprobe.readAllStandardOutput().trimmed() : QByteArray();
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void isOrderedGivenAndFollowedByPhones() {
        EditorDriver editor;
        const QString deck = copyExample(editor, "20-projectile");
        QVERIFY(editor.window.file().open(deck));
        editor.step(43);
        editor.workspace().edit("Snapshot", [&](Draft& draft) {
            draft.snapshots.push_back({"top", std::make_shared<const Moment>(editor.workspace().moment().get())});
        });
        editor.willFillIn([&](QDialog& dialog) {
            const auto click = [&](const char* name) { dialog.findChild<QAbstractButton*>(name)->click(); };
            click("slides.addThis");
            dialog.findChild<QComboBox*>("slides.begin")->setCurrentIndex(1);
            Q_EMIT dialog.findChild<QComboBox*>("slides.begin")->activated(1);
            click("slides.plays");
            for (const char* name : {"21-incline", "24-springs", "02-car", "25-truss"}) {
                editor.willPickFile(copyExample(editor, name));
                click("slides.addFile");
            }
            click("slides.up");
        });
        editor.trigger("present.slides");
        editor.trigger("file.save");
        QVERIFY(readFile(deck).contains(R"({"file": "21-incline.topple.json", "paused": false})"));

        editor.child<QSpinBox>("share.port")->setValue(0);
        PresentWindow* show = present(editor);
        QVERIFY(show && show->isFullScreen() && editor.frame().step == 43 && !editor.frame().running);
        QVERIFY(editor.frame().world->trails.at(0).dots.size() == 8);
        press(editor, Qt::Key_Q);
        QTest::mouseClick(show->findChild<QPushButton*>("present.share"), Qt::LeftButton);
        const QUrl link(show->findChild<QLabel*>("present.link")->text());
        QCOMPARE(link, editor.window.findChild<SharePanel*>()->link());
        QVERIFY(!show->findChild<QrCodeView*>()->isVisible());
        QVERIFY(show->findChild<QLabel*>("present.advice")->text().contains("no phone can open it"));
        QCOMPARE(show->findChild<QPushButton*>("present.shareOnNetwork")->isVisible(), !networkAddresses().empty());
        press(editor, Qt::Key_Escape);
        Phone phone(link);
        phone.valueOf("window.isFirstLoad = true");

        press(editor, Qt::Key_P);
        stroke(show->view(), {{4, 2}, {5, 3.2F}, {6, 2}});
        press(editor, Qt::Key_L);
        stroke(show->view(), {{9, 3}});
        QVERIFY(phone.comesToShow("viewer.shown.trails.some(({style, line}) => style === 'pen' && line.length === 5 && "
                                  "Math.abs(line[3][1] - 3.2) < 0.05)"));
        QVERIFY(phone.comesToShow(
            "viewer.shown.trails.some(({style, dots}) => style === 'pointer' && Math.abs(dots[0]?.[0] - 9) < 0.05)"));
        press(editor, Qt::Key_L);

        QStringList titles;
        for (int slide = 2; slide <= 5; ++slide) {
            press(editor, Qt::Key_PageDown);
            const View view = editor.design().view;
            titles << show->findChild<QLabel*>("present.title")->text();
            QVERIFY(editor.frame().running &&
                    show->findChild<QLabel*>("present.slide")->text() == QString("%1 of 5").arg(slide));
            QVERIFY(phone.comesToShow(
                QString("document.title.startsWith('%1') && !viewer.shown.trails.some(({line}) => line.length)")
                    .arg(toQt(view.title))));
            QCOMPARE(phone.valueOf("document.getElementById('description').textContent").toString(),
                     toQt(view.description));
            if (slide == 2) {
                if (const QString target = qEnvironmentVariable("TOPPLE_SCREENSHOTS"); !target.isEmpty()) {
                    show->showNormal();
                    show->resize(1280, 720);
                    QTest::qWait(1200);
                    show->grab().save(target + "/present.png");
                }
                const Bounds grip = ofKind<Control>(editor.design()).find(ControlId{2})->grip();
                stroke(show->view(), {grip.center(), grip.high + Vec2{1, 0}});
                QCOMPARE(phone.valueOf("document.querySelectorAll('#controls input').length").toInt(), 1);
                phone.run("await page.fill('#controls input', '80')");
                QTRY_COMPARE(editor.frame().world->scene.bodies.find(BodyId{3})->shapes[0].friction, 0.8F);
                QVERIFY(editor.frame().world->scene.bodies.find(BodyId{3})->mass == 3);
                phone.screenshot("phone");
            }
            QVERIFY(QApplication::activeWindow() == show && !QApplication::activeModalWidget());
        }
        QCOMPARE(titles, QStringList({"Block on a slope", "Masses on springs", "Truss", "Car"}));
        QTest::keyPress(QApplication::focusWidget(),
                        Qt::Key_Right); // The car uses this key, so it does not change the slide.
        QVERIFY(editor.frame().world->keysDown.contains("Right"));
        QTest::keyRelease(QApplication::focusWidget(), Qt::Key_Right);
        press(editor, Qt::Key_PageDown);
        press(editor, Qt::Key_PageUp);
        QVERIFY(editor.design().view.title == "Truss" && phone.valueOf("window.isFirstLoad").toBool());

        press(editor, Qt::Key_Escape);
        QTRY_VERIFY(!editor.window.findChild<PresentWindow*>());
        QVERIFY(editor.window.file().path() == deck && editor.design().view.slides.size() == 5 &&
                !editor.workspace().document().isModified());
    }

    void sliderStaysWithItsSlideAndOutOfTheScene() {
        EditorDriver editor;
        Scene deck = readSceneFile(":/examples/21-incline.topple.json").file.design;
        deck.view.slides = {{}, {}, {":/examples/22-atwood.topple.json"}};
        editor.workspace().open({deck});
        PresentWindow* show = present(editor);
        QVERIFY(show);
        PresentView& view = show->view();
        const auto runsTheDesign = [&] { return editor.frame().world->scene.bodies == editor.design().bodies; };
        const auto pointAt = [&](float share) {
            const Bounds grip = ofKind<Control>(deck).begin()->grip();
            return view.toScreen({std::lerp(grip.low.x, grip.high.x, share), grip.center().y});
        };
        for (int slide = 1; slide <= 2; ++slide) {
            QTest::mousePress(&view, Qt::LeftButton, {}, pointAt(0.9F).toPoint());
            QVERIFY(!runsTheDesign() && editor.design() == deck);
            QTest::keyClick(&view, Qt::Key_PageDown);
            QMouseEvent move(QEvent::MouseMove, pointAt(0.8F), pointAt(0.8F), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(&view, &move);
            QTest::mouseRelease(&view, Qt::LeftButton);
            QVERIFY(runsTheDesign() && !editor.workspace().document().canUndo());
        }
        press(editor, Qt::Key_Escape);
        QVERIFY(editor.design() == deck && runsTheDesign());
    }

    void droppedPhoneStaysOutAfterAReload() {
        EditorDriver editor;
        editor.child<QSpinBox>("share.port")->setValue(0);
        auto* share = editor.window.findChild<SharePanel*>();
        QCOMPARE(share->startSharing(), "");
        Phone phone(share->link());
        QVERIFY(phone.comesToShow("viewer.shown"));
        auto* viewers = editor.child<QTreeWidget>("share.viewers");
        QTRY_COMPARE(viewers->topLevelItemCount(), 1);
        viewers->selectAll();
        editor.child<QPushButton>("share.drop")->click();
        QVERIFY(phone.comesToShow("document.body.dataset.phase === 'dropped'"));
        phone.run("await page.reload()");
        QVERIFY(phone.comesToShow("document.body.dataset.phase === 'dropped' && !viewer.shown"));
        phone.run("await page.context().clearCookies(); await page.reload()"); // As another phone at the same address.
        QVERIFY(phone.comesToShow("viewer.shown"));
    }

    void slideThatCannotBeShownStopsTheTalkBeforeItBegins() {
        rememberAllowed("/nowhere"); // Otherwise the editor would first ask whether it may read the file.
        for (const Slide& slide : {Slide{"/nowhere/gone.json"}, Slide{{}, "gone"}}) {
            EditorDriver editor;
            Scene scene = sceneWithFloor();
            scene.view.slides = {{}, slide};
            editor.workspace().open({scene});
            editor.willAnswer(QMessageBox::Ok);
            editor.key(Qt::Key_F11);
            QTRY_VERIFY(editor.lastQuestion.contains("gone"));
            QVERIFY(!editor.window.findChild<PresentWindow*>());
        }
    }

    void aSlideThatAddsATrialDoesNotStopTheTalk() {
        EditorDriver editor;
        Scene scene = sceneWithFloor();
        scene.view.slides = {{":/examples/29-carts.topple.json"}, {":/examples/25-truss.topple.json"}};
        editor.workspace().open({scene});
        QVERIFY(present(editor));
        editor.step(400);
        QTRY_COMPARE(editor.design().view.trials.rows.size(), 1U);
        editor.willAnswer(QMessageBox::Cancel);
        press(editor, Qt::Key_PageDown);
        QCOMPARE(editor.design().view.title, "Truss");
        press(editor, Qt::Key_PageUp);
        QCOMPARE(editor.design().view.trials.rows.size(), 1U);
    }

    void trialsThatASlideGainsAreOfferedForSaving() {
        EditorDriver editor;
        const QString carts = editor.folder.filePath("carts.topple.json");
        writeFile(carts, readFile(":/examples/29-carts.topple.json"));
        Scene deck = sceneWithFloor();
        deck.view.slides = {{toStd(carts)}, {":/examples/25-truss.topple.json"}};
        editor.workspace().open({deck});
        QVERIFY(editor.window.file().saveAs(editor.folder.filePath("deck.topple.json")));
        const Scene before = editor.design();
        QVERIFY(present(editor));
        editor.step(400);
        QTRY_COMPARE(editor.design().view.trials.rows.size(), 1U);
        press(editor, Qt::Key_PageDown);
        editor.willAnswer(QMessageBox::Save);
        press(editor, Qt::Key_F11);
        QCOMPARE(readSceneFile(carts).file.design.view.trials.rows.size(), 1U);
        QVERIFY(editor.design() == before && !editor.workspace().document().isModified());
    }

    void unsavedDeckComesBackWhole() {
        EditorDriver editor;
        editor.trigger("file.new");
        editor.draw("circle", {{0, 3}, {1, 3}});
        editor.workspace().edit("Slides",
                                [](Draft& draft) { draft.scene.view.slides = {{":/examples/25-truss.topple.json"}}; });
        const Scene before = editor.design();
        editor.willAnswer(QMessageBox::Discard);
        QVERIFY(present(editor) && editor.design().view.title == "Truss");
        press(editor, Qt::Key_F11);
        QVERIFY(editor.design() == before && editor.workspace().document().isModified());
    }

    void stretchOfTheTimelineIsHandedOutWithItsInputs() {
        EditorDriver editor;
        QVERIFY(editor.window.file().openExample(":/examples/02-car.topple.json"));
        editor.step(30);
        editor.workspace().simulation().input(KeyChange{"Right", true});
        editor.step(60);
        const BodyId car = editor.design().view.follow.value();
        const float driven = editor.motion(car).position.x;
        editor.step(30);
        editor.scrubTo(10);

        editor.exportAs("mp4", editor.folder.filePath("car.mp4"),
                        {{"from", 0.5}, {"to", 1.5}, {"width", 320}, {"height", 200}, {"speed", 0.5}});
        QCOMPARE(probe(editor.folder.filePath("car.mp4")), "h264,320,200,60");
        editor.exportAs("gif", editor.folder.filePath("car.gif"), {{"to", 3}, {"width", 161}, {"height", 91}});
        QCOMPARE(probe(editor.folder.filePath("car.gif")), "gif,161,91,75");
        QCOMPARE(QMovie(editor.folder.filePath("car.gif")).loopCount(), -1);
        editor.exportAs("replay", editor.folder.filePath("car.html"), {{"from", 1}});
        QVERIFY(editor.frame().step == 10 && editor.frame().lastStep == 120);

        Phone page(QUrl::fromLocalFile(editor.folder.filePath("car.html")));
        page.run("await page.fill('#scrub', '90')");
        QVERIFY(page.comesToShow("viewer.shown.step === 90 && scrub.min === '60' && scrub.max === '120'"));
        VERIFY_NEAR(
            page.valueOf(QString("viewer.shown.poses[3 * viewer.shown.indexOf.get(%1)]").arg(number(car))).toDouble(),
            driven, 0.003);
        QVERIFY(driven > editor.design().startOf(car).position.x + 0.3F);
    }

    void runsOfAllSlidesAreExportedAfterTheTalk() {
        EditorDriver editor;
        editor.workspace().edit("Slides", [](Draft& draft) {
            for (const char* name : {"05-pendulum-lesson", "06-bridge", "02-car"})
                draft.scene.view.slides.push_back({fmt::format(":/examples/{}.topple.json", name), {}, true});
        });
        editor.workspace().document().markSaved(editor.workspace().document().revision());
        editor.trigger("present.start");
        auto* talk = editor.window.findChild<PresentWindow*>();
        for (const int steps : {60, 0, 30}) {
            editor.step(steps);
            QTest::keyClick(&talk->view(), Qt::Key_PageDown);
        }
        talk->close();
        QVERIFY2(editor.notice().contains("runs of your slides"), qPrintable(editor.notice()));
        editor.exportAs("mp4", editor.folder.filePath("talk.mp4"), {{"run", 1}, {"width", 160}, {"height", 90}});
        QCOMPARE(QDir(editor.folder.path()).entryList(QDir::Files), QStringList({"talk-1.mp4", "talk-2.mp4"}));
        QCOMPARE(probe(editor.folder.filePath("talk-1.mp4")), "h264,160,90,30");
        QCOMPARE(probe(editor.folder.filePath("talk-2.mp4")), "h264,160,90,15");
    }

    void cancelledExportLeavesWhatWasThere() {
        EditorDriver editor;
        editor.workspace().open({tumblerScene(50)});
        for (const auto& [purpose, name] :
             {std::pair{"mp4", "run.mp4"}, {"gif", "run.gif"}, {"replay", "run.html"}, {"csv", "run.csv"}}) {
            QTimer canceller;
            canceller.callOnTimeout([&] {
                if (auto* progress = editor.child<QProgressDialog>("progress"); progress && progress->isVisible())
                    progress->findChild<QPushButton*>()->click();
            });
            canceller.start(300);
            editor.exportAs(purpose, editor.folder.filePath(name), {{"to", 20'000}});
            QCOMPARE(QDir(editor.folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList());
        }
    }

    void stillHasAnySize() {
        EditorDriver editor;
        QVERIFY(editor.window.file().openExample(":/examples/21-incline.topple.json"));
        editor.exportAs("png", editor.folder.filePath("still.png"), {{"width", 3001}, {"height", 1777}});
        QCOMPARE(QImage(editor.folder.filePath("still.png")).size(), QSize(3001, 1777));
    }
};

TOPPLE_TEST(TalkTest)
#include "talk_test.moc"
