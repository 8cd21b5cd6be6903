#pragma once

#include "model/fields/lookup.h"

namespace topple {

/// Puts values in the place of their names in labels. A name that stands for neither a built-in number nor a shown
/// value stays as it is, and an ambiguous one gives its first match.
class LiveText {
public:
    /// The state must outlive this.
    explicit LiveText(const WorldState& state) : state_(state), lookup_(state) {}

    std::string of(const Label& label);

private:
    std::optional<std::string> valueNamed(const std::string& name, BodyId carrier);

    const WorldState& state_;
    Lookup lookup_;
};

/// The text of a label, with one and the same word in all its braces.
std::string withoutValueNames(std::string_view text);

} // namespace topple
