#include "widgets/panels/plots/quantity_menu.h"

#include "io/tr.h"
#include "model/edit/arrange/naming.h"
#include "model/fields/probes.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/menu_search.h"
#include "widgets/common/plain_text.h"
#include "widgets/values/field_text.h"

#include <QMenu>

namespace topple {
namespace {

/// A quantity is offered for this many selected items at most: more curves cannot be told apart.
constexpr std::size_t kMaxItemsPlottedAtOnce = 8;

QList<QAction*> likelyAmong(const QList<QAction*>& actions, ItemKind kind) {
    constexpr qsizetype kFew = 4;
    if (kind == ItemKind::Body)
        return actionsNamed(
            actions, {},
            {"energies", "position.x", "position.y", "speed", "linearVelocity.x", "linearVelocity.y", "angle"});
    if (kind == ItemKind::Joint)
        return actionsNamed(actions, {}, {"position", "speed", "tension", "force", "torque"});
    return kind == ItemKind::World ? actionsNamed(actions, {}, {"energies", "momentum.x", "momentum.y"})
                                   : actions.mid(0, kFew);
}

/// Lists what changes in a run first, and then the settings. The subject's name ends each entry.
QList<QAction*> quantitiesOf(const ItemRefs& items, const QString& subject, const Scene& scene, QuantityUse use,
                             const QuantityAction& makeAction) {
    const auto entry = [&](const QString& key, const QString& quantity, const std::vector<Probe>& probes) {
        return named(key, makeAction(tr("%1 of %2").arg(quantity, literalMenuText(subject, 24)), probes));
    };
    const ItemKind kind = items.front().kind;
    QList<QAction*> live;
    QList<QAction*> settings;
    const bool hasEnergy =
        kind == ItemKind::World || (kind == ItemKind::Body && scene.bodies.find(items.front().body())->moves());
    if (use == QuantityUse::Curves && items.size() == 1 && hasEnergy)
        live << entry("energies", tr("Energy (kinetic, potential, total)"), energyProbesOf(items.front()));
    for (const Field& field : fieldsOf(kind)) {
        std::vector<Probe> probes;
        for (const ItemRef item : items) {
            if (Probe probe{item, field.key}; fieldOf(probe, scene) == &field && field.mattersFor(scene, item))
                probes.push_back(std::move(probe));
        }
        if (!probes.empty()) {
            const QString symbol = toQt(shownUnitOf(probes.front(), scene).symbol);
            (field.live ? live : settings)
                << entry(toQt(field.key), labelWithSymbol(toQt(field.label), symbol), probes);
        }
    }
    return live + settings;
}

} // namespace

void fillQuantityMenu(QMenu& menu, const Workspace& workspace, const Selected& items, QuantityUse use,
                      const QuantityAction& makeAction) {
    const Scene& scene = workspace.design();
    QList<QAction*> likely;
    QList<ChoiceGroup> groups;
    const auto offer = [&](const ItemRefs& subjects, const QString& name) {
        groups << ChoiceGroup{tr("All of %1").arg(name), quantitiesOf(subjects, name, scene, use, makeAction)};
        return likelyAmong(groups.back().actions, subjects.front().kind);
    };
    Kinds::forEach([&]<class Item>() {
        ItemRefs subjects = refsTo(ofKind<Item>(items));
        if (subjects.empty() || !Traits<Item>::info.offersPlots)
            return;
        const QString plural = toQt(Traits<Item>::info.plural());
        const QString name = subjects.size() == 1 ? toQt(displayNameOf(subjects.front(), scene))
                             : subjects.size() > kMaxItemsPlottedAtOnce
                                 ? tr("the first %1 %2").arg(kMaxItemsPlottedAtOnce).arg(plural)
                                 : tr("%1 %2").arg(subjects.size()).arg(plural);
        subjects.resize(std::min(subjects.size(), kMaxItemsPlottedAtOnce));
        if (const QList<QAction*> own = offer(subjects, name); likely.isEmpty())
            likely = own;
    });
    if (items.size() == 1 && !items.bodies.empty()) {
        for (const JointId joint : jointsOf(*items.bodies.begin(), scene, 2))
            offer({joint}, toQt(displayNameOf(joint, scene)));
    }
    const QList<QAction*> ofWorld = offer(ItemRefs(1), tr("the world"));
    ChoiceGroup& shown = groups.emplace_back(ChoiceGroup{tr("Values That Scripts Show")});
    for (const ShownValue& value : workspace.frame()->world->values) {
        if (const Probe probe = probeOfShown(value.name); !std::holds_alternative<std::string>(value.value))
            shown.actions << named(toQt(probe.key), makeAction(literalMenuText(toQt(value.name)), {probe}));
    }
    fillWithSearch(menu, likely.isEmpty() ? ofWorld + shown.actions : likely + ofWorld.mid(0, 1), groups);
}

std::vector<Probe> energyProbesOf(ItemRef item) {
    return {{item, "kineticEnergy"}, {item, "potentialEnergy"}, {item, "totalEnergy"}};
}

} // namespace topple
