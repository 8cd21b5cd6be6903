#include "widgets/tools/items/control_menu.h"

#include "io/tr.h"
#include "model/edit/arrange/naming.h"
#include "model/fields/controls.h"
#include "model/run/keys.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/menu_search.h"

namespace topple {
namespace {

using ControlAction = std::function<QAction*(const QString& key, const QString& text, Control control)>;

QList<QAction*> controlsOf(ItemRef item, const QString& subject, const FieldSource& source, const ControlAction& make) {
    const bool needsSubject =
        item.kind == ItemKind::Body && std::ranges::count_if(source.design.bodies, &Body::moves) > 1;
    QList<QAction*> actions;
    for (const Field& field : fieldsOf(item.kind)) {
        if (!isBindable(field, source.design, item) || findProperty(source.design.view, field.key) ||
            !field.mattersFor(source.design, item) || field.read(source, item) == Value())
            continue;
        Control control = controlFor(field, item, source);
        const QString key = toQt(field.key);
        const bool isOfShape = key.startsWith("shape.");
        if (isOfShape)
            control.name = findField(ItemKind::Shape, toStd(key.section('.', 1)))->label;
        const bool isMaterial = key.endsWith("friction") || key.endsWith("restitution");
        const QString pattern = key.startsWith("arrows.") ? tr("Arrows of %2: %1")
                                : !isMaterial             ? tr("%1 of %2")
                                : isOfShape               ? tr("%1 of %2 (mixes with what it touches)")
                                                          : tr("%1 of everything in %2");
        const QString text = pattern.arg(toQt(control.name), literalMenuText(subject, 24));
        if (needsSubject)
            control.name = toStd(tr("%1 of %2").arg(toQt(control.name), subject.left(24).simplified()));
        actions << make(key, text, control);
    }
    return actions;
}

QList<QAction*> likelyControlsAmong(const QList<QAction*>& actions, ItemKind kind) {
    constexpr qsizetype kFew = 5;
    if (kind == ItemKind::Body)
        return actionsNamed(actions, "control.",
                            {"mass", "shape.radius", "velocity.speed", "velocity.angle", "angle", "shape.friction",
                             "shape.restitution"});
    if (kind == ItemKind::Joint)
        return actionsNamed(
            actions, "control.",
            {"length", "stiffness", "damping", "swingAngle", "hangingMass", "motorSpeed", "ratio", "maxForce"});
    return kind == ItemKind::World ? actionsNamed(actions, "control.", {"gravity.y", "friction", "restitution"})
                                   : actions.mid(0, kFew);
}

} // namespace

void fillControlMenu(QMenu& menu, Workspace& workspace, ItemRef subject, Vec2 position, float size) {
    constexpr qsizetype kMostKeys = 12;
    const ControlAction make = [&](const QString& key, const QString& text, Control control) {
        control.position = position;
        control.size = size;
        return makeAction(&menu, {"control." + key, text}, [&workspace, control] {
            workspace.editAndSelect(tr("Add Control"),
                                    [&](Draft& draft) { return Selected::of({draft.add(control)}); });
        });
    };
    const Scene& design = workspace.design();
    const FieldSource source{design, *workspace.frame()->world, When::Start};
    QList<QAction*> likely;
    QList<ChoiceGroup> groups;
    ItemRefs subjects{subject};
    if (subject.kind == ItemKind::Body)
        std::ranges::copy(jointsOf(subject.body(), design, 2), std::back_inserter(subjects));
    if (subject != ItemRef())
        subjects.emplace_back();
    for (const ItemRef item : subjects) {
        const QString name = item == ItemRef() ? tr("the world") : toQt(displayNameOf(item, design));
        groups << ChoiceGroup{tr("All of %1").arg(name), controlsOf(item, name, source, make)};
        likely << likelyControlsAmong(groups.back().actions, item.kind).mid(0, likely.isEmpty() ? -1 : 1);
    }
    groups << ChoiceGroup{tr("Buttons for Keys")};
    for (const QString& key : toQt(keysOf(design)).mid(0, kMostKeys))
        groups.back().actions << make("key." + key, tr("Button for the key %1").arg(literalMenuText(key)),
                                      {.name = toStd(key), .type = ControlType::Button, .key = toStd(key)});
    groups << ChoiceGroup{tr("For Scripts"),
                          {make("slider", tr("Slider for a script"), {.step = 0.01F}),
                           make("switch", tr("Switch for a script"), {.type = ControlType::Switch}),
                           make("button", tr("Button for a script"), {.type = ControlType::Button})}};
    fillWithSearch(menu, likely, groups);
}

} // namespace topple
