#include "widgets/actions/view_actions.h"

#include "widgets/actions/selection_commands.h"
#include "widgets/canvas/canvas.h"
#include "widgets/painting/render.h"

namespace topple {
namespace {

QAction* overlayToggle(const ActionFactory& make, Canvas& canvas, const ActionEntry& entry, Overlay overlay) {
    return make.toggle(entry, canvas.shows(overlay), [&canvas, overlay](bool on) { canvas.setShown(overlay, on); });
}

} // namespace

QList<QAction*> makeViewActions(const ActionFactory& make, SelectionCommands& commands, Canvas& canvas) {
    constexpr double kZoomStep = 1.4;
    const Workspace& workspace = canvas.context().workspace;
    const auto isFollowing = [&workspace] { return workspace.design().view.follow.has_value(); };
    QAction* follow =
        make.create({"view.follow", QObject::tr("F&ollow Selected Body"),
                     QObject::tr("Keep the camera on the selected body"), "follow", Qt::SHIFT | Qt::Key_F});
    QObject::connect(follow, &QAction::triggered, follow, [&commands](bool wanted) { commands.follow(wanted); });
    make.checkedWhen(follow, isFollowing);
    make.keepUpdated(follow, [follow, isFollowing, &workspace] {
        follow->setEnabled(isFollowing() || !workspace.selected().bodies.empty());
    });
    const auto zoom = [&canvas](double factor) { canvas.viewport().zoom(factor, QRectF(canvas.rect()).center()); };
    QAction* zoomIn = make.command(
        {"view.zoomIn", QObject::tr("Zoom &In"), QObject::tr("Look closer"), "zoom-in", QKeySequence::ZoomIn},
        [zoom] { zoom(kZoomStep); });
    zoomIn->setShortcuts({zoomIn->shortcut(), Qt::CTRL | Qt::Key_Equal});
    return {
        make.command({"view.fit", QObject::tr("&Fit Scene"), QObject::tr("Show everything"), "fit", Qt::Key_F},
                     [&canvas] { canvas.viewport().showArea(areaToFit(canvas.context().state())); }),
        zoomIn,
        make.command(
            {"view.zoomOut", QObject::tr("Zoom Ou&t"), QObject::tr("See more"), "zoom-out", QKeySequence::ZoomOut},
            [zoom] { zoom(1 / kZoomStep); }),
        follow,
        make.separator(),
        overlayToggle(make, canvas,
                      {"view.grid", QObject::tr("&Grid"), QObject::tr("Show the grid and the scale"), "grid",
                       Qt::SHIFT | Qt::Key_G},
                      Overlay::Grid),
        make.command({"view.gridSettings", QObject::tr("Grid and Pi&xel Scale…"),
                      QObject::tr("Give the grid a size, and the scene your game's scale")},
                     [&commands] { commands.askForGrid(); }),
        make.toggle({"view.snap", QObject::tr("&Snap"),
                     QObject::tr("Snap to the grid, angles, centres and vertices. Hold Ctrl to bypass it"), "snap",
                     Qt::SHIFT | Qt::Key_S},
                    canvas.context().snapping, [&canvas](bool on) { canvas.context().snapping = on; }),
    };
}

QList<QAction*> makeOverlayActions(const ActionFactory& make, Canvas& canvas) {
    const auto overlay = [&](const ActionEntry& entry, Overlay shown) {
        return overlayToggle(make, canvas, entry, shown);
    };
    return {
        overlay({"overlay.joints", QObject::tr("&Joints"), QObject::tr("Draw the joints")}, Overlay::Joints),
        overlay({"overlay.velocities", QObject::tr("&Velocities"),
                 QObject::tr("An arrow to where each body would be in 0.2 s")},
                Overlay::Velocities),
        overlay({"overlay.contacts", QObject::tr("&Contacts"),
                 QObject::tr("Where bodies touch; longer lines press harder")},
                Overlay::Contacts),
        overlay(
            {"overlay.centers", QObject::tr("Centres of &Mass"), QObject::tr("Mark each moving body's centre of mass")},
            Overlay::CentersOfMass),
        overlay({"overlay.sleep", QObject::tr("&Sleep"), QObject::tr("Fade the bodies that are asleep")},
                Overlay::Sleep),
        overlay({"overlay.pieces", QObject::tr("Shapes and Convex &Pieces"),
                 QObject::tr("What collides, as Box2D gets it, also under images and where hidden")},
                Overlay::Pieces),
        make.toggle({"overlay.ghost", QObject::tr("&Ghost of the Last Run"),
                     QObject::tr("Where the bodies were at this step of the previous run")},
                    false, [&canvas](bool on) { canvas.context().workspace.simulation().setGhostShown(on); }),
        overlay({"overlay.frameTime", QObject::tr("&Frame Time"), QObject::tr("How long a step and a repaint take")},
                Overlay::FrameTime),
    };
}

} // namespace topple
