#include "widgets/canvas/canvas_actions.h"

#include "model/edit/arrange/arranging.h"
#include "model/edit/shapes/materials.h"
#include "model/edit/shapes/moving_parts.h"
#include "widgets/common/actions.h"

#include <QActionGroup>

namespace topple {
CanvasActions::CanvasActions(Workspace& workspace, Canvas& canvas, QObject* parent)
    : QObject(parent), workspace_(workspace), canvas_(canvas), commands_(workspace, canvas) {
    addTools();
    addEditActions();
    addArrangeActions();
    addOrganiseActions();
    addViewActions();
    addOverlayActions();
    addArrowActions();
    connect(&workspace.selection(), &Selection::changed, this, &CanvasActions::refresh);
    connect(&workspace.document(), &Document::changed, this, &CanvasActions::refresh);
    refresh();
}

QAction* CanvasActions::create(const Entry& entry) {
    QAction* action = newAction(this, {entry.name, entry.text, entry.shortcut, entry.tip, entry.icon});
    if (!entry.shortcut.isEmpty())
        canvas_.addAction(action);
    if (entry.needs != Needs::Nothing)
        needs_.emplace_back(action, entry.needs);
    return action;
}

QAction* CanvasActions::command(const Entry& entry, const std::function<void()>& run) {
    QAction* action = create(entry);
    connect(action, &QAction::triggered, this, run);
    return action;
}

QAction* CanvasActions::edit(const Entry& entry, const std::function<void(Draft&, const Selected&)>& fill) {
    return command(entry, [this, fill, title = QString(entry.text).remove('&')] {
        workspace_.edit(title, [&](Draft& draft) { fill(draft, workspace_.selected()); });
    });
}

QAction* CanvasActions::toggle(const Entry& entry, bool checked, const std::function<void(bool)>& set) {
    QAction* action = checkable(create(entry), checked);
    connect(action, &QAction::toggled, this, set);
    return action;
}

QAction* CanvasActions::overlay(const Entry& entry, Overlay shown) {
    return toggle(entry, canvas_.shows(shown), [this, shown](bool on) { canvas_.setShown(shown, on); });
}

QAction* CanvasActions::submenu(const Entry& entry, const QList<QAction*>& actions) {
    auto* menu = new QMenu(&canvas_);
    menu->addActions(actions);
    QAction* action = create(entry);
    action->setMenu(menu);
    return action;
}

QAction* CanvasActions::separator() {
    auto* action = new QAction(this);
    action->setSeparator(true);
    return action;
}

void CanvasActions::addTools() {
    auto* group = new QActionGroup(this);
    for (const ToolInfo& tool : allTools()) {
        if (tool.startsGroup)
            tools_ << separator();
        QAction* action =
            command({"tool." + tool.name, tool.title, tool.hint, "tool-" + tool.name, tool.shortcut}, [this, &tool] {
                canvas_.setTool(tool);
                canvas_.setFocus();
            });
        checkable(action, &canvas_.tool() == &tool);
        connect(&canvas_, &Canvas::hintChanged, action,
                [this, action, &tool] { action->setChecked(&canvas_.tool() == &tool); });
        tools_ << group->addAction(action);
    }
}

void CanvasActions::addEditActions() {
    using enum Needs;
    edit_ = {
        command({"edit.cut", tr("Cu&t"), tr("Move the selection and its joints to the clipboard"), "cut",
                 QKeySequence::Cut, MoreThanJoints},
                [this] { commands_.cut(); }),
        command({"edit.copy", tr("&Copy"), tr("Copy the selection and its joints as scene JSON"), "copy",
                 QKeySequence::Copy, MoreThanJoints},
                [this] { commands_.copy(); }),
        command({"edit.paste", tr("&Paste"), tr("Add the scene, drawing or picture on the clipboard at the cursor"),
                 "paste", QKeySequence::Paste},
                [this] { commands_.paste(); }),
        command({"edit.duplicate", tr("D&uplicate"), tr("Add a copy beside the selection"), "duplicate",
                 Qt::CTRL | Qt::Key_D, MoreThanJoints},
                [this] { commands_.duplicate(); }),
        command({"edit.delete", tr("&Delete"), tr("Delete the selection and its joints"), "delete", Qt::Key_Delete,
                 Selection},
                [this] { commands_.remove(); }),
        separator(),
        command({"edit.selectAll", tr("Select &All"), tr("Select everything"), {}, QKeySequence::SelectAll},
                [this] { commands_.selectAll(); }),
        command({"edit.selectJoined",
                 tr("Select &Joined"),
                 tr("Also select all that is joined to the selected bodies"),
                 {},
                 Qt::CTRL | Qt::Key_J,
                 Body},
                [this] { commands_.selectJoined(); }),
    };
    findChild<QAction*>("edit.delete")->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    // Tables have their own use for these keys.
    for (const char* name : {"edit.cut", "edit.copy", "edit.paste", "edit.selectAll"})
        findChild<QAction*>(name)->setShortcutContext(Qt::WidgetShortcut);
}

void CanvasActions::addArrangeActions() {
    using enum Needs;
    const auto flip = [this](const Entry& entry, Flip way) {
        return edit(entry, [way](Draft& draft, const Selected& items) { mirror(draft, items, way); });
    };
    const auto lineUp = [this](const QString& name, const QString& text, Alignment alignment) {
        return edit({"arrange.align." + name, text, tr("Line the selected bodies up"), {}, {}, TwoBodies},
                    [alignment](Draft& draft, const Selected& items) { align(draft, items.bodies, alignment); });
    };
    QList<QAction*> materials;
    for (const Material& material : materialPresets()) {
        const QString tip = tr("Density %L1 kg/m², friction %L2, restitution %L3")
                                .arg(material.density)
                                .arg(material.friction)
                                .arg(material.restitution);
        materials << edit({"arrange.material." + material.key, material.title, tip, {}, {}, Body},
                          [&material](Draft& draft, const Selected& items) { applyMaterial(draft, items, material); });
        materials.back()->setIcon(swatchIcon(toQColor(material.color)));
    }
    arrange_ = {
        flip({"arrange.mirror", tr("&Mirror Left to Right"), tr("Mirror the selection in place, joint limits included"),
              "mirror", Qt::Key_M, MoreThanJoints},
             Flip::LeftRight),
        flip({"arrange.mirrorVertically", tr("Mirror &Top to Bottom"),
              tr("Turn the selection over, joint limits included"), "mirror-vertically", Qt::SHIFT | Qt::Key_M,
              MoreThanJoints},
             Flip::UpDown),
        command({"arrange.mirrorImage",
                 tr("Add Mirror &Image"),
                 tr("Add a mirrored copy; a limb is joined to the other side of its body"),
                 {},
                 Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                 Body},
                [this] { commands_.addMirrorImage(); }),
        submenu({"arrange.align", tr("A&lign"), tr("Line the selected bodies up"), "align", {}, TwoBodies},
                {lineUp("left", tr("Align &Left"), Alignment::Left),
                 lineUp("center", tr("Align &Centres"), Alignment::Center),
                 lineUp("right", tr("Align &Right"), Alignment::Right), separator(),
                 lineUp("top", tr("Align &Top"), Alignment::Top),
                 lineUp("middle", tr("Align &Middles"), Alignment::Middle),
                 lineUp("bottom", tr("Align &Bottom"), Alignment::Bottom)}),
        shapeMenu(),
        command({"arrange.array", tr("A&rray…"), tr("Repeat the selection in rows and columns"), "array", {}, Body},
                [this] { commands_.askForArray(); }),
        separator(),
        command({"arrange.color", tr("C&olour…"), tr("Choose the selected bodies' colour"), "colour", {}, Body},
                [this] { commands_.askForColor(); }),
        submenu({"arrange.material",
                 tr("Mat&erial"),
                 tr("Set density, friction, bounce and colour at once"),
                 "material",
                 {},
                 Body},
                materials),
        command({"arrange.drive",
                 tr("Drive with Arrow &Keys"),
                 tr("Bind the motors of the selected joints, or of the selected bodies' joints, to Left and Right"),
                 "drive",
                 {},
                 Selection},
                [this] { commands_.drive(); }),
        edit({"arrange.conveyor",
              tr("Con&veyor"),
              tr("Make the selected shapes' surfaces run to the right, then to the left, then stop"),
              "conveyor",
              {},
              Body},
             [this](Draft& draft, const Selected& items) {
                 cycleConveyor(draft, items, float(canvas_.stage().camera.gridStep() * 4));
             }),
        edit({"arrange.oneWay",
              tr("One-&Way"),
              tr("Make the selected shapes solid from above only, or from all sides again"),
              "one-way",
              {},
              Body},
             toggleOneWay),
        edit({"arrange.removePath", tr("Remove &Path"), tr("Take the selected bodies off their paths"), {}, {}, Body},
             removePaths),
    };
}

void CanvasActions::addViewActions() {
    constexpr double kZoomStep = 1.4;
    follow_ = create({"view.follow", tr("F&ollow Selected Body"), tr("Keep the camera on the selected body"), "follow",
                      Qt::SHIFT | Qt::Key_F});
    follow_->setCheckable(true);
    connect(follow_, &QAction::triggered, this, [this](bool wanted) {
        commands_.follow(wanted);
        refresh();
    });
    QAction* zoomIn = command({"view.zoomIn", tr("Zoom &In"), tr("Look closer"), "zoom-in", QKeySequence::ZoomIn},
                              [this] { canvas_.zoom(kZoomStep); });
    zoomIn->setShortcuts({zoomIn->shortcut(), Qt::CTRL | Qt::Key_Equal});
    view_ = {
        command({"view.fit", tr("&Fit Scene"), tr("Show everything"), "fit", Qt::Key_F}, [this] { canvas_.fit(); }),
        zoomIn,
        command({"view.zoomOut", tr("Zoom Ou&t"), tr("See more"), "zoom-out", QKeySequence::ZoomOut},
                [this] { canvas_.zoom(1 / kZoomStep); }),
        follow_,
        separator(),
        overlay({"view.grid", tr("&Grid"), tr("Show the grid and the scale"), "grid", Qt::SHIFT | Qt::Key_G},
                Overlay::Grid),
        command({"view.gridSettings", tr("Grid and Pi&xel Scale…"),
                 tr("Give the grid a size, and the scene your game's scale")},
                [this] { commands_.askForGrid(); }),
        toggle({"view.snap", tr("&Snap"), tr("Snap to the grid, angles, centres and vertices. Hold Ctrl to bypass it"),
                "snap", Qt::SHIFT | Qt::Key_S},
               canvas_.stage().snapping, [this](bool on) { canvas_.stage().snapping = on; }),
    };
}

void CanvasActions::addOverlayActions() {
    overlays_ = {
        overlay({"overlay.joints", tr("&Joints"), tr("Draw the joints")}, Overlay::Joints),
        overlay({"overlay.velocities", tr("&Velocities"), tr("An arrow to where each body would be in 0.2 s")},
                Overlay::Velocities),
        overlay({"overlay.contacts", tr("&Contacts"), tr("Where bodies touch; longer lines press harder")},
                Overlay::Contacts),
        overlay({"overlay.centers", tr("Centres of &Mass"), tr("Mark each moving body's centre of mass")},
                Overlay::CentersOfMass),
        overlay({"overlay.sleep", tr("&Sleep"), tr("Fade the bodies that are asleep")}, Overlay::Sleep),
        overlay({"overlay.pieces", tr("Shapes and Convex &Pieces"),
                 tr("What collides, as Box2D gets it, also under images and where hidden")},
                Overlay::Pieces),
        toggle({"overlay.ghost", tr("&Ghost of the Last Run"),
                tr("Where the bodies were at this step of the previous run")},
               false, [this](bool on) { workspace_.simulation().setGhostShown(on); }),
        overlay({"overlay.frameTime", tr("&Frame Time"), tr("How long a step and a repaint take")}, Overlay::FrameTime),
    };
}

void CanvasActions::refresh() {
    const Selected& items = workspace_.selected();
    for (const auto& [action, needs] : needs_)
        action->setEnabled(needs == Needs::Selection        ? !items.empty()
                           : needs == Needs::MoreThanJoints ? items.size() > items.joints.size()
                                                            : items.bodies.size() >= (needs == Needs::Body ? 1 : 2));
    const bool following = workspace_.design().view.follow.has_value();
    follow_->setChecked(following);
    follow_->setEnabled(following || !items.bodies.empty());
}

} // namespace topple
