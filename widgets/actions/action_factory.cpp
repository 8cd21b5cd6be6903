#include "widgets/actions/action_factory.h"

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

QAction* ActionFactory::create(Needs needs, const ActionSpec& spec) const {
    QAction* action = newAction(&owner_, spec);
    if (!spec.shortcut.isEmpty())
        canvas_.addAction(action);
    if (needs != Needs::Nothing)
        keepUpdated(action, [action, &workspace = workspace_, needs] {
            action->setEnabled(meetsNeeds(workspace.selected(), needs));
        });
    return action;
}

QAction* ActionFactory::command(Needs needs, const ActionSpec& spec, const std::function<void()>& run) const {
    QAction* action = create(needs, spec);
    QObject::connect(action, &QAction::triggered, &owner_, run);
    return action;
}

QAction* ActionFactory::edit(Needs needs, const ActionSpec& spec,
                             const std::function<void(Draft&, const Selected&)>& fill) const {
    return command(needs, spec, [&workspace = workspace_, fill, title = QString(spec.text).remove('&')] {
        workspace.edit(title, [&](Draft& draft) { fill(draft, workspace.selected()); });
    });
}

QAction* ActionFactory::toggle(const ActionSpec& spec, bool checked, const std::function<void(bool)>& set) const {
    QAction* action = checkable(create(Needs::Nothing, spec), checked);
    QObject::connect(action, &QAction::toggled, &owner_, set);
    return action;
}

QAction* ActionFactory::submenu(Needs needs, const ActionSpec& spec, const QList<QAction*>& actions) const {
    auto* menu = new QMenu(&canvas_);
    menu->addActions(actions);
    QAction* action = create(needs, spec);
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
