// The layout of the bytecode is that of ldump.c in Lua 5.4.

#include "model/script/prototypes.h"

#include "model/core/text.h"

static_assert(LUA_VERSION_NUM == 504);

namespace topple::script {
namespace {

/// The signature, the version, the format, six test bytes, three sizes, and a test integer and float.
constexpr std::size_t kBytecodeHeader = 15 + sizeof(lua_Integer) + sizeof(lua_Number);

std::string bytecodeOf(lua_State* lua) {
    std::string bytes;
    const auto append = [](lua_State*, const void* part, std::size_t size, void* whole) {
        static_cast<std::string*>(whole)->append(static_cast<const char*>(part), size);
        return 0;
    };
    lua_dump(lua, append, &bytes, 0);
    return bytes;
}

} // namespace

class Prototypes::Parser {
public:
    explicit Parser(std::string_view bytecode) : rest_(bytecode.substr(kBytecodeHeader + 1)) {}

    std::string_view takeString() {
        const char* start = rest_.data();
        skip(std::max<std::size_t>(takeSize(), 1) - 1);
        return {start, rest_.data()};
    }

    /// Lists the function and those within it, in the order of the source.
    void takeFunction(std::vector<Prototype>& all, int depth) {
        const char* start = rest_.data();
        const std::size_t index = all.size();
        all.push_back({.line = int(takeSize()), .depth = depth});
        takeSize(); // The last line.
        skip(3);    // Parameters, varargs and registers.
        skip(4 * takeSize());
        for (std::size_t count = takeSize(); count > 0; --count)
            skipConstant();
        const std::size_t upvalueCount = takeSize();
        skip(3 * upvalueCount);
        for (std::size_t count = takeSize(); count > 0; --count) {
            takeString();
            takeFunction(all, depth + 1);
        }
        skipDebugInformation();
        all[index].code = {start, rest_.data()};
        all[index].upvalueCount = char(upvalueCount);
    }

private:
    void skip(std::size_t count) { rest_.remove_prefix(count); }

    /// Seven bits to a byte, the highest first. The last byte has its top bit set.
    std::size_t takeSize() {
        for (std::size_t size = 0;; skip(1)) {
            size = size << 7 | (rest_.front() & 0x7F);
            if ((rest_.front() & 0x80) != 0)
                return skip(1), size;
        }
    }

    void skipConstant() {
        const int type = rest_.front() & 0x0F;
        skip(type == LUA_TNUMBER ? 1 + sizeof(lua_Number) : 1);
        if (type == LUA_TSTRING)
            takeString();
    }

    void skipDebugInformation() {
        skip(takeSize());
        for (std::size_t count = 2 * takeSize(); count > 0; --count)
            takeSize();
        for (std::size_t locals = takeSize(); locals > 0; --locals) {
            takeString();
            takeSize();
            takeSize();
        }
        for (std::size_t upvalues = takeSize(); upvalues > 0; --upvalues)
            takeString();
    }

    std::string_view rest_;
};

Prototypes::Prototypes(lua_State* lua, std::string_view source) : bytecode_(bytecodeOf(lua)) {
    Parser parser(bytecode_);
    sourceName_ = parser.takeString();
    std::vector<Prototype> all;
    parser.takeFunction(all, 0);
    std::string outermost;
    std::map<std::string, int> counts;
    for (int line = 1; const Prototype& prototype : std::span(all).subspan(1)) {
        for (; prototype.depth == 1 && line < prototype.line; ++line)
            source.remove_prefix(std::min(source.find('\n'), source.size() - 1) + 1);
        if (prototype.depth == 1)
            outermost = trimmed(firstCharacters(source.substr(0, source.find('\n')), 60));
        const std::string name = fmt::format("{}/{}", outermost, counts[outermost]++);
        byName_[name] = prototype;
        namesByCode_.try_emplace(prototype.code, name);
        sizes_[prototype.line] = std::max(sizes_[prototype.line], prototype.code.size());
    }
}

const std::string& Prototypes::nameOf(lua_State* lua) const {
    const std::string own = bytecodeOf(lua);
    return namesByCode_.at(std::string_view(own).substr(kBytecodeHeader + 1 + sourceName_.size()));
}

std::size_t Prototypes::pushClosure(lua_State* lua, const std::string& name) const {
    const auto found = byName_.find(name);
    if (found == byName_.end())
        return lua_pushnil(lua), 0;
    const Prototype& prototype = found->second;
    std::string chunk = bytecode_.substr(0, kBytecodeHeader) + prototype.upvalueCount;
    chunk.append(sourceName_).append(prototype.code);
    luaL_loadbufferx(lua, chunk.data(), chunk.size(), "", "b");
    lua_pushnil(lua); // Loading has put Lua's own globals into the first upvalue.
    if (!lua_setupvalue(lua, -2, 1))
        lua_pop(lua, 1);
    return prototype.code.size();
}

} // namespace topple::script
