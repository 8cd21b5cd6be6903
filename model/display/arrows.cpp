#include "model/display/annotations.h"

#include "model/core/text.h"
#include "model/display/amounts.h"
#include "model/fields/arrow_scales.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

struct ArrowStyle {
    std::string name;
    std::uint32_t rgb = 0;
};

ArrowStyle styleOf(Cause cause) {
    static const std::array<ArrowStyle, std::size_t(Cause::Other) + 1> styles{{{"Weight", 0xDB4440},
                                                                               {"Normal", 0x2F7BDE},
                                                                               {"Friction", 0xD97A0B},
                                                                               {"Tension", 0x9460D8},
                                                                               {"Compression", 0x9460D8},
                                                                               {"Spring", 0x9460D8},
                                                                               {"Joint", 0x9460D8},
                                                                               {"Applied", 0xD4509B},
                                                                               {"Attraction", 0xDB4440},
                                                                               {"Buoyancy", 0x1297A3},
                                                                               {"Drag", 0xD97A0B},
                                                                               {"Damping", 0xD97A0B},
                                                                               {"Hand", 0xD4509B},
                                                                               {"Other", 0x7C8796}}};
    return styles[std::size_t(cause)];
}

/// The arrows of one body.
class ArrowFan {
public:
    ArrowFan(const WorldState& state, BodyId body, bool withComponents)
        : centre_{body, (*state.masses)[*state.scene.bodies.slotOf(body)].center}, place_(state.transformOf(body)),
          reach_(arrowSizeOf(*state.scene.bodies.find(body))), withComponents_(withComponents) {}

    /// Components go along the axis and across it.
    void add(const ArrowStyle& style, Vec2 vector, Unit unit, float scale, Vec2 axis = {1, 0}, Vec2 arm = {}) {
        const Color color = Color::fromRgb(style.rgb);
        arm_ = arm;
        if (!addArrow(style.name, vector, unit, scale, color, 1.9F) || !withComponents_)
            return;
        const Vec2 along = axis * dot(vector, axis);
        if (std::min(length(along), length(vector - along)) > 0.01F * length(vector)) {
            for (const Vec2 part : {along, vector - along})
                addArrow({}, part, unit, scale, color, 0.8F);
        }
    }

    /// Each torque is an arc about the centre of mass, outside the one before.
    void addTorque(const ArrowStyle& style, float torque) {
        constexpr int kSides = 12;
        if (look_.spots.size() + kSides + 2 > UINT8_MAX)
            return;
        const Color color = Color::fromRgb(style.rgb);
        const float radius = reach_ * (0.9F + 0.35F * float(torqueCount_));
        const float sense = std::copysign(1.0F, torque);
        const float middle = kPi / 2 + 2.1F * float(torqueCount_++);
        Points arc;
        for (int corner = 0; corner <= kSides; ++corner)
            arc.push_back(centre_.point + place_.unrotate(rotated(
                                              {radius, 0}, middle + sense * (float(corner) / kSides - 0.5F) * 1.8F)));
        const Figure line = look_.add({.weight = 1.5F, .color = color}, centre_.body, arc);
        look_.figures.push_back({.form = Figure::Form::Arrow,
                                 .first = line.last,
                                 .last = line.last,
                                 .size = {0, 2.5F},
                                 .weight = 1.5F,
                                 .angle = middle + sense * (0.9F + kPi / 2),
                                 .upright = true,
                                 .color = color});
        const auto half = std::uint8_t(line.first + kSides / 2);
        tags_.push_back({.form = Figure::Form::Tag,
                         .first = half,
                         .last = half,
                         .angle = middle,
                         .upright = true,
                         .color = color,
                         .text = style.name + ' ' + amountText(std::abs(torque), Unit::NewtonMetre)});
    }

