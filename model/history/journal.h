#pragma once

#include "model/run/run_event.h"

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
    std::uint64_t revision() const;

    /// The latest events whose type has its bit set, at most that many, in order.
    std::vector<Entry> read(std::uint32_t types, std::size_t most) const;

    void record(std::int64_t step, std::span<const RunEvent> events);

    void forgetAfter(std::int64_t step);

private:
    mutable std::mutex mutex_;
    std::map<std::int64_t, std::vector<RunEvent>> steps_;
    std::size_t count_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace topple
