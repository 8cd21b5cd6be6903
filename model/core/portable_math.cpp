// Each function reduces its argument to a small range and sums a Taylor series there. It uses only operations whose
// results IEEE 754 fixes, and the build forbids fused multiply-add.

#include "model/core/portable_math.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

static_assert(std::numeric_limits<double>::is_iec559 && FLT_EVAL_METHOD == 0);

namespace topple::portable {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInf = std::numeric_limits<double>::infinity();

/// A number of about 106 bits, as a rounded value and its error (Dekker, 1971).
struct DoubleDouble {
    double high = 0;
    double low = 0;
};

constexpr DoubleDouble exactSum(double a, double b) {
    const double sum = a + b;
    const double ofB = sum - a;
    return {sum, (a - (sum - ofB)) + (b - ofB)};
}

/// The factors must be below 2^996.
constexpr DoubleDouble exactProduct(double a, double b) {
    const auto halves = [](double x) {
        const double scaled = x * (0x1p27 + 1);
        const double high = scaled - (scaled - x);
        return DoubleDouble{high, x - high};
    };
    const DoubleDouble x = halves(a);
    const DoubleDouble y = halves(b);
    return {a * b, x.high * y.high - a * b + x.high * y.low + x.low * y.high + x.low * y.low};
}

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exactSum(a.high, b.high);
    return exactSum(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble operator-(DoubleDouble a, DoubleDouble b) {
    return a + DoubleDouble{-b.high, -b.low};
}

constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble product = exactProduct(a.high, b.high);
    return exactSum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double quotient = a.high / b.high;
    return exactSum(quotient, (a - b * DoubleDouble{quotient}).high / b.high);
}

constexpr DoubleDouble kOne{1};
constexpr DoubleDouble kHalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr DoubleDouble kLn2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr DoubleDouble kLn10{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

/// 1 / first!, then the same for each `stride`th number after it.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride) {
    std::array<double, Count> all{};
    double factorial = 1;
    for (int n = 1, i = 0; i < int(Count); ++n) {
        factorial *= n;
        if (n == first + i * stride)
            all[i++] = 1 / factorial;
    }
    return all;
}

/// 1 / first, 1 / (first + 2) and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverseOdds(int first) {
    std::array<double, Count> all{};
    for (int i = 0; i < int(Count); ++i)
        all[i] = 1.0 / (first + 2 * i);
    return all;
}

/// Horner's rule on pairs of terms, which halves the chain of operations that wait for each other.
template <std::size_t Count>
inline double polynomial(const std::array<double, Count>& coefficients, double x) {
    static_assert(Count % 2 == 0);
    const double* c = coefficients.data();
    double sum = c[Count - 2] + c[Count - 1] * x;
#pragma GCC unroll 8
    for (std::size_t i = Count - 2; i > 0; i -= 2)
        sum = sum * (x * x) + (c[i - 2] + c[i - 1] * x);
    return sum;
}

/// The nearest whole number, for sizes below 2^51.
double nearestWhole(double x) {
    return x + 0x1.8p52 - 0x1.8p52;
}

/// An angle as whole quarter turns, of which only the lowest two bits count, and a rest of at most about π/4.
struct ReducedAngle {
    int quarters = 0;
    DoubleDouble rest;
};

