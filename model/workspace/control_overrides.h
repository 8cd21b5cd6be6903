#pragma once

#include "model/workspace/document.h"

namespace topple {

/// The values that controls were moved to in front of an audience. A run has them in place of the design's own, and
/// the design stays as it is.
class ControlOverrides {
public:
    /// The design with the overrides. One that no longer fits is forgotten, as is one whose own value was edited. Items
    /// that have not changed since the last call are the same objects, so that a patch does not name them.
    const Scene& applyTo(const Scene& design);

    /// A refusal is returned, and changes nothing. The design must have the control.
    std::optional<Problem> set(const Scene& design, ControlId id, float value);
    /// True if the control had an override.
    bool remove(ControlId id);
    void clear() { overrides_.clear(); }

private:
    struct Override {
        ControlId control{};
        float value = 0;
        std::optional<float> own; ///< What the design had.
    };

    std::optional<Problem> tryOnScratch(ControlId id, float value);

    std::vector<Override> overrides_; ///< In the order of their last moves.
    Document scratch_;                ///< It validates a move, and passes it on to linked copies, as for any edit.
    Scene applied_;
};

} // namespace topple
