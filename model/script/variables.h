#pragma once

#include "model/core/json_value.h"
#include "model/script/prototypes.h"

#include <functional>
#include <map>
#include <unordered_map>

namespace topple::script {

/// All that a script remembers between steps: its globals, and the locals of its top level that its functions use.
/// The functions of the top level are kept by name, since loading the source makes them again. One that a handler made
/// is kept as its prototype's name and its upvalues. docs/scripting.md describes the JSON.
class Variables {
public:
    static constexpr int kMaxValues = 20'000;
    static constexpr std::size_t kMaxBytes = 1 << 20;
    static constexpr std::size_t kMaxClosureBytes = 8 << 20;

    /// The globals are a table in the registry.
    Variables(lua_State* lua, int globals);

    void pushGlobals(lua_State* thread) const { lua_rawgeti(thread, LUA_REGISTRYINDEX, globals_); }

    /// Before the top level runs, with its function on top of the thread's stack.
    void noteCompiled(lua_State* thread, std::string_view source) { prototypes_.emplace(thread, source); }
    /// Names the function or library on top of the stack, unless it has a name. Returns whether it had none.
    bool name(const std::string& wanted);
    /// After the top level has run: finds the functions and their locals. Returns the same as excess().
    std::string noteLoaded();
    /// Why the variables cannot be kept, or an empty string.
    std::string excess();

    /// There must be no excess.
    JsonObject capture();
    /// Leaves out what is still as the top level left it, so that a number that is changed in the source takes effect.
    JsonObject captureChanges();
    /// Takes any JSON. What makes no sense becomes nil, and what it does not name stays as it is.
    void restore(const JsonValue& captured);
    /// The same for the variables of another version of the source. A table of functions, such as a class, keeps the
    /// ones that this version gives it.
    void restoreAfterEdit(const JsonValue& captured);

private:
    struct Local {
        std::string function;
        int upvalue;
    };
    class Census;
    class Writer;
    class Reader;

    void dropUnchanged(JsonObject& captured, bool (*mayGo)(const JsonValue&)) const;
    void pushLocal(const Local& local);
    void pushNamed(const std::string& name);
    /// Calls visit(name, isLocal) with each value on top of the stack.
    void forEach(const std::function<void(const std::string&, bool)>& visit);
    /// Copies functions from the table on top of the stack into the one beneath it.
    void renewFunctions();

    lua_State* lua_;
    int globals_;
    int named_; ///< A table in the registry, from names to functions.
    std::unordered_map<const void*, std::string> names_;
    std::map<std::string, int> nameCounts_;
    std::map<std::string, Local> locals_;
    std::unordered_map<const void*, std::string> localsByUpvalue_;
    std::optional<Prototypes> prototypes_;
    std::unordered_map<const void*, int> uses_; ///< Of each table, as of the last excess().
    JsonValue loaded_;
};

} // namespace topple::script
