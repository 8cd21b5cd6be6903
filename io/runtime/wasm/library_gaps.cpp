#include "io/runtime/wasm/library_gaps.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <new>
#include <string_view>

namespace {

/// fast_float 3 gives infinity or zero for a number out of range, where the standard wants an error.
template <class Real>
std::from_chars_result parseReal(const char* first, const char* last, Real& value) {
    Real parsed = 0;
    const auto [end, error] = fast_float::from_chars(first, last, parsed);
    if (error != std::errc())
        return {end, error};
    if (parsed == 0 || std::isinf(parsed)) {
        const std::string_view text(first, end);
        if (text.find_first_of("123456789") < text.find_first_of("eE"))
            return {end, std::errc::result_out_of_range};
    }
    value = parsed;
    return {end, error};
}

std::to_chars_result printReal(char* first, char* last, const char* format, double value, std::uint32_t precision) {
    const auto written = fmt::format_to_n(first, last - first, fmt::runtime(format), value, precision);
    return {written.out, written.size > std::size_t(last - first) ? std::errc::value_too_large : std::errc()};
}

} // namespace

// The linker's --wrap puts these in the place of the two functions behind std::to_chars() with a precision, whose
// tables would be a sixth of the compressed module. NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" std::to_chars_result __wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj(char* first, char* last, double value,
                                                                               std::uint32_t precision) {
    return printReal(first, last, "{:.{}f}", value, precision);
}

extern "C" std::to_chars_result __wrap__ZNSt3__218__d2exp_buffered_nEPcS0_dj(char* first, char* last, double value,
                                                                             std::uint32_t precision) {
    return printReal(first, last, "{:.{}e}", value, precision);
}
// NOLINTEND(bugprone-reserved-identifier)

std::from_chars_result std::from_chars(const char* first, const char* last, float& value) {
    return parseReal(first, last, value);
}

std::from_chars_result std::from_chars(const char* first, const char* last, double& value) {
    return parseReal(first, last, value);
}

// The library's own operators end the program where these throw, as it is built without exceptions.

void* operator new(std::size_t size) {
    if (void* block = std::malloc(size > 0 ? size : 1))
        return block;
    throw std::bad_alloc();
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    if (void* block = nullptr; posix_memalign(&block, std::size_t(alignment), size > 0 ? size : 1) == 0)
        return block;
    throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return std::malloc(size > 0 ? size : 1);
}
