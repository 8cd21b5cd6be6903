#include "model/history/curves.h"

#include "model/core/byte_stream.h"
#include "model/fields/probes.h"

namespace topple {
namespace {

std::vector<Probe> probesToRecord(const Scene& design) {
    std::vector<Probe> probes;
    for (const Plot& plot : design.view.plots) {
        probes.push_back({plot.item, plot.key});
        if (plot.against)
            probes.push_back(*plot.against);
    }
    for (const Tracer& tracer : ofKind<Tracer>(design))
        probes.insert(probes.end(), {{tracer.id, "x"}, {tracer.id, "y"}});
    return probes;
}

/// The tracers and gauges that measure something else after the patch.
std::set<ItemRef> movedInstruments(const Patch& patch) {
    std::set<ItemRef> moved;
    for (const auto& [slot, before, after] : ofKind<Tracer>(patch)) {
        if (before && after && (before->body != after->body || before->position != after->position))
            moved.insert(after->id);
    }
    for (const Change<Gauge>& change : ofKind<Gauge>(patch))
        moved.insert(change.id());
    return moved;
}

} // namespace

Series Curves::read(const Probe& probe, std::int64_t first, std::int64_t last) const {
    const std::lock_guard lock(mutex_);
    const auto curve = std::ranges::find(curves_, probe, &Curve::probe);
    if (curve == curves_.end())
        return {first, {}};
    const auto& [own, firstStep, all] = *curve;
    const std::int64_t from = std::max(first, firstStep);
    const std::int64_t to = std::min(last, firstStep + std::ssize(all) - 1);
    if (from > to)
        return {first, {}};
    return {from, {all.begin() + (from - firstStep), all.begin() + (to + 1 - firstStep)}};
}

std::uint64_t Curves::revision() const {
    const std::lock_guard lock(mutex_);
    return revision_;
}

bool Curves::follow(const Scene& design, const Patch& patch) {
    if (!patch.view && ofKind<Tracer>(patch).empty() && ofKind<Gauge>(patch).empty())
        return false;
    const std::set<ItemRef> moved = movedInstruments(patch);
    const std::lock_guard lock(mutex_);
    std::vector<Curve> curves;
    bool anyNew = false;
    for (const Probe& probe : probesToRecord(design)) {
        if (std::ranges::count(curves, probe, &Curve::probe) > 0)
            continue;
        const auto known =
            moved.contains(probe.item) ? curves_.end() : std::ranges::find(curves_, probe, &Curve::probe);
        anyNew |= known == curves_.end();
        curves.push_back(known == curves_.end() ? Curve{probe} : std::exchange(*known, {}));
    }
    curves_ = std::move(curves);
    revision_ += anyNew;
    return anyNew;
}

bool Curves::empty() const {
    const std::lock_guard lock(mutex_);
    return curves_.empty();
}

void Curves::record(std::int64_t step, const WorldState& state) {
    constexpr float kGap = std::numeric_limits<float>::quiet_NaN();
    const std::lock_guard lock(mutex_);
    for (Curve& curve : curves_) {
        auto& [probe, firstStep, all] = curve;
        if (all.empty() || step - firstStep - std::ssize(all) > kMaxSteps) {
            all.clear();
            firstStep = step;
        }
        if (firstStep + std::ssize(all) - step > kMaxSteps)
            continue;
        if (firstStep > step) {
            all.insert(all.begin(), std::size_t(firstStep - step), kGap);
            firstStep = step;
        }
        const auto index = std::size_t(step - firstStep);
        const float value = measure(probe, state);
        revision_ += index < all.size() && all[index] != value && !(std::isnan(all[index]) && std::isnan(value));
        all.resize(std::max(all.size(), index + 1), kGap);
        all[index] = value;
        for (; std::ssize(all) > kMaxSteps; ++firstStep)
            all.pop_front();
    }
}

void Curves::forgetAfter(std::int64_t step) {
    const std::lock_guard lock(mutex_);
    for (Curve& curve : curves_) {
        auto& [probe, firstStep, all] = curve;
        all.resize(std::clamp<std::int64_t>(step - firstStep + 1, 0, std::ssize(all)));
    }
    ++revision_;
}

void Curves::assign(const Curves& other) {
    const std::scoped_lock lock(mutex_, other.mutex_);
    curves_ = other.curves_;
    ++revision_;
}

Bytes Curves::capture(std::int64_t step) const {
    constexpr std::int64_t kMostSavedValues = 1'000'000;
    const std::lock_guard lock(mutex_);
    ByteWriter out;
    for (const auto& [probe, firstStep, all] : curves_) {
        const std::int64_t from = std::max(firstStep, step + 1 - kMostSavedValues / std::ssize(curves_));
        if (from >= step || step >= firstStep + std::ssize(all))
            continue;
        out.put(probe.item.kind);
        out.put(probe.item.id);
        out.putBlock(probe.key);
        out.putCount(step - from);
        for (std::int64_t at = from; at < step; ++at)
            out.put(all[at - firstStep]);
    }
    return out.bytes();
}

void Curves::restore(const Bytes& bytes, std::int64_t step) {
    const std::lock_guard lock(mutex_);
    ++revision_;
    try {
        for (ByteReader in(bytes, false); !in.atEnd();) {
            const ItemRef item{in.take<ItemKind>(), in.take<std::uint32_t>()};
            const Probe probe{item, in.takeText()};
            const auto count = std::int64_t(in.takeCount());
            ByteReader::require(count <= std::min(step, kMaxSteps));
            Curve saved{probe, step - count, std::deque<float>(count)};
            std::ranges::generate(saved.values, [&] { return in.takeFloat(); });
            if (const auto curve = std::ranges::find(curves_, probe, &Curve::probe); curve != curves_.end())
                *curve = std::move(saved);
        }
    } catch (const DamagedBytes&) {
        for (Curve& curve : curves_)
            curve.values.clear();
    }
}

} // namespace topple
