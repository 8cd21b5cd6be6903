#pragma once

#include <QRectF>
#include <QString>

#include <optional>

namespace topple::svg {

/// Reads numbers and letters as SVG runs them together: "M.5-1e2.3".
class Scanner {
public:
    explicit Scanner(QStringView text) : rest_(text) {}

    bool atEnd() { return skipped().isEmpty(); }
    bool atLetter() { return !atEnd() && rest_.front().isLetter(); }
    /// Returns nothing if something else comes next.
    std::optional<double> number();
    std::optional<bool> flag();
    QChar character();
    QStringView rest() const { return rest_; }

private:
    /// Skips white space and commas, and returns the rest.
    QStringView skipped();

    QStringView rest_;
};

/// What relative lengths refer to, in user units.
struct Metrics {
    QSizeF page;
    QSizeF viewport;
    double fontSize = 16;
    double rootFontSize = 16;

    /// What a percentage refers to where it is neither a width nor a height.
    double diagonal() const;
};

/// Returns user units, at 96 to the inch, or nothing if the text is no length. A percentage is of `whole`.
std::optional<double> lengthOf(QStringView text, double whole, const Metrics& metrics = {});

/// Returns nothing unless the text is a `viewBox` with an area.
std::optional<QRectF> viewBoxOf(QStringView text);

/// What may still be spent on one kind of work, for a whole file.
class Allowance {
public:
    Allowance(qsizetype size, std::string refusal) : left_(size), refusal_(std::move(refusal)) {}

    /// Throws FileError once it is used up.
    void spend(qsizetype cost);

private:
    qsizetype left_;
    std::string refusal_;
};

} // namespace topple::svg
