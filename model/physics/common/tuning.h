#pragma once

#include <cstddef>
#include <cstdint>

// Every tuning value of the physics, each with its unit and its reason. A value without a unit is a ratio or a count.
// "Extents" are multiples of the least extent of a body or hull (see minExtentOf()), so that a grain behaves as a
// boulder does. A change to a value that the solver uses needs a new kSolverVersion. The number of sub-steps is a
// property of the scene: see subStepsOf().

namespace topple::tuning {

// Soft constraints: contacts, and joints that are solved row by row.

/// The share of a position error that one sub-step corrects. A small share keeps the correction from adding energy.
inline constexpr double kBaumgarte = 0.03;
/// Constraint force mixing, as a share of the inverse effective mass. Below kBaumgarte the slow sway of a tower would
/// grow, and above twice that value bodies sink in needlessly.
inline constexpr double kSoftCfm = 0.055;

// Collision detection.

/// Extents, and at most so many metres. Hulls nearer than the slop touch, and a shallower overlap is no obstacle.
inline constexpr double kSlop = 0.02;
inline constexpr double kMaxSlop = 0.005;
/// A touch begins within slop / 50 and ends beyond slop / 2. The hysteresis keeps contact events from flickering.
inline constexpr double kTouchBeginDivisor = 50;
inline constexpr double kTouchEndDivisor = 2;
/// Slops. Axes whose separations differ by less are tied and the first wins, so that rounding cannot flip a normal.
inline constexpr double kAxisTie = 1e-6;
/// Seconds over which a separation is predicted. One frame tells a tile's top from its side.
inline constexpr double kPredictionTime = 1.0 / 60;
/// Cosine. A one-sided segment accepts normals that lean this far backwards, so that its ends still collide.
inline constexpr double kOneSidedMinCosine = -0.1;
/// Extents a sub-step. A pair that moves faster could tunnel, and gets conservative advancement.
inline constexpr double kFastTravel = 0.1;
/// Bounds the iterations of conservative advancement, which converges slowly for spinning bodies.
inline constexpr int kMaxAdvances = 16;
/// Slops. Conservative advancement aims inside the slop, so that it arrives.
inline constexpr double kAdvanceTarget = 0.25;
/// A hull's extent is at least this share of its body's, so that a thin ornament does not shrink the tolerances.
inline constexpr double kMinHullExtent = 0.25;
/// Metres. The radius that stands in for a body without shapes, which still needs a scale for sleeping.
inline constexpr double kShapelessRadius = 0.1;
/// A body without a solid shape takes its radius divided by this as its least extent.
inline constexpr double kHollowExtentDivisor = 10;

// Broad phase. These values trade memory for time, and change no result.

/// Tree units a metre. Box2D's tree pads each box by 0.1 units, which in metres would span hundreds of grains.
inline constexpr double kTreeScale = 1024;
/// A fat AABB covers so many seconds of travel, and at most so many extents, so that it lasts a few steps.
inline constexpr double kFatTime = 1.0 / 12;
inline constexpr double kMaxFatTravel = 8;
/// Extents, and at most so many metres, by which a fat AABB is padded so that jitter does not move it.
inline constexpr double kFatMargin = 0.4;
inline constexpr double kMaxFatMargin = 0.1;
/// A fat AABB that is this many times too large is made anew, as it collects needless pairs.
inline constexpr double kMaxFatRatio = 2;

// Contacts.

/// Cosine. Warm-start data is dropped if the normal has turned by more than 37 degrees, as it would push the wrong way.
inline constexpr double kWarmStartMinCosine = 0.8;
/// Added to the diagonal of the block solver, as a share of it, so that two coincident points stay solvable.
inline constexpr double kBlockRegularization = 1e-6;
/// Extents a second, and at most so many m/s. Overlapping bodies part no faster, so that they do not explode.
inline constexpr double kPushOutRate = 30;
inline constexpr double kMaxPushOutSpeed = 3;
/// Extents. A lasting load that presses a body in further is visible, and is reported as a fault.
inline constexpr double kSqueezeFault = 0.2;

// Impacts.

/// m/s. A slower approach is rounding noise.
inline constexpr double kMinImpactSpeed = 1e-7;
/// Sub-steps. An approach that the load on a contact can cause in this time is resting contact. This ends bouncing.
inline constexpr double kRestingSubSteps = 2;
/// Extents a second. A slower inelastic impact is left to the contact solver, which is cheaper.
inline constexpr double kMinInelasticSpeed = 0.01;
/// Elastic impacts whose speeds are within this factor count as simultaneous, which keeps symmetric hits symmetric.
inline constexpr double kSimultaneousRatio = 2;
/// Bounds the contacts of a cluster, and the sweeps over them, so that one hit on a pile stays cheap.
inline constexpr std::size_t kMaxClusterSize = 64;
inline constexpr int kMaxClusterSweeps = 200;
/// Sweeps end when the greatest change of speed has fallen to this share, which keeps energy to five digits.
inline constexpr double kClusterTolerance = 1e-5;
/// Solutions of one contact or row for one pass. Past this budget, elastic impacts are solved one by one and inelastic
/// ones are left to the contact solver.
inline constexpr std::int64_t kImpactBudget = 1500;
/// Impacts in one pass, and more for each contact. This cuts off inelastic collapse: endless bounces in finite time.
inline constexpr std::size_t kMaxImpacts = 2000;
inline constexpr std::size_t kMaxImpactsPerContact = 4;
/// Extents a sub-step. A body whose velocity changes by more has left its swept AABB, and needs new contacts.
inline constexpr double kDeflection = 0.25;
/// Bounds how often one sub-step finds contacts again for deflected bodies.
inline constexpr int kMaxRicochets = 3;
/// An early bounce is moved back to its true time only if less than this share of its impulse lies along gravity.
/// Otherwise the move would change the potential energy.
inline constexpr double kMaxVerticalShare = 0.01;

// Joints.

/// Constraint force mixing of rigid rows, so that redundant or contradictory rows stay solvable.
inline constexpr double kRigidCfm = 1e-7;
/// A torn joint closes at no more than this speed, in m/s or rad/s, plus this rate, in 1/s, times its error. So it does
/// not fling its bodies.
inline constexpr double kMaxBiasSpeed = 4;
inline constexpr double kMaxBiasRate = 20;
/// Metres or radians. A limit that is further off takes no part in an impact.
inline constexpr double kLimitSlop = 1e-6;
/// Multiplications that factoring an island may take, and more for each row. A denser island is solved row by row.
inline constexpr double kFactorBudget = 100'000;
inline constexpr double kFactorBudgetPerRow = 100;
/// The share of that budget which the matrix's entries may number, so that a hopeless island is not even analysed.
inline constexpr double kMaxEntryShare = 0.25;
/// A warm-start impulse within this share of a bound starts at that bound, so that rounding costs no extra factoring.
inline constexpr double kBoundMargin = 1e-9;
/// m/s or rad/s. A smaller residual is rounding noise, and does not free a row from its bound.
inline constexpr double kMinResidual = 1e-9;
/// Bounds how often the active-set method frees rows, as it can cycle.
inline constexpr int kMaxFreeings = 6;
/// Metres. A shorter rod counts as this long, so that its curvature stays finite.
inline constexpr double kMinRodLength = 1e-4;
/// m/s. A friction or motor joint that slips more slowly sticks, as the direction of its slip is noise.
inline constexpr double kStickSpeed = 1e-4;
/// A slipping joint that uses this share of its force has none left for the direction across the slip.
inline constexpr double kSaturation = 0.999;
/// Radii of the body, and at most so many metres. A joint that is pulled further open is reported as a fault.
inline constexpr double kStretchFault = 0.05;
inline constexpr double kMaxStretchFault = 0.002;

// Sleep.

/// Seconds that an island must stay in place, as in Box2D.
inline constexpr double kTimeToSleep = 0.5;
/// Extents that a body may move in that time. The value is tiny, so that what glides or swings is never stopped.
inline constexpr double kSleepTolerance = 1e-4;
/// A heap on rough ground never gets quite still, so its tolerance grows with its size squared, up to so many extents.
inline constexpr double kMaxHeapTolerance = 0.1;
/// Metres. These cap the extent and the tolerance, so that a large body does not visibly freeze.
inline constexpr double kMaxSleepExtent = 0.25;
inline constexpr double kMaxSleepTolerance = 0.005;
/// Bounds how often one sub-step finds contacts again for bodies that it woke. The rest wait for the next sub-step.
inline constexpr int kMaxWakings = 3;

// Crowds, which halt a run before it takes minutes or gigabytes.

/// Overlaps in the solver, and more for each hull. 550 bodies on one spot have this many.
inline constexpr std::size_t kMaxOverlaps = 150'000;
inline constexpr std::size_t kMaxOverlapsPerHull = 4;
/// Broad-phase pairs of 24 bytes in the solver, and more for each hull. A visit to a proxy takes about 20 ns.
inline constexpr std::size_t kMaxPairs = 4'000'000;
inline constexpr std::size_t kMaxPairsPerHull = 50;
inline constexpr std::size_t kMaxVisitsPerPair = 10;
/// Bodies on one spot for which a step of Box2D takes a second.
inline constexpr int kCrowdSize = 550;
/// Visits to a contact that a shape in a dense pile may cost Box2D. It has some thirty neighbours.
inline constexpr double kCostPerProxy = 1000;
/// What a pair that is filtered out costs Box2D, as a share of one that becomes a contact.
inline constexpr double kWeightOfFilteredPair = 1.0 / 32;
/// Pairs of bodies with many contacts each. A few, such as a tray on the ground, are no crowd.
inline constexpr int kMaxDensePairs = 100;
/// Contacts in Box2D, which take about half a gigabyte, and more for each proxy, as the bodies of a pile need.
inline constexpr int kMaxContacts = 2'000'000;
inline constexpr int kContactsPerProxy = 10;
/// Shapes whose areas add up to this multiple of their bounds truly overlap, and are not merely small.
inline constexpr double kTrueOverlap = 1.5;

// Box2D.

/// Box2D searches its move buffer for each proxy that goes. From this many bodies on, one pass over it is quicker.
inline constexpr std::size_t kBulkRemoval = 16;
/// A body within this share of Box2D's speed cap has been capped, give or take rounding.
inline constexpr float kAtSpeedCap = 0.999F;

// One-way shapes.

/// Cosine. A surface steeper than 73 degrees is a side, on which nothing lands.
inline constexpr float kOneWayMinCosine = 0.3F;
/// m/s. A body that rises faster is on its way through.
inline constexpr float kOneWayMaxRise = 0.5F;
/// Sine. A surface that leans by less is level, so nothing meets it from the side.
inline constexpr float kOneWayLevelSine = 0.01F;
/// m/s. A body that moves sideways more slowly rests against a corner, and is not coming from the side.
inline constexpr float kOneWayMinAdvance = 0.01F;
/// How deep a landing body may have sunk in: in slops for the solver, and in metres for Box2D, whose shapes have skins.
inline constexpr double kOneWayDepth = 2;
inline constexpr float kBox2dOneWayDepth = 0.05F;

// Hands and blasts.

/// Hertz, and the damping ratio, of a hand's spring. They follow a pointer closely and hardly overshoot.
inline constexpr float kHandFrequency = 5;
inline constexpr float kHandDampingRatio = 0.7F;
/// m/s². A hand pulls no harder, so that it cannot force a body through a wall.
inline constexpr float kMaxHandAcceleration = 1000;
/// Masses of the grabbed body. A hand is tuned to no greater load, which would make that body jitter.
inline constexpr float kMaxHandLoad = 20;
/// m/s². A default blast gives a speed of the root of this times its radius, which lifts a body a few radii on Earth.
inline constexpr float kBlastAcceleration = 100;

// Forces.

/// The sides of the polygon that stands for a circle in a fluid. Its outline is then within 0.4% of the radius.
inline constexpr int kCircleSides = 32;
/// The torque on a spinning body, as a share of the drag coefficient. Without it nothing would brake a disc.
inline constexpr double kSkinFriction = 0.1;
/// The damping of a waterline, as a share of ρ times its width times the speed of waves of that size. It gives a barge
/// a damping ratio of about 0.2.
inline constexpr double kWaveDamping = 0.25;
/// That damping is halved where the Froude number squared is 1 / 4, as a quick body is through before a wave can form.
inline constexpr double kWaveCutoff = 4;
/// The share of the wet perimeter below which a waterline is rounding noise.
inline constexpr double kMinWaterline = 1e-9;
/// Radii of the body, and at least so many metres. Nearer than this an attractor's pull fades, and does not diverge.
inline constexpr double kAttractorCore = 0.5;
inline constexpr double kMinAttractorCore = 1e-3;
/// Contacts of two bodies whose unit normals differ by less than this make one arrow in a free-body diagram.
inline constexpr double kSameNormal = 0.3;

} // namespace topple::tuning
