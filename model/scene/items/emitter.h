#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

#include <optional>

namespace topple {

enum class EmitterId : std::uint32_t {};

/// Brings copies of a body into a run, at a steady rate.
struct Emitter {
    EmitterId id{};
    std::string name;
    BodyId templateId = kWorld; ///< "template" in files.
    BodyId body = kWorld;
    Vec2 position; ///< This and the velocity are in the body's frame.
    float rate = 1;
    Vec2 velocity;
    float spread = 0;
    float width = 0;
    std::optional<float> lifetime;
    int limit = 2000;
    int seed = 0;
    std::string key;
    bool enabled = true;
    Extras extras;

    bool operator==(const Emitter&) const = default;
};

template <>
struct Traits<Emitter> {
    static constexpr KindInfo info{
        .one = "emitter", .many = "emitters", .limit = 1000, .fileVersion = 2, .icon = "tool-emitter"};
    static std::vector<Property<Emitter>> properties();
    static Problems problems(const Emitter& emitter, const Scene& scene);
    static Look look(const Emitter& emitter, const Scene& scene);
    static void transform(Emitter& emitter, const Mapping& mapping);
};

} // namespace topple
