#pragma once

#include <cstdint>
#include <type_traits>

namespace topple {

enum class BodyId : std::uint32_t {};
enum class JointId : std::uint32_t {};

/// The largest id: a float32 holds every id exactly.
inline constexpr std::uint32_t kMaxId = 16'777'215;

/// Stands for the fixed world at an end of a joint.
inline constexpr BodyId kWorld{0xFFFFFFFF};

/// Each kind has an id type of its own, which is an enumeration like those above.
template <class Id>
concept IsId = std::is_enum_v<Id> && std::is_same_v<std::underlying_type_t<Id>, std::uint32_t>;

constexpr std::uint32_t number(IsId auto id) {
    return static_cast<std::uint32_t>(id);
}
/// A place in the list of all that has properties. The kinds that follow these have no name here: see kKindOf.
enum class ItemKind : std::uint8_t { World, Shape, Body, Joint };

} // namespace topple
