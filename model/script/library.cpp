
#include "model/script/library.h"
#include "model/core/random.h"
#include "model/core/text.h"

#include <lualib.h>

#include <array>

namespace topple::script {
namespace {

int lengthOf(lua_State* lua) {
    if (!lua_istable(lua, 2) && lua_type(lua, 2) != LUA_TSTRING)
        fail(lua, fmt::format("attempt to get length of a {} value", luaL_typename(lua, 2)));
    lua_pushinteger(lua, lua_istable(lua, 2) ? listLength(lua, 2) : lua_Integer(lua_rawlen(lua, 2)));
    return 1;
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
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) > LUA_TSTRING)
            fail(lua, "a table or a function cannot be a key");
    }
    Sandbox::of(lua).charge(lua, 10 + std::int64_t{10} * pushSortedKeys(lua, 1));
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, nextPair, 3);
    return 1;
}

int plainText(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (lua_type(lua, 1) == LUA_TSTRING)
        lua_settop(lua, 1);
    else
        pushBytes(lua, textAt(lua, 1));
    return 1;
}

int print(lua_State* lua) {
    constexpr std::size_t kMostLines = 100;
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.charge(lua, std::int64_t{50} * lua_gettop(lua));
    std::string line;
    for (int i = 1; i <= lua_gettop(lua) && line.size() < std::size_t(Sandbox::kMaxString); ++i)
        line += (i > 1 ? " " : "") + textAt(lua, i);
    if (sandbox.printed.size() < kMostLines)
        sandbox.printed.push_back(firstCharacters(line, 500));
    return 0;
}

int seededRandom(lua_State* lua) {
    const std::uint64_t bits = nextRandom(Sandbox::of(lua).randomState);
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, fractionOf(bits));
        return 1;
    }
    if (lua_gettop(lua) > 2)
        fail(lua, "random takes at most two arguments");
    if (lua_gettop(lua) == 1 && luaL_checkinteger(lua, 1) == 0) {
        lua_pushinteger(lua, lua_Integer(bits));
        return 1;
    }
    const lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, lua_gettop(lua) > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, 1, "interval is empty");
    const std::uint64_t count = std::uint64_t(high) - std::uint64_t(low) + 1;
    const std::uint64_t drawn = std::uint64_t(low) + (count == 0 ? bits : bits % count);
    lua_pushinteger(lua, lua_Integer(drawn));
    return 1;
}

int takeSeed(lua_State* lua) {
    if (lua_isnone(lua, 1))
        fail(lua, "randomseed needs a number, as every run must be repeatable");
    const lua_Integer first = luaL_checkinteger(lua, 1);
    const lua_Integer second = luaL_optinteger(lua, 2, 0);
    auto scrambled = std::uint64_t(second);
    Sandbox::of(lua).randomState = std::uint64_t(first) ^ (second == 0 ? 0 : nextRandom(scrambled));
    lua_pushinteger(lua, first);
    lua_pushinteger(lua, second);
    return 2;
}

/// Its upvalues are the methods, and the Api's get and getCustom.
int memberOfItem(lua_State* lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        lua_tocfunction(lua, lua_upvalueindex(3))(lua); // What it pushes comes to lie above the method.
        return 1;
    }
    lua_settop(lua, 2);
    return lua_tocfunction(lua, lua_upvalueindex(2))(lua);
}

class LibraryBuilder {
public:
    LibraryBuilder(lua_State* lua, Variables& variables) : lua_(lua), variables_(variables) {}

    void build(const Api& api) {
        lua_checkstack(lua_, 40);
        lua_newtable(lua_);
        const int library = lua_gettop(lua_);
        const int base = open("_G", luaopen_base);
        const int math = open("math", luaopen_math);
        put(math, std::array{luaL_Reg{"random", seededRandom}, luaL_Reg{"randomseed", takeSeed}});
        put(library,
            std::array{luaL_Reg{"pairs", sortedPairs}, luaL_Reg{"tostring", plainText}, luaL_Reg{"print", print}});
        put(library, api.functions);
        for (const char* name : {"type", "error", "assert", "tonumber", "ipairs", "select"}) {
            lua_getfield(lua_, base, name);
            lua_setfield(lua_, library, name);
        }

        pushTableLibrary(lua_, open("table", luaopen_table));
        const int table = lua_gettop(lua_);
        pushStringLibrary(lua_, open("string", luaopen_string));
        const int safeString = lua_gettop(lua_);

        for (const auto& [part, name] : {std::pair{math, "math"}, {safeString, "string"}, {table, "table"}}) {
            nameMembers(part, std::string(name) + '.');
            lua_newuserdatauv(lua_, 0, 0); // Which makes it read-only.
            lua_pushvalue(lua_, part);
            setMetamethod("__index");
            lua_setfield(lua_, library, name);
        }
        pushItem(lua_, {});
        lua_setfield(lua_, library, "world");
        nameMembers(library, "library.");
        setMetatables(api, safeString);
        lua_settop(lua_, library);
    }

private:
    int open(const char* name, lua_CFunction opener) {
        luaL_requiref(lua_, name, opener, 0);
        return lua_gettop(lua_);
    }

    void put(int table, std::span<const luaL_Reg> functions) {
        for (const auto& [name, function] : functions) {
            lua_pushcfunction(lua_, function);
            lua_setfield(lua_, table, name);
        }
    }

    void nameMembers(int table, const std::string& prefix) {
        for (lua_pushnil(lua_); lua_next(lua_, table); lua_pop(lua_, 1)) {
            if (lua_isfunction(lua_, -1) || lua_type(lua_, -1) == LUA_TUSERDATA)
                variables_.name(prefix + std::string(bytesAt(lua_, -2)));
        }
    }

    /// Pops the method, and gives it to the value beneath.
    void setMetamethod(const char* name) {
        if (!lua_getmetatable(lua_, -2))
            lua_newtable(lua_);
        lua_insert(lua_, -2);
        lua_setfield(lua_, -2, name);
        lua_setmetatable(lua_, -2);
    }

    void setMetatables(const Api& api, int safeString) {
        lua_pushliteral(lua_, "");
        lua_pushvalue(lua_, safeString);
        setMetamethod("__index");
        lua_pushboolean(lua_, false);
        lua_pushcfunction(lua_, lengthOf);
        setMetamethod("__pow");
        pushItem(lua_, {});
        lua_pushcfunction(lua_, api.set);
        setMetamethod("__newindex");
        lua_newtable(lua_);
        put(lua_gettop(lua_), api.methods);
        nameMembers(lua_gettop(lua_), "item.");
        lua_pushcfunction(lua_, api.get);
        lua_pushcfunction(lua_, api.getCustom);
        lua_pushcclosure(lua_, memberOfItem, 3);
        setMetamethod("__index");
    }

    lua_State* lua_;
    Variables& variables_;
};

} // namespace

void pushLibrary(lua_State* lua, const Api& api, Variables& variables) {
    LibraryBuilder(lua, variables).build(api);
}

} // namespace topple::script
