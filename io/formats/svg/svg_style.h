#pragma once

#include "io/formats/svg/svg_tree.h"
#include "io/formats/svg/svg_values.h"

namespace topple::svg {

/// The values of an element's properties, with what it inherits and with its variables filled in.
class Style {
public:
    /// Returns the style of a child, from what the cascade declares for it. The work counts against the allowance.
    Style within(const Attributes& declared, Allowance& allowance) const;

    /// The name must be that of a StyleProperty.
    QString operator[](const QString& name) const;
    /// The opacity is from 0 to 1.
    double opacity(const QString& name) const;

    Metrics metrics;

private:
    QString withVariables(const QString& value, int depth, Allowance& allowance) const;
    void set(const QString& name, const QString& value, const Style& parent);

    Attributes inherited_;
    Attributes own_;
};

} // namespace topple::svg
