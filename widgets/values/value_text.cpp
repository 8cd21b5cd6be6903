#include "widgets/values/value_text.h"

#include "model/edit/collision/collision_rules.h"
#include "model/workspace/qt_text.h"

#include <QColor>
#include <QKeySequence>
#include <QRegularExpression>

#include <bit>

namespace topple {
namespace {

Typed<Value> refusedText(const QString& message, const QString& text) {
    return {.refusal = message.arg(text.left(40))};
}

bool isSameWord(const QString& text, const QString& word) {
    return text.compare(word, Qt::CaseInsensitive) == 0;
}

QString layerSetText(std::uint32_t bits, const Scene& scene) {
    if (bits == 0)
        return tr("none");
    if (bits == UINT32_MAX)
        return tr("all");
    const bool inverted = std::popcount(bits) > kLayerCount / 2;
    QStringList names;
    for (std::uint32_t rest = inverted ? ~bits : bits; rest != 0; rest &= rest - 1)
        names << toQt(layerName(scene, std::countr_zero(rest)));
    return (inverted ? tr("all but ") : QString()) + names.join(", ");
}

Typed<Value> typedLayerSet(const QString& text, const Scene& scene) {
    bool isNumber = false;
    const std::int64_t number = text.toLongLong(&isNumber, text.startsWith("0x") ? 16 : 10);
    if (isNumber && (text.startsWith("0x") || !toQt(scene.layers).contains(text)))
        return {number};
    if (isSameWord(text, tr("none")))
        return {std::int64_t(0)};
    if (isSameWord(text, tr("all")))
        return {std::int64_t(UINT32_MAX)};
    const QString allBut = tr("all but ");
    const bool inverted = text.startsWith(allBut, Qt::CaseInsensitive);
    QStringList names;
    for (int layer = 0; layer < kLayerCount; ++layer)
        names << toQt(layerName(scene, layer));
    std::uint32_t bits = 0;
    for (const QString& part :
         names.contains(text) ? QStringList{text} : text.mid(inverted ? allBut.size() : 0).split(',')) {
        const qsizetype layer = names.indexOf(part.trimmed());
        if (layer < 0)
            return refusedText(tr("there is no layer “%1”"), part.trimmed());
        bits |= 1U << layer;
    }
    return {std::int64_t(inverted ? ~bits : bits)};
}

QString referenceText(ItemRef item, const Scene& scene) {
    const QString name = toQt(scene.nameOf(item));
    return name.isEmpty() ? QString::number(item.id) : QString("%1 (%2)").arg(name, QString::number(item.id));
}

template <class Item>
Typed<Value> typedReference(const Table<Item>& items, const QString& text) {
    static const QRegularExpression withId(R"(^(\d{1,9})$|\((\d{1,9})\)$)");
    if (const auto match = withId.match(text); match.hasMatch())
        return {std::int64_t(match.captured(match.lastCapturedIndex()).toLongLong())};
    Value found;
    for (const Item& item : items) {
        if (toQt(item.name) != text)
            continue;
        if (found != Value())
            return refusedText(tr("several are named “%1”: give the id"), text);
        found = std::int64_t(number(item.id));
    }
    return found != Value() ? Typed<Value>{found} : refusedText(tr("nothing is named “%1”"), text);
}

Typed<Value> typedFlag(const QString& text) {
    for (const QString& word : {tr("yes"), QString("true"), QString("on"), QString("1")}) {
        if (isSameWord(text, word))
            return {true};
    }
    for (const QString& word : {tr("no"), QString("false"), QString("off"), QString("0")}) {
        if (isSameWord(text, word))
            return {false};
    }
    return refusedText(tr("must be yes or no, not “%1”"), text);
}

Typed<Value> typedColour(const QString& text) {
    if (const auto colour = Color::parse(toStd(text)))
        return {*colour};
    if (const QColor named(text); named.isValid() && !text.startsWith('#'))
        return {Color::fromRgb(named.rgb())};
    return refusedText(tr("“%1” is not a colour such as #e4726b"), text);
}

Typed<Value> typedKeyName(const QString& text) {
    for (const QString shift : {"Shift", "Left Shift", "Right Shift"}) {
        if (text.compare(shift, Qt::CaseInsensitive) == 0)
            return {toStd(shift)};
    }
    const QKeySequence keys = QKeySequence::fromString(text);
    if (keys.count() != 1 || keys[0].key() == Qt::Key_unknown || keys[0].keyboardModifiers() != Qt::NoModifier)
        return refusedText(tr("“%1” is not one key, such as Right or A"), text);
    return {toStd(keys.toString())};
}

Typed<Value> typedAmount(const QString& text, const PropertyInfo& info, const ShownUnit& unit, const Value& present) {
    const auto* integer = std::get_if<std::int64_t>(&present);
    const auto* real = std::get_if<float>(&present);
    if (isRelative(text) && !integer && !real)
        return {.refusal = tr("has no value to change")};
    const auto [number, refusal] = typedChange(text, unit, integer ? double(*integer) : real ? *real : 0);
    if (!refusal.isEmpty())
        return {.refusal = refusal};
    const bool whole = info.kind == ValueKind::Integer;
    // Rounding to a float may bring a number into the range, or keep it there.
    const auto rounded = [whole](double x) { return whole || std::abs(x) > 1e38 ? x : double(float(x)); };
    if (rounded(number) < rounded(info.minimum) || rounded(number) > rounded(info.maximum)) {
        const auto bound = [&](double x) { return whole ? QString::number(std::int64_t(x)) : shownNumber(x, unit); };
        return {.refusal =
                    tr("must be from %1 to %2, not %3")
                        .arg(bound(unit.scale > 0 ? info.minimum : info.maximum),
                             (bound(unit.scale > 0 ? info.maximum : info.minimum) + ' ' + toQt(unit.symbol)).trimmed(),
                             shownNumber(number, unit))};
    }
    if (whole && number != std::round(number))
        return refusedText(tr("must be a whole number, not %1"), shownNumber(number, unit, Digits::Exact));
    return {whole ? Value(std::int64_t(number)) : Value(float(number))};
}

Typed<Value> typedOfKind(const QString& text, const PropertyInfo& info, const Scene& scene, const Value& present) {
    switch (info.kind) {
    case ValueKind::Flag: return typedFlag(text);
    case ValueKind::Integer:
    case ValueKind::Number: return typedAmount(text, info, {info, scene.view}, present);
    case ValueKind::Key: return typedKeyName(text);
    case ValueKind::Colour: return typedColour(text);
    case ValueKind::Bits: return typedLayerSet(text, scene);
    case ValueKind::Reference: {
        Typed<Value> typed;
        if (!info.optional || !isSameWord(text, tr("world")))
            withKind<Kinds>(info.target, [&]<class Item>() { typed = typedReference(ofKind<Item>(scene), text); });
        return typed;
    }
    case ValueKind::Choice: {
        const QStringList names = choiceNames(info);
        for (std::int64_t index = 0; index < names.size(); ++index) {
            if (isSameWord(text, names[index]) || isSameWord(text, toQt(info.choices[index])))
                return {index};
        }
        return {.refusal = tr("must be one of %1, not “%2”").arg(names.join(", "), text.left(40))};
    }
    case ValueKind::Text: return {toStd(text)};
    case ValueKind::Vector:
    case ValueKind::Outline: break;
    }
    return {.refusal = tr("cannot be typed")};
}

} // namespace

QString valueText(const Value& value, const PropertyInfo& info, const Scene& scene, Digits digits) {
    if (const auto* number = std::get_if<float>(&value))
        return shownNumber(*number, {info, scene.view}, digits);
    if (const auto* text = std::get_if<std::string>(&value))
        return toQt(*text);
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? tr("yes") : tr("no");
    if (const auto* colour = std::get_if<Color>(&value))
        return toQt(colour->text());
    const auto* integer = std::get_if<std::int64_t>(&value);
    if (!integer)
        return info.emptyIsWorld ? tr("world") : QString();
    if (info.kind == ValueKind::Choice)
        return choiceNames(info).value(*integer);
    if (info.kind == ValueKind::Bits)
        return layerSetText(std::uint32_t(*integer), scene);
    return info.kind == ValueKind::Reference ? referenceText({info.target, std::uint32_t(*integer)}, scene)
                                             : QString::number(*integer);
}

Typed<Value> typedValue(const QString& text, const PropertyInfo& info, const Scene& scene, const Value& present) {
    const QString trimmed = text.trimmed();
    Typed<Value> typed;
    if (info.kind == ValueKind::Text)
        typed.value = toStd(text);
    else if (!trimmed.isEmpty())
        typed = typedOfKind(trimmed, info, scene, present);
    else if (info.kind == ValueKind::Key)
        typed.value = std::string();
    if (typed.refusal.isEmpty())
        typed.refusal = toQt(info.refusal(typed.value));
    return typed;
}

QStringList choiceNames(const PropertyInfo& info) {
    QStringList names;
    for (std::size_t index = 0; index < info.choices.size(); ++index)
        names << toQt(info.choiceLabel(index));
    return names;
}

} // namespace topple
