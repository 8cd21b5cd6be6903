#include "model/scene/items/control.h"

#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

std::vector<Property<Control>> Traits<Control>::properties() {
    using namespace rows;
    static constexpr std::array<std::string_view, 3> kTypes{"slider", "switch", "button"};
    constexpr Section kControl{"Control", 1};
    constexpr Section kSets{"What it sets", 2, true};
    constexpr Section kOnCanvas{"Place", 3};
    return {
        nameRow<Control>(kControl).inColumn(1).counts(0, 80).matters(),
        row<&Control::type>("type", "Type", kControl)
            .tip("A button holds its value only while it is pressed")
            .searchable()
            .inColumn(1)
            .oneOf(kTypes),
        row<&Control::ofBody>("body", "Of body", kSets).tip("Leave all four empty for the world").last(),
        row<&Control::ofJoint>("joint", "Of joint", kSets).tip("Leave all four empty for the world").last(),
        row<&Control::ofForce>("force", "Of force", kSets).tip("Leave all four empty for the world").last(),
        row<&Control::ofEmitter>("emitter", "Of emitter", kSets).tip("Leave all four empty for the world").last(),
        row<&Control::property>("property", "Property", kSets)
            .counts(0, 200)
            .searchable()
            .inColumn(2)
            .tip("Such as gravity.y, mass or shape.friction. Leave it empty for scripts"),
        row<&Control::value>("value", "Own value", kSets)
            .within(kMaxForce)
            .tip("What scripts read, if it sets no property"),
        row<&Control::minimum>("minimum", "From", kControl)
            .within(kMaxForce)
            .inColumn(3)
            .tip("At the left end, or when off"),
        row<&Control::maximum>("maximum", "To", kControl)
            .within(kMaxForce)
            .inColumn(3)
            .tip("At the right end, or when on"),
        row<&Control::step>("step", "In steps of", kControl)
            .tip("0 moves smoothly")
            .mattersFor(ControlType::Slider)
            .range(0, kMaxForce)
            .notBelow(1e-9),
        row<&Control::key>("key", "Holds key", kControl)
            .tip("As if that key were held")
            .mattersFor(ControlType::Button)
            .keyName(),
        row<&Control::position>("position", "Position", kOnCanvas).within(kFar, Unit::Metre).cosmetic(),
        row<&Control::size>("size", "Size", kOnCanvas).range(kMinSize, kMaxSize, Unit::Metre).cosmetic(),
        row<&Control::audience>("audience", "Open to audience", kControl)
            .inColumn(4)
            .cosmetic()
            .tip("Whoever watches the shared scene may work it"),
    };
}

Problems Traits<Control>::problems(const Control& control, const Scene&) {
    if (control.minimum == control.maximum)
        return {{"maximum", "must differ from the minimum"}};
    if (control.ofBody.has_value() + control.ofJoint.has_value() + control.ofForce.has_value() +
            control.ofEmitter.has_value() >
        1)
        return {{"property", "can be of only one body, joint, force or emitter"}};
    return {};
}

/// The look is only the card. marksOf() adds what shows the value.
Look Traits<Control>::look(const Control& control, const Scene&) {
    return {{{kWorld, control.position}},
            {{.form = Figure::Form::Card,
              .size = control.card().size() / 2,
              .fill = Figure::Fill::Paper,
              .along = 0.3F,
              .color = Color{0x88, 0x93, 0xA2}}}};
}

void Traits<Control>::transform(Control& control, const Mapping& mapping) {
    control.position = mapping.ofPoint(control.position);
    control.size *= mapping.meanStretch();
}

} // namespace topple
