#pragma once

#include <cstdio>
#include <cstdlib>

namespace topple {

/// The CMake option TOPPLE_ASSERTIONS sets this.
#ifdef TOPPLE_ASSERTIONS
inline constexpr bool kChecksAssertions = true;
#else
inline constexpr bool kChecksAssertions = false;
#endif

[[noreturn]] inline void failAssertion(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: assertion '%s' failed\n", file, line, condition);
    std::abort();
}

} // namespace topple

/// States an invariant, and aborts if it is broken. No input may be able to break it: a scene that blows up is full of
/// NaN, so write `!(a > b)` where `a <= b` is meant. The condition is always compiled, but evaluated only on request.
#define TOPPLE_ASSERT(condition)                                                                                       \
    (!::topple::kChecksAssertions || (condition) ? void() : ::topple::failAssertion(#condition, __FILE__, __LINE__))
