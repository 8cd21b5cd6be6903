#include "model/systems/gates.h"

#include "model/geometry/outline.h"
#include "model/run/run.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

/// A body's motion within one step.
class Flight {
public:
    Flight() = default;
    Flight(const Body& body, const Motion& from, const Motion& to, const World& world)
        : from_(from), to_(to), center_(massOf(body).center), seconds_(1 / float(world.stepsPerSecond)),
          isCurved_(!world.isPlain()) {}

    /// Box2D moves a body in a straight line. In auto the cubic through both ends is exact for a steady force.
    Vec2 centerAt(double share) const {
        const Vec2 first = from_.transform().toWorld(center_);
        const Vec2 way = to_.transform().toWorld(center_) - first;
        const auto s = float(share);
        const Vec2 bend = (from_.linearVelocity * seconds_ - way) * (1 - s) - (to_.linearVelocity * seconds_ - way) * s;
        return first + way * s + bend * (isCurved_ ? s * (1 - s) : 0);
    }

    Transform placeAt(double share) const {
        const float angle = from_.angle + (to_.angle - from_.angle) * float(share);
        return {centerAt(share) - rotated(center_, angle), angle};
    }

    /// No point of that reach moves farther.
    float travel(float reach) const {
        return distance(from_.position, to_.position) + std::abs(to_.angle - from_.angle) * reach +
               length(to_.linearVelocity - from_.linearVelocity) * seconds_;
    }

private:
    Motion from_;
    Motion to_;
    Vec2 center_;
    float seconds_ = 0;
    bool isCurved_ = false;
};

/// The beam's ends are in the frame of the shape's body.
bool breaksBeam(const Shape& shape, Vec2 from, Vec2 to) {
    if (shape.type == ShapeType::Circle)
        return distanceToSegment(shape.center, from, to) <= shape.radius;
    if (shape.type == ShapeType::Capsule) {
        const auto [a, b] = capsuleEnds(shape);
        return segmentsCross(a, b, from, to) ||
               std::min({distanceToSegment(a, from, to), distanceToSegment(b, from, to), distanceToSegment(from, a, b),
                         distanceToSegment(to, a, b)}) <= shape.radius;
    }
    const Points outline = outlineOf(shape);
    for (std::size_t i = isClosed(shape) ? 0 : 1; i < outline.size(); ++i) {
        if (segmentsCross(outline[(i + outline.size() - 1) % outline.size()], outline[i], from, to))
            return true;
    }
    return shape.type != ShapeType::Chain && outlineContains(outline, (from + to) / 2);
}

/// A body's entry into a beam, or its exit.
struct BeamCrossing {
    double share = 0; ///< Of the step.
    BodyId body{};
    bool enters = false;
    Vec2 center; ///< In the frame of the gate's body.
};

/// Adds the body's crossings in this step, and returns whether it was in the beam at the start.
bool addCrossings(const Body& body, const Flight& flight, const Gauge& gate, const Flight& carrier,
                  std::vector<BeamCrossing>& crossings) {
    constexpr float kMostSamples = 2000;
    constexpr int kBisections = 20;
    const float reach = reachOf(body);
    const float travel = flight.travel(reach) + carrier.travel(std::max(length(gate.from), length(gate.to)));
    if (distanceToSegment(carrier.placeAt(0).toLocal(flight.placeAt(0).origin), gate.from, gate.to) > reach + travel)
        return false;
    const auto isInBeam = [&](double share) {
        const Transform own = flight.placeAt(share);
        const Transform other = carrier.placeAt(share);
        return std::ranges::any_of(body.shapes, [&](const Shape& shape) {
            return !shape.sensor &&
                   breaksBeam(shape, own.toLocal(other.toWorld(gate.from)), own.toLocal(other.toWorld(gate.to)));
        });
    };
    const int samples = 1 + int(std::min(travel / std::max(minExtentOf(body), 0.001F), kMostSamples));
    const bool wasInBeam = isInBeam(0);
    bool isIn = wasInBeam;
    for (int sample = 1; sample <= samples; ++sample) {
        double low = double(sample - 1) / samples;
        double high = double(sample) / samples;
        if (isInBeam(high) == isIn)
            continue;
        for (int i = 0; i < kBisections; ++i)
            (isInBeam((low + high) / 2) == isIn ? low : high) = (low + high) / 2;
        isIn = !isIn;
        crossings.push_back({high, body.id, isIn, carrier.placeAt(high).toLocal(flight.centerAt(high))});
    }
    return wasInBeam;
}

