#pragma once

#include "model/fields/lookup.h"

#include <QString>

namespace topple {

/// A finite number, or 1 and 0 for true and false. Empty for any other text.
std::optional<double> numberOrFlagIn(const QString& text);

/// A condition on a named value, such as "score>=100".
class Expectation {
public:
    /// Throws UsageError.
    explicit Expectation(const QString& text);

    const std::string& name() const { return name_; }
    /// Says why the condition does not hold for the value, or returns an empty string.
    QString failureFor(const Scalar& value) const;

private:
    QString text_;
    std::string name_;
    QString comparison_;
    QString wanted_;
};

} // namespace topple
