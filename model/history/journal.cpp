#include "model/history/journal.h"

#include <algorithm>

namespace topple {

std::uint64_t Journal::revision() const {
    const std::lock_guard lock(mutex_);
    return revision_;
}

std::vector<Journal::Entry> Journal::read(std::uint32_t types, std::size_t most) const {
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

void Journal::record(std::int64_t step, std::span<const RunEvent> events) {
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

void Journal::forgetAfter(std::int64_t step) {
    const std::lock_guard lock(mutex_);
    for (auto later = steps_.upper_bound(step); later != steps_.end(); later = steps_.erase(later))
        count_ -= later->second.size();
    ++revision_;
}

} // namespace topple
