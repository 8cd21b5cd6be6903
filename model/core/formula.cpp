#include "model/core/formula.h"

#include "model/core/portable_math.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <numbers>
#include <optional>
#include <utility>

namespace topple {
namespace {

/// The length bounds the parser's recursion and the stack.
constexpr std::size_t kMaxFormulaBytes = 400;
constexpr const char* kDecimalComma = "write decimals with a point, as in 1.5";

bool isTrueValue(double value) {
    return value < 0 || value > 0;
}

struct FormulaOperator {
    std::string_view sign;
    int precedence;
    double (*apply)(double, double);
};

constexpr int kComparison = 3;
constexpr int kProduct = 5;
constexpr int kPower = 7;

/// A sign comes before any that it begins with.
constexpr auto kFormulaOperators = [] {
    const auto either = [](double a, double b) { return double(isTrueValue(a) || isTrueValue(b)); };
    const auto both = [](double a, double b) { return double(isTrueValue(a) && isTrueValue(b)); };
    const auto differ = [](double a, double b) { return double(a != b); };
    const auto equal = [](double a, double b) { return double(a == b); };
    const auto minus = [](double a, double b) { return a - b; };
    const auto times = [](double a, double b) { return a * b; };
    const auto power = [](double a, double b) { return portable::pow(a, b); };
    return std::to_array<FormulaOperator>({
        {"or", 1, either},
        {"||", 1, either},
        {"and", 2, both},
        {"&&", 2, both},
        {"<=", kComparison, [](double a, double b) { return double(a <= b); }},
        {">=", kComparison, [](double a, double b) { return double(a >= b); }},
        {"<", kComparison, [](double a, double b) { return double(a < b); }},
        {">", kComparison, [](double a, double b) { return double(a > b); }},
        {"!=", kComparison, differ},
        {"~=", kComparison, differ},
        {"==", kComparison, equal},
        {"=", kComparison, equal},
        {"+", 4, [](double a, double b) { return a + b; }},
        {"-", 4, minus},
        {"−", 4, minus},
        {"**", kPower, power},
        {"^", kPower, power},
        {"*", kProduct, times},
        {"×", kProduct, times},
        {"·", kProduct, times},
        {"/", kProduct, [](double a, double b) { return a / b; }},
        {"%", kProduct, [](double a, double b) { return a - b * std::floor(a / b); }},
    });
}();

struct FormulaFunction {
    std::string_view name;
    double (*unary)(double) = nullptr;
    double (*binary)(double, double) = nullptr;
};

constexpr auto kFormulaFunctions = std::to_array<FormulaFunction>({
    {"sin", portable::sin},
    {"cos", portable::cos},
    {"tan", portable::tan},
    {"exp", portable::exp},
    {"ln", portable::log},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"abs", [](double x) { return std::abs(x); }},
    {"floor", [](double x) { return std::floor(x); }},
    {"sign", [](double x) { return double(x > 0) - double(x < 0); }},
    {"min", nullptr, [](double a, double b) { return std::min(a, b); }},
    {"max", nullptr, [](double a, double b) { return std::max(a, b); }},
});

} // namespace

/// Parses by precedence climbing.
class Formula::Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {}

    std::variant<Formula, std::string> parse() {
        expression(0);
        if (skipSpaces(); !rest_.empty())
            fail(rest_.starts_with(',') ? kDecimalComma : unexpected());
        return error_.empty() ? std::variant<Formula, std::string>(std::move(formula_)) : error_;
    }

    /// Each name, with the part of the text that spells it.
    std::vector<std::pair<std::string, std::string_view>> mentions;