auto timesIn(auto& reading) {
    return std::array{&reading.first, &reading.second,   &reading.previous,
                      &reading.time,  &reading.duration, &reading.speed};
}

} // namespace

std::optional<Halt> Gates::beforeStep(Run& run) {
    const Scene& scene = run.scene();
    before_.clear();
    std::erase_if(gates_, [&](const auto& entry) { return !scene.contains(entry.first); });
    if (std::ranges::count(ofKind<Gauge>(scene), GaugeType::Gate, &Gauge::type) == 0)
        return std::nullopt;
    for (const Body& body : scene.bodies) {
        if (body.moves() && body.enabled)
            before_[body.id] = *run.motionOf(body.id);
    }
    return std::nullopt;
}

std::optional<Halt> Gates::afterStep(Run& run, const StepEvents&) {
    for (const Gauge& gauge : ofKind<Gauge>(run.scene())) {
        if (gauge.type == GaugeType::Gate)
            measure(run, gauge, gates_[gauge.id]);
    }
    return std::nullopt;
}

void Gates::measure(const Run& run, const Gauge& gauge, Gate& gate) const {
    const Scene& scene = run.scene();
    const auto flightOf = [&](const Body& body) {
        const Motion now = *run.motionOf(body.id);
        return Flight(body, before_.contains(body.id) ? before_.at(body.id) : now, now, scene.world);
    };
    const Flight carrier = gauge.body == kWorld ? Flight() : flightOf(*scene.bodies.find(gauge.body));
    std::vector<BeamCrossing> crossings;
    std::set<BodyId> inBeam;
    for (const auto& [id, motion] : before_) {
        const Body* body = id == gauge.body ? nullptr : scene.bodies.find(id);
        if (body && addCrossings(*body, flightOf(*body), gauge, carrier, crossings))
            inBeam.insert(id);
    }
    std::ranges::stable_sort(crossings, {}, &BeamCrossing::share);

    GateReading& reading = gate.reading;
    for (const auto& [share, body, enters, center] : crossings) {
        const double time = scene.timeAt(run.step() - 1) + share * scene.timeAt(1);
        if (enters && inBeam.empty()) {
            reading = {reading.count + 1, reading.count == 0 ? time : reading.first,
                       reading.count == 1 ? time : reading.second, reading.time, time};
            std::tie(gate.passing, gate.entry) = std::tie(body, center);
        }
        enters ? void(inBeam.insert(body)) : void(inBeam.erase(body));
        if (!enters && body == gate.passing && time > reading.time) {
            reading.duration = time - reading.time;
            reading.speed = distance(center, gate.entry) / reading.duration;
            gate.passing = kWorld;
        }
    }
}

void Gates::describe(WorldState& state) const {
    for (const auto& [id, gate] : gates_)
        state.gates[id] = gate.reading;
}

void Gates::capture(ByteWriter& out) const {
    for (const auto& [id, gate] : gates_) {
        if (gate.reading.count == 0)
            continue;
        out.put(id);
        out.put(gate.reading.count);
        for (const double* value : timesIn(gate.reading))
            out.put(*value);
        out.put(gate.passing);
        out.put(gate.entry.x);
        out.put(gate.entry.y);
    }
}

void Gates::restore(const Run&, ByteReader& in) {
    while (!in.atEnd()) {
        Gate& gate = gates_[in.take<GaugeId>()];
        gate.reading.count = in.take<std::int64_t>();
        ByteReader::require(gate.reading.count > 0 && gate.reading.count < kMaxStep);
        for (double* value : timesIn(gate.reading))
            ByteReader::require(!(std::abs(*value = in.take<double>()) > 1e30));
        gate.passing = in.take<BodyId>();
        gate.entry = {in.takeFloat(), in.takeFloat()};
    }
}

} // namespace topple
