#include "app/examples/examples.h"
#include "app/window/help/commands_dialog.h"
#include "app/window/help/examples_dialog.h"
#include "app/window/help/manual_view.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/registry.h"
#include "widgets/panels/inspector/inspector.h"
#include "widgets/panels/plots/plot_view.h"
#include "widgets/style/theme.h"

#include <QApplication>
#include <QDir>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QToolBar>
#include <QToolButton>
#include <QTreeWidget>

using namespace topple;
using namespace topple::test;

/// What someone meets who opens Topple on a small laptop.
class NewcomerTest : public QObject {
    Q_OBJECT

    /// Maximised on 1366x768, under a title bar.
    static void showOnLaptop(MainWindow& window) {
        window.setWindowState({});
        window.resize(1366, 744);
        window.show();
        window.start();
        QTest::qWait(50);
    }

    static bool liesWithin(const QWidget* widget, const QWidget* area) {
        return widget->isVisible() && area->rect().contains(QRect(widget->mapTo(area, QPoint()), widget->size()));
    }

private Q_SLOTS:
    void init() { QSettings().clear(); }
    void cleanup() { QSettings().clear(); }

    void canvasHasMostOfTheScreenAndNothingCoversIt() {
        MainWindow window;
        showOnLaptop(window);
        QVERIFY(window.findChild<QWidget*>("bodies")->isVisible());
        auto* tabs = window.findChild<QTabWidget*>("bottomPanel")->tabBar();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(0).center());
        QTRY_VERIFY(window.canvas().width() * window.canvas().height() > 0.58 * 1366 * 768);
        const auto* caption = window.findChild<QLabel*>("caption");
        QVERIFY(caption->text() == toQt(window.workspace().design().view.description) &&
                caption->geometry().bottom() < window.canvas().y());
        QVERIFY(!window.findChild<QWidget*>("notice")->isVisible());

