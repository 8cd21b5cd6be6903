#pragma once

#include "io/formats/svg/svg_tree.h"
#include "io/formats/svg/svg_values.h"

#include <QStringList>

#include <array>

namespace topple::svg {

/// A CSS selector, such as `#walls > rect.thin:not([fill])`.
struct Selector {
    /// One simple selector.
    struct Condition {
        enum class Kind : std::uint8_t { Tag, Id, Class, Attribute, Root, Position, AnyOf, NoneOf, Never };

        Kind kind = Kind::Never;
        QString name;
        /// Of an attribute: the character before the equals sign, that sign if it stands alone, or null without one.
        QChar comparison;
        QString value;
        Qt::CaseSensitivity sensitivity = Qt::CaseSensitive;
        /// Of a position: it is `first` plus a multiple of `step`, counted from 1.
        int first = 1;
        int step = 0;
        bool fromEnd = false;
        bool ofType = false;
        std::vector<Selector> list;
    };
    struct Compound {
        QChar combinator; ///< Between the compound before and this one.
        std::vector<Condition> conditions;
    };

    /// Returns nothing if the selector is faulty or has a part that is not known here.
    static std::optional<Selector> parse(QStringView text);

    /// "#id", ".class", a tag or "*": something that every element which it matches has.
    QString key() const;

    std::vector<Compound> compounds;
    std::array<int, 3> specificity{};
};

class SelectorMatcher {
public:
    /// Each test counts against the allowance.
    SelectorMatcher(const Tree& tree, Allowance& allowance);

    /// Returns the keys of the selectors that may match the element.
    QStringList keysOf(const Element& element) const;
    bool matches(const Selector& selector, const Element& element);

private:
    bool matchesUpTo(const Selector& selector, std::size_t last, const Element& element);
    bool holds(const Selector::Condition& condition, const Element& element);

    struct Facts {
        QStringList classes;
        /// From 0, among all its siblings and among those with its tag.
        std::array<int, 2> position{};
        std::array<int, 2> siblings{1, 1};
    };

    const Tree& tree_;
    Allowance& allowance_;
    std::vector<Facts> facts_;
};

} // namespace topple::svg
