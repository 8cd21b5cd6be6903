#include "io/runtime/run_report.h"

#include "io/formats/json/json_writer.h"
#include "model/run/digest.h"

namespace topple {
namespace {

void writeScalar(JsonWriter& out, const Scalar& scalar) {
    const auto write = [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, std::monostate>)
            out.null();
        else if constexpr (std::is_same_v<T, double>) // Most are floats of the scene, which the report spells shortly.
            double(float(content)) == content ? out.value(float(content)) : out.value(content);
        else
            out.value(content);
    };
    std::visit(write, scalar);
}

} // namespace

Bytes runReport(const WorldState& state, std::int64_t step, const std::vector<WatchedValue>& watched) {
    const Scene& scene = state.scene;
    JsonWriter out;
    out.beginObject().field("step", step).field("time", scene.timeAt(step)).field("hash", motionHash(state));
    out.key("bodies").beginArray();
    for (const Body& body : scene.bodies) {
        const Slot slot = *scene.bodies.slotOf(body.id);
        const Motion& motion = state.motions[slot];
        out.beginObject(JsonWriter::Layout::Inline).field("id", number(body.id)).field("name", body.name);
        out.field("type", typeNameOf(body)).field("position", motion.position).field("angle", motion.angle);
        out.field("linearVelocity", motion.linearVelocity).field("angularVelocity", motion.angularVelocity);
        out.field("awake", motion.awake).field("mass", (*state.masses)[slot].mass).end();
    }
    out.end().key("joints").beginArray();
    for (const Joint& joint : scene.joints) {
        out.beginObject(JsonWriter::Layout::Inline).field("id", number(joint.id)).field("type", typeNameOf(joint));
        const auto [a, b] = scene.bodiesOf(joint);
        for (const auto& [key, id] : {std::pair{"bodyA", a}, std::pair{"bodyB", b}})
            id == kWorld ? out.key(key).null() : out.field(key, number(id));
        if (state.readingOf(joint.id)->broken)
            out.field("broken", true);
        out.end();
    }
    out.end();
    if (!ofKind<Script>(scene).empty() || !watched.empty()) {
        out.key("values").beginObject();
        for (const auto& [name, value] : state.values)
            std::visit([&out, &key = name](const auto& content) { out.field(key, content); }, value);
        for (const auto& [name, value] : watched) {
            if (std::ranges::count(state.values, name, &ShownValue::name) == 0)
                writeScalar(out.key(name), value);
        }
        out.end();
    }
    return out.end().bytes();
}

} // namespace topple
