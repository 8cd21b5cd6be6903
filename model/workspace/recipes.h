#pragma once

#include "model/edit/selected.h"

#include <QString>

namespace topple {

/// A short script to begin with.
struct Recipe {
    QString title;
    QString source; ///< $BODY stands for a body, and $BASE for the one that it is joined to.

    /// For the first selected body, or else the newest that is dynamic.
    Script scriptFor(const Scene& scene, const Selected& selected) const;
};

/// Those of resources/recipes.
const std::vector<Recipe>& allRecipes();

} // namespace topple
