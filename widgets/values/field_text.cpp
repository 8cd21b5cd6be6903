#include "widgets/values/field_text.h"

#include "model/fields/bad_values.h"
#include "model/fields/formulas.h"
#include "model/workspace/qt_text.h"

#include <QLocale>

namespace topple {
namespace {

QString placeOfEntry(const FieldEntry& entry, const Scene& scene, bool nameItem) {
    const Field& field = *entry.field;
    return nameItem && field.owner != ItemKind::World
               ? tr("%1 of %2").arg(toQt(field.label), toQt(describe(entry.item, scene)))
               : toQt(field.label);
}

} // namespace

QString fieldText(const Field& field, const FieldSource& source, ItemRef item, Digits digits) {
    const PropertyInfo* info = field.infoFor(source.design, item);
    return info ? valueText(field.read(source, item), *info, source.design, digits) : QString();
}

bool hasOneUnit(const Field& field) {
    return std::ranges::all_of(field.variants,
                               [&](const PropertyInfo& info) { return info.unit == field.variants.front().unit; });
}

QString headingOf(const Field& field, const View& view) {
    QStringList symbols;
    for (const PropertyInfo& info : field.variants)
        symbols << toQt(ShownUnit(info, view).symbol);
    symbols.removeDuplicates();
    return labelWithSymbol(toQt(field.label), symbols.join(tr(" or ")));
}

/// A formula that is typed in place of a number goes to the field that takes formulas. Returns whether it did.
static bool enterFormula(Draft& draft, const FieldEntry& entry, When when) {
    const Field* field = formulaFieldOf(*entry.field);
    if (!field || !field->infoFor(draft.scene, entry.item))
        return false;
    const WorldState start = WorldState::of(draft.scene);
    FormulaScope scope([&start]() -> const WorldState& { return start; }, 0);
    if (!std::holds_alternative<double>(scope.valueOf(toStd(entry.text))))
        return false;
    field->write(draft, entry.item, Value(toStd(entry.text)), when);
    return true;
}

QString enterFields(Workspace& workspace, std::span<const FieldEntry> entries, When when) {
    if (entries.empty())
        return {};
    const FieldEntry& first = entries.front();
    const bool oneField = std::ranges::all_of(entries, [&](const FieldEntry& e) { return e.field == first.field; });
    const bool oneText =
        oneField && std::ranges::all_of(entries, [&](const FieldEntry& e) { return e.text == first.text; });
    const QString title = oneField ? tr("Set %1").arg(toQt(first.field->label)) : tr("Set Values");

    const auto problem = workspace.tryEdit(title, [&](Draft& draft) {
        const PropertyInfo* typedFor = nullptr;
        Typed<Value> typed;
        for (const FieldEntry& entry : entries) {
            const PropertyInfo* info = entry.field->write ? entry.field->infoFor(draft.scene, entry.item) : nullptr;
            if (!info)
                continue;
            const bool relative = isRelative(entry.text);
            if (std::exchange(typedFor, info) != info || !oneText || relative)
                typed = typedValue(entry.text, *info, draft.scene,
                                   relative ? entry.field->read(sourceOf(workspace, when), entry.item) : Value());
            if (!typed.refusal.isEmpty() && enterFormula(draft, entry, when))
                continue;
            if (!typed.refusal.isEmpty())
                return draft.refuse(
                    toStd(typed.refusal),
                    toStd(placeOfEntry(entry, draft.scene, !oneText || (relative && entries.size() > 1))));
            entry.field->write(draft, entry.item, typed.value, when);
            forgetBadValue(draft, *entry.field, entry.item);
        }
    });
    return problem ? toQt(problem->text()) : QString();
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
    return tr("%1 selected · total mass %2")
        .arg(QLocale().toString(qint64(bodies.size())), shownAmount(total, Unit::Kilogram));
}

} // namespace topple
