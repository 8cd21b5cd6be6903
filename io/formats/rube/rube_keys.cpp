#include "io/formats/rube/rube_keys.h"

#include "model/scene/scene.h"

namespace topple::rube {
namespace {

/// The unknown key, in Topple's own files, under which an item keeps the rest of its R.U.B.E. object.
constexpr std::string_view kKeptKey = "rube";

struct Key {
    std::string_view name;
    std::string_view property = name;
    bool zeroIfMissing = true; ///< Else the item keeps Topple's default.
    std::uint32_t types = ~0U;
};

constexpr Key withDefault(std::string_view name, std::string_view property = {}) {
    return {name, property.empty() ? name : property, false};
}

struct Vocabulary {
    std::vector<Key> keys;
    std::vector<std::string_view> handledElsewhere;

    bool knows(std::string_view name) const {
        return name == "customProperties" || std::ranges::count(keys, name, &Key::name) > 0 ||
               std::ranges::count(handledElsewhere, name) > 0;
    }
};

const Vocabulary& vocabularyOf(const World&) {
    static const Vocabulary vocabulary{
        {{"gravity"},
         {"allowSleep"},
         {"warmStarting"},
         {"continuousPhysics", "continuous"},
         withDefault("stepsPerSecond"),
         withDefault("velocityIterations"),
         withDefault("positionIterations")},
        {"body", "joint", "image", "collisionbitplanes", "autoClearForces", "subStepping"}};
    return vocabulary;
}

const Vocabulary& vocabularyOf(const Body&) {
    static const Vocabulary vocabulary{
        {{"name"},
         {"position"},
         {"angle"},
         {"linearVelocity"},
         {"angularVelocity"},
         {"awake"},
         {"linearDamping"},
         {"angularDamping"},
         withDefault("gravityScale"),
         {"bullet"},
         {"fixedRotation"},
         withDefault("allowSleep"),
         withDefault("active", "enabled")},
        {"id", "type", "fixture", "image", "massData-mass", "massData-center", "massData-I", kWorldMark}};
    return vocabulary;
}

const Vocabulary& vocabularyOf(const Shape&) {
    static const Vocabulary vocabulary{
        {{"name"}, {"density"}, {"friction"}, {"restitution"}, withDefault("restitutionThreshold"), {"sensor"}},
        {"circle", "polygon", "edge", "chain", "loop", "filter-categoryBits", "filter-maskBits", "filter-groupIndex",
         kReversedMark, kBackMark}};
    return vocabulary;
}

const Vocabulary& vocabularyOf(const Joint&) {
    constexpr std::uint32_t wheel = 1U << int(JointType::Wheel);
    static const Vocabulary vocabulary{
        {{"name"},
         {"collideConnected"},
         {"anchorA"},
         {"anchorB"},
         {"localAxisA", "axis"},
         {"refAngle", "referenceAngle"},
         {"refAngle", "angularOffset"},
         {"length"},
         {"frequency", "frequency", true, ~wheel},
         {"dampingRatio", "dampingRatio", true, ~wheel},
         {"springFrequency", "frequency", true, wheel},
         {"springDampingRatio", "dampingRatio", true, wheel},
         {"enableLimit"},
         {"lowerLimit"},
         {"upperLimit"},
         {"minLength"},
         {"maxLength"},
         {"enableMotor"},
         {"motorSpeed"},
         {"maxMotorTorque"},
         {"maxMotorForce"},
         {"groundAnchorA"},
         {"groundAnchorB"},
         {"lengthA"},
         {"lengthB"},
         {"ratio"},
         {"maxForce"},
         {"maxTorque"},
         {"linearOffset"},
         {"correctionFactor"}},
        {"id", "type", "bodyA", "bodyB", "joint1", "joint2", "localAxis1", "jointSpeed"}};
    return vocabulary;
}

const Vocabulary& vocabularyOf(const Image&) {
    static const Vocabulary vocabulary{
        {{"name"}, {"file"}, {"center"}, {"angle"}, {"flip", "flipped"}, withDefault("opacity")},
        {"id", "body", "scale", "aspectScale", "renderOrder", "filter", "corners", "glDrawElements",
         "glTexCoordPointer", "glVertexPointer"}};
    return vocabulary;
}

template <class Item>
const Property<Item>* propertyFor(const Key& key, const Item& item) {
    if constexpr (requires { item.type; }) {
        if (((key.types >> int(item.type)) & 1U) == 0)
            return nullptr;
    }
    return findProperty(item, key.property);
}

Value readValueOfKind(const Json& value, ValueKind kind) {
    switch (kind) {
    case ValueKind::Flag: return value.toBool(false);
    case ValueKind::Integer: return std::int64_t(std::clamp(std::round(readFloat(value)), -1e6F, 1e6F));
    case ValueKind::Vector: return readVec2(value);
    case ValueKind::Text: return value.toString({});
    default: return readFloat(value);
    }
}

void writeValueOfKey(JsonWriter& out, std::string_view key, const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value))
        out.field(key, *flag);
    else if (const auto* integer = std::get_if<std::int64_t>(&value))
        out.field(key, *integer);
    else if (const auto* number = std::get_if<float>(&value))
        out.field(key, *number);
    else if (const auto* vector = std::get_if<Vec2>(&value))
        writeVec2(out, key, *vector);
    else if (const auto* text = std::get_if<std::string>(&value); text && !text->empty())
        out.field(key, *text);
}

