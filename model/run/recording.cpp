#include "model/run/recording.h"

#include "model/fields/probes.h"

namespace topple {

std::vector<Series> Recording::read(std::int64_t first, std::int64_t last) const {
    const std::lock_guard lock(mutex_);
    std::vector<Series> all;
    for (const Track& track : tracks_) {
        const std::int64_t from = std::max(first, track.firstStep);
        const std::int64_t to = std::min(last, track.firstStep + std::ssize(track.values) - 1);
        all.push_back({track.probe, from, {}});
        if (from <= to)
            all.back().values.assign(track.values.begin() + (from - track.firstStep),
                                     track.values.begin() + (to + 1 - track.firstStep));
    }
    return all;
}

void Recording::follow(const std::vector<Probe>& probes) {
    const std::lock_guard lock(mutex_);
    std::vector<Track> tracks;
    for (const Probe& probe : probes) {
        const auto known = std::ranges::find(tracks_, probe, &Track::probe);
        tracks.push_back(known == tracks_.end() ? Track{probe} : std::exchange(*known, {}));
    }
    tracks_ = std::move(tracks);
}

bool Recording::isWanted() const {
    const std::lock_guard lock(mutex_);
    return !tracks_.empty();
}

void Recording::record(std::int64_t step, const WorldState& state) {
    constexpr float kGap = std::numeric_limits<float>::quiet_NaN();
    const std::lock_guard lock(mutex_);
    for (Track& track : tracks_) {
        if (track.values.empty())
            track.firstStep = step;
        if (track.firstStep + std::ssize(track.values) - step > kMaxSteps)
            continue;
        for (; track.firstStep > step; --track.firstStep)
            track.values.push_front(kGap);
        track.values.resize(std::max<std::size_t>(track.values.size(), step - track.firstStep + 1), kGap);
        track.values[step - track.firstStep] = measure(track.probe, state);
        for (; std::ssize(track.values) > kMaxSteps; ++track.firstStep)
            track.values.pop_front();
    }
}

void Recording::forgetAfter(std::int64_t step) {
    const std::lock_guard lock(mutex_);
    for (Track& track : tracks_)
        track.values.resize(std::clamp<std::int64_t>(step - track.firstStep + 1, 0, std::ssize(track.values)));
}

} // namespace topple
