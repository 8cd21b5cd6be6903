#pragma once

#include "model/run/run_event.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <vector>

namespace topple {

/// The events of a take by step, also after its playhead. Thread-safe.
class Journal {
public:
    /// Older events are dropped.
    static constexpr std::size_t kMaxEvents = 100'000;

    /// Given to read() with the bits of the types, this asks for the contacts and separations of sensors.
    static constexpr std::uint32_t kSensors = 1U << 16;

    struct Entry {
        std::int64_t step;
        RunEvent event;
    };

    /// The revision changes whenever the events do.
    std::uint64_t revision() const {
        const std::lock_guard lock(mutex_);
        return revision_;
    }

    /// The latest events whose type has its bit set, at most that many, in order.
    std::vector<Entry> read(std::uint32_t types, std::size_t most) const {
        const std::lock_guard lock(mutex_);
        std::vector<Entry> entries;
        for (auto step = steps_.rbegin(); step != steps_.rend() && entries.size() < most; ++step) {
            for (auto event = step->second.rbegin(); event != step->second.rend() && entries.size() < most; ++event) {
                if ((types & (1U << int(event->type) | (event->sensor ? kSensors : 0))) != 0)
                    entries.push_back({step->first, *event});
            }
        }
        std::ranges::reverse(entries);
        return entries;
    }

    void record(std::int64_t step, std::span<const RunEvent> events) {
        if (events.empty())
            return;
        const std::lock_guard lock(mutex_);
        std::vector<RunEvent>& known = steps_[step];
        // A replay tells nothing new, unless contacts were not logged the first time.
        if (known.size() >= events.size())
            return;
        count_ += events.size() - known.size();
        known.assign(events.begin(), events.end());
        for (; count_ > kMaxEvents; steps_.erase(steps_.begin()))
            count_ -= steps_.begin()->second.size();
        ++revision_;
    }

    void forgetAfter(std::int64_t step) {
        const std::lock_guard lock(mutex_);
        for (auto later = steps_.upper_bound(step); later != steps_.end(); later = steps_.erase(later))
            count_ -= later->second.size();
        ++revision_;
    }

private:
    mutable std::mutex mutex_;
    std::map<std::int64_t, std::vector<RunEvent>> steps_;
    std::size_t count_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace topple
