#pragma once

#include <QList>
#include <QString>

class QAction;
class QMenu;

namespace topple {

/// Choices that are about one thing, such as the quantities of a body.
struct ChoiceGroup {
    QString title;
    QList<QAction*> actions;
};

/// Fills the menu with a search field, the likely choices, and a submenu for each group. Typing replaces the likely
/// choices with those that match, and Enter takes the first. The caller makes the actions children of the menu.
void fillWithSearch(QMenu& menu, const QList<QAction*>& likely, const QList<ChoiceGroup>& groups);

/// Returns the actions whose object names are the prefix and one of the keys, in the order of the keys.
QList<QAction*> actionsNamed(const QList<QAction*>& actions, const QString& prefix, const QStringList& keys);

} // namespace topple
