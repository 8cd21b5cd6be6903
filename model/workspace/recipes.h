#pragma once

#include "model/edit/selected.h"

#include <QString>

namespace topple {

/// A short script to begin with.
struct Recipe {
    QString title;
    QString source; ///< $BODY stands for a body, and $BASE for the one that it is joined to.

    /// The script acts on the first selected body, or else on the newest dynamic one.
    Script scriptFor(const Scene& scene, const Selected& selected) const;
};

/// The recipes in resources/recipes.
const std::vector<Recipe>& allRecipes();

} // namespace topple
