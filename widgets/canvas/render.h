#pragma once

#include "model/scene/world_state.h"
#include "widgets/style/theme.h"

#include <QImage>

namespace topple {

/// Every body and joint with a margin around them, or some room above the origin if there are none.
Bounds areaToFit(const WorldState& state);

/// A picture of the area, or of everything. Needs only a QCoreApplication.
QImage renderScene(const WorldState& state, QSize size, const Theme& theme, std::optional<Bounds> area = {});

} // namespace topple
