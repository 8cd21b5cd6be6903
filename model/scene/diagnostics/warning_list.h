#pragma once

#include "model/scene/diagnostics/warnings.h"

namespace topple {

/// Gathers one warning for each cause, which names its first place and counts the others.
class WarningList {
public:
    /// A "{}" in the cause takes the figure of its first place.
    void add(const std::string& place, const std::string& cause, const std::vector<BodyId>& bodies,
             const std::string& figure = {});
    void add(const Body& body, const std::string& cause, const std::string& figure = {}) {
        add(describe(body), cause, {body.id}, figure);
    }
    std::vector<Warning> take();

private:
    struct Entry {
        std::string cause;
        Warning warning;
        std::size_t others = 0;
    };
    std::vector<Entry> entries_;
};

} // namespace topple
