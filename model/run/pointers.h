#pragma once

#include "model/core/byte_stream.h"
#include "model/physics/common/input.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// The pointers that are down in a run, in the order in which they went down.
class Pointers {
public:
    const std::vector<HeldPointer>& held() const { return held_; }
    /// Returns whether a pointer went down or up.
    bool apply(const PointerChange& change);
    /// Adds the inputs that would lift them all.
    void addReleases(std::vector<Input>& inputs) const;

    Bytes capture() const;
    /// Throws DamagedBytes.
    void restore(ByteReader in);

private:
    std::vector<HeldPointer> held_;
};

} // namespace topple
