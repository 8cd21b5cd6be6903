#pragma once

#include "model/physics/common/dynamics.h"

namespace topple {

/// Box2D as a game runs it. Bodies begin as the state says.
std::unique_ptr<Dynamics> makePlainDynamics(const WorldState& start);
/// Throws DamagedBytes for what is no sound capture of this scene.
std::unique_ptr<Dynamics> restorePlainDynamics(const Scene& design, const QByteArray& bytes, bool checkNumbers);

} // namespace topple
