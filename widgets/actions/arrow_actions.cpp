#include "widgets/actions/action_lists.h"

namespace topple {

QList<QAction*> makeArrowActions(const ActionFactory& make, Workspace& workspace) {
    const auto arrow = [&](const QString& name, const QString& text, const QString& tip, bool Arrows::* flag,
                           const QKeySequence& shortcut = {}) {
        const auto isOn = [&workspace, flag] {
            const std::set<BodyId>& bodies = workspace.selected().bodies;
            return !bodies.empty() && std::ranges::all_of(bodies, [&](BodyId id) {
                return workspace.design().metadata.of(id).arrows.*flag;
            });
        };
        return make.checkedWhen(
            make.edit(Needs::Body, {"arrows." + name, text, tip, "", shortcut},
                      [isOn, flag](Draft& draft, const Selected& items) {
                          const bool wanted = !isOn();
                          for (const BodyId id : items.bodies) {
                              if (draft.scene.bodies.find(id)->moves() || !wanted)
                                  draft.scene.metadata.change(
                                      id, [&](EditorMetadata& itemMetadata) { itemMetadata.arrows.*flag = wanted; });
                          }
                      }),
            isOn);
    };
    return {
        make.submenu(
            Needs::Body, {"arrows", tr("&Arrows"), tr("Draw what acts on the selected bodies"), "arrows"},
            {arrow("forces", tr("&Forces"), tr("Weight, normal force, friction, tension and all else"), &Arrows::forces,
                   Qt::SHIFT | Qt::Key_N),
             arrow("net", tr("&Net Force"), tr("The sum of the forces"), &Arrows::net),
             arrow("velocity", tr("&Velocity"), tr("The velocity of the centre of mass"), &Arrows::velocity),
             arrow("acceleration", tr("&Acceleration"), tr("The acceleration of the centre of mass"),
                   &Arrows::acceleration),
             arrow("torques", tr("&Torques"), tr("That of each force, about the centre of mass"), &Arrows::torques),
             make.separator(),
             arrow("atPoints", tr("&Where They Act"), tr("Start each force's arrow at its point of action"),
                   &Arrows::atPoints),
             arrow("components", tr("&Components"), tr("Also split each arrow in two"), &Arrows::components)}),
        make.edit(Needs::Body,
                  {"arrows.trace", tr("&Trace Selected Bodies"), tr("Put a tracer on each body's centre of mass"),
                   "tool-tracer"},
                  [](Draft& draft, const Selected& items) {
                      for (const BodyId id : items.bodies) {
                          if (const Body& body = *draft.scene.bodies.find(id); body.moves())
                              draft.add(Tracer{.body = id, .position = massOf(body).center});
                      }
                  }),
        make.checkedWhen(
            make.edit(
                Needs::Nothing,
                {"arrows.tension", tr("Colour &Rods by Tension"), tr("Red pulls and blue pushes; thicker is harder")},
                [](Draft& draft, const Selected&) { draft.scene.view.showsTension = !draft.scene.view.showsTension; }),
            [&workspace] { return workspace.design().view.showsTension; }),
    };
}

} // namespace topple
