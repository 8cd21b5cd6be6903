#pragma once

#include <QKeyEvent>

class QWidget;

namespace topple {

/// As files and scripts name it. The two Shift keys also answer to this.
inline const QString kEitherShift = QStringLiteral("Shift");

/// As files and scripts name the key. Empty for one that cannot be bound. On a layout of another alphabet than the
/// Latin one, a key has the name of its place on a US keyboard, so that a scene plays alike on all.
QString nameOfKey(const QKeyEvent& event);
/// The same by the sign that the layout gives it.
QString nameOfKeyInLayout(const QKeyEvent& event);

/// Triggers the window's action for nameOfKey(), if the layout has another name for the key, and returns whether there
/// was one. Qt does that only while a Latin layout is installed too.
bool triggerShortcutByPlace(const QKeyEvent& event, const QWidget& receiver);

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
