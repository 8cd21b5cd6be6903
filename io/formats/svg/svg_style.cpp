#include "io/formats/svg/svg_style.h"

#include "io/formats/foreign/css_values.h"
#include "io/formats/svg/svg_properties.h"

#include <algorithm>

namespace topple::svg {
namespace {

constexpr qsizetype kCostOfAValue = 20;

double fontSizeOf(const QString& text, const Metrics& parent) {
    static const QHash<QString, double> named{{"xx-small", 9}, {"x-small", 10}, {"small", 13},    {"medium", 16},
                                              {"large", 18},   {"x-large", 24}, {"xx-large", 32}, {"xxx-large", 48}};
    if (text == "larger" || text == "smaller")
        return text == "larger" ? parent.fontSize * 1.2 : parent.fontSize / 1.2;
    const double size = lengthOf(text, parent.fontSize, parent).value_or(named.value(text, -1));
    return size < 0 ? parent.fontSize : std::min(size, 1e4);
}

} // namespace

Style Style::within(const Attributes& declared, Allowance& allowance) const {
    Style style = *this;
    style.own_.clear();
    allowance.spend(declared.isEmpty() ? 0 : 2 * inherited_.size());
    for (const bool variables : {true, false}) {
        for (auto entry = declared.begin(); entry != declared.end(); ++entry) {
            if (entry.key().startsWith("--") != variables)
                continue;
            allowance.spend(kCostOfAValue + entry->size());
            const bool waitsForVariables = !variables && entry->contains("var(");
            style.set(entry.key(),
                      waitsForVariables
                          ? StyleProperty::named(entry.key())->understood(style.withVariables(*entry, 0, allowance))
                          : *entry,
                      *this);
        }
    }
    if (style.own_.contains("font-size"))
        style.metrics.fontSize = fontSizeOf(style["font-size"], metrics);
    return style;
}

void Style::set(const QString& name, const QString& value, const Style& parent) {
    const bool isInherited = StyleProperty::named(name)->isInherited;
    Attributes& values = isInherited ? inherited_ : own_;
    if (value.isEmpty() || value == "unset" || value == "revert" || (name == "color" && value == "currentcolor"))
        return;
    if (value == "initial")
        values.remove(name);
    else if (value != "inherit")
        values[name] = value;
    else if (!isInherited && name != "font-size")
        values[name] = parent[name];
}

/// Empty if a variable has neither a value nor a fallback.
QString Style::withVariables(const QString& value, int depth, Allowance& allowance) const {
    constexpr int kMostDepth = 16;
    allowance.spend(kCostOfAValue + value.size());
    QString text;
    QStringView rest = value;
    for (qsizetype start = 0; (start = rest.indexOf(u"var(")) >= 0;) {
        text += rest.left(start);
        rest = rest.mid(start + 4);
        const QStringView arguments = rest.left(css::findOutside(rest, u")"));
        rest = rest.mid(std::min(arguments.size() + 1, rest.size()));
        const qsizetype comma = css::findOutside(arguments, u",");
        const QString given = inherited_.value(arguments.left(comma).trimmed().toString());
        const QString fallback = arguments.mid(std::min(comma + 1, arguments.size())).toString();
        const QString filled =
            depth < kMostDepth ? withVariables(given.isEmpty() ? fallback : given, depth + 1, allowance) : QString();
        if (filled.isEmpty())
            return {};
        text += filled;
    }
    return text.append(rest).trimmed();
}

QString Style::operator[](const QString& name) const {
    const StyleProperty& property = *StyleProperty::named(name);
    return (property.isInherited ? inherited_ : own_).value(name, property.initial);
}

double Style::opacity(const QString& name) const {
    return std::clamp(css::numberOf((*this)[name]).value_or(1), 0.0, 1.0);
}

} // namespace topple::svg
