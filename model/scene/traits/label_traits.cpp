#include "model/scene/items/label.h"

#include "model/core/text.h"
#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

std::vector<Property<Label>> Traits<Label>::properties() {
    using namespace rows;
    constexpr Section kLabel{"Label", 1};
    return {
        nameRow<Label>(kLabel).last(),
        row<&Label::text>("text", "Text", kLabel)
            .tip("{speed}, {time} or {ball.x} show live values")
            .paragraph()
            .needed()
            .searchable()
            .inColumn(1),
        bodyRow<Label>(2),
        row<&Label::position>("position", "Position", kPlace)
            .within(kFar, Unit::Metre)
            .inColumn(2)
            .tip("Of the text's middle, from its body's origin"),
        row<&Label::angle>("angle", "Angle", kPlace).tip("Within its body").within(kFar, Unit::Radian).inColumn(2),
        row<&Label::size>("size", "Size", kLabel).range(kMinSize, kMaxSize, Unit::Metre).inColumn(2),
        row<&Label::color>("color", "Colour", kLabel)
            .inColumn(2)
            .tip("Leave it empty for dark text on a light canvas, and light on a dark one"),
        row<&Label::upright>("upright", "Stays level", kPlace)
            .inColumn(2)
            .tip("Whatever its angle, and however its body turns"),
    };
}

Problems Traits<Label>::problems(const Label& label, const Scene&) {
    constexpr std::size_t kLongestLabel = 2000;
    if (trimmed(label.text).empty()) // It could be neither seen nor clicked.
        return {{"text", "a label needs some text"}};
    if (characterCount(label.text) > kLongestLabel)
        return {{"text", fmt::format("a label may have at most {} characters", kLongestLabel)}};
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
