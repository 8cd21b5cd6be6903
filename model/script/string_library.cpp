#include "model/script/library.h"

#include "model/core/text.h"
#include "model/script/pattern.h"
#include "model/script/sandbox.h"

#include <algorithm>

namespace topple::script {
namespace {

std::string_view stringArgument(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    return bytesAt(lua, index);
}

/// The optional position at which a search begins, as an index from 0. It may lie beyond the subject's end.
std::size_t startArgument(lua_State* lua, int index, std::string_view subject) {
    const lua_Integer position = luaL_optinteger(lua, index, 1);
    return std::size_t(position >= 0 ? std::max<lua_Integer>(position - 1, 0)
                                     : std::max<lua_Integer>(position + std::ssize(subject), 0));
}

/// Takes a ^ off the front of a pattern, and returns whether there was one.
bool takeAnchor(std::string_view& text) {
    const bool isAnchored = text.starts_with('^');
    text.remove_prefix(isAnchored ? 1 : 0);
    return isAnchored;
}

int pushCaptures(lua_State* lua, const Pattern& pattern) {
    luaL_checkstack(lua, pattern.captureCount(), nullptr);
    for (int index = 0; index < pattern.captureCount(); ++index)
        pattern.pushCapture(index);
    return pattern.captureCount();
}

int pushCapturesOrMatch(lua_State* lua, const Pattern& pattern, std::string_view whole) {
    return pattern.captureCount() > 0 ? pushCaptures(lua, pattern) : (pushBytes(lua, whole), 1);
}

int pushRange(lua_State* lua, std::size_t start, std::size_t end) {
    lua_pushinteger(lua, lua_Integer(start) + 1);
    lua_pushinteger(lua, lua_Integer(end));
    return 2;
}

/// For the arguments of find and match: returns found(pattern, subject, start, end) for the first match, or else nil.
template <class Found>
int searchPattern(lua_State* lua, const Found& found) {
    const std::string_view subject = stringArgument(lua, 1);
    std::string_view text = stringArgument(lua, 2);
    const std::size_t first = startArgument(lua, 3, subject);
    const std::size_t last = takeAnchor(text) ? std::min(first, subject.size()) : subject.size();
    Pattern pattern(lua, text);
    for (std::size_t start = first; start <= last; ++start) {
        if (const auto end = pattern.matchAt(subject, start))
            return found(pattern, subject, start, *end);
    }
    return lua_pushnil(lua), 1;
}

int findInString(lua_State* lua) {
    const std::string_view subject = stringArgument(lua, 1);
    const std::string_view part = stringArgument(lua, 2);
    if (lua_toboolean(lua, 4) || part.find_first_of("^$*+?.([%-") == part.npos) {
        Sandbox::of(lua).charge(lua, std::ssize(subject) * (1 + std::ssize(part) / 64) / 16);
        const std::size_t start = subject.find(part, startArgument(lua, 3, subject));
        return start == subject.npos ? (lua_pushnil(lua), 1) : pushRange(lua, start, start + part.size());
    }
    return searchPattern(lua, [lua](const Pattern& pattern, std::string_view, std::size_t start, std::size_t end) {
        const int count = pushRange(lua, start, end);
        return count + pushCaptures(lua, pattern);
    });
}

int matchInString(lua_State* lua) {
    return searchPattern(lua,
                         [lua](const Pattern& pattern, std::string_view subject, std::size_t start, std::size_t end) {
                             return pushCapturesOrMatch(lua, pattern, subject.substr(start, end - start));
                         });
}

/// Its upvalues are the subject, the pattern, the index to go on from, and whether a match has ended there.
int nextMatch(lua_State* lua) {
    const std::string_view subject = bytesAt(lua, lua_upvalueindex(1));
    Pattern pattern(lua, bytesAt(lua, lua_upvalueindex(2)));
    const auto first = std::size_t(lua_tointeger(lua, lua_upvalueindex(3)));
    for (std::size_t start = first; start <= subject.size(); ++start) {
        const auto end = pattern.matchAt(subject, start);
        if (!end || (end == first && lua_toboolean(lua, lua_upvalueindex(4))))
            continue;
        lua_pushinteger(lua, lua_Integer(*end));
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushboolean(lua, 1);
        lua_replace(lua, lua_upvalueindex(4));
        return pushCapturesOrMatch(lua, pattern, subject.substr(start, *end - start));
    }
    return 0;
}

int iterateMatches(lua_State* lua) {
    const std::string_view subject = stringArgument(lua, 1);
    luaL_checkstring(lua, 2);
    const std::size_t start = startArgument(lua, 3, subject);
    lua_settop(lua, 2);
    lua_pushinteger(lua, lua_Integer(start));
    lua_pushboolean(lua, 0);
    lua_pushcclosure(lua, nextMatch, 4);
    return 1;
}

void appendWithinLimit(lua_State* lua, std::string& text, std::string_view more) {
    if (text.size() + more.size() > Sandbox::kMaxString)
        fail(lua, Sandbox::stringLimitText());
    text += more;
}

/// Appends gsub's third argument, a string, with each % and digit replaced by that capture.
void appendExpanded(lua_State* lua, std::string& result, const Pattern& pattern, std::string_view whole) {
    const std::string_view text = bytesAt(lua, 3);
    Sandbox::of(lua).charge(lua, std::ssize(text));
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isEscape = text[i] == '%';
        i += isEscape ? 1 : 0;
        if (!isEscape || text.substr(i).starts_with('%')) {
            appendWithinLimit(lua, result, text.substr(i, 1));
            continue;
        }
        const int number = i < text.size() ? text[i] - '0' : -1;
        if (number < 0 || number > std::clamp(pattern.captureCount(), 1, 9))
            fail(lua, "in a replacement, '%' must be followed by '%' or by the number of a capture");
        number == 0 || pattern.captureCount() == 0 ? pushBytes(lua, whole) : pattern.pushCapture(number - 1);
        appendWithinLimit(lua, result, bytesAt(lua, -1));
        lua_pop(lua, 1);
    }
}

/// Appends what gsub's third argument, a table or a function, gives for the match.
void appendLookedUp(lua_State* lua, std::string& result, const Pattern& pattern, std::string_view whole) {
    const int top = lua_gettop(lua);
    lua_pushvalue(lua, 3);
    const int count = pushCapturesOrMatch(lua, pattern, whole);
    if (lua_isfunction(lua, 3)) {
        lua_call(lua, count, 1);
    } else {
        lua_settop(lua, top + 2);
        lua_gettable(lua, 3);
    }
    if (lua_toboolean(lua, -1) && !lua_isstring(lua, -1))
        fail(lua, fmt::format("a replacement must be text or a number, not a {}", luaL_typename(lua, -1)));
    appendWithinLimit(lua, result, lua_toboolean(lua, -1) ? bytesAt(lua, -1) : whole);
    lua_settop(lua, top);
}

int substituteMatches(lua_State* lua) {
    const std::string_view subject = stringArgument(lua, 1);
    std::string_view text = stringArgument(lua, 2);
    luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string, table or function");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const std::size_t last = takeAnchor(text) ? 0 : subject.size();
    Pattern pattern(lua, text);
    std::string result;
    lua_Integer count = 0;
    std::size_t done = 0; // The subject before this index is in the result.
    for (std::size_t start = 0; start <= last && count < most;) {
        const auto end = pattern.matchAt(subject, start);
        if (!end || (count > 0 && end == done)) { // No empty match follows a match.
            ++start;
            continue;
        }
        Sandbox::of(lua).charge(lua, 5);
        appendWithinLimit(lua, result, subject.substr(done, start - done));
        (lua_isstring(lua, 3) ? appendExpanded : appendLookedUp)(lua, result, pattern,
                                                                 subject.substr(start, *end - start));
        start = done = *end;
        ++count;
    }
    appendWithinLimit(lua, result, subject.substr(done));
    pushBytes(lua, result);
    lua_pushinteger(lua, count);
    return 2;
}

int repeatString(lua_State* lua) {
    const std::size_t size = stringArgument(lua, 1).size();
    const lua_Integer count = luaL_checkinteger(lua, 2);
    std::size_t between = 0;
    luaL_optlstring(lua, 3, "", &between);
    if (count <= 0 || size + between == 0)
        return lua_pushliteral(lua, ""), 1;
    if (double(count) * double(size + between) - double(between) > Sandbox::kMaxString)
        fail(lua, Sandbox::stringLimitText());
    Sandbox::of(lua).charge(lua, count / 8);
    return callStock(lua);
}

int formatString(lua_State* lua) {
    const std::string_view text = stringArgument(lua, 1);
    Sandbox::of(lua).charge(lua, std::ssize(text));
    int argument = 1;
    for (std::size_t at = text.find('%'); at != text.npos; at = text.find('%', at + 1)) {
        at = text.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == text.npos)
            break;
        if (text[at] == 'p')
            fail(lua, "format cannot show an address");
        argument += text[at] == '%' ? 0 : 1;
        if (text[at] == 's' && argument <= lua_gettop(lua) && !lua_isstring(lua, argument)) {
            pushAsText(lua, argument);
            lua_replace(lua, argument);
        }
    }
    return callStock(lua);
}

} // namespace

void pushStringLibrary(lua_State* lua, int stock) {
    lua_newtable(lua);
    keepStock(lua, stock, {"len", "sub", "upper", "lower", "reverse", "byte", "char"});
    replaceStock(lua, stock,
                 {{"find", findInString},
                  {"match", matchInString},
                  {"gmatch", iterateMatches},
                  {"gsub", substituteMatches},
                  {"rep", repeatString},
                  {"format", formatString}});
}

} // namespace topple::script
