#include "io/formats/base/format.h"
#include "io/formats/json/json_writer.h"
#include "io/formats/state/state_records.h"
#include "model/scene/items/mass.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

Activation activationOf(const Body& body) {
    if (!body.enabled)
        return Activation::Frozen;
    if (!body.allowSleep)
        return Activation::NeverSleeps;
    return body.start.awake ? Activation::Active : Activation::Sleeping;
}

void writeAmmoRecord(JsonWriter& out, const Body& body) {
    const auto openVector = [&](std::string_view key, Vec2 inPlane, float z) -> JsonWriter& {
        return out.key(key).beginObject().field("x", inPlane.x).field("y", inPlane.y).field("z", z);
    };
    const Motion& motion = body.start;
    out.beginObject(JsonWriter::Layout::Inline).field("id", number(body.id));
    if (!body.name.empty())
        out.field("name", body.name);
    openVector("position", motion.transform().toWorld(massOf(body).center), 0).end();
    openVector("rotation", {}, std::sin(motion.angle / 2)).field("w", std::cos(motion.angle / 2)).end();
    openVector("linearVelocity", motion.linearVelocity, 0).end();
    openVector("angularVelocity", {}, motion.angularVelocity).end();
    out.field("activationState", int(activationOf(body))).end();
}

bool isBareState(const Contents& contents) {
    return isAmmoState(contents.root()) || isRowState(contents.root());
}

SceneFile refuseBareState(const Contents& contents, const FormatOptions&, Report&) {
    const char* what = isRowState(contents.root()) ? "these are rows of a stream" : "this is an ammo.js state";
    throw FileError({},
                    fmt::format("{}: motion without shapes. Open the scene that it belongs to and choose File > Apply "
                                "State, or use: topple run SCENE --steps 0 --apply STATE --save OUT",
                                what));
}

QByteArray writeAmmoState(const SceneFile& file, const FormatOptions&, Report& report) {
    report.add({},
               "an ammo.js state holds only the motion of dynamic bodies: no shapes, masses, joints or other bodies");
    JsonWriter out;
    out.beginArray();
    for (const Body& body : sceneAsSaved(file).bodies) {
        if (body.type == BodyType::Dynamic)
            writeAmmoRecord(out, body);
    }
    return toQtBytes(out.end().bytes());
}

} // namespace

/// Save games of ammo.js. They have no shapes, so reading only explains how to apply one, as it does for stream rows.
const Format& ammoFormat() {
    static const Format format{"ammo", "ammo.js state", false, false, isBareState, refuseBareState, writeAmmoState};
    return format;
}

} // namespace topple
