#pragma once

// The parts of standard C++ that the core uses, and that libc++ 19 lacks for WebAssembly without threads. Every source
// of the module includes this first.

#include <charconv>
#include <mutex>

// NOLINTBEGIN(readability-identifier-naming)
namespace std {

struct mutex {
    void lock() {}
    void unlock() {}
};

template <class... Mutexes>
struct [[maybe_unused]] scoped_lock {
    explicit scoped_lock(Mutexes&...) {}
};

from_chars_result from_chars(const char* first, const char* last, float& value);
from_chars_result from_chars(const char* first, const char* last, double& value);

} // namespace std
// NOLINTEND(readability-identifier-naming)
