#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

namespace topple {

enum class ScriptId : std::uint32_t {};

/// Lua that acts in a run. A scene may hold one that is broken, so that it can be opened and mended.
struct Script {
    ScriptId id{};
    std::string name;
    std::string source;
    bool enabled = true;
    Extras extras;

    bool operator==(const Script&) const = default;
};

template <>
struct Traits<Script> {
    static constexpr KindInfo info{
        .one = "script", .many = "scripts", .limit = 32, .fileVersion = 2, .hasPlace = false, .icon = "script"};
    static std::vector<Property<Script>> properties();
    static Problems problems(const Script&, const Scene&) { return {}; }
    static Look look(const Script& script, const Scene& scene);
    static void transform(Script&, const Mapping&) {}
};

} // namespace topple
