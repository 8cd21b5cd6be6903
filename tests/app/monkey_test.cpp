#include "io/formats/registry.h"
#include "model/run/digest.h"
#include "model/scene/validation.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/tools/registry.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QTest>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

class MonkeyTest : public QObject {
    Q_OBJECT

    static void act(EditorDriver& editor, Randomizer& random) {
        static const QStringList texts{"0",    "-1",     "1e30",   "2,5", "1/0",      "nan",
                                       "3 kg", "999999", "0.0001", "",    "<b>x</b>", "7"};
        static const std::array keys{Qt::Key_Space,  Qt::Key_Period, Qt::Key_Comma, Qt::Key_Escape, Qt::Key_Return,
                                     Qt::Key_Delete, Qt::Key_Left,   Qt::Key_F5,    Qt::Key_F9};
        static const QRegularExpression harmless(
            R"(^(edit|overlay|arrows|run|snapshot|arrange|view)\.(?!array|color|gridSettings|memory|dark))");
        const auto anywhere = [&] {
            const auto& world = *editor.workspace().frame()->world;
            if (world.motions.empty() || random.chance(40))
                return editor.canvas.toWorld(
                    QPointF(random.below(editor.canvas.width()), random.below(editor.canvas.height())));
            return world.motions[random.below(world.motions.size())].position;
        };
        const int choice = random.below(100);
        if (choice < 40) {
            const QString tool = allTools()[random.chance(30) ? 0 : random.below(allTools().size())].name;
            editor.chooseTool(tool);
            Points path(1 + random.below(4));
            std::ranges::generate(path, anywhere);
            // A gear, a jet or a lake across the whole scene would make each step take a tenth of a second.
            if (QStringList{"cog", "tap", "liquid"}.contains(tool))
                path.back() = path.front() + normalized(path.back() - path.front());
            editor.drag(path, random.chance(15) ? Qt::ShiftModifier : Qt::NoModifier);
            if (auto* box = editor.child<QWidget>("textBox"); box->hasFocus())
                QTest::keyClicks(box, texts[random.below(texts.size())]);
            if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
                const QList<QAction*> offers = menu->findChildren<QAction*>(QRegularExpression("^control"));
                offers[random.below(offers.size())]->trigger();
                menu->close();
            }
        } else if (choice < 42) {
            const QList<QToolButton*> headings = editor.window.findChildren<QToolButton*>("heading");
            headings[random.below(headings.size())]->click();
        } else if (choice < 60) {
            const QList<QAction*> actions = random.chance(5) ? editor.child<QToolButton>("addScript")->menu()->actions()
                                                             : editor.window.findChildren<QAction*>(harmless);
            actions[random.below(actions.size())]->trigger();
        } else if (choice < 72) {
            QList<QLineEdit*> fields = editor.window.findChildren<QLineEdit*>(QRegularExpression(R"(^\w+\.)"));
            fields.removeIf([](const QLineEdit* field) { return !field->isVisible() || !field->isEnabled(); });
            if (!fields.isEmpty())
                editor.typeInInspector(fields[random.below(fields.size())]->objectName(),
                                       texts[random.below(texts.size())]);
        } else if (choice < 82) {
            editor.canvas.setFocus();
            editor.key(keys[random.below(keys.size())]);
        } else if (choice < 88) {
            editor.workspace().document().undo();
        } else if (choice < 93) {
            editor.step(random.below(30));
        } else if (choice < 98) {
            editor.scrubTo(editor.frame().firstStep +
                           random.below(editor.frame().lastStep - editor.frame().firstStep + 1));
        } else {
            Scene shown = editor.design();
            if (const auto area = editor.canvas.viewport().chosenArea()) // A following camera moves on during the save.
                shown.view.area = area;
            QVERIFY(editor.window.file().saveAs(editor.folder.filePath("monkey.topple.json")));
            QCOMPARE(writeScene({readSceneFile(editor.window.file().path()).file.design}), writeScene({shown}));
        }
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void randomUseLeavesASoundSceneThatUndoesToItsStart() {
        const int seeds = qEnvironmentVariable("TOPPLE_TRIALS", "2").toInt();
        for (int seed = 0; seed < seeds; ++seed) {
            Randomizer random(seed);
            EditorDriver editor;
            Scene start = withEveryActor(everyJointScene());
            start.world.accuracy = seed % 2 == 0 ? Accuracy::Plain : Accuracy::Auto;
            editor.workspace().open({start});
            for (int i = 0; i < 200 && !QTest::currentTestFailed(); ++i) {
                act(editor, random);
                editor.frame();
            }
            QVERIFY(problemsOf(editor.design()).empty());
            while (editor.workspace().document().canUndo())
                editor.workspace().document().undo();
            if (editor.child<QAction>("run.replayInputs")->isChecked()) // Or its blows would come again.
                editor.trigger("run.replayInputs");
            editor.trigger("run.reset");
            QVERIFY(editor.design() == start);
            editor.step(30);
            Rig fresh(start);
            fresh.run(30);
            QCOMPARE(toQt(motionHash(*editor.frame().world)), fresh.hash());
        }
    }
};

TOPPLE_TEST(MonkeyTest)
#include "monkey_test.moc"
