#pragma once

#include "model/run/run.h"
#include "model/script/sandbox.h"

namespace topple {

/// What one script's handlers work on, for one turn.
struct ScriptHost {
    static constexpr std::size_t kMostShown = 64;
    static constexpr qsizetype kLongestShown = 200;
    static constexpr std::size_t kMostWarnings = 20;

    Run& run;
    std::vector<ShownValue>& values;
    std::optional<std::set<QString>>& customNames; ///< Those of the design, once they are asked for.
    std::set<QString>& warnedOf;                   ///< The members that this script has had a warning about.
    const Script& script;
    std::set<BodyId> removed;        ///< They stay until every script has had its turn.
    std::optional<WorldState> state; ///< Once a reading is asked for, until something changes.
};

/// For messages: the script, and the line unless that is 0.
QString placeInScript(const Script& script, int line);

/// docs/scripting.md lists it.
const script::Api& scriptApi();

} // namespace topple
