#pragma once

namespace topple {

#ifdef __x86_64__
[[gnu::noinline, gnu::target("avx")]] inline void zeroUpperHalves() {
    __builtin_ia32_vzeroupper();
}
#endif

/// Libraries may leave the upper halves of a thread's AVX registers marked as in use. Intel's processors then run SSE
/// code up to four times slower, so a thread calls this before it does heavy arithmetic.
inline void leaveAvxState() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        zeroUpperHalves();
#endif
}

} // namespace topple
