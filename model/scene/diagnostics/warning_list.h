#pragma once

#include "model/scene/diagnostics/warnings.h"

namespace topple {

/// Gathers one warning for each cause, which names its first place and counts the others.
class WarningList {
public:
    /// A "%1" in the cause takes the figure of its first place.
    void add(const QString& place, const QString& cause, const std::vector<BodyId>& bodies, const QString& figure = {});
    void add(const Body& body, const QString& cause, const QString& figure = {}) {
        add(describe(body), cause, {body.id}, figure);
    }
    std::vector<Warning> take();

private:
    struct Entry {
        QString cause;
        Warning warning;
        std::size_t others = 0;
    };
    std::vector<Entry> entries_;
};

} // namespace topple
