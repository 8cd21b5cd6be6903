#pragma once

/// Elementary functions that give the same bits on every machine, which the C library's do not. Whatever feeds a run
/// uses these. They treat zeros, infinities and NaN as C does, and every NaN that they return is the same one.
/// `tan`, `asin`, `acos` and the hyperbolic functions are within 3 ulp of the truth, and the others within 1 ulp.
namespace topple::portable {

struct SinCos {
    double sin = 0;
    double cos = 1;
};

SinCos sinCos(double angle);
double sin(double angle);
double cos(double angle);
double tan(double angle);

double atan2(double y, double x);
double asin(double x);
double acos(double x);

double sinh(double x);
double cosh(double x);
double tanh(double x);

/// These are exact wherever a double can hold the result.
double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double base, double exponent);

} // namespace topple::portable
