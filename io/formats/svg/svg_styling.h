#pragma once

#include "io/formats/base/format.h"
#include "io/formats/svg/svg_style.h"

#include <map>

namespace topple::svg {

/// A fill or a stroke that shows.
struct Paint {
    std::optional<Color> color; ///< A pattern has none.
    bool isGradient = false;
};

/// The styles and paints of one drawing's elements.
class Styling {
public:
    /// Throws FileError, as do the other functions once the allowance is used up.
    Styling(const Tree& tree, Allowance& allowance, Report& report);

    /// Returns the element's style within another. For what a `use` shows, that is not its parent's style.
    Style of(const Element& element, const Style& around) const;
    /// Returns the style that the element has where it stands in the file, as a clip or a gradient needs it.
    Style inPlace(const Element& element, const Metrics& metrics) const;

    /// `name` is "fill" or "stroke". Nothing if that cannot be seen. A gradient goes by its first stop that shows.
    std::optional<Paint> paintOf(const Style& style, const QString& name);

private:
    Color colorOfGradient(const Element& gradient) const;

    const Tree& tree_;
    Allowance& allowance_;
    std::vector<Attributes> declared_;
    std::map<const Element*, Color> gradients_;
};

/// Returns the colour with its alpha multiplied by the opacity.
Color faded(Color color, double opacity);

} // namespace topple::svg
