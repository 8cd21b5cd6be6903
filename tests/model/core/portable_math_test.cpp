#include "model/core/portable_math.h"
#include "model/core/random.h"
#include "tests/support/registry.h"

#include <QTest>

#include <bit>
#include <cfloat>
#include <cmath>

using namespace topple;

/// The judge is the C library in long double, which has at least 11 more bits.
class PortableMathTest : public QObject {
    Q_OBJECT

    static constexpr int kSamples = 10'000;
    static constexpr double kEndless = std::numeric_limits<double>::infinity();

    std::uint64_t state_ = 1;

    double between(double low, double high) { return low + (high - low) * fractionOf(nextRandom(state_)); }
    /// Of either sign, with each power of two as likely.
    double sized(int low, int high) {
        const double sign = std::copysign(1.0, between(-1, 1));
        const int exponent = int(between(low, high));
        return std::ldexp(sign * between(1, 2), exponent);
    }

    static std::vector<double> edgeCases() {
        std::vector<double> all;
        for (const double size : {0.0, DBL_TRUE_MIN, DBL_MIN, 0.5, 1 - DBL_EPSILON / 2, 1.0, 1 + DBL_EPSILON, 2.0, 3.0,
                                  709.78, 710.4, 745.1, 0x1p53 - 1, 1e15, DBL_MAX, kEndless, double(NAN),
                                  6381956970095103 * 0x1p797}) // No double is nearer to a multiple of π/2.
            all.insert(all.end(), {size, -size});
        return all;
    }

    static bool isWithin(double ulps, double value, long double truth) {
        if (std::isnan(truth))
            return std::bit_cast<std::uint64_t>(value) == 0x7FF8'0000'0000'0000U;
        if (std::signbit(value) != std::signbit(truth))
            return false;
        if (truth == 0 || std::isinf(double(truth)))
            return value == double(truth);
        return std::abs(value - truth) <= std::ldexp(1.0L * ulps, std::max(std::ilogb(truth), -1022) - 52);
    }

private Q_SLOTS:
    void functionsOfOneNumber() {
        struct Row {
            const char* name;
            double (*ours)(double);
            long double (*truth)(long double);
            double ulps;
        };
        const std::vector<Row> rows{{"sin", portable::sin, sinl, 1},    {"cos", portable::cos, cosl, 1},
                                    {"tan", portable::tan, tanl, 3},    {"asin", portable::asin, asinl, 3},
                                    {"acos", portable::acos, acosl, 3}, {"sinh", portable::sinh, sinhl, 3},
                                    {"cosh", portable::cosh, coshl, 3}, {"tanh", portable::tanh, tanhl, 3},
                                    {"exp", portable::exp, expl, 1},    {"log", portable::log, logl, 1},
                                    {"log2", portable::log2, log2l, 1}, {"log10", portable::log10, log10l, 1}};
        std::vector<double> arguments = edgeCases();
        for (int i = 0; i < kSamples; ++i)
            arguments.insert(arguments.end(), {between(-1, 1), between(-8, 8), between(-750, 750), sized(-60, 60),
                                               sized(-1074, 1023), double(std::floor(between(0, 1e6)) * acosl(0))});
        for (const auto& [name, ours, truth, ulps] : rows) {
            for (const double x : arguments) {
                if (!isWithin(ulps, ours(x), truth(x)))
                    QFAIL(qPrintable(QString::asprintf("%s(%a) gives %a", name, x, ours(x))));
            }
        }
    }

    void functionsOfTwoNumbers() {
        std::vector<std::pair<double, double>> arguments;
        for (const double a : edgeCases()) {
            for (const double b : edgeCases())
                arguments.emplace_back(a, b);
        }
        for (int i = 0; i < kSamples; ++i) {
            const double base = between(0.5, 2);
            arguments.insert(arguments.end(), {{sized(-4, 4), sized(-4, 4)},
                                               {sized(-1074, 1023), sized(-1074, 1023)},
                                               {sized(-1074, 1023), between(-2, 2)},
                                               {sized(-4, 4), std::round(between(-99, 99))},
                                               {base, between(-745, 710) / std::log(base)}});
        }
        for (const auto& [a, b] : arguments) {
            if (!isWithin(1, portable::atan2(a, b), atan2l(a, b)) || !isWithin(1, portable::pow(a, b), powl(a, b)))
                QFAIL(qPrintable(
                    QString::asprintf("%a and %a give %a and %a", a, b, portable::atan2(a, b), portable::pow(a, b))));
        }
    }

    void resultsThatFitAreExact() {
        for (int exponent = -1074; exponent <= 1023; ++exponent) {
            QVERIFY(portable::pow(2, exponent) == std::ldexp(1, exponent));
            QVERIFY(portable::log2(std::ldexp(1, exponent)) == exponent);
        }
        for (int base = 2; base < 2000; ++base) {
            for (std::uint64_t exponent = 1, power = base; power < 1ULL << 53; ++exponent, power *= base) {
                QVERIFY(portable::pow(base, double(exponent)) == double(power));
                QVERIFY(base != 10 || portable::log10(double(power)) == double(exponent));
            }
            QVERIFY(portable::pow(base * base, 1.5) == double(base) * base * base);
        }
    }
};

TOPPLE_TEST(PortableMathTest)
#include "portable_math_test.moc"
