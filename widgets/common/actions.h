#pragma once

#include "widgets/style/theme.h"

#include <QAction>

namespace topple {

struct ActionSpec {
    const char* name; ///< The object name, such as "file.save".
    QString text;
    QKeySequence shortcut;
    QString tip;
    const char* icon = nullptr;
};

/// For a menu or a button, in which & would mark a shortcut.
inline QString literalMenuText(const QString& text, qsizetype longest = 60) {
    return text.simplified().left(longest).replace('&', "&&");
}

/// Owned by the context, which also bounds the handler's life.
template <class Handler>
QAction* makeAction(QObject* context, const ActionSpec& spec, Handler handler) {
    auto* action = new QAction(spec.text, context);
    action->setObjectName(spec.name);
    action->setShortcut(spec.shortcut);
    action->setStatusTip(spec.tip);
    if (!spec.shortcut.isEmpty())
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), spec.shortcut.toString(QKeySequence::NativeText)));
    if (spec.icon)
        action->setIcon(themedIcon(spec.icon));
    QObject::connect(action, &QAction::triggered, context, std::move(handler));
    return action;
}

} // namespace topple
