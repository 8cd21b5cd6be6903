#pragma once

#include <malloc.h>

#include <cstdint>

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define TOPPLE_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TOPPLE_SANITIZED
#endif

#ifdef TOPPLE_SANITIZED
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace topple::test {

/// What the allocator has handed out to all threads, in mebibytes.
inline double heapInUse() {
#ifdef TOPPLE_SANITIZED
    return double(__sanitizer_get_current_allocated_bytes()) / 0x1p20;
#else
    const struct mallinfo2 heap = mallinfo2();
    return double(heap.uordblks + heap.hblkhd) / 0x1p20;
#endif
}

} // namespace topple::test
