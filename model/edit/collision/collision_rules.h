#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

// Who hits whom, in terms of layers and groups. Only the shapes' filters store it.

namespace topple {

/// The layer's name, or "layer 5" for one that has none.
std::string layerName(const Scene& scene, int layer);

enum class Hits : std::uint8_t { Never, Partly, Always };

/// What the filters of a scene's shapes say about each pair of layers. Groups are left aside.
class LayerMatrix {
public:
    explicit LayerMatrix(const Scene& scene);

    /// Takes time in proportion to the patch. False if the matrix is as it was.
    bool follow(const Patch& patch);

    std::size_t shapeCount(int layer) const { return layers_[std::size_t(layer)].shapes; }
    /// Counts up to the last layer that has a name or a shape.
    int layerCount(const Scene& scene) const;
    Hits between(int first, int second) const;
    /// The mask of a shape that joins the layer.
    std::uint32_t maskOf(int layer) const;

private:
    struct Layer {
        std::size_t shapes = 0;
        std::array<std::size_t, kLayerCount> hitting{}; ///< How many of the shapes have each layer in their mask.
    };

    void count(const Body& body, bool added);

    std::array<Layer, kLayerCount> layers_{};
};

/// Names the layer, which adds it if it is new. Refuses an empty name and one that is taken.
void nameLayer(Draft& draft, int layer, const std::string& name);
/// Later layers move down. Shapes that were on no other layer go to the first.
void removeLayer(Draft& draft, int layer);
void setLayersHit(Draft& draft, int first, int second, bool hit);
/// The shapes leave their layers and take on this one's row of the matrix.
void putOnLayer(Draft& draft, const ItemRefs& shapes, int layer);

/// Gives the bodies a negative group that no other body has.
void ignoreEachOther(Draft& draft, std::span<const BodyId> bodies);
void leaveGroups(Draft& draft, std::span<const BodyId> bodies);

} // namespace topple
