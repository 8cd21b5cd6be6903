#pragma once

#include "model/scene/scene.h"

namespace topple {

/// What lies on what at the start, judged by upright bounding boxes. Only for gravity that points down.
class Stacking {
public:
    /// A dynamic body, or one shape of another.
    struct Block {
        const Body* body = nullptr;
        Bounds bounds;
        bool isBox = false; ///< It fills its bounds.
    };
    struct Tower {
        const Block* top;
        int count;
    };

    /// The scene must outlive it.
    explicit Stacking(const Scene& scene);

    /// The blocks are sorted from the lowest top to the highest.
    const std::vector<Block>& blocks() const { return blocks_; }
    /// A block that this one lies on, or null if there is none.
    const Block* beneath(const Block& block) const;
    /// Whether another box that is not dynamic continues this one's top.
    bool hasSeam(const Block& tile) const;
    /// Columns of dynamic boxes, each squarely on the one below.
    std::vector<Tower> towers() const;

private:
    /// A few of the blocks whose tops are at that height and reach into that span.
    std::vector<const Block*> topsAt(float height, float left, float right) const;

    std::vector<Block> blocks_;
};

} // namespace topple
