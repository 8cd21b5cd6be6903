#include "io/formats/matter/centres.h"
#include "model/edit/arrange/arranging.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/arrange/seating.h"
#include "model/edit/shapes/cutting.h"
#include "model/edit/shapes/liquefying.h"
#include "model/edit/shapes/materials.h"
#include "model/edit/shapes/moving_parts.h"
#include "model/edit/shapes/smoothing.h"
#include "model/workspace/qt_text.h"
#include "widgets/actions/action_lists.h"
#include "widgets/common/actions.h"
#include "widgets/tools/items/liquid_tools.h"

namespace topple {
namespace {

QAction* makeShapeMenu(const ActionFactory& make, SelectionCommands& commands) {
    using enum Needs;
    return make.submenu(
        Body, {"arrange.shape", tr("&Shape"), tr("Combine, split and smooth bodies"), "merge"},
        {
            make.command(TwoBodies,
                         {"arrange.merge", tr("&Merge into One Body"),
                          tr("Make one body of the selected bodies' shapes"), "merge", Qt::CTRL | Qt::Key_M},
                         [&commands] { commands.merge(); }),
            make.command(Body,
                         {"arrange.split", tr("S&plit into Bodies"), tr("Make a body of each shape"), "",
                          Qt::CTRL | Qt::SHIFT | Qt::Key_M},
                         [&commands] { commands.reshape(tr("Split"), splitBodies); }),
            make.command(Body,
                         {"arrange.union", tr("&Union"), tr("Make one body with one outline of the selected bodies"),
                          "", Qt::CTRL | Qt::Key_U},
                         [&commands] { commands.reshape(tr("Union"), uniteBodies); }),
            make.command(TwoBodies,
                         {"arrange.subtract", tr("Su&btract"),
                          tr("Cut the selected body that is in front out of the others"), "",
                          Qt::CTRL | Qt::SHIFT | Qt::Key_U},
                         [&commands] { commands.subtract(); }),
            make.separator(),
            make.edit(Body,
                      {"arrange.smooth", tr("&Smooth"),
                       tr("Draw a curve through the vertices, or even out a curve's wobbles"), "",
                       Qt::SHIFT | Qt::Key_C},
                      smoothShapes),
            make.edit(Body, {"arrange.straighten", tr("S&traighten"), tr("Join a curve's points with straight sides")},
                      straightenShapes),
            make.edit(Body,
                      {"arrange.centreOrigin", tr("Ce&ntre Origin"),
                       tr("Move each selected body's origin to the centre of its shapes, where Matter.js has it")},
                      [](Draft& draft, const Selected& items) { matter::centreOrigins(draft, items.bodies); }),
        });
}

QAction* makeSurfaceMenu(const ActionFactory& make, Workspace& workspace) {
    const auto seating = [&](const ActionSpec& spec, Seating how) {
        return make.edit(Needs::Body, spec, [how](Draft& draft, const Selected& items) {
            for (const BodyId id : items.bodies)
                seat(draft, id, how);
        });
    };
    const auto addPair = [&workspace] {
        const std::set<BodyId> bodies = workspace.selected().bodies;
        workspace.editAndSelect(tr("Add Pair"), [&](Draft& draft) {
            if (bodies.size() != 2)
                return draft.refuse("Select just the two bodies that touch"), Selected();
            for (const Pair& pair : ofKind<Pair>(draft.scene)) {
                if (bodies == std::set{pair.bodyA, pair.bodyB})
                    return Selected::of({pair.id});
            }
            const auto [a, b] = std::pair(*bodies.begin(), *bodies.rbegin());
            const ContactMaterial now(draft.scene.bodies.find(a)->shapes.front(),
                                      draft.scene.bodies.find(b)->shapes.front(), nullptr);
            return Selected::of({draft.add(Pair{.bodyA = a, .bodyB = b, .friction = now.friction})});
        });
    };
    return make.submenu(
        Needs::Body, {"arrange.surface", tr("Sur&faces"), tr("Put bodies at rest on others, and set their friction")},
        {seating({"arrange.seat", tr("&Seat on Surface"), tr("Lower the body until it lies on what is beneath it")},
                 Seating::Tip),
         seating({"arrange.lean", tr("&Lean Against Wall"),
                  tr("Lower the body, and slide it at its angle until it also touches what it leans towards")},
                 Seating::Lean),
         make.command(Needs::TwoBodies,
                      {"arrange.pair", tr("&Friction Between These Two"),
                       tr("Give two bodies a friction and a bounce that act only between them")},
                      addPair)});
}

QAction* makeFixAction(const ActionFactory& make, const Workspace& workspace) {
    const auto areFixed = [&workspace] {
        const std::set<BodyId>& bodies = workspace.selected().bodies;
        return !bodies.empty() && std::ranges::all_of(bodies, [&](BodyId id) {
            const Body* body = workspace.design().bodies.find(id);
            return body && !body->moves();
        });
    };
    const auto fix = [areFixed](Draft& draft, const Selected& items) {
        const BodyType type = areFixed() ? BodyType::Dynamic : BodyType::Static;
        for (const BodyId id : items.bodies)
            draft.change(id, [type](Body& body) { body.type = type; });
    };
    return make.checkedWhen(
        make.edit(Needs::Body,
                  {"arrange.fix", tr("Fi&x in Place"), tr("Make the selected bodies static, or let them move again")},
                  fix),
        areFixed);
}

} // namespace

QList<QAction*> makeOrganiseActions(const ActionFactory& make) {
    using enum Needs;
    const auto stack = [&](const QString& name, const QString& text, const QKeySequence& keys, Restacking way) {
        return make.edit(MoreThanJoints,
                         {"arrange.order." + name, text, tr("Change what is drawn over what"), "", keys},
                         [way](Draft& draft, const Selected& items) { restack(draft, items, way); });
    };
    const auto flag = [&](const ActionSpec& spec, bool EditorMetadata::* member) {
        return make.edit(Selection, spec, [member](Draft& draft, const Selected& items) {
            const ItemRefs all = items.refs();
            setFlag(draft, all, member,
                    !std::ranges::all_of(all, [&](ItemRef item) { return draft.scene.metadata.of(item).*member; }));
        });
    };
    return {
        make.edit(Selection,
                  {"arrange.group", tr("&Group"),
                   tr("Group the selection, so that one click selects it all. A second click selects a member"),
                   "group", Qt::CTRL | Qt::SHIFT | Qt::Key_G},
                  [](Draft& draft, const Selected& items) {
                      setGroup(draft, items.refs(), GroupNames(draft.scene).take("group 1"));
                  }),
        make.edit(Selection,
                  {"arrange.ungroup", tr("&Ungroup"), tr("Dissolve the groups of the selection"), "",
                   Qt::CTRL | Qt::ALT | Qt::Key_G},
                  ungroup),
        flag({"arrange.lock", tr("Lock or Unlock"),
              tr("Protect the selection from clicks and cuts. The outliner can still select it"), "locked",
              Qt::CTRL | Qt::Key_L},
             &EditorMetadata::locked),
        flag({"arrange.hide", tr("&Hide or Show"),
              tr("Stop drawing the selection, which is still simulated. The outliner can still select it"), "hidden",
              Qt::CTRL | Qt::Key_H},
             &EditorMetadata::hidden),
        make.submenu(MoreThanJoints, {"arrange.order", tr("&Draw Order"), tr("Change what is drawn over what")},
                     {stack("front", tr("Bring to &Front"), Qt::CTRL | Qt::Key_Home, Restacking::ToFront),
                      stack("forward", tr("Bring F&orward"), Qt::CTRL | Qt::Key_BracketRight, Restacking::Forward),
                      stack("backward", tr("Send Back&ward"), Qt::CTRL | Qt::Key_BracketLeft, Restacking::Backward),
                      stack("back", tr("Send to &Back"), Qt::CTRL | Qt::Key_End, Restacking::ToBack)}),
    };
}

QList<QAction*> makeArrangeActions(const ActionFactory& make, SelectionCommands& commands, const ToolContext& context) {
    using enum Needs;
    const Camera& camera = context.camera;
    const auto flip = [&](const ActionSpec& spec, Flip way) {
        return make.edit(MoreThanJoints, spec,
                         [way](Draft& draft, const Selected& items) { mirror(draft, items, way); });
    };
    const auto lineUp = [&](const QString& name, const QString& text, Alignment alignment) {
        return make.edit(TwoBodies, {"arrange.align." + name, text, tr("Line the selected bodies up")},
                         [alignment](Draft& draft, const Selected& items) { align(draft, items.bodies, alignment); });
    };
    QList<QAction*> materials;
    for (const Material& material : materialPresets()) {
        const QString tip = tr("Density %L1 kg/m², friction %L2, restitution %L3")
                                .arg(material.density)
                                .arg(material.friction)
                                .arg(material.restitution);
        materials << make.edit(
            Body, {toQt("arrange.material." + material.key), toQt(material.title), tip},
            [&material](Draft& draft, const Selected& items) { applyMaterial(draft, items, material); });
        materials.back()->setIcon(swatchIcon(toQColor(material.color)));
    }
    materials << make.separator()
              << make.command(Body,
                              {"arrange.liquefy", tr("Turn into &Liquid"),
                               tr("Replace the selected bodies by liquid of their shape, density and colour"),
                               "tool-liquid"},
                              [&workspace = context.workspace, &camera] {
                                  workspace.editAndSelect(tr("Turn into Liquid"), [&](Draft& draft) {
                                      return liquefy(draft, workspace.selected().bodies, particleSizeFor(camera));
                                  });
                              });
    return {
        flip({"arrange.mirror", tr("&Mirror Left to Right"), tr("Mirror the selection in place, joint limits included"),
              "mirror", Qt::Key_M},
             Flip::LeftRight),
        flip({"arrange.mirrorVertically", tr("Mirror &Top to Bottom"),
              tr("Turn the selection over, joint limits included"), "mirror-vertically", Qt::SHIFT | Qt::Key_M},
             Flip::UpDown),
        make.command(Body,
                     {"arrange.mirrorImage", tr("Add Mirror &Image"),
                      tr("Add a mirrored copy; a limb is joined to the other side of its body"), "",
                      Qt::CTRL | Qt::SHIFT | Qt::Key_D},
                     [&commands] { commands.addMirrorImage(); }),
        make.submenu(TwoBodies, {"arrange.align", tr("A&lign"), tr("Line the selected bodies up"), "align"},
                     {lineUp("left", tr("Align &Left"), Alignment::Left),
                      lineUp("center", tr("Align &Centres"), Alignment::Center),
                      lineUp("right", tr("Align &Right"), Alignment::Right), make.separator(),
                      lineUp("top", tr("Align &Top"), Alignment::Top),
                      lineUp("middle", tr("Align &Middles"), Alignment::Middle),
                      lineUp("bottom", tr("Align &Bottom"), Alignment::Bottom)}),
        makeSurfaceMenu(make, context.workspace),
        makeShapeMenu(make, commands),
        make.command(Body, {"arrange.array", tr("A&rray…"), tr("Repeat the selection in rows and columns"), "array"},
                     [&commands] { commands.askForArray(); }),
        make.separator(),
        makeFixAction(make, context.workspace),
        make.command(Body, {"arrange.color", tr("C&olour…"), tr("Choose the selected bodies' colour"), "colour"},
                     [&commands] { commands.askForColor(); }),
        make.submenu(
            Body,
            {"arrange.material", tr("Mat&erial"), tr("Set density, friction, bounce and colour at once"), "material"},
            materials),
        make.command(
            Selection,
            {"arrange.drive", tr("Drive with Arrow &Keys"),
             tr("Bind the motors of the selected joints, or of the selected bodies' joints, to Left and Right"),
             "drive"},
            [&commands] { commands.drive(); }),
        make.edit(Body,
                  {"arrange.conveyor", tr("Con&veyor"),
                   tr("Make the selected shapes' surfaces run to the right, then to the left, then stop"), "conveyor"},
                  [&camera](Draft& draft, const Selected& items) {
                      cycleConveyor(draft, items, float(camera.gridStep() * 4));
                  }),
        make.edit(Body,
                  {"arrange.oneWay", tr("One-&Way"),
                   tr("Make the selected shapes solid from above only, or from all sides again"), "one-way"},
                  toggleOneWay),
        make.edit(Body, {"arrange.removePath", tr("Remove &Path"), tr("Take the selected bodies off their paths")},
                  removePaths),
    };
}

} // namespace topple