/// Multiplies by just those bits of 2/π that decide the result (Payne and Hanek, 1983). The size must exceed 1/2.
ReducedAngle reduceExactly(double angle) {
    // The binary point of 2/π follows the first word.
    static constexpr std::array<std::uint64_t, 20> kTwoOverPi{
        0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
        0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
        0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    int exponent = 0;
    const auto mantissa = __uint128_t(std::uint64_t(std::frexp(std::abs(angle), &exponent) * 0x1p53));
    const auto bitsFrom = [](int first) {
        return std::uint64_t((__uint128_t(kTwoOverPi[first / 64]) << 64 | kTwoOverPi[first / 64 + 1]) >>
                             (64 - first % 64));
    };
    // Earlier bits add only whole turns. The product counts quarter turns, with 126 bits after the point.
    const int first = 64 + exponent - 53 - 2;
    __uint128_t product =
        (mantissa * bitsFrom(first) << 64) + mantissa * bitsFrom(first + 64) + (mantissa * bitsFrom(first + 128) >> 64);
    if (angle < 0)
        product = -product;
    const __int128_t fraction = __int128_t(product << 2) >> 2;
    const auto high = double(fraction);
    const auto low = double(fraction - __int128_t(high));
    return {int((product - fraction) >> 126), DoubleDouble{high * 0x1p-126, low * 0x1p-126} * kHalfPi};
}

/// Subtracts π/2 in three parts, the first two so short that their multiples are exact (Cody and Waite, 1980).
ReducedAngle reduceAngle(double angle) {
    static constexpr std::array kParts{0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
    if (std::abs(angle) <= std::numbers::pi / 4)
        return {0, {angle}};
    if (std::abs(angle) < 0x1p20) {
        const double quarters = nearestWhole(angle * (2 / std::numbers::pi));
        const DoubleDouble rest = exactSum(angle - quarters * kParts[0], -quarters * kParts[1]);
        if (std::abs(rest.high) > 0x1p-30)
            return {int(quarters), exactSum(rest.high, rest.low - quarters * kParts[2])};
    }
    return reduceExactly(angle);
}

/// The arctangent of y / x, for 0 <= y <= x.
DoubleDouble atanOfRatio(double y, double x) {
    static constexpr std::array<DoubleDouble, 5> kAtanOfQuarters{{{0, 0},
                                                                  {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                                  {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                                  {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                                  {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};
    static constexpr auto kSeries = inverseOdds<10>(3);
    if (y == 0 || y == x)
        return y == 0 ? DoubleDouble{} : kAtanOfQuarters[4];
    if (y / x < 0x1p-30)
        return {y / x};
    int exponent = 0;
    const DoubleDouble run{std::frexp(x, &exponent)};
    const DoubleDouble rise{std::ldexp(y, -exponent)};
    // atan t = atan c + atan((t - c) / (1 + t c)), where c is the nearest quarter.
    const double quarters = nearestWhole(4 * (y / x));
    const DoubleDouble c{quarters / 4};
    const DoubleDouble u = (rise - run * c) / (run + rise * c);
    const double z = -u.high * u.high;
    return kAtanOfQuarters[int(quarters)] + DoubleDouble{u.high, u.low + u.high * z * polynomial(kSeries, z)};
}

/// The logarithm of a positive, finite number, to the 68 bits that `pow` needs.
DoubleDouble preciseLog(double x) {
    static constexpr DoubleDouble kThird = kOne / DoubleDouble{3};
    static constexpr DoubleDouble kFifth = kOne / DoubleDouble{5};
    static constexpr auto kSeries = inverseOdds<12>(7);
    int exponent = 0;
    double m = std::frexp(x, &exponent);
    if (m < std::numbers::sqrt2 / 2) {
        m *= 2;
        --exponent;
    }
    // log m = 2 (s + s³/3 + s⁵/5 + ...), where s = (m - 1) / (m + 1).
    const DoubleDouble s = DoubleDouble{m - 1} / exactSum(m, 1);
    const DoubleDouble z = s * s;
    const DoubleDouble tail{z.high * polynomial(kSeries, z.high)};
    return kLn2 * DoubleDouble{double(exponent)} + (s + s) * (kOne + z * (kThird + z * (kFifth + tail)));
}

double logInUnitsOf(DoubleDouble unit, double x) {
    if (x > 0 && x < kInf)
        return (preciseLog(x) / unit).high;
    return x == 0 ? -kInf : x > 0 ? kInf : kNan;
}

/// Beyond this size of argument, the exponential is zero or infinite.
constexpr double kExpRange = 750;

double preciseExp(DoubleDouble x) {
    static constexpr auto kSeries = inverseFactorials<12>(3, 1);
    const double doublings = nearestWhole(x.high * std::numbers::log2e);
    const DoubleDouble r = x - kLn2 * DoubleDouble{doublings};
    const DoubleDouble sum = kOne + r + r * r * exactSum(0.5, r.high * polynomial(kSeries, r.high));
    return std::ldexp(sum.high, int(doublings));
}

/// Half of the exponential of |x|, which overflows later than the whole.
double halfExpOfSize(double x) {
    return std::isnan(x) ? kNan : preciseExp(DoubleDouble{std::min(std::abs(x), kExpRange)} - kLn2);
}

} // namespace

SinCos sinCos(double angle) {
    static constexpr auto kSineSeries = inverseFactorials<8>(3, 2);
    static constexpr auto kCosineSeries = inverseFactorials<8>(4, 2);
    if (std::abs(angle) < 0x1p-27)
        return {angle, 1};
    if (!std::isfinite(angle))
        return {kNan, kNan};
    const auto [quarters, rest] = reduceAngle(angle);
    const double x = rest.high;
    const double z = x * x;
    const double head = 1 - z / 2;
    const double sine = x + (rest.low * head - x * z * polynomial(kSineSeries, -z));
    const double cosine = head + ((1 - head - z / 2 - x * rest.low) + z * z * polynomial(kCosineSeries, -z));
    const SinCos turned = quarters & 1 ? SinCos{cosine, -sine} : SinCos{sine, cosine};
    return quarters & 2 ? SinCos{-turned.sin, -turned.cos} : turned;
}

double sin(double angle) {
    return sinCos(angle).sin;
}

double cos(double angle) {
    return sinCos(angle).cos;
}

double tan(double angle) {
    const SinCos both = sinCos(angle);
    return std::isfinite(angle) ? both.sin / both.cos : kNan;
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y))
        return kNan;
    const double rise = std::abs(y);
    const double run = std::abs(x);
    const DoubleDouble acute = rise <= run ? atanOfRatio(rise, run) : kHalfPi - atanOfRatio(run, rise);
    return std::copysign((std::signbit(x) ? kHalfPi + kHalfPi - acute : acute).high, y);
}

double asin(double x) {
    return atan2(x, std::sqrt((kOne - exactProduct(x, x)).high));
}

double acos(double x) {
    return atan2(std::sqrt((kOne - exactProduct(x, x)).high), x);
}

double sinh(double x) {
    static constexpr auto kSeries = inverseFactorials<10>(3, 2);
    if (std::abs(x) < 1)
        return x + x * x * x * polynomial(kSeries, x * x);
    const double half = halfExpOfSize(x);
    return (x < 0 ? -1 : 1) * (half - 0.25 / half);
}

double cosh(double x) {
    const double half = halfExpOfSize(x);
    return half + 0.25 / half;
}

double tanh(double x) {
    const double bounded = std::clamp(x, -20.0, 20.0);
    return sinh(bounded) / cosh(bounded);
}

double exp(double x) {
    return std::isnan(x) ? kNan : preciseExp({std::clamp(x, -kExpRange, kExpRange)});
}

double log(double x) {
    return logInUnitsOf(kOne, x);
}

double log2(double x) {
    return logInUnitsOf(kLn2, x);
}

double log10(double x) {
    return logInUnitsOf(kLn10, x);
}

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1)
        return 1;
    if (std::isnan(base) || std::isnan(exponent))
        return kNan;
    if (exponent == 2)
        return base * base;
    const double size = std::abs(base);
    const bool whole = exponent == std::floor(exponent);
    const double sign = std::signbit(base) && whole && exponent / 2 != std::floor(exponent / 2) ? -1 : 1;
    if (size == 1 && whole)
        return sign;
    if (size != 0 && size != kInf) {
        if (base < 0 && !whole)
            return kNan;
        const DoubleDouble logarithm = preciseLog(size);
        if (std::abs(logarithm.high * exponent) < kExpRange)
            return sign * preciseExp(logarithm * DoubleDouble{exponent});
    }
    return sign * ((size > 1) == (exponent > 0) ? kInf : 0);
}

} // namespace topple::portable
