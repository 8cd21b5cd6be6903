#pragma once

#include <QKeyEvent>

class QWidget;

namespace topple {

/// The name that files and scripts use for either Shift key.
inline const QString kEitherShift = QStringLiteral("Shift");

/// Returns the key's name in files and scripts, which is empty if the key cannot be bound. On a layout that is not
/// Latin, a key is named by its place on a US keyboard, so that a scene plays alike on all layouts.
QString nameOfKey(const QKeyEvent& event);
/// Names the key by the character that the layout gives it.
QString nameOfKeyInLayout(const QKeyEvent& event);

/// Triggers the window's action for nameOfKey(), if the layout has another name for the key, and returns whether there
/// was one. Qt does that only while a Latin layout is installed too.
bool triggerShortcutByPlace(const QKeyEvent& event, const QWidget& receiver);

inline bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

/// If the event is a shortcut override for a key that is wanted, keeps that key from the window's shortcuts and returns
/// true.
template <class Wants>
bool claimsKey(QEvent* event, const Wants& wants) {
    const bool claimed = event->type() == QEvent::ShortcutOverride && wants(*static_cast<const QKeyEvent*>(event));
    if (claimed)
        event->accept();
    return claimed;
}

} // namespace topple
