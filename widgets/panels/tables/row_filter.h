#pragma once

#include "widgets/values/field_text.h"

namespace topple {

/// What was typed into a table's filter. An item must match every word of it.
class RowFilter {
public:
    /// The custom fields must outlive the filter.
    RowFilter(ItemKind kind, const Fields& custom, const QString& text);

    bool accepts(const FieldSource& source, ItemRef item) const;

private:
    /// A word to look for or, with a field, a comparison such as "mass>2".
    struct Term {
        QString text;
        const Field* field = nullptr;
        QChar relation;
        bool orEqual = false;
    };

    bool matches(const Term& term, const FieldSource& source, ItemRef item) const;

    std::vector<const Field*> searched_;
    std::vector<Term> terms_;
};

} // namespace topple