        const int whole = window.canvas().height();
        QVERIFY(window.file().openExample(":/examples/21-incline.topple.json"));
        QTRY_VERIFY(window.findChild<PlotView*>()->isVisible() && window.findChild<PlotView*>()->height() >= 170);
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tabs->currentIndex()).center());
        QTRY_COMPARE(window.canvas().height(), whole);
    }

    void everySectionOfABodyIsInViewAndFoldsForGood() {
        for (const bool again : {false, true}) {
            MainWindow window;
            showOnLaptop(window);
            window.workspace().edit("Add", [](Draft& draft) {
                draft.scene.bodies.put({.id = BodyId{999}, .start = {{0, 50}}, .shapes = {Shape::box(1, 1)}});
            });
            window.workspace().selection().set({.bodies = {BodyId{999}}});
            QTest::qWait(50);
            const auto* inspector = window.findChild<Inspector*>();
            QCOMPARE(window.findChild<QWidget*>("shape.friction")->isVisible(), !again);
            QVERIFY(liesWithin(window.findChild<QWidget*>("shape.width"), inspector));
            for (QToolButton* heading : inspector->findChildren<QToolButton*>("heading")) {
                QVERIFY2(!heading->isVisible() || liesWithin(heading, inspector), qPrintable(heading->text()));
                if (heading->text() == "Material")
                    QTest::mouseClick(heading, Qt::LeftButton);
            }
            window.workspace().document().undo();
        }
    }

    void everyButtonOfAPanelFits() {
        MainWindow window;
        showOnLaptop(window);
        for (QTabWidget* tabs : window.findChildren<QTabWidget*>()) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                tabs->setCurrentIndex(tab);
                QTest::qWait(20);
                for (const QToolBar* bar : tabs->widget(tab)->findChildren<QToolBar*>()) {
                    for (QAction* action : bar->actions())
                        QVERIFY2(!bar->isVisible() || liesWithin(bar->widgetForAction(action), bar),
                                 qPrintable(action->text()));
                }
            }
        }
    }

    void anyCommandIsFoundByAFewLettersUnderItsOwnName() {
        EditorDriver editor;
        editor.draw("circle", {{0, 3}, {1, 3}});
        editor.key(Qt::Key_F1);
        auto* dialog = editor.window.findChild<CommandsDialog*>();
        QCOMPARE(dialog->findChild<QTreeWidget*>()->findItems("Undo", Qt::MatchExactly).size(), 1);
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), "array");
        QVERIFY(dialog->findChild<QTreeWidget*>()->currentItem()->text(0).startsWith("Array"));
        dialog->findChild<QLineEdit*>()->clear();
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), "arrow net");
        QTest::keyClick(dialog->findChild<QLineEdit*>(), Qt::Key_Return);
        QTRY_VERIFY(editor.design().metadata.of(editor.selectedBody()).arrows.net);
    }

    void guideOpensAndEveryLinkOfTheManualLeadsSomewhere() {
        EditorDriver editor;
        editor.trigger("help.guide");
        auto* manual = editor.window.findChild<ManualView*>();
        QVERIFY(manual->isVisible() && manual->toPlainText().startsWith("User guide"));
        static const QRegularExpression link(R"(\]\(([^):]+)\))");
        for (const QString& page : QDir(":/docs").entryList({"*.md"})) {
            for (const QRegularExpressionMatch& match : link.globalMatch(QString(readFile(":/docs/" + page)))) {
                const QUrl target = QUrl("qrc:/docs/" + page).resolved(match.captured(1));
                QVERIFY2(QFile::exists(':' + target.path()), qPrintable(target.toString()));
                if (target.hasFragment()) {
                    manual->setSource(QUrl("qrc:/docs/topple.schema.json"));
                    manual->setSource(target);
                    QVERIFY2(manual->verticalScrollBar()->value() > 0, qPrintable(target.toString()));
                }
            }
        }
    }

    void startingAgainOpensTheLastFileIfItIsThere() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("mine.topple.json");
        {
            EditorDriver editor;
            editor.window.start();
            QVERIFY(editor.window.file().saveAs(path) && editor.window.close());
        }
        for (const bool isThere : {true, false}) {
            EditorDriver editor;
            editor.window.start();
            QCOMPARE(editor.window.file().path(), isThere ? path : QString());
            QFile::remove(path);
        }
    }

    void arrayIsPreviewedAndTakesCommasAndUnits() {
        EditorDriver editor;
        editor.draw("circle", {{-5, 2}, {-4.5F, 2}});
        const auto colorAt = [&](Vec2 point) {
            return editor.canvas.grab().toImage().pixel(editor.canvas.toScreen(point).toPoint());
        };
        const Vec2 spot{-3.4F, 4.6F};
        const QRgb empty = colorAt(spot);
        QRgb previewed = empty;
        editor.willFillIn([&](QDialog& dialog) {
            for (const auto& [name, text] :
                 {std::pair{"columns", "2"}, {"rows", "2"}, {"across", "1,5"}, {"up", "250 cm"}}) {
                dialog.findChild<QDoubleSpinBox*>(name)->selectAll();
                QTest::keyClicks(dialog.findChild<QDoubleSpinBox*>(name), text);
            }
            previewed = editor.design().bodies.size() == 2 ? colorAt(spot) : empty;
        });
        editor.trigger("arrange.array");
        QVERIFY(previewed != empty && editor.design().bodies.size() == 5 && !editor.canvas.context().preview);
        QVERIFY(distance(editor.design().startOf(BodyId{5}).position, {-3.5F, 4.5F}) < 0.01F);
    }

    void galleryHasGroupsAndNoBodyVanishesInTheDark() {
        ExamplesDialog dialog(nullptr);
        const auto* gallery = dialog.findChild<QListWidget*>();
        QStringList firsts;
        int shown = 0;
        for (int group = 0; group < 3; ++group) {
            dialog.findChild<QTabBar*>()->setCurrentIndex(group);
            firsts << gallery->currentItem()->text();
            for (int row = 0; row < gallery->count(); ++row)
                shown += !gallery->isRowHidden(row);
        }
        QCOMPARE(firsts, QStringList({"Playground", "Car", "Newton's cradle"}));
        QCOMPARE(shown, examplePaths().size());
        for (const QString& path : examplePaths()) {
            const Scene scene = readSceneFile(path).file.design;
            for (const Body& body : ofKind<Image>(scene).empty() ? scene.bodies : Table<Body>()) {
                const Color color = displayColor(body);
                QVERIFY2(contrastOf(QColor(color.red, color.green, color.blue), Theme::night().canvas) >= 3,
                         qPrintable(path + ' ' + toQt(body.name)));
            }
        }
    }
};

TOPPLE_TEST(NewcomerTest)
#include "newcomer_test.moc"
