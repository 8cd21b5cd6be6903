#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/registry.h"
#include "widgets/common/key_names.h"

#include <QApplication>
#include <QTest>

using namespace topple;
using namespace topple::test;

class KeyboardLayoutsTest : public QObject {
    Q_OBJECT

    static constexpr quint32 kPlaceOfW = 25;

    static QKeyEvent keyEvent(char16_t sign, quint32 place, QEvent::Type type = QEvent::KeyPress) {
        return {type, sign, Qt::NoModifier, place, 0, 0, QString(QChar(sign))};
    }

private Q_SLOTS:
    void otherAlphabetsGoByPlaceAndLatinOnesBySign() {
        const std::vector<std::tuple<char16_t, quint32, QString>> keys{
            {u'Ц', kPlaceOfW, "W"}, {u'Σ', kPlaceOfW, "W"}, {u'Ф', 38, "A"}, {u'Ь', 58, "M"},
            {u'Б', 59, ","},        {u';', 24, "Q"},        {u'ש', 38, "A"}, {u'Z', kPlaceOfW, "Z"},
            {u',', 58, ","},        {u'Ö', 47, "Ö"},        {u'1', 10, "1"}};
        for (const auto& [sign, place, name] : keys)
            QCOMPARE(nameOfKey(keyEvent(sign, place)), name);
    }

    void shortcutsGoByPlaceToo() {
        EditorDriver editor;
        editor.draw("box", {{0, 2}, {2, 3}});
        QKeyEvent undo(QEvent::KeyPress, u'Я', Qt::ControlModifier, 52, 0, 0);
        QApplication::sendEvent(&editor.canvas, &undo);
        QVERIFY(editor.workspace().document().canRedo());
    }

    void cyrillicKeyWorksWhatIsBoundToItsPlaceOrItsLetter() {
        for (const QString& bound : {QString("W"), QString("Ц")}) {
            EditorDriver editor;
            Scene scene;
            ofKind<Force>(scene).add({.body = scene.bodies.add({.shapes = {Shape::circle(1)}}), .key = toStd(bound)});
            editor.workspace().open({scene});
            for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
                QKeyEvent event = keyEvent(u'Ц', kPlaceOfW, type);
                QApplication::sendEvent(&editor.canvas, &event);
                QCOMPARE(editor.frame().world->keysDown.contains(toStd(bound)), type == QEvent::KeyPress);
            }
        }
    }
};

TOPPLE_TEST(KeyboardLayoutsTest)
#include "keyboard_layouts_test.moc"
