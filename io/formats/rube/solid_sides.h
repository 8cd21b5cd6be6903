#pragma once

#include "model/scene/scene.h"

namespace topple::rube {

/// Box2D 2.4 makes a chain solid on one side only. This finds the sides on which a scene's chains can be hit.
class SolidSides {
public:
    explicit SolidSides(const Scene& scene);

    /// Ground has its top, and a loop its outside unless all that moves is within it. Either has both sides if
    /// something starts behind it, and so has any other chain.
    ChainSide of(const Shape& chain, const Body& body) const;

private:
    /// Turns the point into a frame in which gravity points down.
    Vec2 upright(Vec2 point) const { return down_.unrotate(point); }
    /// How many of the movers lie within the outline, and how many outside it.
    std::pair<std::size_t, std::size_t> countsFor(const Points& outline) const;

    Transform down_;
    bool hasGravity_;
    Points movers_; ///< Where dynamic bodies start or are emitted: upright, and from the left.
    float lowest_ = 0;
};

} // namespace topple::rube
