#pragma once

#include "model/core/bytes.h"
#include "model/physics/common/backend.h"

namespace topple {

/// The version of the solver's captures and results. A moment from another version resumes from its readable motions.
inline constexpr std::uint8_t kSolverVersion = 2;

/// The back end of auto accuracy, Topple's own solver. Its method is in sub_step.cpp. Bodies begin as the state says.
std::unique_ptr<Backend> makeSolverBackend(const WorldState& start);
/// Throws DamagedBytes unless the bytes are a valid capture of this scene.
std::unique_ptr<Backend> restoreSolverBackend(const Scene& design, const Bytes& bytes, bool checkNumbers);

} // namespace topple
