#include "widgets/actions/action_lists.h"
#include "widgets/canvas/canvas.h"
#include "widgets/painting/render.h"

namespace topple {
namespace {

QAction* overlayToggle(const ActionFactory& make, Canvas& canvas, const ActionSpec& spec, Overlay overlay) {
    return make.toggle(spec, canvas.shows(overlay), [&canvas, overlay](bool on) { canvas.setShown(overlay, on); });
}

} // namespace

QList<QAction*> makeViewActions(const ActionFactory& make, SelectionCommands& commands, Canvas& canvas) {
    constexpr double kZoomStep = 1.4;
    const Workspace& workspace = canvas.context().workspace;
    const auto isFollowing = [&workspace] { return workspace.design().view.follow.has_value(); };
    QAction* follow =
        make.create(Needs::Nothing, {"view.follow", tr("F&ollow Selected Body"),
                                     tr("Keep the camera on the selected body"), "follow", Qt::SHIFT | Qt::Key_F});
    QObject::connect(follow, &QAction::triggered, follow, [&commands](bool wanted) { commands.follow(wanted); });
    make.checkedWhen(follow, isFollowing);
    make.keepUpdated(follow, [follow, isFollowing, &workspace] {
        follow->setEnabled(isFollowing() || !workspace.selected().bodies.empty());
    });
    const auto zoom = [&canvas](double factor) { canvas.viewport().zoom(factor, QRectF(canvas.rect()).center()); };
    QAction* zoomIn = make.command(Needs::Nothing,
                                   {"view.zoomIn", tr("Zoom &In"), tr("Look closer"), "zoom-in", QKeySequence::ZoomIn},
                                   [zoom] { zoom(kZoomStep); });
    zoomIn->setShortcuts({zoomIn->shortcut(), Qt::CTRL | Qt::Key_Equal});
    return {
        make.command(Needs::Nothing, {"view.fit", tr("&Fit Scene"), tr("Show everything"), "fit", Qt::Key_F},
                     [&canvas] { canvas.viewport().showArea(areaToFit(canvas.context().state())); }),
        zoomIn,
        make.command(Needs::Nothing,
                     {"view.zoomOut", tr("Zoom Ou&t"), tr("See more"), "zoom-out", QKeySequence::ZoomOut},
                     [zoom] { zoom(1 / kZoomStep); }),
        follow,
        make.separator(),
        overlayToggle(make, canvas,
                      {"view.grid", tr("&Grid"), tr("Show the grid and the scale"), "grid", Qt::SHIFT | Qt::Key_G},
                      Overlay::Grid),
        make.command(Needs::Nothing,
                     {"view.gridSettings", tr("Grid and Pi&xel Scale…"),
                      tr("Give the grid a size, and the scene your game's scale")},
                     [&commands] { commands.askForGrid(); }),
        make.checkedWhen(
            make.edit(Needs::Nothing,
                      {"view.gameUnits", tr("&Values in Pixels"),
                       tr("Show values as Matter.js has them: in pixels, with y down")},
                      [](Draft& draft, const Selected&) { draft.scene.view.gameUnits = !draft.scene.view.gameUnits; }),
            [&workspace] { return workspace.design().view.gameUnits; }),
        make.toggle({"view.snap", tr("&Snap"),
                     tr("Snap to the grid, angles, centres and vertices. Hold Ctrl to bypass it"), "snap",
                     Qt::SHIFT | Qt::Key_S},
                    canvas.context().snapping, [&canvas](bool on) { canvas.context().snapping = on; }),
    };
}

QList<QAction*> makeOverlayActions(const ActionFactory& make, Canvas& canvas) {
    const auto overlay = [&](const ActionSpec& spec, Overlay shown) {
        return overlayToggle(make, canvas, spec, shown);
    };
    return {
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
        make.toggle({"overlay.ghost", tr("&Ghost of the Last Run"),
                     tr("Where the bodies were at this step of the previous run")},
                    false, [&canvas](bool on) { canvas.context().workspace.simulation().setGhostShown(on); }),
        overlay({"overlay.frameTime", tr("&Frame Time"), tr("How long a step and a repaint take")}, Overlay::FrameTime),
    };
}

} // namespace topple
