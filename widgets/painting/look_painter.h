#pragma once

#include "model/scene/look.h"
#include "model/scene/world_state.h"
#include "widgets/painting/camera.h"
#include "widgets/painting/surface.h"
#include "widgets/style/theme.h"

namespace topple {

// What a Look means on screen. resources/viewer/looks.js follows the same rules. Text needs a QGuiApplication.

/// No figure but text reaches farther than this from its spots.
inline constexpr double kGlyphReachPixels = 64;

enum class Emphasis : std::uint8_t { Plain, Selected };

/// The look need not be that of one of the state's items.
void paintLook(Surface& surface, const Look& look, const WorldState& state, const Camera& camera, const Theme& theme,
               Emphasis emphasis = Emphasis::Plain);

void paintTrails(Surface& surface, std::span<const Trail> trails, const Camera& camera);

/// From a point of the world to the nearest line, mark or text, in metres.
float distanceToLook(const Look& look, const WorldState& state, Vec2 point);

/// Whether the point lies within one of its areas.
bool areaHolds(const Look& look, const WorldState& state, Vec2 point);

/// Points of the world that enclose it, but for its glyphs and guides.
Points cornersOf(const Look& look, const WorldState& state);

/// That of its first figure, in the world.
float angleOf(const Look& look, const WorldState& state);

/// How far its text and cards reach from its spots, in metres.
float textReachOf(const Look& look);

} // namespace topple
