#pragma once

#include "model/workspace/workspace.h"
#include "widgets/common/actions.h"

#include <QAction>

namespace topple {

/// What must be selected for an action to be enabled.
enum class Needs : std::uint8_t { Nothing, Selection, MoreThanJoints, Body, TwoBodies };

/// Makes actions that belong to the owner, whose shortcuts work on the canvas, and which the selection enables.
class ActionFactory {
public:
    ActionFactory(Workspace& workspace, QWidget& canvas, QObject& owner)
        : workspace_(workspace), canvas_(canvas), owner_(owner) {}

    QAction* create(Needs needs, const ActionSpec& spec) const;
    QAction* command(Needs needs, const ActionSpec& spec, const std::function<void()>& run) const;
    /// The action edits the selection, as an undo step that is named after the spec.
    QAction* edit(Needs needs, const ActionSpec& spec, const std::function<void(Draft&, const Selected&)>& fill) const;
    QAction* toggle(const ActionSpec& spec, bool checked, const std::function<void(bool)>& set) const;
    QAction* submenu(Needs needs, const ActionSpec& spec, const QList<QAction*>& actions) const;
    QAction* separator() const;

    /// Gives the action a check mark that shows isOn(), and returns it.
    QAction* checkedWhen(QAction* action, const std::function<bool()>& isOn) const;
    /// Calls update() now, and whenever the selection or the document changes.
    void keepUpdated(QAction* action, const std::function<void()>& update) const;

private:
    Workspace& workspace_;
    QWidget& canvas_;
    QObject& owner_;
};

} // namespace topple
