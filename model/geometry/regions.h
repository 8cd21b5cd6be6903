#pragma once

#include "model/core/text.h"
#include "model/geometry/vec2.h"

#include <exception>

namespace topple {

/// A part of the plane: counter-clockwise loops, and clockwise ones for their holes. Loops that overlap add up.
using Region = std::vector<Points>;

enum class FillRule : std::uint8_t { NonZero, EvenOdd };

/// A job would take more than a second or two.
class TooIntricate : public std::exception {
public:
    const char* what() const noexcept override { return "topple::TooIntricate"; }
    static std::string cause();
};

double areaOf(const Region& region);
bool regionContains(const Region& region, Vec2 point);

/// The operations of one job, on Clipper, to a hundredth of a millimetre. Clipper cannot be interrupted, so each
/// first works out its cost, and throws TooIntricate once the job's allowance is used up.
class Cutter {
public:
    /// What any loops enclose, though they cross themselves or each other.
    Region filled(const Region& loops, FillRule rule = FillRule::NonZero);
    Region difference(const Region& region, const Region& taken);
    Region intersection(const Region& a, const Region& b);
    /// A negative distance shrinks it. Corners stay sharp.
    Region grown(const Region& region, float distance);
    /// Fills the slits and gaps that are narrower than the width.
    Region healed(const Region& region, float width) { return grown(grown(region, width / 2), -width / 2); }
    /// What a round pen covers along a line.
    Region stroke(const Points& line, float width);

    /// The region's connected parts, each an outer loop followed by its holes.
    std::vector<Region> islands(const Region& region);
    /// Outlines of polygons that can be simulated: one for each island, if its holes can be joined to it. Slivers are
    /// left out.
    std::vector<Points> outlines(const Region& region);

private:
    void spend(std::size_t cost);
    void spendOn(const Region& first, const Region& second = {});
    void addOutlines(std::vector<Points>& outlines, const Region& island, int splitsLeft);

    std::size_t allowance_ = 400'000'000;
};

} // namespace topple
