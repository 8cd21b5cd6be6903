#include "model/scene/diagnostics/warning_list.h"

#include "model/core/text.h"

namespace topple {

void WarningList::add(const std::string& place, const std::string& cause, const std::vector<BodyId>& bodies,
                      const std::string& figure) {
    const auto found = std::ranges::find(entries_, cause, &Entry::cause);
    if (found == entries_.end()) {
        entries_.push_back({cause, {{place, figure.empty() ? cause : replaced(cause, "{}", figure)}, bodies}});
    } else {
        ++found->others;
        found->warning.bodies.insert(found->warning.bodies.end(), bodies.begin(), bodies.end());
    }
}

std::vector<Warning> WarningList::take() {
    std::vector<Warning> warnings;
    for (Entry& entry : std::exchange(entries_, {})) {
        std::string& place = entry.warning.problem.place;
        if (entry.others > 0)
            place = fmt::format("{} and {} more", place, entry.others);
        warnings.push_back(std::move(entry.warning));
    }
    return warnings;
}

} // namespace topple
