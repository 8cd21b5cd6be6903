#include "io/formats/topple/moment_json.h"

#include "io/formats/topple/engine_block.h"
#include "io/formats/topple/property_writer.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <unordered_set>

namespace topple {
namespace {

/// With a line for each member of the outer so many levels.
void writeJsonValue(JsonWriter& out, const QJsonValue& value, int levels) {
    const auto layout = levels > 0 ? JsonWriter::Layout::Lines : JsonWriter::Layout::Inline;
    if (value.isObject()) {
        out.beginObject(layout);
        const QJsonObject object = value.toObject();
        for (auto member = object.begin(); member != object.end(); ++member)
            writeJsonValue(out.key(member.key().toStdString()), *member, levels - 1);
        out.end();
    } else if (value.isArray()) {
        out.beginArray(layout);
        for (const QJsonValueConstRef element : value.toArray())
            writeJsonValue(out, element, levels - 1);
        out.end();
    } else if (value.isDouble()) {
        value.toInteger(0) == value.toInteger(1) ? out.value(value.toInteger()) : out.value(value.toDouble());
    } else {
        value.isString() ? out.value(value.toString()) : value.isBool() ? out.value(value.toBool()) : out.null();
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

void writeSpawned(JsonWriter& out, const std::vector<SpawnedBody>& bodies) {
    out.key("born").beginArray();
    for (const auto& [id, spawnInfo, motion] : bodies) {
        out.beginObject(JsonWriter::Layout::Inline)
            .field("id", number(id))
            .field("template", number(spawnInfo.templateId));
        if (spawnInfo.emitter)
            out.field("emitter", number(*spawnInfo.emitter));
        writeMotion(out.field("step", spawnInfo.step), motion);
        out.end();
    }
    out.end();
}

SpawnedBody readSpawned(const Json& json, std::int64_t step, ItemReader& items) {
    SpawnedBody spawned{
        BodyId{readId(json["id"])},
        {BodyId{readId(json["template"])}, {}, std::clamp(json["step"].toInteger(step), std::int64_t{0}, step)}};
    if (json["emitter"].hasValue())
        spawned.spawnInfo.emitter = EmitterId{readId(json["emitter"])};
    items.read(json, spawned.motion, {{"id"}, {"template"}, {"emitter"}, {"step"}});
    return spawned;
}

} // namespace

void writeMoment(JsonWriter& out, const Moment& moment) {
    if (moment.step > kMaxStep)
        throw FileError({}, QObject::tr("step %1 is past the last that a file can hold, %2; use Set as Start and "
                                        "Reset, or save the design only")
                                .arg(moment.step)
                                .arg(kMaxStep));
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
    if (!moment.scripts.isEmpty())
        writeJsonValue(out.key("scripts"), moment.scripts, 4);
    if (moment.engine)
        writeEngineBlock(out.key("engine"), *moment.engine);
}

Moment readMoment(ObjectReader& object, const Scene& design, ItemReader& items) {
    const Json step = object.take("step");
    Moment moment{.step = step.toInteger(0)};
    if (moment.step < 0 || moment.step > kMaxStep)
        step.fail(QObject::tr("must be from 0 to %1").arg(kMaxStep));
    std::unordered_set<BodyId> seen;
    for (const Json& body : object.take("bodies").optionalList()) {
        const BodyId id{readId(body["id"])};
        if (!seen.insert(id).second)
            body["id"].fail(QObject::tr("the id %1 is used twice").arg(number(id)));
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
    if (const Json scripts = object.take("scripts", 2); scripts.hasValue())
        moment.scripts =
            QJsonDocument::fromJson(QByteArray::fromStdString(scripts.expectObject().serialized())).object();
    moment.engine = readEngineBlock(object.take("engine"));
    return moment;
}

} // namespace topple
