#pragma once

#include "app/window/files/document_file.h"
#include "app/window/main_window.h"
#include "widgets/canvas/canvas.h"
#include "widgets/panels/tables/table_panel.h"

#include <QMessageBox>
#include <QTemporaryDir>

namespace topple::test {

/// The real window at 1280x720, worked by mouse and keyboard. Places on the canvas are in metres.
class EditorDriver {
public:
    EditorDriver();

    Workspace& workspace() { return window.workspace(); }
    const Scene& design() { return workspace().design(); }
    /// Returns the frame once the simulation has caught up.
    const Frame& frame();
    Motion motion(BodyId id);
    BodyId selectedBody() { return *workspace().selected().bodies.begin(); }
    JointId selectedJoint() { return *workspace().selected().joints.begin(); }
    QString notice() const;
    template <class Widget>
    Widget* child(const QString& name) const {
        return window.findChild<Widget*>(name);
    }

    /// Sends the key to whatever has the focus.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Triggers the action as a click in a menu does.
    void trigger(const QString& action);
    void chooseTool(const QString& name);
    void drag(const Points& path, Qt::KeyboardModifiers modifiers = {});
    void click(Vec2 point, Qt::KeyboardModifiers modifiers = {}) { drag({point}, modifiers); }
    /// Chooses the tool, drags, and gives the body that is then selected.
    BodyId draw(const QString& tool, const Points& path);
    /// Drops a file as a file manager does.
    void drop(const QString& path, Vec2 at);

    void step(int steps);
    void scrubTo(std::int64_t step);
    void typeInInspector(const QString& editor, const QString& text);
    TablePanel& showTable(ItemKind kind);
    void typeInCell(TablePanel& table, int row, const QString& column, const QString& text);

    /// Goes through the Export dialog. An option is a number, or the index of a choice.
    void exportAs(const QString& purpose, const QString& path, const std::map<QString, double>& options = {});

    /// These answer the next dialog, which the caller then opens.
    void willPickFile(const QString& path);
    void willFillIn(const std::function<void(QDialog&)>& fill);
    void willAnswer(QMessageBox::StandardButton button);

    /// Writes NAME.png into the folder that TOPPLE_SCREENSHOTS names, if it names one.
    void screenshot(const QString& name);

    /// Removes the backup that the window leaves if it was not closed.
    struct BackupSweep {
        ~BackupSweep();
    } sweep;
    QTemporaryDir folder;
    MainWindow window;
    Canvas& canvas = window.canvas();
    QString lastQuestion;

private:
    template <class Dialog, class Handle>
    void whenShown(const Handle& handle);
    void regainFocus();

    QList<TablePanel*> tables_ = window.findChildren<TablePanel*>();
};

} // namespace topple::test
