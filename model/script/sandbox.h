#pragma once

#include "model/core/text.h"
#include "model/script/item_handles.h"
#include "model/script/scanner.h"
#include "model/script/variables.h"

#include <chrono>
#include <functional>

namespace topple::script {

/// What a script can do to the world.
struct Api {
    std::span<const luaL_Reg> functions;
    std::span<const luaL_Reg> methods; ///< Of items.
    lua_CFunction get;                 ///< Given an item and a key that is no method's.
    lua_CFunction getCustom; ///< Given an item and a method's key. It returns nothing unless a property hides that.
    lua_CFunction set;       ///< Given a value too.
};

/// One script, which reaches nothing but its Api, and does the same in every process.
class Sandbox {
public:
    /// Loading and each step may take this many of Lua's instructions. Functions charge for their own work.
    static constexpr std::int64_t kBudget = 1'000'000;
    static constexpr std::size_t kMaxMemory = std::size_t{32} << 20;
    static constexpr std::size_t kMaxString = 4096;

    static std::string stringLimitText();

    Sandbox(const Api& api, std::uint64_t seed);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    /// Runs its top level. After an error here or in call(), it is good only for being replaced.
    std::optional<Error> load(const std::string& source);
    /// Renews the budget, as is due before each step.
    void refill();
    bool defines(const char* handler) const;
    /// Does nothing if there is no such handler. The function pushes the arguments and returns their number.
    std::optional<Error> call(const char* handler, const std::function<int(lua_State*)>& pushArguments);
    std::optional<Error> callDueTimers();
    void countDownTimers(double seconds);
    bool hasTimers() const;

    /// Halts the script once the budget is spent.
    void charge(lua_State* lua, std::int64_t instructions);
    /// Call this with the status of a protected call that failed. A script cannot catch the passing of a limit.
    void haltAgainIfPastLimit(lua_State* lua, int status);

    /// The line at which the script is running or has failed, or 0 if there is none.
    int currentLine() const;
    /// The first line of the last handler, for an error that shows only after it.
    int lastLine() const { return lastLine_; }
    const std::string& source() const { return source_; }
    Variables& variables() { return *variables_; }

    std::uint64_t randomState;
    void* host = nullptr; ///< For the Api. Null while the top level runs.
    Strings printed;
    ItemHandles handles;

private:
    static void* allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t size);
    static void meter(lua_State* lua, lua_Debug* where);
    [[noreturn]] void halt(lua_State* lua, const std::string& cause);
    /// Whether a second of processor time has passed since this step first asked.
    bool isLate();
    std::string memoryLimitText() const;
    std::optional<Error> run(int argumentCount);
    Error errorOf(int status) const;

    std::size_t memory_ = 0;
    bool isRunning_ = false; ///< The limits hold only then, as Lua aborts on an error outside a call.
    bool refusedString_ = false;
    std::optional<Error> passedLimit_;
    std::string source_;
    int lastLine_ = 0;
    std::int64_t budget_ = 0;
    std::chrono::steady_clock::time_point start_;
    std::optional<double> lateSince_; ///< In seconds of processor time.
    std::unique_ptr<lua_State, void (*)(lua_State*)> main_;
    lua_State* thread_ = nullptr; ///< An error leaves its stack as it was, which tells the line.
    int globals_ = 0;
    std::optional<Variables> variables_;
};

} // namespace topple::script
