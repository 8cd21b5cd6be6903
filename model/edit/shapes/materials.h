#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

namespace topple {

/// Densities are relative to water, which the default of 1 kg/m² stands for.
struct Material {
    std::string key;
    std::string title;
    float density = 1;
    float friction = 0;
    float restitution = 0;
    Color color;
    std::optional<float> shatterSpeed; ///< A body of it breaks when it lands faster than this, in m/s.
};

const std::vector<Material>& materialPresets();

/// Gives the material to the selected shapes. A body all of whose shapes get it also takes its colour and its
/// strength.
void applyMaterial(Draft& draft, const Selected& items, const Material& material);

} // namespace topple
