#pragma once

#include <cstdint>

namespace topple {

enum class BodyId : std::uint32_t {};
enum class JointId : std::uint32_t {};

/// The largest id: a float32 holds every id exactly.
inline constexpr std::uint32_t kMaxId = 16'777'215;

/// Stands for the fixed world at an end of a joint.
inline constexpr BodyId kWorld{0xFFFFFFFF};

constexpr std::uint32_t number(BodyId id) {
    return static_cast<std::uint32_t>(id);
}
constexpr std::uint32_t number(JointId id) {
    return static_cast<std::uint32_t>(id);
}

} // namespace topple
