#include "io/formats/topple/moment_json.h"

#include "io/formats/json/json.h"
#include "io/formats/topple/property_writer.h"
#include "model/core/bytes.h"
#include "model/scene/state/fracture.h"
#include "model/scene/state/particles.h"

#include <zstd.h>

#include <unordered_set>

namespace topple {
namespace {

/// Real states shrink by 2 to 30 times. A block that claims far more is not unpacked.
constexpr std::size_t kMaxExpansion = 256;
constexpr std::size_t kMaxStateSize = std::size_t{1} << 30;

Bytes unpackState(const Bytes& packed) {
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > std::min<std::size_t>(kMaxStateSize, kMaxExpansion * packed.size()))
        return {};
    Bytes state(size, '\0');
    if (ZSTD_decompress(state.data(), size, packed.data(), packed.size()) != size)
        state.clear();
    return state;
}

/// The state is compressed with Zstandard and spelled in Base64.
void writeEngineBlock(JsonWriter& out, const EngineBlock& block) {
    Bytes packed(ZSTD_compressBound(block.state.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), block.state.data(), block.state.size(), 1));
    out.beginObject().field("version", block.engine).field("digest", block.digest);
    if (!block.curves.empty())
        out.field("curves", toBase64(block.curves));
    out.field("state", toBase64(packed)).end();
}

/// Never fails: a missing or empty block gives nothing, and a damaged one gives a block without a state.
std::optional<EngineBlock> readEngineBlock(const Json& json) {
    if (!json.hasValue() || (json.isObject() && json.size() == 0))
        return std::nullopt;
    return EngineBlock{std::string(json["version"].text()), std::string(json["digest"].text()),
                       unpackState(fromBase64(json["state"].text())), fromBase64(json["curves"].text())};
}

/// Each member of the outermost `levels` levels gets a line of its own.
void writeJsonValue(JsonWriter& out, const JsonValue& value, int levels) {
    const auto layout = levels > 0 ? JsonWriter::Layout::Lines : JsonWriter::Layout::Inline;
    if (value.isObject()) {
        out.beginObject(layout);
        for (const auto& [key, member] : value.members())
            writeJsonValue(out.key(key), member, levels - 1);
        out.end();
    } else if (value.isArray()) {
        out.beginArray(layout);
        for (const JsonValue& element : value.elements())
            writeJsonValue(out, element, levels - 1);
        out.end();
    } else if (const auto integer = value.integer()) {
        out.value(*integer);
    } else if (const auto number = value.number()) {
        out.value(*number);
    } else {
        value.isString() ? out.value(value.text()) : value.isNull() ? out.null() : out.value(value == true);
    }
}

template <class Id>
void writeIds(JsonWriter& out, std::string_view key, const std::vector<Id>& ids) {
    if (ids.empty())
        return;
    out.key(key).beginArray(JsonWriter::Layout::Inline);
    for (const Id id : ids)
        out.value(number(id));
    out.end();
}

template <class Id>
std::vector<Id> readIdList(const Json& list) {
    std::vector<Id> ids;
    for (const Json& id : list.optionalList())
        ids.push_back(Id{readId(id)});
    return ids;
}

void writeMotion(JsonWriter& out, const Motion& motion) {
    for (const Property<Motion>& property : propertiesOf<Motion>())
        writeProperty(out, property, motion);
}

void writeFragment(JsonWriter& out, const Fragment& fragment) {
    out.beginObject().field("shape", fragment.shape).field("mass", fragment.mass).key("points").beginArray();
    for (const Vec2 point : fragment.outline)
        out.value(point);
    out.end();
    for (const bool isB : {false, true}) {
        std::vector<JointId> ids;
        for (const JointEnd end : fragment.joints) {
            if (end.isB == isB)
                ids.push_back(end.joint);
        }
        writeIds(out, isB ? "bodyBOf" : "bodyAOf", ids);
    }
    out.end();
}

Fragment readFragment(const Json& json) {
    Fragment fragment{{}, std::uint32_t(json["shape"].toInteger(0)), json["mass"].toFloat(1)};
    for (const Json& point : json["points"].optionalList())
        fragment.outline.push_back(readVector(point));
    for (const bool isB : {false, true}) {
        for (const JointId id : readIdList<JointId>(json[isB ? "bodyBOf" : "bodyAOf"]))
            fragment.joints.push_back({id, isB});
    }
    if (!isSound(fragment))
        json.fail("must have a positive mass, and the points of a polygon");
    return fragment;
}

void writeLiquids(JsonWriter& out, const Moment& moment) {
    out.field("particleSize", moment.particleSize).key("liquids").beginArray();
    for (const auto& [id, poured, particles] : moment.liquids) {
        out.beginObject(JsonWriter::Layout::Inline).field("id", number(id));
        if (poured > 0)
            out.field("poured", poured);
        out.key("particles").beginArray();
        for (const float value : particles)
            out.value(value);
        out.end().end();
    }
    out.end();
}

LiquidMotion readLiquid(const Json& json) {
    LiquidMotion liquid{LiquidId{readId(json["id"])}, std::uint32_t(json["poured"].toInteger(0))};
    for (const Json& value : json["particles"].optionalList()) {
        if (std::abs(liquid.particles.emplace_back(value.toFloat(0))) > kWorldLimit)
            value.fail("is outside the world");
    }
    if (liquid.particles.size() % 4 != 0 || liquid.particles.size() > 4 * kMaxParticles)
        json["particles"].fail(
            fmt::format("must have x, y, vx and vy for each of at most {} particles", kMaxParticles));
    return liquid;
}

