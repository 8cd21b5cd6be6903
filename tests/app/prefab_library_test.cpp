#include "model/edit/arrange/prefabs.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/panels/prefabs/prefab_library.h"

#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>

using namespace topple;
using namespace topple::test;

class PrefabLibraryTest : public QObject {
    Q_OBJECT

    static void makePrefabNamed(EditorDriver& editor, const QString& name, float width,
                                std::optional<QMessageBox::StandardButton> answer = {}) {
        editor.workspace().open({});
        editor.workspace().editAndSelect(
            "Draw", [=](Draft& draft) { return Selected::of({draft.add(bodyAt({}, Shape::box(width, 1)))}); });
        editor.willFillIn([=](QDialog& dialog) { dialog.findChild<QLineEdit*>("name")->setText(name); });
        if (answer)
            editor.willAnswer(*answer);
        editor.trigger("prefab.make");
    }
    static float widthInLibrary(const QString& name) {
        return PrefabLibrary::personal().read(name).bodies.begin()->shapes[0].width;
    }

private Q_SLOTS:
    void init() { QDir(PrefabLibrary::personal().folder()).removeRecursively(); }
    void cleanup() { init(); }

    void makePrefabAsksBeforeItReplacesANamesake() {
        for (const auto& [first, second] :
             {std::pair<QString, QString>{"crate", "crate"}, {"Ящик", "яЩИК"}, {"\u00E9", "e\u0301"}}) {
            init();
            EditorDriver editor;
            makePrefabNamed(editor, first, 1);
            makePrefabNamed(editor, second, 2, QMessageBox::No);
            QVERIFY(editor.lastQuestion.contains(first) && prefabsOf(editor.design()).contains(toStd(second)));
            QVERIFY(PrefabLibrary::personal().names().size() == 1 && widthInLibrary(first) == 1);
            makePrefabNamed(editor, second, 3, QMessageBox::Yes);
            QVERIFY(PrefabLibrary::personal().names().size() == 1 && widthInLibrary(second) == 3);
        }
    }

    void saveToLibraryAsksAlsoForAFileThatSomeonePutThere() {
        EditorDriver editor;
        makePrefabNamed(editor, "v1.2", 1);
        QVERIFY(QFile::rename(PrefabLibrary::personal().folder() + "/v1%2E2.topple.json",
                              PrefabLibrary::personal().folder() + "/v1.2.topple.json"));
        makePrefabNamed(editor, "v1.2", 2, QMessageBox::No);
        auto* list = editor.child<QListWidget>("prefabs");
        QTRY_COMPARE(list->count(), 1);
        list->setCurrentRow(0);
        for (const auto& [answer, width] : {std::pair{QMessageBox::No, 1.0F}, {QMessageBox::Yes, 2.0F}}) {
            editor.willAnswer(answer);
            editor.trigger("prefab.keep");
            QCOMPARE(widthInLibrary("v1.2"), width);
            QCOMPARE(PrefabLibrary::personal().names(), {"v1.2"});
        }
    }
};

TOPPLE_TEST(PrefabLibraryTest)
#include "prefab_library_test.moc"
