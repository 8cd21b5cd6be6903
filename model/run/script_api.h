#pragma once

#include "model/run/run.h"
#include "model/script/sandbox.h"

namespace topple {

/// What one script's handlers work on, for one turn.
struct ScriptHost {
    static constexpr std::size_t kMostShown = 64;
    static constexpr qsizetype kLongestShown = 200;

    Run& run;
    std::vector<ShownValue>& values;
    std::set<BodyId> removed;        ///< They stay until every script has had its turn.
    std::optional<WorldState> state; ///< Once a reading is asked for, until something changes.
};

/// docs/scripting.md lists it.
const script::Api& scriptApi();

} // namespace topple
