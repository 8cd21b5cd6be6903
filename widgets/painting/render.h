#pragma once

#include "model/scene/state/world_state.h"
#include "widgets/painting/camera.h"
#include "widgets/style/theme.h"

#include <QImage>

namespace topple {

/// Returns the bounds of the items' looks. Items that are missing or have no look are skipped.
Bounds boundsOfLooks(const ItemRefs& items, const WorldState& state);

/// Returns an area around every item with a margin, or some room above the origin if there are no items.
Bounds areaToFit(const WorldState& state);

/// Returns the scene's own area, or else one around all that has not fallen far away. A followed body is in the middle.
Bounds areaToShow(const WorldState& state);

/// Returns a blank picture of that many pixels, and the camera that shows the area in it. Above 720 pixels, lines and
/// tags grow with it. The picture is null if there is no memory for it.
std::pair<QImage, Camera> blankPicture(QSize size, const Bounds& area);
/// Paints a picture of the area, or else of areaToShow(). It needs no display.
QImage renderScene(const WorldState& state, QSize size, const Theme& theme, std::optional<Bounds> area = {});

} // namespace topple
