#include "model/geometry/teeth.h"

namespace topple {
namespace {

constexpr float kPressureAngle = kPi / 9;
constexpr float kTanOfPressureAngle = 0.36397F;
/// These are in modules: how far a tooth reaches above and below the pitch line, and half its width on that line. A
/// tooth is a little narrower than its gap.
constexpr float kAddendum = 1;
constexpr float kDedendum = 1.25F;
constexpr float kHalfTooth = 0.47F * kPi / 2;
constexpr float kRackBack = 2;
constexpr int kPointsOfATooth = 6;

/// Whether each point is near one of the model's, in any order.
bool matches(const Points& outline, const Points& model, float module) {
    return std::ranges::all_of(outline, [&](Vec2 point) {
        return std::ranges::any_of(model, [&](Vec2 other) { return distance(point, other) < module / 20; });
    });
}

} // namespace

Points GearTeeth::outline() const {
    const float base = pitchRadius() * rotated({1, 0}, kPressureAngle).x;
    const auto involute = [base](float radius) {
        const float roll = std::sqrt(std::max(0.0F, radius * radius / (base * base) - 1));
        return roll - polarAngle({1, roll});
    };
    const std::array radii{pitchRadius() - kDedendum * module, pitchRadius(), pitchRadius() + kAddendum * module};
    Points points;
    for (int tooth = 0; tooth < count; ++tooth) {
        for (int k = 0; k < kPointsOfATooth; ++k) {
            const float radius = radii[k < 3 ? k : 5 - k];
            const float half = kHalfTooth * module / pitchRadius() + involute(pitchRadius()) - involute(radius);
            const float limited = std::min(half, 0.75F * kPi / float(count));
            points.push_back(
                rotated({radius, 0}, phase + 2 * kPi * float(tooth) / float(count) + (k < 3 ? -limited : limited)));
        }
    }
    return points;
}

std::optional<GearTeeth> GearTeeth::of(const Points& outline) {
    const int count = int(outline.size()) / kPointsOfATooth;
    if (outline.size() % kPointsOfATooth != 0 || count < kFewestTeeth || count > kMostTeeth)
        return std::nullopt;
    const float tip = length(std::ranges::max(outline, {}, length));
    const Vec2 middle = outline[2] + outline[3]; // The tip of a tooth, whichever way the outline runs.
    const GearTeeth teeth{count, tip / (float(count) / 2 + kAddendum), polarAngle(middle)};
    return matches(outline, teeth.outline(), teeth.module) ? std::optional(teeth) : std::nullopt;
}

Points RackTeeth::outline() const {
    const float end = float(count) * pitch() / 2;
    Points points{{-end, -(kDedendum + kRackBack) * module},
                  {end, -(kDedendum + kRackBack) * module},
                  {end, -kDedendum * module}};
    for (int tooth = 0; tooth < count; ++tooth) {
        const float middle = end - (float(tooth) + 0.5F) * pitch();
        for (const auto& [side, height] :
             {std::pair{1.0F, -kDedendum}, {1.0F, kAddendum}, {-1.0F, kAddendum}, {-1.0F, -kDedendum}})
            points.push_back({middle + side * (kHalfTooth - height * kTanOfPressureAngle) * module, height * module});
    }
    points.push_back({-end, -kDedendum * module});
    return points;
}

std::optional<RackTeeth> RackTeeth::of(const Points& outline) {
    const int count = int(outline.size()) / 4 - 1;
    if (outline.size() % 4 != 0 || count < 1 || count > kMostTeeth)
        return std::nullopt;
    const RackTeeth teeth{count, Bounds::of(outline).high.y / kAddendum};
    return matches(outline, teeth.outline(), teeth.module) ? std::optional(teeth) : std::nullopt;
}

} // namespace topple
