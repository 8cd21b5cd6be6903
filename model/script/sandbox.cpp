#include "model/script/sandbox.h"

#include "model/core/text.h"
#include "model/script/advice.h"
#include "model/script/library.h"
#include "model/script/timers.h"

#include <charconv>
#include <clocale>
#include <ctime>

namespace topple::script {
namespace {

constexpr int kMeterInterval = 200;
constexpr int kMaxCallDepth = 200;
constexpr const char* kChunkName = "=script";
constexpr const char* kLateText = "it takes seconds for one step";

/// Qt adopts the user's, which would change the order of strings and the decimal point.
class PlainLocale {
public:
    PlainLocale() {
        static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
        before_ = uselocale(plain);
    }
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;
    ~PlainLocale() { uselocale(before_); }

private:
    locale_t before_;
};

double processorSeconds() {
#ifdef __wasi__ // A browser has no clock of processor time.
    const clockid_t clock = CLOCK_MONOTONIC;
#else
    const clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
#endif
    timespec now{};
    clock_gettime(clock, &now);
    return double(now.tv_sec) + double(now.tv_nsec) / 1e9;
}

/// Lua begins a message with its place.
Error splitPlace(const std::string& message) {
    constexpr std::string_view kChunk = "script:";
    const std::string_view rest = message;
    int line = 0;
    if (rest.starts_with(kChunk)) {
        const char* end = std::from_chars(rest.data() + kChunk.size(), rest.data() + rest.size(), line).ptr;
        if (const std::string_view after = rest.substr(end - rest.data()); line > 0 && after.starts_with(": "))
            return {line, firstCharacters(after.substr(2), 300)};
    }
    return {0, firstCharacters(rest, 300)};
}

} // namespace

std::string Sandbox::stringLimitText() {
    return fmt::format("a string may have at most {} bytes", kMaxString);
}

Sandbox::Sandbox(const Api& api, std::uint64_t seed)
    : randomState(seed), main_(lua_newstate(allocate, this), lua_close) {
    const PlainLocale locale;
    lua_State* lua = main_.get();
    *static_cast<Sandbox**>(lua_getextraspace(lua)) = this;
    thread_ = lua_newthread(lua);
    luaL_ref(lua, LUA_REGISTRYINDEX);

    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    globals_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    variables_.emplace(lua, globals_);
    lua_newtable(lua);
    pushLibrary(lua, api, *variables_);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_settop(lua, 0);
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t size) {
    constexpr std::size_t kStringHeader = 2 * sizeof(void*) + 9; // Lua's TString, and the final zero.
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    const std::size_t held = block ? oldSize : 0; // For a new block, Lua gives its type in place of a size.
    if (self.isRunning_ && size > held) {
        self.refusedString_ = !block && oldSize == LUA_TSTRING && size > kMaxString + kStringHeader;
        if (self.refusedString_ || self.memory_ + size - held > kMaxMemory)
            return nullptr;
        // A table whose __call is itself grows the stack for ever within one instruction, where no hook runs.
        if (constexpr std::size_t kLargeBlock = 65'536; size > kLargeBlock && self.isLate())
            return nullptr;
    }
    void* moved = size == 0 ? (std::free(block), nullptr) : std::realloc(block, size);
    if (moved || size == 0)
        self.memory_ += size - held;
    return moved;
}

void Sandbox::meter(lua_State* lua, lua_Debug*) {
    if (lua_Debug frame; lua_getstack(lua, kMaxCallDepth, &frame))
        of(lua).halt(lua, fmt::format("its functions call each other more than {} deep", kMaxCallDepth));
    if (of(lua).handles.isOverfull())
        of(lua).halt(lua, "it has asked for more than a million different shapes");
    of(lua).charge(lua, kMeterInterval);
}

void Sandbox::charge(lua_State* lua, std::int64_t instructions) {
    budget_ -= instructions;
    if (budget_ < 0)
        halt(lua, "it takes more than a million instructions in one step; is this loop endless, or does it spawn or "
                  "shatter hundreds of bodies at once?");
    // Single instructions can be made slow. The clock is the last resort, and a machine that slept must not trip it.
    if (std::chrono::steady_clock::now() - start_ >= std::chrono::seconds(1) && isLate())
        halt(lua, kLateText);
}

bool Sandbox::isLate() {
    if (!lateSince_)
        lateSince_ = processorSeconds();
    return processorSeconds() - *lateSince_ > 1;
}

void Sandbox::halt(lua_State* lua, const std::string& cause) {
    if (!passedLimit_)
        passedLimit_ = {currentLine(), cause};
    fail(lua, cause);
}

void Sandbox::haltAgainIfPastLimit(lua_State* lua, int status) {
    if (passedLimit_ || status == LUA_ERRMEM)
        halt(lua, memoryLimitText());
}

std::string Sandbox::memoryLimitText() const {
    return refusedString_ ? stringLimitText()
           : lateSince_ && processorSeconds() - *lateSince_ > 1
               ? kLateText
               : fmt::format("it takes more than {} MB of memory", kMaxMemory >> 20);
}

void Sandbox::refill() {
    budget_ = kBudget;
    start_ = std::chrono::steady_clock::now();
    lateSince_.reset();
    forgetTraversals(main_.get());
    lua_sethook(thread_, meter, LUA_MASKCOUNT, kMeterInterval);
}

std::optional<Error> Sandbox::load(const std::string& source) {
    source_ = source;
    const auto text = scanned(source);
    if (const auto* error = std::get_if<Error>(&text))
        return *error;
    const auto& code = std::get<std::string>(text);
    if (const PlainLocale locale; luaL_loadbufferx(thread_, code.data(), code.size(), kChunkName, "t") != LUA_OK)
        return splitPlace(textAt(thread_, -1));
    variables_->noteCompiled(thread_, source);
    lua_rawgeti(thread_, LUA_REGISTRYINDEX, globals_);
    lua_setupvalue(thread_, -2, 1);
    refill();
    if (auto error = run(0))
        return error;
    const std::string excess = variables_->noteLoaded();
    return excess.empty() ? std::nullopt : std::optional(Error{0, excess});
}

bool Sandbox::defines(const char* handler) const {
    lua_rawgeti(main_.get(), LUA_REGISTRYINDEX, globals_);
    const bool found = lua_getfield(main_.get(), -1, handler) == LUA_TFUNCTION;
    lua_pop(main_.get(), 2);
    return found;
}

std::optional<Error> Sandbox::call(const char* handler, const std::function<int(lua_State*)>& pushArguments) {
    lua_settop(thread_, 0);
    lua_rawgeti(thread_, LUA_REGISTRYINDEX, globals_);
    if (lua_getfield(thread_, -1, handler) != LUA_TFUNCTION)
        return std::nullopt;
    lua_remove(thread_, 1);
    lua_Debug handlerPlace;
    lua_pushvalue(thread_, 1);
    lua_getinfo(thread_, ">S", &handlerPlace);
    lastLine_ = handlerPlace.linedefined;
    return run(pushArguments(thread_));
}

std::optional<Error> Sandbox::callDueTimers() {
    if (!hasTimers())
        return std::nullopt;
    lua_settop(thread_, 0);
    lua_pushcfunction(thread_, script::callDueTimers);
    return run(0);
}

void Sandbox::countDownTimers(double seconds) {
    script::countDownTimers(main_.get(), seconds);
}

bool Sandbox::hasTimers() const {
    return script::hasTimers(main_.get());
}

std::optional<Error> Sandbox::run(int argumentCount) {
    const PlainLocale locale;
    int results = 0;
    isRunning_ = true;
    const int status = lua_resume(thread_, nullptr, argumentCount, &results);
    isRunning_ = false;
    return status == LUA_OK ? std::nullopt : std::optional(errorOf(status));
}

Error Sandbox::errorOf(int status) const {
    if (passedLimit_)
        return *passedLimit_;
    lua_xmove(thread_, main_.get(), 1);
    Error error = splitPlace(lua_istable(main_.get(), -1) ? "a table was raised as an error, and nothing caught it"
                                                          : textAt(main_.get(), -1));
    error.message = status == LUA_ERRMEM ? memoryLimitText() : withAdvice(error.message);
    if (const int line = currentLine(); line > 0)
        error.line = line;
    return error;
}

int Sandbox::currentLine() const {
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread_, level, &frame); ++level) {
        if (lua_getinfo(thread_, "Sl", &frame); std::string_view(frame.source) == kChunkName)
            return frame.currentline;
    }
    return 0;
}

} // namespace topple::script
