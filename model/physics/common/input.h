#pragma once

#include "model/core/ids.h"
#include "model/core/text.h"
#include "model/geometry/vec2.h"

#include <optional>
#include <variant>

namespace topple {

/// The hand of the person at the editor. Each viewer has another number. A hand holds one body at a time.
inline constexpr std::uint32_t kLocalHand = 0;

/// Takes hold of a dynamic body; any other is ignored.
struct Grab {
    std::uint32_t hand = kLocalHand;
    BodyId body{};
    Vec2 anchor; ///< In the body's frame, as it has moved on since it was seen.
};

struct Drag {
    std::uint32_t hand = kLocalHand;
    Vec2 target; ///< In the world's frame.
};

struct Release {
    std::uint32_t hand = kLocalHand;
};

/// An impulse on a dynamic body; any other is ignored.
struct Kick {
    BodyId body{};
    Vec2 anchor;  ///< In the body's frame.
    Vec2 impulse; ///< In the world's frame.
};

/// A slingshot's pull, which adds the same velocity to a dynamic body whatever its mass. Any other is ignored.
struct Launch {
    BodyId body{};
    Vec2 velocity;
};

/// Throws dynamic bodies away from a point, the less the farther they are.
struct Blast {
    Vec2 center;
    float radius = 1;
    /// In N·s for each metre of a body's width, at the centre. Without it, the strength suits the bodies within reach.
    std::optional<float> impulsePerMetre;
};

/// A key that motors, thrusts, emitters and scripts may be bound to.
struct KeyChange {
    std::string key;
    bool down = false;
};

/// A finger or a mouse button, which scripts can read. It moves nothing by itself.
struct PointerChange {
    enum class Type : std::uint8_t { Down, Move, Up };

    std::uint32_t hand = kLocalHand;
    Type type = Type::Down;
    Vec2 point;             ///< In the world's frame.
    BodyId pulled = kWorld; ///< As it goes down: the body that it begins to pull back as a slingshot, if any.
};

/// What a person does to a run without editing it. Recorded on the timeline, and never an undo step.
using Input = std::variant<Grab, Drag, Release, KeyChange, Kick, Blast, Launch, PointerChange>;

/// Whether the input begins a gesture, rather than continuing or ending one.
inline bool isFreshStart(const Input& input) {
    if (const auto* pointer = std::get_if<PointerChange>(&input))
        return pointer->type == PointerChange::Type::Down;
    const auto* key = std::get_if<KeyChange>(&input);
    return key ? key->down : !std::holds_alternative<Drag>(input) && !std::holds_alternative<Release>(input);
}

/// Whether the input only moves what is held already.
inline bool isMove(const Input& input) {
    const auto* pointer = std::get_if<PointerChange>(&input);
    return pointer ? pointer->type == PointerChange::Type::Move : std::holds_alternative<Drag>(input);
}

/// The input's member that names a body, or null.
inline BodyId* bodyOf(Input& input) {
    const auto member = [](auto& each) -> BodyId* {
        if constexpr (requires { each.body; })
            return &each.body;
        else if constexpr (requires { each.pulled; })
            return &each.pulled;
        else
            return nullptr;
    };
    return std::visit(member, input);
}

} // namespace topple
