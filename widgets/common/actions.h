#pragma once

#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/style/theme.h"

#include <QMenu>

namespace topple {

struct ActionSpec {
    QString name; ///< The object name, such as "file.save".
    QString text;
    QString tip;
    QString icon;
    QKeySequence shortcut;
};

inline QAction* newAction(QObject* parent, const ActionSpec& spec) {
    auto* action =
        named(spec.name, new QAction(spec.icon.isEmpty() ? QIcon() : themedIcon(spec.icon), spec.text, parent));
    action->setShortcut(spec.shortcut);
    action->setStatusTip(spec.tip);
    if (!spec.shortcut.isEmpty())
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), spec.shortcut.toString(QKeySequence::NativeText)));
    return action;
}

/// The action is owned by the context, which also limits the handler's life.
template <class Handler>
QAction* makeAction(QObject* context, const ActionSpec& spec, Handler handler) {
    QAction* action = newAction(context, spec);
    // The receiver is not the context, as a menu cuts its connections to an action that it stops showing.
    QObject::connect(action, &QAction::triggered, action, std::move(handler));
    return action;
}

/// Makes an action that belongs to the menu, and adds it there.
template <class Handler>
QAction* addTo(QMenu& menu, const ActionSpec& spec, Handler handler) {
    QAction* action = makeAction(&menu, spec, std::move(handler));
    menu.addAction(action);
    return action;
}

inline QAction* checkable(QAction* action, bool checked = false) {
    action->setCheckable(true);
    action->setChecked(checked);
    return action;
}

/// Makes a menu that is filled anew each time that it opens.
inline QMenu* freshMenu(QWidget* parent, const std::function<void(QMenu*)>& fill) {
    auto* menu = new QMenu(parent);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        qDeleteAll(menu->findChildren<QAction*>(Qt::FindDirectChildrenOnly).mid(1)); // The first is the menu's own.
        fill(menu);
    });
    return menu;
}

} // namespace topple