private:
    void fail(const std::string& cause) {
        error_ = error_.empty() ? cause : error_;
        rest_ = {};
    }

    std::string unexpected() const {
        return rest_.empty() ? "the formula ends too early"
                             : fmt::format("\"{}\" makes no sense here", firstCharacters(rest_, 20));
    }

    void skipSpaces() {
        for (std::string_view after = rest_; !after.empty() && isSpace(takeCharacter(after));)
            rest_ = after;
    }

    /// The length of the word that the text begins with.
    static std::size_t wordLength(std::string_view text) {
        std::string_view rest = text;
        for (std::string_view after = rest; !after.empty(); rest = after) {
            const char32_t c = takeCharacter(after);
            const bool isLetter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
            const bool isForeign = c >= 0xC0 && c != U'×' && c != U'−' && c != U'²' && !isSpace(c);
            if (!isLetter && !isForeign && (c < '0' || c > '9') && c != '_' && c != '.' && c != '#')
                break;
        }
        return text.size() - rest.size();
    }

    bool comes(std::string_view token) {
        skipSpaces();
        return rest_.starts_with(token) && (wordLength(token) == 0 || wordLength(rest_) == token.size());
    }

    bool take(std::string_view token) { return comes(token) && (rest_.remove_prefix(token.size()), true); }

    void expect(std::string_view token) {
        if (!take(token))
            fail(rest_.starts_with(',') ? kDecimalComma : fmt::format("a \"{}\" is missing", token));
    }

    void add(Operation operation) { formula_.operations_.push_back(operation); }

    void expression(int leastPrecedence) {
        operand();
        for (bool hasCompared = false;;) {
            if (take("²")) {
                add({.unary = [](double x) { return x * x; }});
                continue;
            }
            const auto next =
                std::ranges::find_if(kFormulaOperators, [&](const auto& each) { return comes(each.sign); });
            if (next == kFormulaOperators.end()) {
                if (leastPrecedence > kProduct || (wordLength(rest_) == 0 && !comes("(")) || comesNumber())
                    return;
                expression(kProduct + 1); // As in "5t" and "2 sqrt(t)".
                add({.binary = [](double a, double b) { return a * b; }});
            } else if (next->precedence >= leastPrecedence) {
                if (next->precedence == kComparison && std::exchange(hasCompared, true))
                    return fail("join two comparisons with \"and\"");
                take(next->sign);
                expression(next->precedence + (next->precedence == kPower ? 0 : 1));
                add({.binary = next->apply});
            } else {
                return;
            }
        }
    }

    bool comesNumber() const {
        return !rest_.empty() && (rest_.front() == '.' || (rest_.front() >= '0' && rest_.front() <= '9'));
    }

    void operand() {
        if (take("-") || take("−")) {
            expression(kPower);
            add({.unary = [](double x) { return -x; }});
        } else if (take("not")) {
            expression(kComparison);
            add({.unary = [](double x) { return double(!isTrueValue(x)); }});
        } else if (take("+")) {
            operand();
        } else if (take("(")) {
            expression(0);
            expect(")");
        } else if (take("{")) {
            const std::string_view inside = rest_.substr(0, rest_.find('}'));
            rest_.remove_prefix(inside.size());
            addName(trimmed(inside), {inside.data() - 1, inside.size() + (rest_.empty() ? 1 : 2)});
            expect("}");
        } else if (comesNumber()) {
            number();
        } else if (!call()) {
            name();
        }
    }

    void number() {
        double value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc() || !std::isfinite(value))
            return fail(unexpected());
        rest_.remove_prefix(std::size_t(end - rest_.data()));
        add({.number = take("°") ? value * std::numbers::pi / 180 : value});
    }

    bool call() {
        const std::string_view before = rest_;
        const std::string word = lowerCase(rest_.substr(0, wordLength(rest_)));
        rest_.remove_prefix(wordLength(rest_));
        const auto function = std::ranges::find(kFormulaFunctions, word, &FormulaFunction::name);
        if (function == kFormulaFunctions.end() || !take("("))
            return rest_ = before, false;
        expression(0);
        if (function->binary) {
            expect(",");
            expression(0);
        }
        expect(")");
        add({.unary = function->unary, .binary = function->binary});
        return true;
    }

    void name() {
        const std::string_view start = rest_;
        std::size_t length = 0;
        for (; wordLength(rest_) > 0 && !comes("and") && !comes("or") && (length == 0 || !comesCall()); skipSpaces()) {
            rest_.remove_prefix(wordLength(rest_));
            length = start.size() - rest_.size();
        }
        const std::string_view word = start.substr(0, length);
        if (word == "pi" || word == "π" || word == "true" || word == "false")
            add({.number = word == "true" ? 1 : word == "false" ? 0 : std::numbers::pi});
        else
            word.empty() ? fail(unexpected()) : addName(std::string(word), word);
    }

    bool comesCall() const { return rest_.substr(wordLength(rest_)).starts_with('('); }

    void addName(const std::string& word, std::string_view spelling) {
        mentions.emplace_back(word, spelling);
        Strings& names = formula_.names_;
        const auto index = std::ranges::find(names, word) - names.begin();
        if (index == std::ssize(names))
            names.push_back(word);
        add({.name = int(index)});
    }

    std::string_view rest_;
    Formula formula_;
    std::string error_;
};

std::variant<Formula, std::string> Formula::parse(std::string_view text) {
    if (text.size() > kMaxFormulaBytes)
        return fmt::format("a formula may have at most {} characters", kMaxFormulaBytes);
    return Parser(text).parse();
}

double Formula::evaluate(std::span<const double> values) const {
    std::array<double, kMaxFormulaBytes> stack{};
    std::size_t size = 0;
    for (const Operation& operation : operations_) {
        if (operation.unary) {
            stack[size - 1] = operation.unary(stack[size - 1]);
        } else if (operation.binary) {
            --size;
            stack[size - 1] = operation.binary(stack[size - 1], stack[size]);
        } else {
            stack[size++] = operation.name < 0 ? operation.number : values[std::size_t(operation.name)];
        }
    }
    return stack[0];
}

std::string Formula::withNames(const std::string& text, const std::function<std::string(const std::string&)>& rename) {
    Parser parser(text);
    if (text.size() > kMaxFormulaBytes || !std::holds_alternative<Formula>(parser.parse()))
        return text;
    std::string changed = text;
    for (auto mention = parser.mentions.rbegin(); mention != parser.mentions.rend(); ++mention) {
        const std::string name = rename(mention->first);
        const auto alone = parse(name);
        const auto* bare = std::get_if<Formula>(&alone);
        const bool needsBraces = !bare || bare->names() != Strings{name};
        if (name != mention->first)
            changed.replace(std::size_t(mention->second.data() - text.data()), mention->second.size(),
                            needsBraces ? '{' + name + '}' : name);
    }
    return changed;
}

} // namespace topple
