#include "model/script/library.h"

#include "model/script/sandbox.h"

#include <algorithm>

namespace topple::script {
namespace {

/// Passing values on takes one instruction however many they are, so their number has a limit of its own.
constexpr int kMaxUnpacked = 5000;

lua_Integer lengthOfFirstArgument(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (!luaL_callmeta(lua, 1, "__len"))
        return listLength(lua, 1);
    int isInteger = 0;
    const lua_Integer length = lua_tointegerx(lua, -1, &isInteger);
    if (!isInteger)
        fail(lua, "object length is not an integer");
    lua_pop(lua, 1);
    return std::clamp<lua_Integer>(length, 0, lua_Integer{1} << 40); // What is charged for it must not overflow.
}

void copyElement(lua_State* lua, int source, lua_Integer from, int target, lua_Integer to) {
    lua_geti(lua, source, from);
    lua_seti(lua, target, to);
}

int insertElement(lua_State* lua) {
    const lua_Integer length = lengthOfFirstArgument(lua);
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3)
        fail(lua, "insert takes a list and a value, or a list, a position and a value");
    const lua_Integer position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : length + 1;
    luaL_argcheck(lua, position >= 1 && position <= length + 1, 2, "position out of bounds");
    Sandbox::of(lua).charge(lua, 10 + length - position);
    for (lua_Integer i = length; i >= position; --i)
        copyElement(lua, 1, i, 1, i + 1);
    lua_seti(lua, 1, position);
    return 0;
}

int removeElement(lua_State* lua) {
    const lua_Integer length = lengthOfFirstArgument(lua);
    const lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position <= length + 1), 2, "position out of bounds");
    Sandbox::of(lua).charge(lua, 10 + length - position);
    lua_geti(lua, 1, position);
    for (lua_Integer i = position; i < length; ++i)
        copyElement(lua, 1, i + 1, 1, i);
    lua_pushnil(lua);
    lua_seti(lua, 1, std::max(position, length));
    return 1;
}

double countFromTo(lua_Integer first, lua_Integer last) {
    return first > last ? 0 : double(lua_Unsigned(last) - lua_Unsigned(first)) + 1;
}

void chargeForElements(lua_State* lua, double count) {
    Sandbox::of(lua).charge(lua, 10 + 2 * std::int64_t(std::min(count, double(Sandbox::kBudget))));
}

/// Spells out the optional range that ends with that argument, and returns the number of elements in it.
double completeRange(lua_State* lua, int lastArgument) {
    const lua_Integer length = lengthOfFirstArgument(lua);
    const lua_Integer first = luaL_optinteger(lua, lastArgument - 1, 1);
    const lua_Integer last = luaL_optinteger(lua, lastArgument, length);
    lua_settop(lua, lastArgument - 1);
    lua_pushinteger(lua, last);
    return countFromTo(first, last);
}

int concatElements(lua_State* lua) {
    const double count = completeRange(lua, 4);
    // Without a metatable it fails at the first nil, so the table's size bounds its work.
    const bool isBounded = luaL_getmetafield(lua, 1, "__index") == LUA_TNIL;
    lua_settop(lua, 4);
    if (!isBounded)
        chargeForElements(lua, count);
    const int results = callStock(lua);
    if (isBounded)
        chargeForElements(lua, count);
    return results;
}

int moveElements(lua_State* lua) {
    chargeForElements(lua, countFromTo(luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3)));
    return callStock(lua);
}

int packArguments(lua_State* lua) {
    chargeForElements(lua, lua_gettop(lua));
    return callStock(lua);
}

int unpackElements(lua_State* lua) {
    const double count = completeRange(lua, 3);
    if (count > kMaxUnpacked)
        fail(lua, fmt::format("unpack can give at most {} values", kMaxUnpacked));
    Sandbox::of(lua).charge(lua, 10 + std::int64_t(count));
    return callStock(lua);
}

/// Compares two elements by sort's second argument, or else by <.
bool precedes(lua_State* lua, int list, lua_Integer first, lua_Integer second) {
    const int top = lua_gettop(lua);
    lua_pushvalue(lua, 2);
    lua_geti(lua, list, first);
    lua_geti(lua, list, second);
    const bool result =
        lua_isnil(lua, 2) ? lua_compare(lua, -2, -1, LUA_OPLT) : (lua_call(lua, 2, 1), lua_toboolean(lua, -1));
    lua_settop(lua, top);
    return result;
}

/// A merge sort, since Lua's own takes its pivots from the clock.
int sortElements(lua_State* lua) {
    const lua_Integer length = lengthOfFirstArgument(lua);
    if (length > 1 && !lua_isnoneornil(lua, 2))
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    lua_newtable(lua);
    int source = 1;
    int target = 3;
    for (lua_Integer width = 1; width < length; width *= 2) {
        for (lua_Integer start = 1; start <= length; start += 2 * width) {
            const lua_Integer middle = std::min(start + width, length + 1);
            const lua_Integer stop = std::min(middle + width, length + 1);
            Sandbox::of(lua).charge(lua, 5 * (stop - start));
            for (lua_Integer i = start, left = start, right = middle; i < stop; ++i) {
                const bool takesRight = left == middle || (right < stop && precedes(lua, source, right, left));
                copyElement(lua, source, takesRight ? right++ : left++, target, i);
            }
        }
        std::swap(source, target);
    }
    for (lua_Integer i = 1; source != 1 && i <= length; ++i)
        copyElement(lua, source, i, 1, i);
    return 0;
}

} // namespace

void pushTableLibrary(lua_State* lua, int stock) {
    lua_newtable(lua);
    replaceStock(lua, stock,
                 {{"insert", insertElement},
                  {"remove", removeElement},
                  {"concat", concatElements},
                  {"move", moveElements},
                  {"pack", packArguments},
                  {"unpack", unpackElements},
                  {"sort", sortElements}});
}

} // namespace topple::script