void writeSpawned(JsonWriter& out, const std::vector<SpawnedBody>& bodies) {
    out.key("born").beginArray();
    for (const auto& [id, spawnInfo, motion] : bodies) {
        out.beginObject(JsonWriter::Layout::Inline)
            .field("id", number(id))
            .field("template", number(spawnInfo.templateId));
        if (spawnInfo.emitter)
            out.field("emitter", number(*spawnInfo.emitter));
        if (spawnInfo.prefabCopy)
            out.field("with", number(*spawnInfo.prefabCopy));
        if (spawnInfo.fragment)
            writeFragment(out.key("fragment"), *spawnInfo.fragment);
        writeMotion(out.field("step", spawnInfo.step), motion);
        out.end();
    }
    out.end();
}

void writeSpawnedJoints(JsonWriter& out, const std::vector<SpawnedJoint>& joints) {
    out.key("bornJoints").beginArray();
    for (const auto& [id, templateId, prefabCopy, shift, stuck] : joints) {
        out.beginObject(JsonWriter::Layout::Inline).field("id", number(id));
        if (stuck)
            out.field("bodyA", number(stuck->first)).field("bodyB", number(stuck->second));
        else
            out.field("template", number(templateId)).field("with", number(prefabCopy));
        out.field("shift", shift.position).field("turn", shift.angle).end();
    }
    out.end();
}

SpawnedJoint readSpawnedJoint(const Json& json) {
    const JointId id{readId(json["id"])};
    const Pose shift{json["shift"].hasValue() ? readVector(json["shift"]) : Vec2{}, json["turn"].toFloat(0)};
    if (json["bodyA"].hasValue())
        return {
            .id = id, .shift = shift, .stuck = std::pair(BodyId{readId(json["bodyA"])}, BodyId{readId(json["bodyB"])})};
    return {id, JointId{readId(json["template"])}, BodyId{readId(json["with"])}, shift};
}

SpawnedBody readSpawned(const Json& json, std::int64_t step, ItemReader& items) {
    SpawnedBody spawned{
        BodyId{readId(json["id"])},
        {BodyId{readId(json["template"])}, {}, std::clamp(json["step"].toInteger(step), std::int64_t{0}, step)}};
    if (json["emitter"].hasValue())
        spawned.spawnInfo.emitter = EmitterId{readId(json["emitter"])};
    if (json["with"].hasValue())
        spawned.spawnInfo.prefabCopy = BodyId{readId(json["with"])};
    if (json["fragment"].hasValue())
        spawned.spawnInfo.fragment = readFragment(json["fragment"]);
    items.read(json, spawned.motion, {{"id"}, {"fragment"}, {"template"}, {"emitter"}, {"with"}, {"step"}});
    return spawned;
}

} // namespace

void writeMoment(JsonWriter& out, const Moment& moment) {
    if (moment.step > kMaxStep)
        throw FileError({}, fmt::format("step {} is past the last that a file can hold, {}; use Set as Start and "
                                        "Reset, or save the design only",
                                        moment.step, kMaxStep));
    out.field("step", moment.step).key("bodies").beginArray();
    for (const auto& [id, motion] : moment.bodies) {
        writeMotion(out.beginObject(JsonWriter::Layout::Inline).field("id", number(id)), motion);
        out.end();
    }
    out.end();
    writeIds(out, "brokenJoints", moment.brokenJoints);
    writeIds(out, "removed", moment.removed);
    if (!moment.spawned.empty())
        writeSpawned(out, moment.spawned);
    if (!moment.spawnedJoints.empty())
        writeSpawnedJoints(out, moment.spawnedJoints);
    if (!moment.liquids.empty())
        writeLiquids(out, moment);
    if (!moment.scripts.empty())
        writeJsonValue(out.key("scripts"), moment.scripts, 4);
    if (moment.engine)
        writeEngineBlock(out.key("engine"), *moment.engine);
}

Moment readMoment(ObjectReader& object, const Scene& design, ItemReader& items) {
    const Json step = object.take("step");
    Moment moment{.step = step.toInteger(0)};
    if (moment.step < 0 || moment.step > kMaxStep)
        step.fail(fmt::format("must be from 0 to {}", kMaxStep));
    std::unordered_set<BodyId> seen;
    for (const Json& body : object.take("bodies").optionalList()) {
        const BodyId id{readId(body["id"])};
        if (!seen.insert(id).second)
            body["id"].fail(fmt::format("the id {} is used twice", number(id)));
        const Motion start = design.startOf(id);
        Motion motion{start.position, start.angle};
        items.read(body, motion, {{"id"}});
        // Someone who types a velocity for a sleeper wants it to move.
        motion.awake |= motion.linearVelocity != Vec2{} || motion.angularVelocity != 0;
        moment.bodies.push_back({id, motion});
    }
    moment.brokenJoints = readIdList<JointId>(object.take("brokenJoints"));
    moment.removed = readIdList<BodyId>(object.take("removed", 2));
    for (const Json& entry : object.take("born", 2).optionalList())
        moment.spawned.push_back(readSpawned(entry, moment.step, items));
    for (const Json& entry : object.take("bornJoints", 3).optionalList())
        moment.spawnedJoints.push_back(readSpawnedJoint(entry));
    moment.particleSize = std::min(object.take("particleSize", 3).toFloat(0), kWorldLimit);
    for (const Json& entry : object.take("liquids", 3).optionalList())
        moment.liquids.push_back(readLiquid(entry));
    if (const Json scripts = object.take("scripts", 2); scripts.hasValue())
        moment.scripts = JsonValue::parse(scripts.expectObject().serialized()).members();
    moment.engine = readEngineBlock(object.take("engine"));
    return moment;
}

} // namespace topple
