#include "widgets/common/key_names.h"

#include <QAction>
#include <QWidget>

#include <array>

namespace topple {
namespace {

/// Returns the character that a US keyboard has in the event's place, by the key codes of X11 and Wayland. Outside the
/// three rows of letters it is 0.
char usKeyAt(const QKeyEvent& event) {
    constexpr std::array<std::pair<quint32, std::string_view>, 3> kRows{
        {{24, "QWERTYUIOP[]"}, {38, "ASDFGHJKL;'`"}, {51, "\\ZXCVBNM,./"}}};
    for (const auto& [first, keys] : kRows) {
        if (const quint32 place = event.nativeScanCode() - first; place < keys.size())
            return keys[place];
    }
    return 0;
}

bool isOfAnotherAlphabet(int key, char usKey) {
    // Greek and Hebrew have punctuation on Q and W, where no Latin layout has these signs.
    if ((usKey == 'Q' && (key == ';' || key == ':' || key == '/')) || (usKey == 'W' && key == '\''))
        return true;
    return key < Qt::Key_Escape && QChar::script(char32_t(key)) != QChar::Script_Latin &&
           QChar::script(char32_t(key)) != QChar::Script_Common;
}

} // namespace

QString nameOfKeyInLayout(const QKeyEvent& event) {
    constexpr quint32 kRightShiftKeysym = 0xFFE2; // This is its value on X11 and Wayland.
    const int key = event.key();
    if (key == Qt::Key_Shift)
        return event.nativeVirtualKey() == kRightShiftKeysym ? "Right Shift" : "Left Shift";
    const bool isModifier = (key >= Qt::Key_Control && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr;
    return isModifier || key == Qt::Key_unknown ? QString() : QKeySequence(key).toString();
}

QString nameOfKey(const QKeyEvent& event) {
    const char usKey = usKeyAt(event);
    return usKey != 0 && isOfAnotherAlphabet(event.key(), usKey) ? QString(QLatin1Char(usKey))
                                                                 : nameOfKeyInLayout(event);
}

bool triggerShortcutByPlace(const QKeyEvent& event, const QWidget& receiver) {
    if (nameOfKey(event) == nameOfKeyInLayout(event))
        return false;
    const QKeySequence wanted(QKeyCombination(event.modifiers() & ~Qt::GroupSwitchModifier, Qt::Key(usKeyAt(event))));
    for (QAction* action : receiver.window()->findChildren<QAction*>()) {
        if (action->isEnabled() && action->shortcuts().contains(wanted)) {
            action->trigger();
            return true;
        }
    }
    return false;
}

} // namespace topple
