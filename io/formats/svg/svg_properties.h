#pragma once

#include <QString>

#include <functional>

namespace topple::svg {

/// A CSS property that bears on where a drawing is painted, or in which colour.
struct StyleProperty {
    bool isInherited = false;
    QString initial;
    std::function<bool(const QString&)> isValue;

    /// Returns null for an unknown name. Custom properties, whose names begin with two hyphens, are known.
    static const StyleProperty* named(const QString& name);

    /// The value as it is compared, in lower case where that makes no difference. Null if it is not understood.
    QString understood(const QString& value) const;
};

/// A fill or a stroke.
struct PaintValue {
    QString reference; ///< To a gradient or a pattern, if any.
    QString color;     ///< Or "none" or "currentcolor". With a reference, it is the fallback.

    explicit PaintValue(const QString& text);
};

} // namespace topple::svg
