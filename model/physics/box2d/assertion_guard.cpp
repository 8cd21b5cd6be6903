#include "model/physics/box2d/assertion_guard.h"

#include "model/physics/box2d/internals.h"

#include <cstdio>
#include <cstdlib>

#ifdef __wasi__ // WebAssembly has no longjmp. An exception does the same there, as Box2D is built without unwinding.

namespace {

struct AbandonedStep {
    const char* assertion;
};

} // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __assert_fail(const char* assertion, const char*, int, const char*) {
    throw AbandonedStep{assertion};
}

namespace topple {

void abandonGuardedStep() {
    throw AbandonedStep{"abandoned"};
}

std::string guardedStep(b2World& world, const std::function<void()>& step) {
    try {
        step();
        return {};
    } catch (const AbandonedStep& abandoned) {
        internals::abandonStep(world);
        return abandoned.assertion;
    }
}

} // namespace topple

#else

#include <csetjmp>

namespace {

thread_local std::jmp_buf* stepEscape = nullptr;
thread_local const char* failedAssertion = nullptr;

} // namespace

#ifdef __GLIBC__
// Takes the place of glibc's, also for shared libraries. No frame with a destructor lies between here and the jump's
// target. NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __assert_fail(const char* assertion, const char* file, unsigned line, const char* function) noexcept {
    if (stepEscape) {
        failedAssertion = assertion;
        std::longjmp(*stepEscape, 1);
    }
    std::fprintf(stderr, "%s:%u: %s: assertion '%s' failed\n", file, line, function, assertion);
    std::abort();
}
#endif

namespace topple {

void abandonGuardedStep() {
    failedAssertion = "abandoned";
    std::longjmp(*stepEscape, 1);
}

std::string guardedStep(b2World& world, const std::function<void()>& step) {
    std::jmp_buf escape;
    if (setjmp(escape) != 0) {
        stepEscape = nullptr;
        internals::abandonStep(world);
        return std::string(failedAssertion);
    }
    stepEscape = &escape;
    step();
    stepEscape = nullptr;
    return {};
}

} // namespace topple

#endif
