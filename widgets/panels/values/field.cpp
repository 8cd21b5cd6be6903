#include "widgets/panels/values/field.h"

#include "model/edit/collision_rules.h"
#include "widgets/panels/values/item_access.h"

#include <QLocale>

namespace topple {
namespace {

/// The item's bit in PropertyInfo::types, or 0 if there is no such item.
std::uint32_t typeBitOfItem(const Scene& scene, ItemKind kind, ItemRef ref) {
    return withItemType(kind, [&]<class Item>() -> std::uint32_t {
        const Item* item = referredItem<Item>(scene, ref);
        if constexpr (std::is_same_v<Item, World>)
            return item ? 1 : 0;
        else
            return item ? 1U << int(item->type) : 0;
    });
}

QString placeOfEntry(const FieldEntry& entry, const Scene& scene, bool nameItem) {
    const Field& field = *entry.field;
    if (!nameItem || field.owner == ItemKind::World)
        return field.label;
    const QString item = field.owner == ItemKind::Joint ? describe(*scene.joints.find(entry.item.joint()))
                                                        : describe(*scene.bodies.find(entry.item.body()));
    return QObject::tr("%1 of %2").arg(field.label, item);
}

} // namespace

Motion FieldSource::motionOf(const Body& body) const {
    const Motion* motion = when == When::Now && body.moves() ? now.lastMotionOf(body.id) : nullptr;
    return motion ? *motion : body.start;
}

const PropertyInfo* Field::infoFor(const Scene& scene, ItemRef item) const {
    const std::uint32_t bit = typeBitOfItem(scene, owner, item);
    for (const PropertyInfo& info : variants) {
        if (info.types & bit)
            return !isPresent || isPresent(scene, item) ? &info : nullptr;
    }
    return nullptr;
}

QString Field::text(const FieldSource& source, ItemRef item, Digits digits) const {
    const PropertyInfo* info = infoFor(source.design, item);
    return info ? valueText(read(source, item), *info, source.design, digits) : QString();
}

bool Field::hasOneUnit() const {
    return std::ranges::all_of(variants, [&](const PropertyInfo& info) { return info.unit == variants.front().unit; });
}

QString Field::heading() const {
    QStringList symbols;
    for (const PropertyInfo& info : variants)
        symbols << shownSymbol(info.unit);
    symbols.removeDuplicates();
    return labelWithSymbol(label, symbols.join(QObject::tr(" or ")));
}

QString enterFields(Workspace& workspace, std::span<const FieldEntry> entries, When when) {
    if (entries.empty())
        return {};
    const FieldEntry& first = entries.front();
    const bool oneField = std::ranges::all_of(entries, [&](const FieldEntry& e) { return e.field == first.field; });
    const bool oneText =
        oneField && std::ranges::all_of(entries, [&](const FieldEntry& e) { return e.text == first.text; });
    const QString title = oneField ? QObject::tr("Set %1").arg(first.field->label) : QObject::tr("Set Values");

    const auto problem = workspace.tryEdit(title, [&](Draft& draft) {
        const PropertyInfo* typedFor = nullptr;
        Typed<Value> typed;
        for (const FieldEntry& entry : entries) {
            const PropertyInfo* info = entry.field->write ? entry.field->infoFor(draft.scene, entry.item) : nullptr;
            if (!info)
                continue;
            if (std::exchange(typedFor, info) != info || !oneText)
                typed = typedValue(entry.text, *info, draft.scene);
            if (!typed.refusal.isEmpty())
                return draft.refuse(typed.refusal, placeOfEntry(entry, draft.scene, !oneText));
            entry.field->write(draft, entry.item, typed.value, when);
        }
    });
    return problem ? problem->text() : QString();
}

std::vector<ItemRef> selectedItemRefs(const Workspace& workspace, ItemKind kind) {
    std::vector<ItemRef> items;
    switch (kind) {
    case ItemKind::World: items.emplace_back(); break;
    case ItemKind::Body:
        for (const BodyId id : workspace.selected().bodies)
            items.push_back({number(id)});
        break;
    case ItemKind::Shape:
        for (const ShapeRef& shape : selectedShapeRefs(workspace.design(), workspace.selected()))
            items.push_back({number(shape.body), std::uint32_t(shape.index)});
        break;
    case ItemKind::Joint:
        for (const JointId id : workspace.selected().joints)
            items.push_back({number(id)});
        break;
    }
    return items;
}

QString selectedMassText(const Workspace& workspace) {
    const std::set<BodyId>& bodies = workspace.selected().bodies;
    if (bodies.empty())
        return {};
    double total = 0;
    for (const BodyId id : bodies) {
        if (const Body* body = workspace.design().bodies.find(id))
            total += massOf(*body).mass;
    }
    return QObject::tr("%1 selected · total mass %2")
        .arg(QLocale().toString(qint64(bodies.size())), shownAmount(total, Unit::Kilogram));
}

} // namespace topple
