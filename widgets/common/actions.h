#pragma once

#include "widgets/common/plain_text.h"
#include "widgets/style/theme.h"

#include <QMenu>

namespace topple {

struct ActionSpec {
    QString name; ///< The object name, such as "file.save".
    QString text;
    QKeySequence shortcut;
    QString tip;
    QString icon;
};

inline QAction* newAction(QObject* parent, const ActionSpec& spec) {
    auto* action = new QAction(spec.icon.isEmpty() ? QIcon() : themedIcon(spec.icon), spec.text, parent);
    action->setObjectName(spec.name);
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
    QObject::connect(action, &QAction::triggered, context, std::move(handler));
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
        fill(menu);
    });
    return menu;
}

} // namespace topple
