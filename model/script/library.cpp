
#include "model/script/library.h"
#include "model/core/random.h"
#include "model/core/text.h"
#include "model/script/timers.h"

#include <lualib.h>

#include <array>

namespace topple::script {
namespace {

/// The scanner has turned `#value` into `false^value`.
int lengthOf(lua_State* lua) {
    if (lua_istable(lua, 2) && luaL_callmeta(lua, 2, "__len"))
        return 1;
    if (!lua_istable(lua, 2) && lua_type(lua, 2) != LUA_TSTRING) {
        const Sandbox& sandbox = Sandbox::of(lua);
        const Strings names = operandsOfLength(sandbox.source(), sandbox.currentLine());
        fail(lua, fmt::format("attempt to get length of a {} value{}", luaL_typename(lua, 2),
                              names.empty() ? "" : " ('" + joined(names, "' or '") + "')"));
    }
    lua_pushinteger(lua, lua_istable(lua, 2) ? listLength(lua, 2) : lua_Integer(lua_rawlen(lua, 2)));
    return 1;
}

// What a script adds to a library, as in `function math.clamp`, is kept as a global of that whole name. The first
// upvalue of these two functions is the start of the name, such as "math.".

void pushGlobalsAndAddedName(lua_State* lua) {
    Sandbox::of(lua).variables().pushGlobals(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 2);
    lua_concat(lua, 2);
}

int getAddedMember(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    pushGlobalsAndAddedName(lua);
    lua_rawget(lua, -2);
    return 1;
}

/// Its second upvalue is the library's own members.
int setAddedMember(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TSTRING);
    pushGlobalsAndAddedName(lua);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL && !lua_rawequal(lua, -1, 3))
        fail(lua, textAt(lua, -2) + " cannot be replaced; give your own another name");
    lua_copy(lua, 3, -1);
    lua_rawset(lua, -3);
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
        const int utf8 = open("utf8", luaopen_utf8);
        lua_pushvalue(lua_, library);
        addBaseLibrary(lua_, base);
        put(library, timerFunctions());
        put(library, api.functions);

        pushTableLibrary(lua_, open("table", luaopen_table));
        const int table = lua_gettop(lua_);
        pushStringLibrary(lua_, open("string", luaopen_string));
        const int safeString = lua_gettop(lua_);

        for (const auto& [part, name] :
             {std::pair{math, "math"}, {safeString, "string"}, {table, "table"}, {utf8, "utf8"}}) {
            pushGuarded(part, std::string(name) + '.');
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
        for (int i = 1, count = pushSortedKeys(lua_, table); i <= count; ++i, lua_pop(lua_, 1)) {
            lua_rawgeti(lua_, -1, i);
            const std::string name = prefix + std::string(bytesAt(lua_, -1));
            if (const int type = lua_rawget(lua_, table); type == LUA_TFUNCTION || type == LUA_TUSERDATA)
                variables_.name(name);
        }
        lua_pop(lua_, 1);
    }

    /// Pushes a userdata through which a script can read the members and add its own, but replace none.
    void pushGuarded(int members, const std::string& prefix) {
        nameMembers(members, prefix);
        lua_newuserdatauv(lua_, 0, 0);
        lua_pushvalue(lua_, members);
        pushBytes(lua_, prefix);
        lua_pushcclosure(lua_, getAddedMember, 1);
        setMetamethod("__index");
        setMetamethod("__index");
        pushBytes(lua_, prefix);
        lua_pushvalue(lua_, members);
        lua_pushcclosure(lua_, setAddedMember, 2);
        setMetamethod("__newindex");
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
