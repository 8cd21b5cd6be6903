#pragma once

#include "model/scene/state/moment.h"

namespace topple {

/// About how many fragments a blow would make of the body. The original is the body of the design, of which this one
/// may be a fragment already.
int fragmentCountOf(const Body& body, const Body& original);

/// Breaks the body's solid shapes into fragments, which are smallest around the point of the blow. The point is in the
/// body's frame. There are none if the body is too small or too intricate.
std::vector<Fragment> fragmentsOf(const Body& body, const Body& original, Vec2 point, std::uint64_t seed);

/// Gives each unbroken joint of the body to the fragment that lies at its anchor.
void shareJoints(std::vector<Fragment>& fragments, BodyId body, const Scene& scene,
                 const std::function<bool(JointId)>& isBroken);

/// Together the fragments have the momentum of the whole, and at most its energy.
std::vector<Motion> motionsOfFragments(std::span<const Fragment> fragments, const Body& body, const Motion& whole);

/// The dynamic body that the fragment is.
Body bodyOf(const Fragment& fragment, Body original);
/// Whether a fragment from a file can be simulated.
bool isSound(const Fragment& fragment);

/// Moves the ends that the fragment has inherited onto that body. It passes over the joints that the scene lacks.
void attachJoints(Scene& scene, const Fragment& fragment, BodyId body);

} // namespace topple
