#include "io/formats/matter/matter_friction.h"

#include "io/formats/matter/matter_units.h"

#include <map>

namespace topple::matter {
namespace {

/// How many bodies have each friction.
using FrictionTally = std::map<float, std::size_t>;

FrictionTally tallyFrictions(const Scene& scene, bool dynamic) {
    FrictionTally tally;
    for (const Body& body : scene.bodies) {
        if ((body.type == BodyType::Dynamic) == dynamic && !body.shapes.empty())
            ++tally[body.shapes.front().friction];
    }
    return tally;
}

/// Returns the commonest friction other than 0, which means the same under both rules. A tie goes to the greater.
std::optional<double> commonestOf(const FrictionTally& tally) {
    std::optional<double> commonest;
    std::size_t most = 0;
    for (const auto& [friction, count] : tally) {
        if (friction > 0 && count >= most) {
            commonest = friction;
            most = count;
        }
    }
    return commonest;
}

template <class Convert>
void convertEachFriction(Scene& scene, const Convert& convert) {
    constexpr double kGreatest = 1000;
    for (Body body : Table<Body>(scene.bodies)) {
        for (Shape& shape : body.shapes)
            shape.friction =
                float(std::min(kGreatest, convert(double(shape.friction), body.type == BodyType::Dynamic)));
        scene.bodies.put(std::move(body));
    }
}

} // namespace

void convertFrictionsToMean(Scene& scene) {
    const std::optional<double> usual = commonestOf(tallyFrictions(scene, true));
    if (!usual)
        return;
    const double ground = commonestOf(tallyFrictions(scene, false)).value_or(kStaticFriction);
    const auto againstUsual = [&](double friction) { return std::pow(std::min(friction, *usual), 2) / *usual; };
    convertEachFriction(scene, [&](double friction, bool dynamic) {
        return dynamic ? std::pow(std::min(friction, ground), 2) / againstUsual(ground) : againstUsual(friction);
    });
}

void convertFrictionsToLesser(Scene& scene, Report& report) {
    const FrictionTally moving = tallyFrictions(scene, true);
    const FrictionTally fixed = tallyFrictions(scene, false);
    const std::optional<double> usual = commonestOf(moving);
    if (!usual)
        return;
    const double ground = commonestOf(fixed).value_or(*usual);
    const double grippiest = moving.rbegin()->first;
    // Slippery ground can then set the limit by itself, which leaves the bodies their grip on each other.
    const bool groundLimits = ground < *usual && grippiest == *usual;
    convertEachFriction(scene, [&](double friction, bool dynamic) {
        if (dynamic)
            return groundLimits && friction == *usual ? friction : std::sqrt(friction * ground);
        return groundLimits || friction < ground ? std::sqrt(friction * *usual)
                                                 : std::max(kStaticFriction, std::sqrt(friction * grippiest));
    });
    if (moving.size() > 1 || fixed.size() > 1 || (ground > *usual && moving.begin()->second > 1))
        report.add({}, "Matter.js takes the lesser of two frictions; they match on the commonest ground, "
                       "and may differ elsewhere");
}

} // namespace topple::matter
