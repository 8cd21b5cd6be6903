// The layout of the bytecode is that of ldump.c in Lua 5.4.

#include "model/script/prototypes.h"

#include "model/core/text.h"

static_assert(LUA_VERSION_NUM == 504);

namespace topple::script {
namespace {

/// The signature, the version, the format, six test bytes, three sizes, and a test integer and float.
constexpr std::size_t kBytecodeHeader = 15 + sizeof(lua_Integer) + sizeof(lua_Number);

/// Mixes all but the white space as FNV-1a does. A blank line gives 0.
std::uint32_t hashOfLine(std::string_view line) {
    std::uint32_t hash = 0;
    for (const char letter : line)
        hash = letter == ' ' || letter == '\t' || letter == '\r' ? hash : (hash ^ std::uint8_t(letter)) * 16777619U;
    return hash;
}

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
        const std::string_view start = rest_;
        skip(std::max<std::size_t>(takeSize(), 1) - 1);
        return start.substr(0, start.size() - rest_.size());
    }

    /// Lists the function and those within it, in the order of the source.
    void takeFunction(std::vector<Prototype>& all, int depth) {
        const std::string_view start = rest_;
        const std::size_t index = all.size();
        all.push_back({.line = int(takeSize()), .lastLine = int(takeSize()), .depth = depth});
        skip(3); // Parameters, varargs and registers.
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
        all[index].code = start.substr(0, start.size() - rest_.size());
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
    std::vector<std::string_view> lines{{}}; // Lua counts from 1.
    for (; !source.empty(); source.remove_prefix(std::min(source.find('\n'), source.size() - 1) + 1))
        lines.push_back(source.substr(0, source.find('\n')));
    std::vector<std::uint32_t> hashesUpTo{0}; // Differences of these sums hash any range of lines at once.
    for (const std::string_view line : lines)
        hashesUpTo.push_back(hashesUpTo.back() + hashOfLine(line));
    const auto clamped = [&](int line) { return std::min(std::size_t(line), lines.size() - 1); };

    all.erase(all.begin());
    Strings outermost;
    std::map<std::string, int> totals;
    for (const Prototype& prototype : all) {
        outermost.push_back(prototype.depth == 1 ? trimmed(firstCharacters(lines[clamped(prototype.line)], 60))
                                                 : outermost.back());
        ++totals[outermost.back()];
    }
    std::map<std::string, int> counts;
    for (std::size_t index = 0; const Prototype& prototype : all) {
        const std::string& around = outermost[index++];
        const std::string hash = fmt::format(
            "{}/{:08x}", around, hashesUpTo[clamped(prototype.lastLine) + 1] - hashesUpTo[clamped(prototype.line)]);
        const std::string byText = fmt::format("{}.{}", hash, ++counts[hash]);
        const std::string byPlace = fmt::format("{}/{} of {}", around, ++counts[around], totals[around]);
        byName_[byText] = byName_[byPlace] = prototype;
        namesByCode_.try_emplace(prototype.code, fmt::format("{}\n{}", byText, byPlace));
        sizes_[prototype.line] = std::max(sizes_[prototype.line], prototype.code.size());
    }
}

const std::string& Prototypes::nameOf(lua_State* lua) const {
    const std::string own = bytecodeOf(lua);
    return namesByCode_.at(std::string_view(own).substr(kBytecodeHeader + 1 + sourceName_.size()));
}

std::size_t Prototypes::pushClosure(lua_State* lua, const std::string& name) const {
    const std::size_t lineBreak = name.find('\n');
    auto found = byName_.find(name.substr(0, lineBreak));
    found = found == byName_.end() ? byName_.find(name.substr(lineBreak + 1)) : found;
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
