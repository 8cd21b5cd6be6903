#include "io/formats/base/report.h"

#include <algorithm>

namespace topple {

void Report::add(const std::string& place, const std::string& cause, std::size_t mostNamed) {
    const auto [found, isNew] = indexByCause_.try_emplace(cause, entries_.size());
    if (isNew)
        entries_.push_back({cause, {}, 0});
    Entry& entry = entries_[found->second];
    if (place.empty() || std::ranges::count(entry.firstPlaces, place) > 0)
        return;
    if (++entry.count <= mostNamed)
        entry.firstPlaces.push_back(place);
}

void Report::addMinor(const std::string& place, const std::string& cause) {
    add(place, cause);
    entries_[indexByCause_.at(cause)].minor = true;
}

void Report::addBadBytesOf(const JsonDocument& document) {
    if (const auto& problem = document.badBytes())
        add(problem->place, problem->cause);
}

Strings Report::lines() const {
    Strings result;
    std::vector<Entry> ordered = entries_;
    std::ranges::stable_sort(ordered, {}, &Entry::minor);
    for (const Entry& entry : ordered) {
        std::string places = joined(entry.firstPlaces, ", ");
        if (entry.count > entry.firstPlaces.size())
            places += fmt::format(" and {} more", entry.count - entry.firstPlaces.size());
        result.push_back(Problem{places, entry.cause}.text());
    }
    return result;
}

} // namespace topple
