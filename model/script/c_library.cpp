// Lua calls these in place of their namesakes in the C library, whose results depend on the machine. CMakeLists.txt
// renames the calls in Lua's archive.

#include "model/core/portable_math.h"

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <string_view>

namespace {

/// Lua formats one value at a time, so a format ends in its conversion. A NaN's sign depends on the processor.
int printWithUnsignedNan(char* text, std::size_t size, const char* format, std::va_list values) {
    if (std::string_view("aAeEfFgG").find(std::string_view(format).back()) == std::string_view::npos)
        return std::vsnprintf(text, size, format, values);
    const double number = va_arg(values, double);
    return std::snprintf(text, size, format, std::isnan(number) ? std::abs(number) : number);
}

} // namespace

#define TOPPLE_FOR_LUA(name)                                                                                           \
    double portable_##name(double x) {                                                                                 \
        return topple::portable::name(x);                                                                              \
    }

extern "C" {

// Debian's archive is not position-independent in its use of the C library's streams, which a shared libtopple cannot
// link. It gets these in their place. No function that a script can reach uses them.
[[gnu::visibility("hidden")]] std::FILE* portable_stdin = nullptr;
[[gnu::visibility("hidden")]] std::FILE* portable_stdout = nullptr;
[[gnu::visibility("hidden")]] std::FILE* portable_stderr = nullptr;

TOPPLE_FOR_LUA(sin)
TOPPLE_FOR_LUA(cos)
TOPPLE_FOR_LUA(tan)
TOPPLE_FOR_LUA(asin)
TOPPLE_FOR_LUA(acos)
TOPPLE_FOR_LUA(sinh)
TOPPLE_FOR_LUA(cosh)
TOPPLE_FOR_LUA(tanh)
TOPPLE_FOR_LUA(exp)
TOPPLE_FOR_LUA(log)
TOPPLE_FOR_LUA(log2)
TOPPLE_FOR_LUA(log10)

double portable_atan2(double y, double x) {
    return topple::portable::atan2(y, x);
}

double portable_pow(double base, double exponent) {
    return topple::portable::pow(base, exponent);
}

int portable_snprintf(char* text, std::size_t size, const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    const int length = printWithUnsignedNan(text, size, format, values);
    va_end(values);
    return length;
}

/// A fortified build calls this form of snprintf.
int portable_snprintf_chk(char* text, std::size_t size, int, std::size_t, const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    const int length = printWithUnsignedNan(text, size, format, values);
    va_end(values);
    return length;
}
}
