#pragma once

#include "model/history/curves.h"

namespace topple {

/// Which of a player's two takes is meant.
enum class TakeRole : std::uint8_t { Present, Ghost };

/// The curves of a player's two takes, as plots and the stream read them from any thread.
struct Recording {
    std::shared_ptr<const Curves> present = std::make_shared<Curves>();
    std::shared_ptr<const Curves> ghost = std::make_shared<Curves>();

    Series read(const Probe& probe, std::int64_t first, std::int64_t last, TakeRole role = TakeRole::Present) const {
        return (role == TakeRole::Present ? present : ghost)->read(probe, first, last);
    }
    /// Changes when the revision of either take's curves does.
    std::uint64_t revision() const { return present->revision() + ghost->revision(); }
};

} // namespace topple
