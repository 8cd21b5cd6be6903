#include "widgets/panels/tables/row_filter.h"

#include "model/workspace/qt_text.h"

#include <QRegularExpression>

namespace topple {
namespace {

/// Finds a field by its key, or by its label without spaces.
const Field* fieldCalled(const Fields& fields, const QString& name) {
    for (const Field& field : fields) {
        if (name.compare(toQt(field.key), Qt::CaseInsensitive) == 0 ||
            name.compare(toQt(field.label).remove(' '), Qt::CaseInsensitive) == 0)
            return &field;
    }
    return nullptr;
}

} // namespace

RowFilter::RowFilter(ItemKind kind, const Fields& custom, const QString& text) {
    static const QRegularExpression spacedRelation(" ?([<>]=?|=) ?");
    static const QRegularExpression comparison("^([^<>=]+)([<>=])(=?)(.+)$");
    for (const Fields* fields : {&fieldsOf(kind), &custom}) {
        for (const Field& field : *fields) {
            if (field.variants.front().searched)
                searched_.push_back(&field);
        }
    }
    for (const QString& word : text.simplified().replace(spacedRelation, "\\1").split(' ', Qt::SkipEmptyParts)) {
        const auto match = comparison.match(word);
        const Field* own = fieldCalled(fieldsOf(kind), match.captured(1));
        if (const Field* field = own || !match.hasMatch() ? own : fieldCalled(custom, match.captured(1)))
            terms_.push_back({match.captured(4), field, match.captured(2).at(0), match.capturedLength(3) > 0});
        else
            terms_.push_back({word});
    }
}

bool RowFilter::accepts(const FieldSource& source, ItemRef item) const {
    return std::ranges::all_of(terms_, [&](const Term& term) { return matches(term, source, item); });
}

bool RowFilter::matches(const Term& term, const FieldSource& source, ItemRef item) const {
    if (!term.field) {
        return std::ranges::any_of(searched_, [&](const Field* field) {
            const QString text = fieldText(*field, source, item, Digits::Brief);
            return field->kind() == ValueKind::Integer ? text == term.text
                                                       : text.contains(term.text, Qt::CaseInsensitive);
        });
    }
    const PropertyInfo* info = term.field->infoFor(source.design, item);
    if (!info)
        return false;
    const QString text = fieldText(*term.field, source, item, Digits::Brief);
    if (info->kind != ValueKind::Number && info->kind != ValueKind::Integer)
        return term.relation == '=' && text.compare(term.text, Qt::CaseInsensitive) == 0;
    // Compares what the cell shows, so that = finds a value as it reads.
    const ShownUnit unit(*info, source.design.view);
    const Typed<double> mine = typedNumber(text, unit);
    const Typed<double> wanted = typedNumber(term.text, unit);
    if (!mine.refusal.isEmpty() || !wanted.refusal.isEmpty())
        return false;
    if (mine.value == wanted.value)
        return term.relation == '=' || term.orEqual;
    return term.relation == (mine.value * unit.scale < wanted.value * unit.scale ? '<' : '>');
}

} // namespace topple
