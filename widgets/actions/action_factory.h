#pragma once

#include "model/workspace/workspace.h"

#include <QAction>

namespace topple {

/// What must be selected for an action to be enabled.
enum class Needs : std::uint8_t { Nothing, Selection, MoreThanJoints, Body, TwoBodies };

struct ActionEntry {
    QString name; ///< The object name, such as "edit.cut".
    QString text;
    QString tip;
    QString icon;
    QKeySequence shortcut;
    Needs needs = Needs::Nothing;
};

/// Makes actions that belong to the owner, whose shortcuts work on the canvas, and which the selection enables.
class ActionFactory {
public:
    ActionFactory(Workspace& workspace, QWidget& canvas, QObject& owner)
        : workspace_(workspace), canvas_(canvas), owner_(owner) {}

    QAction* create(const ActionEntry& entry) const;
    QAction* command(const ActionEntry& entry, const std::function<void()>& run) const;
    /// The action edits the selection, as an undo step that is named after the entry.
    QAction* edit(const ActionEntry& entry, const std::function<void(Draft&, const Selected&)>& fill) const;
    QAction* toggle(const ActionEntry& entry, bool checked, const std::function<void(bool)>& set) const;
    QAction* submenu(const ActionEntry& entry, const QList<QAction*>& actions) const;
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