void copyUnknownMembers(JsonWriter& out, const Json& object, const Vocabulary& vocabulary) {
    for (const Json member : object) {
        if (!vocabulary.knows(member.key()))
            out.key(member.key()).raw(member.serialized());
    }
}

/// Returns null if the item has kept no keys.
std::unique_ptr<JsonDocument> keptObject(const Extras& extras) {
    const auto kept = std::ranges::find(extras.unknown, kKeptKey, &UnknownKey::key);
    if (kept == extras.unknown.end() || !kept->json.starts_with('{'))
        return nullptr;
    return std::make_unique<JsonDocument>(kept->json);
}

} // namespace

template <class Item>
void readKeys(const Json& object, Item& item, BadNumbers& bad, const std::string& place, Report& report) {
    const Vocabulary& vocabulary = vocabularyOf(item);
    for (const Key& key : vocabulary.keys) {
        const Property<Item>* property = propertyFor(key, item);
        const Json value = object[key.name];
        if (!property)
            continue;
        // JavaScript writes null for Infinity, which makes sense only for a bound.
        const bool isNumeric = property->kind != ValueKind::Flag && property->kind != ValueKind::Text;
        const bool lower = key.name == "lowerLimit";
        const std::string spelling = isNumeric ? spellingIfBad(value) : std::string();
        if ((spelling == "null" || spelling == (lower ? "-Infinity" : "Infinity")) &&
            (lower || key.name == "upperLimit" || key.name.starts_with("max"))) {
            property->set(item, float(lower ? property->minimum : property->maximum));
            continue;
        }
        if (isNumeric)
            findBadNumbers(value, std::string(key.name), bad);
        if (key.zeroIfMissing || (value.hasValue() && spelling.empty()))
            property->set(item, readValueOfKind(value, property->kind));
    }
    item.extras.custom = readCustomProperties(object["customProperties"], place, report);

    JsonWriter kept;
    kept.beginObject(JsonWriter::Layout::Inline);
    copyUnknownMembers(kept, object, vocabulary);
    if (kept.end().text() != "{}")
        item.extras.unknown.push_back({{}, std::string(kKeptKey), std::string(kept.text())});
}

template <class Item>
void writeKeys(JsonWriter& out, const Item& item, const std::string& place, Report& report) {
    const Vocabulary& vocabulary = vocabularyOf(item);
    for (const Key& key : vocabulary.keys) {
        if (const Property<Item>* property = propertyFor(key, item))
            writeValueOfKey(out, key.name, property->get(item));
    }
    writeCustomProperties(out, item.extras.custom, place, report);
    if (const auto kept = keptObject(item.extras))
        copyUnknownMembers(out, kept->root(), vocabulary);
    if (std::ranges::any_of(item.extras.unknown, [](const UnknownKey& unknown) { return unknown.key != kKeptKey; }))
        report.addMinor(place, "keys that Topple does not know were dropped");
}

void writeKeptImages(JsonWriter& out, const Extras& extras, std::int64_t bodyIndex) {
    const auto kept = keptObject(extras);
    if (!kept)
        return;
    for (const Json image : kept->root()["image"]) {
        if (!image.isObject() || image["body"].exists())
            continue;
        out.beginObject();
        for (const Json member : image)
            out.key(member.key()).raw(member.serialized());
        out.field("body", bodyIndex).end();
    }
}

template void readKeys(const Json&, World&, BadNumbers&, const std::string&, Report&);
template void readKeys(const Json&, Body&, BadNumbers&, const std::string&, Report&);
template void readKeys(const Json&, Shape&, BadNumbers&, const std::string&, Report&);
template void readKeys(const Json&, Joint&, BadNumbers&, const std::string&, Report&);
template void readKeys(const Json&, Image&, BadNumbers&, const std::string&, Report&);
template void writeKeys(JsonWriter&, const Image&, const std::string&, Report&);
template void writeKeys(JsonWriter&, const World&, const std::string&, Report&);
template void writeKeys(JsonWriter&, const Body&, const std::string&, Report&);
template void writeKeys(JsonWriter&, const Shape&, const std::string&, Report&);
template void writeKeys(JsonWriter&, const Joint&, const std::string&, Report&);

} // namespace topple::rube
