#pragma once

#include "widgets/canvas/selection_commands.h"

#include <QAction>

namespace topple {

/// The canvas's commands, for menus and tool bars. The lists hold separators and submenus too.
class CanvasActions : public QObject {
    Q_OBJECT

public:
    CanvasActions(Workspace& workspace, Canvas& canvas, QObject* parent);

    QList<QAction*> tools() const { return tools_; }
    QList<QAction*> editActions() const { return edit_; }
    QList<QAction*> arrangeActions() const { return arrange_; }
    /// Those of the arranging ones that an outliner offers too.
    QList<QAction*> organiseActions() const { return organise_; }
    QList<QAction*> viewActions() const { return view_; }
    QList<QAction*> overlayActions() const { return overlays_; }
    QList<QAction*> arrowActions() const { return arrows_; }

private:
    enum class Needs : std::uint8_t { Nothing, Selection, MoreThanJoints, Body, TwoBodies };
    struct Entry {
        QString name;
        QString text;
        QString tip;
        QString icon;
        QKeySequence shortcut;
        Needs needs = Needs::Nothing;
    };

    QAction* create(const Entry& entry);
    QAction* command(const Entry& entry, const std::function<void()>& run);
    /// Runs an edit of the selection, named after the entry.
    QAction* edit(const Entry& entry, const std::function<void(Draft&, const Selected&)>& fill);
    QAction* toggle(const Entry& entry, bool checked, const std::function<void(bool)>& set);
    QAction* overlay(const Entry& entry, Overlay shown);
    QAction* submenu(const Entry& entry, const QList<QAction*>& actions);
    QAction* separator();

    void addTools();
    void addEditActions();
    void addArrangeActions();
    QAction* shapeMenu();
    void addOrganiseActions();
    void addViewActions();
    void addOverlayActions();
    void addArrowActions();
    void refresh();

    Workspace& workspace_;
    Canvas& canvas_;
    SelectionCommands commands_;
    QList<QAction*> tools_;
    QList<QAction*> edit_;
    QList<QAction*> arrange_;
    QList<QAction*> organise_;
    QList<QAction*> view_;
    QList<QAction*> overlays_;
    QList<QAction*> arrows_;
    std::vector<std::pair<QAction*, Needs>> needs_;
    QAction* follow_ = nullptr;
};

} // namespace topple
