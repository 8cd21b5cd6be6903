#pragma once

#include "model/scene/color.h"

#include <QTransform>

#include <optional>

namespace topple::svg {

/// Reads numbers and letters as SVG runs them together: "M.5-1e2.3".
class Scanner {
public:
    explicit Scanner(QStringView text) : rest_(text) {}

    bool atEnd() { return skipped().isEmpty(); }
    bool atLetter() { return !atEnd() && rest_.front().isLetter(); }
    /// Nothing if something else comes next.
    std::optional<double> number();
    std::optional<bool> flag();
    QChar character();
    QStringView rest() const { return rest_; }

private:
    /// Past white space and commas.
    QStringView skipped();

    QStringView rest_;
};

/// In user units, at 96 to the inch. A percentage is of `whole`. Nothing if it is no length.
std::optional<double> lengthOf(const QString& text, double whole);

/// Nothing if it is no list of transforms.
std::optional<QTransform> transformOf(const QString& text);

/// From a name, #rgb, #rrggbb, rgb() or rgba().
std::optional<Color> colorOf(const QString& text);

/// From 0 to 1, and 1 if it is no number.
double opacityOf(const QString& text);

} // namespace topple::svg
