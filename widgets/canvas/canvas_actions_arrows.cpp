#include "widgets/canvas/canvas_actions.h"

#include <QAction>

// The commands that show forces and motion.

namespace topple {

void CanvasActions::addArrowActions() {
    const auto mirroring = [this](QAction* action, const std::function<bool()>& isOn) {
        action->setCheckable(true);
        const auto show = [action, isOn] { action->setChecked(isOn()); };
        connect(&workspace_.selection(), &Selection::changed, action, show);
        connect(&workspace_.document(), &Document::changed, action, show);
        connect(action, &QAction::triggered, action, show);
        return action;
    };
    const auto arrow = [&](const QString& name, const QString& text, const QString& tip, bool Arrows::* flag,
                           const QKeySequence& shortcut = {}) {
        const auto isOn = [this, flag] {
            const std::set<BodyId>& bodies = workspace_.selected().bodies;
            return !bodies.empty() && std::ranges::all_of(bodies, [&](BodyId id) {
                return workspace_.design().metadata.of(id).arrows.*flag;
            });
        };
        return mirroring(edit({"arrows." + name, text, tip, {}, shortcut, Needs::Body},
                              [isOn, flag](Draft& draft, const Selected& items) {
                                  const bool wanted = !isOn();
                                  for (const BodyId id : items.bodies) {
                                      if (draft.scene.bodies.find(id)->moves() || !wanted)
                                          draft.scene.metadata.change(id, [&](EditorMetadata& itemMetadata) {
                                              itemMetadata.arrows.*flag = wanted;
                                          });
                                  }
                              }),
                         isOn);
    };
    arrows_ = {
        submenu({"arrows", tr("&Arrows"), tr("Draw what acts on the selected bodies"), "arrows", {}, Needs::Body},
                {arrow("forces", tr("&Forces"), tr("Weight, normal force, friction, tension and all else"),
                       &Arrows::forces, Qt::SHIFT | Qt::Key_N),
                 arrow("net", tr("&Net Force"), tr("The sum of the forces"), &Arrows::net),
                 arrow("velocity", tr("&Velocity"), tr("That of the centre of mass"), &Arrows::velocity),
                 arrow("acceleration", tr("&Acceleration"), tr("That of the centre of mass"), &Arrows::acceleration),
                 separator(),
                 arrow("components", tr("&Components"), tr("Also split each arrow in two"), &Arrows::components)}),
        edit({"arrows.trace",
              tr("&Trace Selected Bodies"),
              tr("Put a tracer on each one's centre of mass"),
              "tool-tracer",
              {},
              Needs::Body},
             [](Draft& draft, const Selected& items) {
                 for (const BodyId id : items.bodies) {
                     if (const Body& body = *draft.scene.bodies.find(id); body.moves())
                         draft.add(Tracer{.body = id, .position = massOf(body).center});
                 }
             }),
        mirroring(
            edit({"arrows.tension", tr("Colour &Rods by Tension"), tr("Red pulls and blue pushes; thicker is harder")},
                 [](Draft& draft, const Selected&) { draft.scene.view.showsTension = !draft.scene.view.showsTension; }),
            [this] { return workspace_.design().view.showsTension; }),
    };
}

} // namespace topple
