#include "app/commands/expectation.h"

#include "app/commands/command.h"
#include "model/workspace/qt_text.h"

#include <QRegularExpression>

namespace topple {

std::optional<double> numberOrFlagIn(const QString& text) {
    bool isNumber = false;
    const double number = QString(text).replace(QChar(0x2212), '-').toDouble(&isNumber);
    if (text.compare("true", Qt::CaseInsensitive) == 0 || text.compare("false", Qt::CaseInsensitive) == 0)
        return text.size() == 4;
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Expectation::Expectation(const QString& text) : text_(text) {
    static const QRegularExpression form(R"re(^\s*([^<>=!]+?)\s*(>=|<=|==|!=|>|<)\s*(["']?)([^<>=].*?)\3\s*$)re");
    const QRegularExpressionMatch match = form.match(text);
    name_ = toStd(match.captured(1));
    comparison_ = match.captured(2);
    wanted_ = match.captured(4);
    if (!match.hasMatch())
        throw UsageError{tr("--expect takes a name, one of > >= < <= == !=, and a value, all in quotes, as in "
                            "'score>=100'; not \"%1\"")
                             .arg(text)};
    if (comparison_ != "==" && comparison_ != "!=" && !numberOrFlagIn(wanted_))
        throw UsageError{tr("--expect can compare only numbers with %1, and \"%2\" is none").arg(comparison_, wanted_)};
}

QString Expectation::failureFor(const Scalar& value) const {
    const auto failure = [this](const QString& actual) {
        return tr("expected %1, but %2 %3").arg(text_, toQt(name_), actual);
    };
    if (std::holds_alternative<std::monostate>(value))
        return failure(tr("has no value"));
    if (const auto* text = std::get_if<std::string>(&value))
        return comparison_ == (toQt(*text) == wanted_ ? "==" : "!=")
                   ? QString()
                   : failure(tr("is the text \"%1\"").arg(toQt(*text)));
    const auto* flag = std::get_if<bool>(&value);
    const auto* whole = std::get_if<std::int64_t>(&value);
    const double actual = flag ? *flag : whole ? double(*whole) : std::get<double>(value);
    // The scene keeps floats, so the 0.3 that was typed into it must equal the 0.3 that is typed here.
    const double typed = numberOrFlagIn(wanted_).value_or(NAN);
    if (std::isnan(typed))
        return failure(flag ? tr("can only be true or false") : tr("is a number"));
    const bool isFloat = actual != std::floor(actual) && double(float(actual)) == actual && std::abs(typed) < 1e30;
    const double wanted = isFloat ? float(typed) : typed;
    const bool holds = (comparison_.startsWith('>') && actual > wanted) ||
                       (comparison_.startsWith('<') && actual < wanted) ||
                       (comparison_ == "!=" ? actual != wanted : comparison_.endsWith('=') && actual == wanted);
    return holds ? QString()
                 : failure(
                       tr("is %1").arg(flag ? (*flag ? "true" : "false") : toQt(numberText(actual, isFloat ? 7 : 15))));
}

} // namespace topple
