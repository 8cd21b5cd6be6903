#include "widgets/panels/inspector/selection_text.h"

#include "io/tr.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/arrange/overrides.h"
#include "model/edit/arrange/prefabs.h"
#include "model/fields/members.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/plain_text.h"
#include "widgets/values/field_text.h"

#include <ranges>

namespace topple {
namespace {

/// Returns such as "2 bodies, distance joint 4".
QString kindsOf(const Selected& selected, const Scene& scene) {
    QStringList parts;
    Kinds::forEach([&]<class Item>() {
        const auto& ids = ofKind<Item>(selected);
        const Item* item = ids.empty() ? nullptr : scene.find<Item>(*ids.begin());
        if (!item)
            return;
        QString one = toQt(Traits<Item>::info.singular() + ' ') + QString::number(number(item->id));
        if constexpr (requires { item->type; })
            one.prepend(findProperty(*item, "type")->fixed ? toQt(typeLabelOf(*item) + ' ') : QString());
        parts << (ids.size() == 1 ? one : tr("%L1 %2").arg(ids.size()).arg(toQt(Traits<Item>::info.plural())));
    });
    return withCapital(parts.join(", "));
}

/// Returns the name of the group if the selection is all of one, and else an empty string.
std::string wholeGroupOf(const Selected& selected, const Scene& scene) {
    const ItemRefs items = selected.refs();
    const std::string group = scene.metadata.of(items.front()).group;
    const bool isWhole = !group.empty() && std::ranges::all_of(items, [&](ItemRef item) {
        return scene.metadata.of(item).group == group;
    }) && selected.bodies == handlesOf(scene, membersOf(scene, group)).bodies;
    return isWhole ? group : std::string();
}

/// Returns such as " Its own values: colour, density."
QString overridesTextOf(const ItemRefs& items, const Scene& scene) {
    QStringList labels;
    for (const ItemRef item : items) {
        for (const std::string& key : overridesOf(scene.metadata.of(item).prefab)) {
            const auto fields = fieldsNamed(item.kind, key);
            labels << toQt(key.starts_with(kCustomPrefix) ? key.substr(kCustomPrefix.size())
                           : fields.empty()               ? key
                                                          : lowerCase(fields.front()->label));
        }
    }
    labels.removeDuplicates();
    return labels.isEmpty() ? QString() : tr(" Its own values: %1.").arg(labels.join(", ").left(200));
}

void describePrefab(SelectionText& text, const Workspace& workspace) {
    const Scene& scene = workspace.design();
    const Selected& selected = workspace.selected();
    const ItemRefs items = selected.refs();
    const auto linked = std::ranges::find_if(items, [&](ItemRef item) { return scene.metadata.of(item).isLinked(); });
    if (linked == items.end())
        return;
    const PrefabLink& link = scene.metadata.of(*linked).prefab;
    PrefabCopies copies = prefabsOf(scene)[link.name];
    const QString name = toQt(link.name).left(40);
    text.hasOtherCopies = copies.size() > 1;
    if (!text.hasOtherCopies || workspace.makesOverrides()) {
        text.prefab = (text.hasOtherCopies ? tr("A copy of the prefab “%1”. An edit now changes only this one.")
                                           : tr("The only copy of the prefab “%1”."))
                          .arg(name) +
                      overridesTextOf(items, scene);
        return;
    }
    const bool isWhole = std::ranges::all_of(std::views::values(copies[link.copy]), [&](ItemRef part) {
        return part.kind != ItemKind::Body || selected.contains(part);
    });
    text.prefab =
        (isWhole ? tr("A copy of the prefab “%1”. An edit changes all %2 copies. Delete removes only what is selected.")
                 : tr("Part of the prefab “%1”. An edit or a Delete changes all %2 copies."))
            .arg(name, QLocale().toString(qulonglong(copies.size()))) +
        overridesTextOf(items, scene);
}

} // namespace

SelectionText textOfSelection(const Workspace& workspace) {
    const Scene& scene = workspace.design();
    const Selected& selected = workspace.selected();
    if (selected.empty() && selected.spawned.empty())
        return {tr("World"), tr("Nothing is selected")};
    if (selected.empty()) {
        const BodyId templateId = workspace.frame()->world->templateOf(*selected.spawned.begin());
        return {selected.spawned.size() > 1         ? tr("%L1 copies").arg(selected.spawned.size())
                : scene.bodies.contains(templateId) ? tr("Copy of %1").arg(toQt(displayNameOf(templateId, scene)))
                                                    : tr("Copy"),
                {},
                tr("A copy changes with its template.")};
    }
    const QString kinds = kindsOf(selected, scene);
    const QString name =
        toQt(selected.size() == 1 ? displayNameOf(selected.refs().front(), scene) : wholeGroupOf(selected, scene));
    QStringList summary{name.isEmpty() ? QString() : kinds,
                        selected.bodies.size() > 1 ? selectedMassText(workspace) : QString()};
    summary.removeAll(QString());
    SelectionText text{name.isEmpty() ? kinds : withCapital(name.left(60).simplified()), summary.join(" · ")};
    describePrefab(text, workspace);
    return text;
}

} // namespace topple
