#include "model/scene/label.h"

#include "model/geometry/mapping.h"
#include "model/scene/look.h"
#include "model/scene/property_rows.h"

#include <QObject>

namespace topple {
namespace {

constexpr qsizetype kLongestLabel = 2000;

} // namespace

std::vector<Property<Label>> Traits<Label>::properties() {
    using namespace rows;
    constexpr Section kLabel{QT_TRANSLATE_NOOP("Property", "Label"), 1};
    return {
        nameRow<Label>(kLabel).last(),
        row<&Label::text>("text", QT_TRANSLATE_NOOP("Property", "Text"), kLabel)
            .tip(QT_TRANSLATE_NOOP("Property", "{speed}, {time} or {ball.x} show live values"))
            .paragraph()
            .needed()
            .searchable()
            .inColumn(1),
        bodyRow<Label>(2),
        row<&Label::position>("position", QT_TRANSLATE_NOOP("Property", "Position"), kPlace)
            .within(kFar, Unit::Metre)
            .inColumn(2)
            .tip(QT_TRANSLATE_NOOP("Property", "Of the text's middle, from its body's origin")),
        row<&Label::angle>("angle", QT_TRANSLATE_NOOP("Property", "Angle"), kPlace)
            .tip(QT_TRANSLATE_NOOP("Property", "Within its body"))
            .within(kFar, Unit::Radian)
            .inColumn(2),
        row<&Label::size>("size", QT_TRANSLATE_NOOP("Property", "Size"), kLabel)
            .range(kMinSize, kMaxSize, Unit::Metre)
            .inColumn(2),
        row<&Label::color>("color", QT_TRANSLATE_NOOP("Property", "Colour"), kLabel)
            .inColumn(2)
            .tip(QT_TRANSLATE_NOOP("Property",
                                   "Leave it empty for dark text on a light canvas, and light on a dark one")),
        row<&Label::upright>("upright", QT_TRANSLATE_NOOP("Property", "Stays level"), kPlace)
            .inColumn(2)
            .tip(QT_TRANSLATE_NOOP("Property", "Whatever its angle, and however its body turns")),
    };
}

Problems Traits<Label>::problems(const Label& label, const Scene&) {
    if (label.text.trimmed().isEmpty()) // It could be neither seen nor clicked.
        return {{"text", QObject::tr("a label needs some text")}};
    if (label.text.size() > kLongestLabel)
        return {{"text", QObject::tr("a label may have at most %1 characters").arg(kLongestLabel)}};
    return {};
}

Look Traits<Label>::look(const Label& label, const Scene&) {
    return {{{label.body, label.position}},
            {{.form = Figure::Form::Text,
              .size = {0, label.size},
              .weight = label.isLive() ? 0.0F : 1.0F,
              .angle = label.upright ? 0 : label.angle,
              .upright = label.upright,
              .color = label.color,
              .text = label.text}}};
}

void Traits<Label>::transform(Label& label, const Mapping& mapping) {
    label.position = mapping.ofPoint(label.position);
    label.angle = mapping.ofAngle(label.angle);
    label.size *= mapping.meanStretch();
}

} // namespace topple
