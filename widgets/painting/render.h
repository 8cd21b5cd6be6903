#pragma once

#include "model/scene/world_state.h"
#include "widgets/painting/camera.h"
#include "widgets/style/theme.h"

#include <QImage>

namespace topple {

/// Of those that are there and have one.
Bounds boundsOfLooks(const ItemRefs& items, const WorldState& state);

/// Every item with a margin around them, or some room above the origin if there are none.
Bounds areaToFit(const WorldState& state);

/// The scene's own area, or else all but what has fallen far away, with a followed body in the middle.
Bounds areaToShow(const WorldState& state);

/// A blank picture of that many pixels, and the camera that shows the area in it. Above 720 pixels, lines and tags grow
/// with it. The picture is null if there is no memory for it.
std::pair<QImage, Camera> blankPicture(QSize size, const Bounds& area);
/// A picture of the area, or else of areaToShow(). Needs no display.
QImage renderScene(const WorldState& state, QSize size, const Theme& theme, std::optional<Bounds> area = {});

} // namespace topple
