#pragma once

#include "model/edit/arrange/prefabs.h"
#include "model/run/run.h"
#include "model/script/sandbox.h"

namespace topple {

/// What scripts look up in the design. Each list is made when it is first needed.
struct DesignIndex {
    std::optional<std::set<std::string>> customNames;
    std::optional<std::map<std::string, PrefabParts>> prefabs; ///< The copy that stands for each.
};

/// What one script's handlers work on, for one turn.
struct ScriptHost {
    static constexpr std::size_t kMostShown = 64;
    static constexpr std::size_t kLongestShown = 200;
    static constexpr std::size_t kMostWarnings = 20;

    Run& run;
    std::vector<ShownValue>& values;
    std::optional<CameraAim>& camera;
    DesignIndex& index;
    std::set<std::string>& warnedOf; ///< The members that this script has had a warning about.
    const Script& script;
    std::set<BodyId> removed;        ///< These bodies stay until every script has had its turn.
    std::optional<WorldState> state; ///< Built when a reading is asked for, and dropped on a change.
    bool readsDeparted = false;      ///< The bodies that have left in this step can still be read.
};

/// Names the script in messages, and the line unless that is 0.
std::string placeInScript(const Script& script, int line);

/// The functions and methods that scripts call, as docs/scripting.md lists them.
const script::Api& scriptApi();

/// What a change of a property costs, in instructions.
inline constexpr std::int64_t kCostOfChange = 200;

/// Raises an error at a script's top level, which runs again whenever a moment is restored.
ScriptHost& hostOf(lua_State* lua);

/// Lua functions that take an item and the name of one of its fields, and for setting a value too. Of an item that has
/// left the run all but the id is nil, except in onSeparate, and setting does nothing. A custom property hides whatever
/// else has its name.
int getProperty(lua_State* lua);
int setProperty(lua_State* lua);
/// Returns nothing unless the item has a custom property of that name.
int getCustomProperty(lua_State* lua);

/// An argument that must be a number no larger than the limit.
float numberAt(lua_State* lua, int index, float limit = kWorldLimit);

} // namespace topple
