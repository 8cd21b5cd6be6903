#pragma once

#include <QKeyEvent>

namespace topple {

/// As files and scripts name it. The two Shift keys also answer to this.
inline const QString kEitherShift = QStringLiteral("Shift");

/// As files and scripts name the key. Empty for one that cannot be bound.
inline QString nameOfKey(const QKeyEvent& event) {
    constexpr quint32 kRightShiftKeysym = 0xFFE2; // On X11 and Wayland.
    const int key = event.key();
    if (key == Qt::Key_Shift)
        return event.nativeVirtualKey() == kRightShiftKeysym ? "Right Shift" : "Left Shift";
    const bool isModifier = (key >= Qt::Key_Control && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr;
    return isModifier || key == Qt::Key_unknown ? QString() : QKeySequence(key).toString();
}

inline bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

/// Keeps a key that is wanted from the window's shortcuts, if the event asks about one.
template <class Wants>
bool claimsKey(QEvent* event, const Wants& wants) {
    const bool claimed = event->type() == QEvent::ShortcutOverride && wants(*static_cast<const QKeyEvent*>(event));
    if (claimed)
        event->accept();
    return claimed;
}

} // namespace topple
