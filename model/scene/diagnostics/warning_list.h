#pragma once

#include "model/scene/diagnostics/warnings.h"

namespace topple {

/// Gathers one warning for each cause, which names its first place and counts the others.
class WarningList {
public:
    /// A "{}" in the cause takes the figure of its first place.
    void add(const std::string& place, const std::string& cause, const std::vector<BodyId>& bodies,
             const std::string& figure = {}) {
        const auto found = std::ranges::find(entries_, cause, &Entry::cause);
        if (found == entries_.end())
            return entries_.push_back(
                {cause, {{place, figure.empty() ? cause : replaced(cause, "{}", figure)}, bodies}});
        ++found->others;
        found->warning.bodies.insert(found->warning.bodies.end(), bodies.begin(), bodies.end());
    }

    void add(const Body& body, const std::string& cause, const std::string& figure = {}) {
        add(describe(body), cause, {body.id}, figure);
    }

    std::vector<Warning> take() {
        std::vector<Warning> warnings;
        for (Entry& entry : std::exchange(entries_, {})) {
            if (entry.others > 0)
                entry.warning.problem.place += fmt::format(" and {} more", entry.others);
            warnings.push_back(std::move(entry.warning));
        }
        return warnings;
    }

private:
    struct Entry {
        std::string cause;
        Warning warning;
        std::size_t others = 0;
    };
    std::vector<Entry> entries_;
};

} // namespace topple
