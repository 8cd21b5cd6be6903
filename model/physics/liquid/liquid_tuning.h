#pragma once

// The tuning values of liquids. A length is in particle sizes, and a speed in √(g × size), unless it says otherwise.

namespace topple::tuning::liquid {

/// The radius of the kernel. With fewer neighbours the particles lock into a lattice, and the liquid keeps a slope.
inline constexpr float kSupport = 2.6F;
/// The bulk modulus is such that the usual pressure compresses the liquid by this share.
inline constexpr float kCompression = 0.018F;
/// Liquid that is crushed further than this pushes back no harder, so that it does not explode.
inline constexpr float kMostCompression = 0.3F;
/// A particle feels solids up to this far away, and never comes nearer to one than the radius.
inline constexpr float kWallReach = 1.7F;
inline constexpr float kRadius = 0.42F;
/// The share of the room behind a dynamic body's thin wall that counts as filled. Liquid that is there counts as well,
/// so with a whole share a thin plate would displace too much, and float.
inline constexpr float kBehindWall = 0.6F;
/// A layer of particles between two solids holds them in place with up to this share of its pressure.
inline constexpr float kLayerLock = 0.6F;
/// Uplift raises the liquid's force on a body to at most so many times its weight.
inline constexpr float kMostUplift = 1.5F;
/// Two solids that are nearer to each other than this have no particles between them.
inline constexpr float kSealedGap = 1.2F;
/// The first layer of particles belongs this far from a wall, where the wall's compression grows so many times as fast
/// as its integral does. A wall pushes with the particle's pressure alone, where a neighbour would add its own.
inline constexpr float kFirstLayer = 0.465F;
inline constexpr float kWallSteepness = 2;
/// The share of a change in the liquid's force that is expected to last into the next step.
inline constexpr float kForceGain = 0.5F;
/// From one step to the next, the force on a body grows at most by this factor, and by what would give it this speed
/// on top of the liquid's. Liquid that is crushed in a pocket would otherwise fire bodies off.
inline constexpr float kForceGrowth = 1.5F;
inline constexpr float kFastestKick = 2;
/// A wet body has at least the inertia of so many layers of particles around it. That counts only up to this share of
/// the mass whose weight would press on it as hard, so that a light bucket falls freely with its water.
inline constexpr float kWetLayers = 1.5F;
inline constexpr float kPressingShare = 0.5F;
/// The share of a body's added mass that is left a step after the need for it.
inline constexpr float kAddedMassDecay = 0.8F;
/// In a gap that is narrower than this, each wall takes up to this share of a particle's speed in a sub-step.
/// Liquid that is trapped between bodies would otherwise rattle there.
inline constexpr float kNarrowGap = 2.5F;
inline constexpr float kGapDrag = 0.6F;
/// The share of a change of uplift that comes through in one step. Each particle in a gap makes it jump.
inline constexpr float kUpliftGain = 0.05F;
/// The bulk modulus may rise to so many times that which the liquid's own weight needs, as under a piston.
inline constexpr float kMostStiffening = 40;
/// Against a sudden compression the liquid is stiffer by this share. That damps sound, and leaves flow alone.
inline constexpr float kSuddenStiffness = 0.5F;
/// Sound travels at most this far in a sub-step: the Courant number.
inline constexpr float kCourant = 0.9F;
/// A particle travels at most this far in a sub-step.
inline constexpr float kLongestMove = 0.4F;
/// The particles are sorted again when one may have travelled this far.
inline constexpr float kMoveBetweenSorts = 0.8F;
inline constexpr int kMaxSubSteps = 200;
/// Added to every viscosity, as a speed times a length. It calms the particles' jostling.
inline constexpr float kLeastViscosity = 0.05F;
/// Liquid whose mean speed is below this gets up to so many times the least viscosity, and so comes to rest.
inline constexpr float kCalmSpeed = 0.3F;
inline constexpr float kCalmViscosity = 5;
/// The pressure between particles that collide, over their density and their speed squared. It keeps a splash from
/// bouncing like grains.
inline constexpr float kShockViscosity = 2;
/// The viscosity times a sub-step, over the size squared, stays below this, as an explicit step needs.
inline constexpr float kLargestDiffusion = 0.3F;
/// The speed at which a particle is pushed out of a solid, at most.
inline constexpr float kPushOut = 0.3F;
/// The share of its overlap with a solid that a particle loses in one sub-step.
inline constexpr float kBaumgarte = 0.2F;
/// The cosine of the angle within which two normals count as those of one wall, or as those of a wedge.
inline constexpr float kSameWall = 0.7F;
/// Two walls that open by less than this, in radians, count as parallel.
inline constexpr float kParallel = 0.05F;
/// A wall slows the particles beside it by this times the viscosity over the size squared. 2 is no slip.
inline constexpr float kWallDrag = 2;
/// An obstacle follows the engine's moves of up to this length gradually.
inline constexpr float kSlop = 0.25F;
/// The share of its distance from its body that an obstacle makes up in one step.
inline constexpr float kOffsetDecay = 0.2F;
/// Liquid falls asleep when nothing in it has been faster than this for so many seconds.
inline constexpr float kSleepSpeed = 0.04F;
inline constexpr float kSleepTime = 1.5F;
/// Up to so many times that speed it falls asleep too, so many times as slowly. A heap of wet bodies never gets
/// stiller.
inline constexpr float kRestless = 6;

} // namespace topple::tuning::liquid
