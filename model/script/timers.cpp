// The table holds `count`, the last number given out, and each pending timer under its number: {left, period, call,
// arguments}. Times are in seconds. A file may hold anything there, so nothing is taken on trust.

#include "model/script/timers.h"

#include "model/script/sandbox.h"

#include <algorithm>
#include <array>

namespace topple::script {
namespace {

/// Sixty sixtieths of a second, taken off one by one, leave a rounding error.
constexpr double kTimerSlack = 1e-7;

int pushMember(lua_State* lua, int table, const char* key) {
    table = lua_absindex(lua, table);
    lua_pushstring(lua, key);
    return lua_rawget(lua, table);
}

double numberMember(lua_State* lua, int table, const char* key) {
    pushMember(lua, table, key);
    const double number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return number;
}

/// Pops the value.
void setMember(lua_State* lua, int table, const char* key) {
    table = lua_absindex(lua, table);
    lua_pushstring(lua, key);
    lua_insert(lua, -2);
    lua_rawset(lua, table);
}

/// Returns whether what it pushed is a table.
bool pushTimers(lua_State* lua) {
    Sandbox::of(lua).variables().pushGlobals(lua);
    const int type = pushMember(lua, -1, kTimersName);
    lua_remove(lua, -2);
    return type == LUA_TTABLE;
}

/// Calls visit(number) with each timer on top of the stack, in no special order.
void forEachTimer(lua_State* lua, const auto& visit) {
    if (pushTimers(lua)) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            if (lua_isinteger(lua, -2) && lua_istable(lua, -1))
                visit(lua_tointeger(lua, -2));
        }
    }
    lua_pop(lua, 1);
}

template <bool kRepeats>
int startTimer(lua_State* lua) {
    const double seconds = luaL_checknumber(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (!std::isfinite(seconds) || (kRepeats && seconds <= 0))
        fail(lua, kRepeats ? "every needs a time of more than 0 seconds" : "after needs a finite time");
    const int count = lua_gettop(lua) - 2;
    Sandbox::of(lua).charge(lua, 30 + count);
    if (!pushTimers(lua)) {
        Sandbox::of(lua).variables().pushGlobals(lua);
        lua_newtable(lua);
        lua_copy(lua, -1, -3);
        setMember(lua, -2, kTimersName);
        lua_pop(lua, 1);
    }
    const int timers = lua_gettop(lua);
    lua_newtable(lua);
    lua_pushnumber(lua, std::max(seconds, 0.0));
    setMember(lua, -2, "left");
    kRepeats ? lua_pushnumber(lua, seconds) : lua_pushnil(lua);
    setMember(lua, -2, "period");
    lua_pushvalue(lua, 2);
    setMember(lua, -2, "call");
    if (count > 0) {
        lua_newtable(lua);
        for (int i = 1; i <= count; ++i) {
            lua_pushvalue(lua, 2 + i);
            lua_rawseti(lua, -2, i);
        }
        setMember(lua, -2, "arguments");
        lua_pushinteger(lua, count);
        setMember(lua, -2, "argumentCount");
    }
    pushMember(lua, timers, "count");
    const auto number = lua_Integer(lua_Unsigned(lua_tointeger(lua, -1)) + 1);
    lua_pop(lua, 1);
    lua_rawseti(lua, timers, number);
    lua_pushinteger(lua, number);
    lua_pushvalue(lua, -1);
    setMember(lua, timers, "count");
    return 1;
}

int cancelTimer(lua_State* lua) {
    if (const lua_Integer number = luaL_optinteger(lua, 1, 0); pushTimers(lua)) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, number);
    }
    return 0;
}

/// The stack holds the timers and then this one.
void callTimer(lua_State* lua, lua_Integer number) {
    const double period = numberMember(lua, 2, "period");
    if (period > 0) {
        lua_pushnumber(lua, numberMember(lua, 2, "left") + period);
        setMember(lua, 2, "left");
    } else {
        lua_pushnil(lua);
        lua_rawseti(lua, 1, number);
    }
    pushMember(lua, 2, "argumentCount");
    const lua_Integer given = std::clamp<lua_Integer>(lua_tointeger(lua, 3), 0, Sandbox::kBudget);
    const int count = pushMember(lua, 2, "arguments") == LUA_TTABLE ? int(given) : 0;
    Sandbox::of(lua).charge(lua, 30 + count);
    if (pushMember(lua, 2, "call") != LUA_TFUNCTION) // An edit of the source may have removed it.
        return;
    luaL_checkstack(lua, count, nullptr);
    for (int i = 1; i <= count; ++i)
        lua_rawgeti(lua, 4, i);
    lua_call(lua, count, 0);
}

} // namespace

std::span<const luaL_Reg> timerFunctions() {
    static constexpr std::array<luaL_Reg, 3> functions{
        {{"after", startTimer<false>}, {"every", startTimer<true>}, {"cancel", cancelTimer}}};
    return functions;
}

int callDueTimers(lua_State* lua) {
    // A heap of (left, number). A timer that one of these starts waits for the next step.
    std::vector<std::pair<double, lua_Integer>> due;
    const auto noteIfDue = [&](lua_Integer number) {
        if (const double left = numberMember(lua, -1, "left"); left <= kTimerSlack) {
            due.emplace_back(left, number);
            std::ranges::push_heap(due, std::greater());
        }
    };
    forEachTimer(lua, noteIfDue);
    pushTimers(lua);
    for (; !due.empty(); lua_settop(lua, 1)) {
        std::ranges::pop_heap(due, std::greater());
        const lua_Integer number = due.back().second;
        due.pop_back();
        if (lua_rawgeti(lua, 1, number) == LUA_TTABLE)
            callTimer(lua, number);
        if (lua_rawgeti(lua, 1, number) == LUA_TTABLE)
            noteIfDue(number);
    }
    return 0;
}

void countDownTimers(lua_State* lua, double seconds) {
    forEachTimer(lua, [&](lua_Integer) {
        lua_pushnumber(lua, numberMember(lua, -1, "left") - seconds);
        setMember(lua, -2, "left");
    });
}

bool hasTimers(lua_State* lua) {
    bool any = false;
    forEachTimer(lua, [&any](lua_Integer) { any = true; });
    return any;
}

} // namespace topple::script
