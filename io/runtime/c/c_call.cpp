#include "io/runtime/c/c_call.h"

#include "io/file_error.h"

#include <cfenv>

namespace topple {
namespace {

thread_local std::string errorText;
/// This points at the text, or at a literal where there may be no memory for a copy.
thread_local const char* lastError = "";

/// Games often flush tiny numbers to zero or trap on NaN, which would change a run's bits or end the program.
class DefaultFloatingPoint {
public:
    DefaultFloatingPoint() {
        std::fegetenv(&hosts_);
        std::fesetenv(FE_DFL_ENV);
    }
    DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
    DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
    ~DefaultFloatingPoint() { std::fesetenv(&hosts_); }

private:
    std::fenv_t hosts_{};
};

constexpr const char* kOutOfMemory = "there is not enough memory for this";

bool failFromC(const char* literal) {
    lastError = literal;
    return false;
}

/// For WebAssembly, Clang 19 compiles a handler that names `errorText` itself into a trap.
bool failFromC(const FileError& error) {
    errorText = joined(error.lines(), "\n");
    return failFromC(errorText.c_str());
}

} // namespace

bool callFromC(ToppleRun* run, void (*work)(const void*, Runtime&), const void* context) noexcept {
    if (!run)
        return failFromC("there is no run");
    if (run->isBroken)
        return failFromC("an earlier call broke off; restore the run from a scene");
    const DefaultFloatingPoint floatingPoint;
    try {
        try {
            work(context, run->runtime);
            return true;
        } catch (const FileError& error) {
            return failFromC(error);
        }
    } catch (const std::bad_alloc&) {
        failFromC(kOutOfMemory);
    } catch (...) {
        failFromC("Topple failed inside");
    }
    run->isBroken = true;
    return false;
}

std::string textFromC(const char* text) {
    if (!text)
        throw FileError({}, "a text is NULL");
    return validUtf8(text);
}

ToppleRun* loadFromC(const char* text, std::size_t size, std::size_t historyBytes) noexcept {
    try {
        auto run = std::make_unique<ToppleRun>(historyBytes);
        return topple_restore(run.get(), text, size) ? run.release() : nullptr;
    } catch (const std::bad_alloc&) {
        failFromC(kOutOfMemory);
        return nullptr;
    }
}

} // namespace topple

const char* topple_error() {
    return topple::lastError;
}
