#pragma once

#include "model/fields/members.h"

#include <unordered_map>

namespace topple {

/// What a name reads as. Numbers are in stored units, a choice or a colour is text as files spell it, and a reference
/// is an id. It is empty where the value is not set, or its item has left the run.
using Scalar = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// NaN for a text, and for no value.
double numberIn(const Scalar& scalar);

/// The value that a name stands for. It points into no scene, so it can be kept and read at every step.
struct NamedValue {
    enum class Source : std::uint8_t {
        Shown, ///< A script shows it under `key`.
        Clock,
        Member,
        CustomProperty,
        Control, ///< It is what the control `item` is set to.
    };

    Source source = Source::Clock;
    ItemRef item;
    std::string key;

    /// The time is that of the state, in seconds. A state at rest serves many steps, and so does not know it.
    Scalar read(const WorldState& state, double time) const;
    Unit unitIn(const Scene& scene) const;
    /// Sets a number, an integer or a flag, in stored units, or else refuses the draft.
    void set(Draft& draft, double number, When when) const;
    /// Sets a text, a choice or a colour, as read() spells it, or else refuses the draft.
    void setText(Draft& draft, const std::string& text) const;
};

/// The id that a text such as "#12" spells.
std::optional<BodyId> bodyIdIn(std::string_view text);

/// Finds what a name such as "ball.speed", "rope.tension", "score" or "time" stands for. These are tried in turn:
///
/// 1. a value that a script shows,
/// 2. "time",
/// 3. a member that can be plotted, of the carrier and then of the world,
/// 4. the name of a gauge or a control,
/// 5. an item's name or a body's id such as "#12", a dot, and one of its members or custom properties,
/// 6. any other member or custom property of the carrier, and then of the world.
class Lookup {
public:
    /// The state must outlive the lookup.
    explicit Lookup(const WorldState& state) : state_(state) {}

    /// The matches of the first rule that has any, in the scene's order: none if the name is unknown, and several if it
    /// is ambiguous. The search stops soon after the second. The carrier is the body that a label rides on.
    std::vector<NamedValue> find(const std::string& name, BodyId carrier = kWorld);
    std::span<const ItemRef> itemsNamed(const std::string& name);

private:
    using Matches = std::vector<NamedValue>;

    void addMembers(Matches& matches, ItemRef item, const std::string& name) const;

    const WorldState& state_;
    std::optional<std::unordered_map<std::string, ItemRefs>> itemsByName_; ///< Filled when first needed.
};

} // namespace topple
