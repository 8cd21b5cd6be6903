#include "model/edit/shapes/materials.h"

#include "model/edit/roundish.h"
#include "model/scene/items/mass.h"

namespace topple {

const std::vector<Material>& materialPresets() {
    static const std::vector<Material> presets{
        {"wood", "Wood", 0.6F, 0.5F, 0.2F, Color::fromRgb(0xC99A62)},
        {"stone", "Stone", 2.5F, 0.8F, 0.1F, Color::fromRgb(0x9A978F)},
        {"steel", "Steel", 7.8F, 0.4F, 0.3F, Color::fromRgb(0x8FA3B8)},
        {"rubber", "Rubber", 1.1F, 1.2F, 0.7F, Color::fromRgb(0xD9605A)},
        {"tyre", "Tyre", 1.1F, 1.5F, 0.1F, Color::fromRgb(0x5A616C)},
        {"ice", "Ice", 0.9F, 0.02F, 0.05F, Color::fromRgb(0xA9DCEC)},
        {"glass", "Glass", 2.5F, 0.4F, 0.1F, Color{0xA5, 0xE0, 0xDC, 200}, 2.5F},
        {"foam", "Foam", 0.1F, 0.7F, 0.1F, Color::fromRgb(0xEFDD9A)},
    };
    return presets;
}

void applyMaterial(Draft& draft, const Selected& items, const Material& material) {
    for (const BodyId id : items.bodies) {
        draft.change(id, [&](Body& body) {
            std::size_t changed = 0;
            for (std::size_t index = 0; index < body.shapes.size(); ++index) {
                if (!items.shapes.empty() && !items.shapes.contains({id, index}))
                    continue;
                Shape& shape = body.shapes[index];
                shape.density = material.density;
                shape.friction = material.friction;
                shape.restitution = material.restitution;
                ++changed;
            }
            if (changed < body.shapes.size())
                return;
            body.color = material.color;
            const float mass = massOf({.mass = body.mass, .shapes = body.shapes}).mass;
            body.shatterImpulse =
                material.shatterSpeed ? std::optional(roundish(*material.shatterSpeed * mass)) : std::nullopt;
        });
    }
}

} // namespace topple
