#include "model/display/live_text.h"

#include "model/display/amounts.h"

#include <QRegularExpression>

namespace topple {
namespace {

const QRegularExpression& nameInBraces() {
    static const QRegularExpression braces(R"(\{([^{}]{1,120})\})");
    return braces;
}

} // namespace

QString withoutValueNames(QString text) {
    return text.replace(nameInBraces(), "{value}");
}

QString LiveText::of(const Label& label) {
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : nameInBraces().globalMatch(label.text)) {
        text += label.text.mid(done, match.capturedStart() - done);
        text += valueNamed(match.captured(1).trimmed(), label.body).value_or(match.captured());
        done = match.capturedEnd();
    }
    return text + label.text.mid(done);
}

std::optional<QString> LiveText::valueNamed(const QString& name, BodyId carrier) {
    using Source = NamedValue::Source;
    const std::vector<NamedValue> matches = lookup_.find(name, carrier);
    if (matches.empty())
        return std::nullopt;
    const NamedValue& value = matches.front();
    if (value.source == Source::Shown)
        return std::ranges::find(state_.values, name, &ShownValue::name)->text();
    // Text stays out of labels, as viewers must not get a script's source or a picture's path through one.
    if (value.source == Source::CustomProperty ||
        (value.source == Source::Member &&
         findMember(state_.scene, value.item, value.key.toStdString())->info->kind != ValueKind::Number))
        return std::nullopt;
    const Scalar scalar = value.read(state_, state_.time);
    const auto* number = std::get_if<double>(&scalar);
    return amountText(number ? *number : NAN, value.unitIn(state_.scene));
}

} // namespace topple
