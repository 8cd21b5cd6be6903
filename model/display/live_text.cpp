#include "model/display/live_text.h"

#include "model/display/amounts.h"
#include "model/fields/controls.h"
#include "model/fields/probes.h"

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
    if (const auto shown = std::ranges::find(state_.values, name, &ShownValue::name); shown != state_.values.end())
        return shown->text();
    if (name == "time")
        return amountText(state_.time, Unit::Second);
    for (const ItemRef owner : {ItemRef(carrier), ItemRef()}) {
        if (auto text = fieldText(owner, name))
            return text;
    }
    if (const auto item = itemNamed(name); item && item->kind == kKindOf<Gauge>) {
        return fieldText(*item, state_.scene.find<Gauge>(*item)->type == GaugeType::Ruler ? "length" : "angle");
    } else if (item && item->kind == kKindOf<Control>) {
        const Control& control = *state_.scene.find<Control>(*item);
        const Unit unit = unitOf(control, state_.scene);
        return amountText(valueOf(control, state_).value_or(NAN) / shownScale(unit), unit);
    }
    // Both names and keys may hold dots.
    for (qsizetype dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
        if (const auto item = itemNamed(name.left(dot)))
            if (auto text = fieldText(*item, name.mid(dot + 1)))
                return text;
    }
    return std::nullopt;
}

std::optional<QString> LiveText::fieldText(ItemRef item, const QString& key) const {
    static const QHash<QString, QString> asInScripts{{"x", "position.x"},
                                                     {"y", "position.y"},
                                                     {"vx", "linearVelocity.x"},
                                                     {"vy", "linearVelocity.y"},
                                                     {"spin", "angularVelocity"}};
    const Probe probe{item, item.kind == ItemKind::Body ? asInScripts.value(key, key) : key};
    if (!fieldOf(probe, state_.scene))
        return std::nullopt;
    return amountText(measure(probe, state_), unitOf(probe, state_.scene));
}

std::optional<ItemRef> LiveText::itemNamed(const QString& name) {
    if (items_.isEmpty()) {
        Kinds::forEach([this]<class Item>() {
            for (const Item& item : ofKind<Item>(state_.scene)) {
                if (!items_.contains(item.name))
                    items_.insert(item.name, item.id);
            }
        });
    }
    return items_.contains(name) ? std::optional(items_.value(name)) : std::nullopt;
}

} // namespace topple
