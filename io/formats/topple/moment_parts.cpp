#include "io/formats/topple/moment_parts.h"

#include <QJsonArray>
#include <QJsonDocument>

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

} // namespace

void writeVersion2Parts(JsonWriter& out, const Moment& moment) {
    if (!moment.removed.empty()) {
        out.key("removed").beginArray(JsonWriter::Layout::Inline);
        for (const BodyId id : moment.removed)
            out.value(number(id));
        out.end();
    }
    if (!moment.spawned.empty()) {
        out.key("born").beginArray();
        for (const auto& [id, spawnInfo, motion] : moment.spawned) {
            out.beginObject(JsonWriter::Layout::Inline)
                .field("id", number(id))
                .field("template", number(spawnInfo.templateId));
            if (spawnInfo.emitter)
                out.field("emitter", number(*spawnInfo.emitter));
            out.field("step", spawnInfo.step).field("position", motion.position).field("angle", motion.angle);
            out.field("linearVelocity", motion.linearVelocity).field("angularVelocity", motion.angularVelocity);
            out.field("awake", motion.awake).end();
        }
        out.end();
    }
    if (!moment.scripts.isEmpty())
        writeJsonValue(out.key("scripts"), moment.scripts, 4);
}

void readVersion2Parts(const Json& json, ItemReader& items, Moment& moment) {
    for (const Json& id : json["removed"].optionalList())
        moment.removed.push_back(BodyId{readId(id)});
    for (const Json& entry : json["born"].optionalList()) {
        SpawnedBody& spawned = moment.spawned.emplace_back();
        spawned.id = BodyId{readId(entry["id"])};
        spawned.spawnInfo = {BodyId{readId(entry["template"])},
                             {},
                             std::clamp(entry["step"].toInteger(moment.step), std::int64_t{0}, moment.step)};
        if (entry["emitter"].hasValue())
            spawned.spawnInfo.emitter = EmitterId{readId(entry["emitter"])};
        items.read(entry, spawned.motion, {"id", "template", "emitter", "step"});
    }
    if (const Json scripts = json["scripts"]; scripts.hasValue())
        moment.scripts =
            QJsonDocument::fromJson(QByteArray::fromStdString(scripts.expectObject().serialized())).object();
}

} // namespace topple
