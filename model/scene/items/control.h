#pragma once

#include "model/scene/items/emitter.h"
#include "model/scene/items/force.h"

namespace topple {

struct ItemRef;

enum class ControlId : std::uint32_t {};
enum class ControlType : std::uint8_t { Slider, Switch, Button };

/// Something on the canvas to set a value with. Its numbers are in the units that people see.
struct Control {
    ControlId id{};
    std::string name; ///< Also its caption.
    ControlType type = ControlType::Slider;
    Vec2 position;
    float size = 0.3F; ///< Of its letters, in metres.

    /// Whose property it sets: at most one of these, and with none the world's.
    std::optional<BodyId> ofBody;
    std::optional<JointId> ofJoint;
    std::optional<ForceId> ofForce;
    std::optional<EmitterId> ofEmitter;
    std::string property; ///< The key of a Field. Without one it keeps `value` for scripts.
    float value = 0;

    float minimum = 0; ///< Also a switch's when off, and a button's when let go.
    float maximum = 1;
    float step = 0;
    std::string key;
    bool audience = false;
    Extras extras;

    bool operator==(const Control&) const = default;

    ItemRef subject() const;
    /// The key that a button holds down; empty for one that only sets a property.
    std::string heldKey() const {
        return type != ControlType::Button ? std::string() : key.empty() && property.empty() ? name : key;
    }
    /// The nearest value that the control can take.
    float nearestTo(float wanted) const;
    /// Where the amount lies, from 0 at the minimum to 1 at the maximum.
    float shareOf(float amount) const { return std::clamp((amount - minimum) / (maximum - minimum), 0.0F, 1.0F); }

    /// The card is the whole control, and the grip is the part that the mouse works. Both are in the world's frame.
    Bounds card() const;
    Bounds grip() const;
};

template <>
struct Traits<Control> {
    static constexpr KindInfo info{
        .one = "control", .many = "controls", .limit = 64, .fileVersion = 2, .icon = "tool-control"};
    static std::vector<Property<Control>> properties();
    static Problems problems(const Control& control, const Scene& scene);
    static Look look(const Control& control, const Scene& scene);
    static void transform(Control& control, const Mapping& mapping);
};

} // namespace topple
