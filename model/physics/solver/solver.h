#pragma once

#include "model/physics/common/dynamics.h"

namespace topple {

/// Of the solver's captures. One of another version is resumed from the readable moment, with a warning.
inline constexpr std::uint8_t kSolverVersion = 1;

/// Topple's own solver, for auto accuracy: see docs/accuracy.md. Bodies begin as the state says.
std::unique_ptr<Dynamics> makeSolver(const WorldState& start);
/// Throws DamagedBytes for what is no sound capture of this scene.
std::unique_ptr<Dynamics> restoreSolver(const Scene& design, const QByteArray& bytes, bool checkNumbers);

} // namespace topple
