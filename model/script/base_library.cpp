// The functions of Lua's base library that the sandbox replaces. Each gives what Lua's own gives, but in the same way
// in every process, and within the limits.

#include "model/script/library.h"

#include "model/core/text.h"

namespace topple::script {
namespace {

/// The key in the registry of a table that holds the sorted keys of each table which `next` is going through.
constexpr const char* kTraversals = "traversals";

/// Raises an error for a key that has no place in the order. Returns the number of keys.
int checkKeys(lua_State* lua) {
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1), ++count) {
        if (lua_type(lua, -2) > LUA_TSTRING)
            fail(lua, "a table or a function cannot be a key; use a number, a name or an item");
    }
    return count;
}

void pushKeysOfFirstArgument(lua_State* lua) {
    Sandbox::of(lua).charge(lua, 10 + std::int64_t{10} * checkKeys(lua));
    pushSortedKeys(lua, 1);
}

/// Its upvalues are the table, its keys, and how many of those are done.
int nextPair(lua_State* lua) {
    for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));
         lua_rawgeti(lua, lua_upvalueindex(2), ++done) != LUA_TNIL; lua_settop(lua, 0)) {
        lua_pushinteger(lua, done);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
    }
    return 0;
}

int sortedPairs(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    lua_pushvalue(lua, 1);
    pushKeysOfFirstArgument(lua);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, nextPair, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/// Asking whether a table is empty is common, so the first key is found without sorting.
int firstPair(lua_State* lua) {
    Sandbox::of(lua).charge(lua, checkKeys(lua));
    lua_settop(lua, 2);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (lua_isnil(lua, 2) || keyOrderAt(lua, -2) < keyOrderAt(lua, 2))
            lua_copy(lua, -2, 2);
    }
    if (lua_isnil(lua, 2))
        return 1;
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

int sortedNext(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kTraversals);
    lua_pushvalue(lua, 1);
    if (lua_isnil(lua, 2)) {
        lua_pushnil(lua);
        lua_rawset(lua, 3);
        return firstPair(lua);
    }
    if (lua_rawget(lua, 3) == LUA_TNIL) {
        pushKeysOfFirstArgument(lua);
        lua_replace(lua, 4);
        lua_pushvalue(lua, 1);
        lua_pushvalue(lua, 4);
        lua_rawset(lua, 3);
    }
    // The given key may have been cleared, so the search is for the first that comes after it.
    const KeyOrder given = keyOrderAt(lua, 2);
    lua_Integer low = 1;
    for (auto high = lua_Integer(lua_rawlen(lua, 4)) + 1; low < high; lua_pop(lua, 1)) {
        const lua_Integer middle = (low + high) / 2;
        lua_rawgeti(lua, 4, middle);
        given < keyOrderAt(lua, -1) ? high = middle : low = middle + 1;
    }
    for (; lua_rawgeti(lua, 4, low) != LUA_TNIL; lua_settop(lua, 4), ++low) {
        Sandbox::of(lua).charge(lua, 5);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL)
            return 2;
    }
    return 1;
}

/// Calls the function at that index with all that lies above it, and leaves its results or its error there.
bool callCatching(lua_State* lua, int function) {
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.charge(lua, 10);
    const int status = lua_pcall(lua, lua_gettop(lua) - function, LUA_MULTRET, 0);
    if (status != LUA_OK) {
        sandbox.haltAgainIfPastLimit(lua, status);
        sandbox.charge(lua, 200); // An error is a C++ exception.
    }
    return status == LUA_OK;
}

int protectedCall(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_pushboolean(lua, true);
    lua_insert(lua, 1);
    if (!callCatching(lua, 2)) {
        lua_pushboolean(lua, false);
        lua_replace(lua, 1);
    }
    return lua_gettop(lua);
}

/// The message handler runs after the stack has unwound, so that it never runs for a limit.
int protectedCallWithHandler(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 1);
    lua_copy(lua, 2, 1);
    lua_replace(lua, 2);
    if (callCatching(lua, 2)) {
        luaL_checkstack(lua, 1, nullptr);
        lua_pushboolean(lua, true);
        lua_replace(lua, 1);
        return lua_gettop(lua);
    }
    callCatching(lua, 1);
    lua_settop(lua, 1);
    lua_pushboolean(lua, false);
    lua_insert(lua, 1);
    return 2;
}

int setMetatable(lua_State* lua) {
    if (lua_istable(lua, 2) && dependsOnCollector(lua, 2))
        fail(lua, "a metatable cannot have __gc or __mode, as the run would depend on when memory is collected");
    return callStock(lua);
}

/// The metatables of strings and items are the sandbox's own.
int getMetatable(lua_State* lua) {
    luaL_checkany(lua, 1);
    return lua_istable(lua, 1) ? callStock(lua) : (lua_pushnil(lua), 1);
}

int rawLength(lua_State* lua) {
    return lua_istable(lua, 1) ? (lua_pushinteger(lua, listLength(lua, 1)), 1) : callStock(lua);
}

int plainText(lua_State* lua) {
    luaL_checkany(lua, 1);
    pushAsText(lua, 1);
    return 1;
}

int print(lua_State* lua) {
    constexpr std::size_t kMostLines = 100;
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.charge(lua, std::int64_t{50} * lua_gettop(lua));
    std::string line;
    for (int i = 1; i <= lua_gettop(lua) && line.size() < std::size_t(Sandbox::kMaxString); ++i)
        line += (i > 1 ? " " : "") + shownTextAt(lua, i);
    if (sandbox.printed.size() < kMostLines)
        sandbox.printed.push_back(firstCharacters(line, 500));
    return 0;
}

} // namespace

void addBaseLibrary(lua_State* lua, int stock) {
    keepStock(lua, stock,
              {"type", "error", "assert", "tonumber", "ipairs", "select", "rawequal", "rawget", "rawset", "_VERSION"});
    replaceStock(lua, stock,
                 {{"pairs", sortedPairs},
                  {"next", sortedNext},
                  {"pcall", protectedCall},
                  {"xpcall", protectedCallWithHandler},
                  {"setmetatable", setMetatable},
                  {"getmetatable", getMetatable},
                  {"rawlen", rawLength},
                  {"tostring", plainText},
                  {"print", print}});
}

void forgetTraversals(lua_State* lua) {
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, kTraversals);
}

} // namespace topple::script
