
#include "model/display/annotations.h"
#include "model/display/amounts.h"
#include "model/display/live_text.h"
#include "model/display/player_view.h"
#include "model/fields/controls.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

constexpr std::size_t kMaxGlows = 256;
constexpr Color kControlBlue = Color::fromRgb(0x3B82D6);

Look glowOf(BodyId body, const Shape& shape) {
    Points outline = outlineOf(shape);
    for (float tolerance = 0.001F; outline.size() > kMaxLookPoints; tolerance *= 2)
        outline = simplified(outline, tolerance, true);
    Look look;
    const auto form = shape.type == ShapeType::Chain ? Figure::Form::Line : Figure::Form::Area;
    if (!outline.empty())
        look.add({.form = form, .weight = 2, .color = Color{0xFF, 0xC4, 0x1F, 130}}, body, outline);
    return look;
}

void addStrain(std::vector<Look>& marks, const WorldState& state) {
    constexpr std::size_t kMostTagged = 40;
    std::vector<Slot> rods;
    float most = 0;
    for (Slot slot = 0; slot < state.joints.size(); ++slot) {
        if (state.shows<Joint>(slot) && state.scene.joints.atSlot(slot)->type == JointType::Distance) {
            rods.push_back(slot);
            most = std::max(most, std::abs(state.joints[slot].tension));
        }
    }
    for (const Slot slot : most > 0 ? rods : std::vector<Slot>()) {
        const float tension = state.joints[slot].tension;
        const float share = std::abs(tension) / most;
        const Color color = share < 0.002F ? Color::fromRgb(0x8893A2)
                            : tension > 0  ? Color::fromRgb(0xDB4440)
                                           : kControlBlue;
        Look& look = marks.emplace_back(Traits<Joint>::look(*state.scene.joints.atSlot(slot), state.scene));
        look.figures.front().color = color;
        look.figures.front().weight = 1.5F + 3 * share;
        if (rods.size() <= kMostTagged)
            look.figures.push_back({.form = Figure::Form::Tag,
                                    .last = 1,
                                    .along = 0.5F,
                                    .angle = kPi / 2,
                                    .upright = true,
                                    .color = color,
                                    .text = amountText(tension, Unit::Newton)});
    }
}

