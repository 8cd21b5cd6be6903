#pragma once

#include "model/scene/look.h"
#include "model/scene/state/world_state.h"
#include "widgets/painting/camera.h"
#include "widgets/painting/surface.h"
#include "widgets/style/theme.h"

namespace topple {

// These functions draw and measure a Look. resources/viewer/looks.js follows the same rules. Text needs a
// QGuiApplication.

/// No figure but text reaches farther than this from its spots.
inline constexpr double kGlyphReachPixels = 64;

enum class Emphasis : std::uint8_t { Plain, Selected };

/// The look need not belong to one of the state's items.
void paintLook(Surface& surface, const Look& look, const WorldState& state, const Camera& camera, const Theme& theme,
               Emphasis emphasis = Emphasis::Plain);

/// Paints the looks so that the tags of all of them keep apart.
void paintMarks(Surface& surface, std::span<const Look> marks, const WorldState& state, const Camera& camera,
                const Theme& theme);

void paintTrails(Surface& surface, std::span<const Trail> trails, const Camera& camera);

/// Returns the distance from a point of the world to the look's nearest line, mark or text, in metres.
float distanceToLook(const Look& look, const WorldState& state, Vec2 point);

/// Returns whether the point lies within one of the look's areas.
bool areaHolds(const Look& look, const WorldState& state, Vec2 point);

/// Returns points of the world that enclose the look, except for its glyphs and guides.
Points cornersOf(const Look& look, const WorldState& state);

/// Returns the angle of the look's first figure, in the world.
float angleOf(const Look& look, const WorldState& state);

/// Returns how far the look's text and cards reach from its spots, in metres.
float textReachOf(const Look& look);

} // namespace topple
