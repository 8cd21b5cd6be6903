#pragma once

#include "model/run/run.h"
#include "model/script/sandbox.h"

namespace topple {

/// What one script's handlers work on, for one turn.
struct ScriptHost {
    static constexpr std::size_t kMostShown = 64;
    static constexpr std::size_t kLongestShown = 200;
    static constexpr std::size_t kMostWarnings = 20;

    Run& run;
    std::vector<ShownValue>& values;
    std::optional<std::set<std::string>>& customNames; ///< The design's custom properties, listed when first needed.
    std::set<std::string>& warnedOf;                   ///< The members that this script has had a warning about.
    const Script& script;
    std::set<BodyId> removed;        ///< These bodies stay until every script has had its turn.
    std::optional<WorldState> state; ///< Built when a reading is asked for, and dropped on a change.
    bool readsDeparted = false;      ///< The bodies that have left in this step can still be read.
};

/// For messages: the script, and the line unless that is 0.
std::string placeInScript(const Script& script, int line);

/// The functions and methods that scripts call, as docs/scripting.md lists them.
const script::Api& scriptApi();

} // namespace topple
