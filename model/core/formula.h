#pragma once

#include "model/core/text.h"

#include <functional>
#include <span>
#include <variant>

namespace topple {

/// Arithmetic, comparisons and logic over named numbers, such as "2*sin(5*t)" or "crate.y < 0 and not landed". Angles
/// are in radians, true is 1 and false is 0. Every machine gives the same bits.
///
/// A name may hold dots, digits and inner spaces. Any other name goes in braces.
class Formula {
public:
    /// Returns the formula, or why the text is none.
    static std::variant<Formula, std::string> parse(std::string_view text);

    /// The text with each name replaced by what the function gives for it. A text that is no formula stays as it is.
    static std::string withNames(const std::string& text, const std::function<std::string(const std::string&)>& rename);

    const Strings& names() const { return names_; }
    /// Takes one value for each name.
    double evaluate(std::span<const double> values) const;

private:
    /// One step in postfix order. It pushes a number or a name's value, or else replaces its operands.
    struct Operation {
        double number = 0;
        int name = -1;
        double (*unary)(double) = nullptr;
        double (*binary)(double, double) = nullptr;
    };
    class Parser;

    std::vector<Operation> operations_;
    Strings names_;
};

} // namespace topple
