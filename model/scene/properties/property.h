#pragma once

#include "model/core/ids.h"
#include "model/scene/properties/extras.h"

#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace topple {

/// The value of any property. It is empty (monostate) where an optional property is not set.
using Value = std::variant<std::monostate, bool, std::int64_t, float, Vec2, std::string, Color, Points>;

enum class ValueKind : std::uint8_t {
    Flag,      ///< bool
    Integer,   ///< int64
    Number,    ///< float
    Vector,    ///< Vec2
    Text,      ///< std::string
    Key,       ///< std::string: the name of a keyboard key, or empty
    Colour,    ///< Color
    Outline,   ///< Points
    Choice,    ///< int64: an index into choices
    Bits,      ///< int64: a set of layers
    Reference, ///< int64: an item's id, or empty for the world
};

/// The unit in which a value is stored. People see degrees in place of radians.
enum class Unit : std::uint8_t {
    None,
    Metre,
    Radian,
    MetrePerSecond,
    RadianPerSecond,
    MetrePerSecondSquared,
    Kilogram,
    KilogramPerSquareMetre,
    KilogramSquareMetre,
    Newton,
    NewtonMetre,
    Hertz,
    PerSecond,
    Joule,
    KilogramMetrePerSecond,
    Second,
    NewtonPerMetre,
    NewtonSecondPerMetre,
    NewtonMetrePerRadian,
    NewtonMetreSecondPerRadian,
    KilogramSquareMetrePerSecond,
    CubicMetrePerSecondSquared,
    NewtonSecond,
    SquareMetre,
    SquareMetrePerSecond,
};

/// The symbol of the stored unit: "rad" for Unit::Radian.
std::string symbolOf(Unit unit);
/// The factor from stored units to those that people see.
double shownScale(Unit unit);
std::string shownSymbol(Unit unit);

/// What the engine does when a property changes.
enum class Effect : std::uint8_t {
    None,     ///< Names and looks.
    Motion,   ///< A body's pose, velocity or sleep: after step 0, a moving body's belong to the moment.
    Settings, ///< Set on the live object, which keeps its contacts.
    Rebuild,  ///< The live object is replaced.
};

/// A titled part of the inspector.
struct Section {
    const char* title = nullptr; ///< Null for what the inspector does not show.
    int place = 0;               ///< Among those of its kind and of the kind's parts.
    bool folded = false;         ///< Until it is first opened.
};

struct PropertyInfo {
    std::string_view key;
    std::string label;
    Unit unit = Unit::None;
    /// The range of a number, or of each coordinate.
    double minimum = 0;
    double maximum = 0;
    double smallest = 0; ///< The least magnitude, other than 0, that is allowed.
    bool nonZero = false;
    /// How many characters a text, or how many points an outline may have, unless it has none. 0 is the usual limit.
    int fewest = 0;
    int most = 0;
    Effect effect = Effect::Settings;
    std::uint32_t types = ~0U; ///< One bit for each shape or joint type that has this property.
    bool required = false;     ///< A file must give it.
    std::string_view group;    ///< The nested object that holds it in a file, if any. The key may begin with it.
    std::span<const std::string_view> choices;
    std::span<const std::string_view> shownChoices; ///< If people see other names than files have.
    std::string help;
    ValueKind kind = ValueKind::Number;
    bool optional = false;
    bool emptyIsWorld = false; ///< Of a reference.
    /// What a reference names. Deleting that takes this item along, and pasting both keeps them together.
    ItemKind target = ItemKind::World;
    int fileVersion = 1; ///< The first that has it.
    /// If set: version 1 always spelled the property out, and there this value stands for an empty one.
    Value emptyInVersion1;

    bool isFormula = false; ///< The text is empty, or a Formula.

    // How people meet it.
    bool flipsWithY = false; ///< Its sign changes where y points down.
    Section section;
    int placeInSection = 0;       ///< Rows of the same place keep the table's order.
    int column = 0;               ///< Its place among the columns that a table shows at first; 0 if it is hidden.
    std::uint32_t shownFor = ~0U; ///< The types for which it matters. The others keep it too.
    std::string_view switchKey;   ///< A flag that typing this value switches on.
    bool searched = false;        ///< By a table's filter.
    bool fixed = false;           ///< It cannot be typed.
    bool multiline = false;
    bool isCode = false; ///< Half of it would halt the run, so it is not committed while it is being typed.

    std::string name() const { return std::string(key); }
    std::string_view keyInFile() const { return key.substr(key.find('.') + 1); }

    std::string choiceLabel(std::size_t index) const {
        return std::string((shownChoices.empty() ? choices : shownChoices)[index]);
    }
    /// Why the value is not allowed, or an empty string.
    std::string refusal(const Value& value) const;
};

struct WorldState;

/// The item's bit in PropertyInfo::types.
template <class Item>
std::uint32_t typeBitOf([[maybe_unused]] const Item& item) {
    if constexpr (requires { item.type; })
        return 1U << int(item.type);
    else
        return 1;
}

/// The one declaration of a property. Files, the schema, validation, digests, tables and the inspector work from it.
template <class Item>
struct Property : PropertyInfo {
    Value (*get)(const Item&) = nullptr;
    /// The value must be one that refusal() accepts.
    void (*set)(Item&, const Value&) = nullptr;
    /// If set: what is in force while an optional property is empty. The state, if any, may save working it out.
    Value (*automatic)(const Item&, const WorldState*) = nullptr;

    bool appliesTo(const Item& item) const { return (types & typeBitOf(item)) != 0; }

    Value defaultValue() const {
        static const Item pristine;
        return get(pristine);
    }
};

} // namespace topple
