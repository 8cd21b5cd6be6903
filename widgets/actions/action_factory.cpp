#include "widgets/actions/action_factory.h"

#include "widgets/common/actions.h"

namespace topple {
namespace {

bool meetsNeeds(const Selected& items, Needs needs) {
    switch (needs) {
    case Needs::Nothing: break;
    case Needs::Selection: return !items.empty();
    case Needs::MoreThanJoints: return items.size() > items.joints.size();
    case Needs::Body: return !items.bodies.empty();
    case Needs::TwoBodies: return items.bodies.size() >= 2;
    }
    return true;
}

} // namespace

QAction* ActionFactory::create(const ActionEntry& entry) const {
    QAction* action = newAction(&owner_, {entry.name, entry.text, entry.shortcut, entry.tip, entry.icon});
    if (!entry.shortcut.isEmpty())
        canvas_.addAction(action);
    if (entry.needs != Needs::Nothing)
        keepUpdated(action, [action, &workspace = workspace_, needs = entry.needs] {
            action->setEnabled(meetsNeeds(workspace.selected(), needs));
        });
    return action;
}

QAction* ActionFactory::command(const ActionEntry& entry, const std::function<void()>& run) const {
    QAction* action = create(entry);
    QObject::connect(action, &QAction::triggered, &owner_, run);
    return action;
}

QAction* ActionFactory::edit(const ActionEntry& entry, const std::function<void(Draft&, const Selected&)>& fill) const {
    return command(entry, [&workspace = workspace_, fill, title = QString(entry.text).remove('&')] {
        workspace.edit(title, [&](Draft& draft) { fill(draft, workspace.selected()); });
    });
}

QAction* ActionFactory::toggle(const ActionEntry& entry, bool checked, const std::function<void(bool)>& set) const {
    QAction* action = checkable(create(entry), checked);
    QObject::connect(action, &QAction::toggled, &owner_, set);
    return action;
}

QAction* ActionFactory::submenu(const ActionEntry& entry, const QList<QAction*>& actions) const {
    auto* menu = new QMenu(&canvas_);
    menu->addActions(actions);
    QAction* action = create(entry);
    action->setMenu(menu);
    return action;
}

QAction* ActionFactory::separator() const {
    auto* action = new QAction(&owner_);
    action->setSeparator(true);
    return action;
}

QAction* ActionFactory::checkedWhen(QAction* action, const std::function<bool()>& isOn) const {
    action->setCheckable(true);
    const auto show = [action, isOn] { action->setChecked(isOn()); };
    keepUpdated(action, show);
    QObject::connect(action, &QAction::triggered, action, show);
    return action;
}

void ActionFactory::keepUpdated(QAction* action, const std::function<void()>& update) const {
    QObject::connect(&workspace_.selection(), &Selection::changed, action, update);
    QObject::connect(&workspace_.document(), &Document::changed, action, update);
    update();
}

} // namespace topple