std::string secondsText(double seconds) {
    return localNumberText(std::round(seconds * 10'000) / 10'000) + " s";
}

Look markOfTimer(const Gauge& gauge, const WorldState& state) {
    if (gauge.type == GaugeType::Stopwatch)
        return {{{gauge.body, gauge.from, {3.5F, 0}}},
                {{.form = Figure::Form::Tag, .upright = true, .text = secondsText(stopwatchTimeOf(gauge, state))}}};
    const GateReading seen = state.gates.contains(gauge.id) ? state.gates.at(gauge.id) : GateReading();
    const GaugeReading beam(gauge, state);
    std::string text = gauge.name;
    if (seen.count > 0)
        text += (text.empty() ? "" : ": ") + secondsText(seen.time);
    if (seen.count > 0 && !std::isnan(seen.speed))
        text += " · " + amountText(seen.speed, Unit::MetrePerSecond);
    return {{{gauge.body, beam.way.y > 0 ? gauge.to : gauge.from, {0, 1.5F}}},
            {{.form = Figure::Form::Tag, .angle = kPi / 2, .upright = true, .text = text}}};
}

void addWoundStrings(std::vector<Look>& marks, const WorldState& state) {
    for (const Joint& joint : state.scene.joints) {
        if (joint.isWound() && state.shows<Joint>(*state.scene.joints.slotOf(joint.id)))
            marks.push_back({{{kWorld, stringEndsOf(joint, state).first}, {joint.bodyB, joint.anchorB}},
                             {{.last = 1, .weight = 0.7F}}});
    }
}

Look markOf(const Gauge& gauge, const WorldState& state) {
    if (gauge.type == GaugeType::Gate || gauge.type == GaugeType::Stopwatch)
        return markOfTimer(gauge, state);
    const GaugeReading reading(gauge, state);
    Look look{{{kWorld, reading.from}}};
    if (gauge.type == GaugeType::Ruler) {
        const float direction = polarAngle(reading.way);
        look.figures.push_back({.form = Figure::Form::Tag,
                                .size = {length(reading.way) / 2, reading.way.x >= 0 ? kPi / 2 : -kPi / 2},
                                .angle = direction,
                                .text = amountText(length(reading.way), Unit::Metre)});
        return look;
    }
    constexpr std::uint8_t kArcSides = 16;
    const float radius = 0.6F * length(reading.way);
    for (int corner = 0; corner <= kArcSides; ++corner)
        look.spots.push_back(
            {kWorld, reading.from + rotated({radius, 0}, reading.base + reading.angle * float(corner) / kArcSides)});
    look.figures = {{.form = Figure::Form::Area, .last = kArcSides + 1, .color = Color{0xF5, 0xC5, 0x42, 90}},
                    {.form = Figure::Form::Line, .last = kArcSides + 1, .weight = 0.8F},
                    {.form = Figure::Form::Tag,
                     .size = {radius, 0},
                     .angle = reading.base + reading.angle / 2,
                     .text = amountText(reading.angle, Unit::Radian)}};
    return look;
}

/// Estimates a text's width in a usual sans-serif font. The core has no fonts to measure.
float widthInEms(std::string_view text) {
    constexpr char32_t kFirstIdeograph = 0x2E80;
    float width = 0.1F;
    while (!text.empty()) {
        const char32_t letter = takeCharacter(text);
        const auto isAmong = [letter](std::u32string_view set) { return set.find(letter) != set.npos; };
        width += letter >= kFirstIdeograph || isAmong(U"mwMW%") ? 1
                 : isAmong(U" .,:/()fijlrtI")                   ? 0.38F
                 : letter >= 'A' && letter <= 'Z'               ? 0.72F
                                                                : 0.63F;
    }
    return width;
}

Look markOf(const Control& control, const WorldState& state) {
    using enum Figure::Form;
    const std::optional<float> value = valueOf(control, state);
    const float share = value ? control.shareOf(*value) : 0;
    const Bounds grip = control.grip();
    const float size = control.size;
    Look look{{{kWorld, control.position + Vec2{0, 0.8F * size}}}};
    std::string caption = control.name;
    if (!value)
        caption += " ?";
    else if (control.type == ControlType::Slider)
        caption += "  " + sliderText(control, *value, unitOf(control, state.scene));
    const float room = control.card().size().x - 0.4F * size;
    look.figures.push_back({.form = Text, .size = {0, std::min(size, room / widthInEms(caption))}, .text = caption});

    const Color grey{0x88, 0x93, 0xA2, 130};
    const bool slides = control.type == ControlType::Slider;
    const Vec2 half{grip.size().x / 2, (slides ? 0.12F : 0.55F) * size};
    look.add({.form = Card, .size = half, .along = 1, .color = !slides && share > 0.5F ? kControlBlue : grey},
             {{kWorld, grip.center()}});
    if (control.type != ControlType::Button) {
        const Figure::Fill fill = slides ? Figure::Fill::Ink : Figure::Fill::Paper;
        look.add({.form = Card, .size = Vec2{0.47F, 0.47F} * size, .fill = fill, .along = 1, .color = kControlBlue},
                 {{kWorld, grip.center() + Vec2{(2 * share - 1) * (half.x - (slides ? 0 : half.y)), 0}}});
    }
    return look;
}

template <class Item, class Visit>
void forEachShown(const WorldState& state, const Visit& visit) {
    for (const Item& item : ofKind<Item>(state.scene)) {
        if (!state.scene.hasFlag(item.id, &EditorMetadata::hidden))
            visit(item);
    }
}

} // namespace

std::vector<Look> marksOf(const WorldState& state) {
    std::vector<Look> marks;
    for (const ItemRef sensor : std::span(state.litSensors).first(std::min(kMaxGlows, state.litSensors.size()))) {
        if (!state.scene.metadata.of(sensor.body()).hidden)
            marks.push_back(glowOf(sensor.body(), *state.scene.find<Shape>(sensor)));
    }
    forEachShown<Force>(state, [&](const Force& force) {
        if (force.type != ForceType::Thrust || !force.enabled || !state.keysDown.contains(force.key))
            return;
        for (Figure& figure : marks.emplace_back(Traits<Force>::look(force, state.scene)).figures) {
            figure.color = Color::fromRgb(0xF2701D);
            figure.weight = figure.form == Figure::Form::Arrow ? 2.2F : 1;
        }
    });
    if (state.scene.view.showsTension)
        addStrain(marks, state);
    forEachShown<Gauge>(state, [&](const Gauge& gauge) { marks.push_back(markOf(gauge, state)); });
    addWoundStrings(marks, state);
    addArrowMarks(marks, state);
    addSlingMarks(marks, state);
    LiveText text(state);
    forEachShown<Label>(state, [&](const Label& label) {
        if (label.isLive()) {
            Figure& figure = marks.emplace_back(Traits<Label>::look(label, state.scene)).figures.front();
            figure.weight = 1;
            figure.text = text.of(label);
        }
    });
    forEachShown<Control>(state, [&](const Control& control) { marks.push_back(markOf(control, state)); });
    return marks;
}

} // namespace topple