    Look look() && {
        look_.figures.insert(look_.figures.end(), tags_.begin(), tags_.end());
        return std::move(look_);
    }

private:
    bool addArrow(const std::string& name, Vec2 vector, Unit unit, float scale, Color color, float weight) {
        const float metres = length(vector) / scale;
        if (!(metres > 0.01F * reach_) || look_.spots.size() == UINT8_MAX)
            return false;
        // Arrows that would cover each other lie side by side, with their tags on either hand.
        const Vec2 direction = normalized(vector);
        const auto beside = std::ranges::count_if(directions_, [&](const auto& other) {
            return dot(other.first, direction) > 0.99F && distance(other.second, arm_) < 0.1F * reach_;
        });
        directions_.emplace_back(direction, arm_);
        const auto lane = float(beside % 2 == 1 ? (beside + 1) / 2 : -beside / 2);
        const Spot spot{centre_.body, centre_.point + place_.unrotate(arm_),
                        place_.unrotate(perpendicular(direction)) * (2.2F * lane)};
        Figure figure = look_.add({.form = Figure::Form::Arrow,
                                   .size = {metres, 0},
                                   .weight = weight,
                                   .angle = polarAngle(vector),
                                   .upright = true,
                                   .color = color},
                                  {spot});

        figure.form = Figure::Form::Tag; // It stays near the body while an impact sends the tip far away.
        figure.size = {std::clamp(metres, 0.6F * reach_, 12 * reach_), std::clamp(lane, -1.0F, 1.0F) * kPi / 2};
        figure.text = trimmed(name + ' ' + amountText(length(vector), unit));
        tags_.push_back(figure);
        return true;
    }

    Spot centre_;
    Transform place_;
    float reach_;
    bool withComponents_;
    Look look_;
    std::vector<Figure> tags_;
    std::vector<std::pair<Vec2, Vec2>> directions_; ///< Each with its arm.
    Vec2 arm_; ///< From the centre of mass to where the arrows that are being added start.
    int torqueCount_ = 0;
};

/// The axis for components lies along the surface that presses hardest, or else level.
Vec2 axisOfForces(const FreeBody& body) {
    Vec2 hardest;
    for (const auto& [cause, force, arm, couple] : body.forces) {
        if (cause == Cause::Normal && length(force) > length(hardest))
            hardest = force;
    }
    return hardest == Vec2{} ? Vec2{1, 0} : perpendicular(normalized(hardest));
}

} // namespace

std::vector<ShownValue> legendOf(const WorldState& world) {
    const Scene& scene = world.scene;
    std::vector<ShownValue> legend;
    if (const std::vector<BodyId> bodies = bodiesWithArrows(scene); !bodies.empty()) {
        const ArrowScales scales(world);
        Strings amounts;
        const auto state = [&](float scale, Unit unit, auto... flags) {
            if (std::ranges::any_of(bodies, [&](BodyId id) { return ((scene.metadata.of(id).arrows.*flags) || ...); }))
                amounts.push_back(localNumberText(scale) + ' ' + symbolOf(unit));
        };
        state(scales.force, Unit::Newton, &Arrows::forces, &Arrows::net);
        state(scales.velocity, Unit::MetrePerSecond, &Arrows::velocity);
        state(scales.acceleration, Unit::MetrePerSecondSquared, &Arrows::acceleration);
        if (!amounts.empty())
            legend.push_back({"1 m of arrow", joined(amounts, " · ")});
    }
    if (scene.view.showsTension)
        legend.push_back({"Rods", "red pull, blue push"});
    return legend;
}

void addArrowMarks(std::vector<Look>& marks, const WorldState& state) {
    const std::vector<BodyId> bodies = bodiesWithArrows(state.scene);
    if (bodies.empty())
        return;
    const ArrowScales scales(state);
    for (const BodyId id : bodies) {
        const Arrows wanted = state.scene.metadata.of(id).arrows;
        const auto found = std::ranges::find(state.freeBodies, id, &FreeBody::body);
        const FreeBody free = found == state.freeBodies.end() ? FreeBody() : *found;
        ArrowFan fan(state, id, wanted.components);
        Vec2 net;
        const float leverage = reachOf(*state.scene.bodies.find(id));
        for (const auto& [cause, force, arm, couple] : free.forces) {
            net += force;
            if (const float torque = cross(arm, force) + couple;
                wanted.torques && std::abs(torque) > 2e-3F * leverage * length(force))
                fan.addTorque(styleOf(cause), torque);
            if (wanted.forces)
                fan.add(styleOf(cause), force, Unit::Newton, scales.force, axisOfForces(free),
                        wanted.atPoints ? arm : Vec2());
        }
        if (wanted.net)
            fan.add({"Net", 0x7C8796}, net, Unit::Newton, scales.force, axisOfForces(free));
        if (wanted.velocity)
            fan.add({"v", 0x23985C}, state.motionOf(id)->linearVelocity, Unit::MetrePerSecond, scales.velocity);
        if (wanted.acceleration)
            fan.add({"a", 0xA8890A}, free.acceleration, Unit::MetrePerSecondSquared, scales.acceleration);
        marks.push_back(std::move(fan).look());
    }
}

} // namespace topple
