#pragma once

#include <cstddef>
#include <cstdint>

// Every tuning value of the physics, each with its unit and its reason. A value without a unit is a ratio or a count.
// "Extents" are multiples of the least extent of a body or hull (see minExtentOf()), so that a grain behaves as a
// boulder does. A change to a value that the solver uses needs a new kSolverVersion.

namespace topple::tuning {

// Soft constraints: contacts, and joints that are solved row by row.

/// The share of its compression that a contact pushes back in one sub-step.
inline constexpr double kBaumgarte = 0.1;
/// Constraint force mixing, as a share of the inverse effective mass. Below about twice kBaumgarte a large heap would
/// sway more and more, and above that bodies sink in needlessly.
inline constexpr double kSoftCfm = 0.2;
/// A contact under the force F is pressed in by this times K F h², where K is its inverse effective mass.
inline constexpr double kCompliance = kSoftCfm / kBaumgarte / 2;

// Effort. Rates are in sub-steps a second. A cost is the time of a sub-step in that of one contact, and a budget is a
// cost times a rate.

inline constexpr std::uint32_t kMinRate = 240;
inline constexpr std::uint32_t kMaxRate = 30'720;
/// The costs of a joint's row, of a body, and of each contact of the body that has the most, as those are solved in
/// turn.
inline constexpr double kCostOfDegree = 5;
inline constexpr double kCostOfRow = 2;
inline constexpr double kCostOfBody = 0.5;
/// An island gets this rate, and is pressed in by at most so many extents, if that fits a budget of about 0.5 ms a
/// frame.
inline constexpr double kFineRate = 1920;
inline constexpr double kFineStrain = 0.002;
inline constexpr double kFineBudget = 1920 * 700;
/// Extents that its most loaded contact may be pressed in, and the budget for that and for its joints.
inline constexpr double kMaxStrain = 0.01;
inline constexpr double kLoadBudget = 1920 * 700;
/// The same for the joints of a mesh, which give further for their load as they also turn their bodies.
inline constexpr double kMeshStrain = 0.005;
inline constexpr double kMeshBudget = 1920 * 1750;
/// Extents that the top of a heap may sink, whatever that costs. One of more layers sinks in proportion, which is still
/// under 1% of its height. A heap is taken to be as high as it is wide, and its mean contact to carry at least this
/// share of a column's weight, as forces take a while to build up.
inline constexpr double kMaxSinking = 0.25;
inline constexpr double kDeepHeapLayers = 80;
inline constexpr double kHeapLoad = 0.3;
/// Extents that its contacts may be pressed in on average. It gets up to this rate for that, whatever the cost.
inline constexpr double kMeanStrain = 0.04;
inline constexpr double kMaxMeanRate = 960;
/// A column has at least so many contacts, each between bodies that lie more steeply above each other than this slope.
inline constexpr std::size_t kMinColumn = 5;
inline constexpr double kColumnSlope = 1.3;
/// Weights. A neighbour that presses harder on a body is a support, and the body is no part of a column.
inline constexpr double kLeaningLoad = 0.1;
/// The factor of N √S in the rate for a column. It is twice that at which the column buckles.
inline constexpr double kBucklingMargin = 1.1;
/// The further budget for each body of the tallest column. An island that costs more than this could do little with it.
inline constexpr double kBudgetOfStorey = 50'000;
inline constexpr double kMaxColumnIsland = 5000;
/// A sub-step is this many times shorter than one in which a taut joint would flutter.
inline constexpr double kFlutterMargin = 2;
/// Radians that a jointed body may turn in a sub-step.
inline constexpr double kMaxJointTurn = 0.02;
/// Sub-steps in the time in which damping takes a free body's speed down to 1/e.
inline constexpr double kDampingRate = 30;
/// The least rate under an attractor, and the rate at which fluids are worked out.
inline constexpr double kOrbitRate = 480;
inline constexpr double kFluidRate = 240;
/// The share by which a rate that is no longer needed falls in a second.
inline constexpr double kRateDecay = 0.8;
/// An island that costs more leaves inelastic impacts to the sweeps.
inline constexpr double kInelasticIsland = 400;
/// An island that costs more has all cores to itself, and is seldom run twice.
inline constexpr double kSmallIsland = 800;
/// Bounds how often a step runs islands again because a deflected body has met another island.
inline constexpr int kMaxReruns = 16;
/// Extents a step. A body this fast could pass through another, so even a large island runs again for it.
inline constexpr double kTunnelTravel = 8;

// Tasks. These values change no result.

/// The bodies, joint rows, batches and contacts that one thread takes at a time.
inline constexpr std::size_t kBodyTaskSize = 64;
inline constexpr std::size_t kRowTaskSize = 100;
inline constexpr std::size_t kBatchTaskSize = 32;
inline constexpr std::size_t kContactTaskSize = 256;
/// Small islands are put together up to this cost, which fills their batches and still fits a core's cache.
inline constexpr double kGroupCost = 300;
/// Cost times sub-steps. Less work is not worth waking other threads for.
inline constexpr double kMinParallelWork = 20'000;
/// Setting an island up takes as long as so many sub-steps. A step with this much work takes about 50 ms, and one with
/// so many new bodies may. Such a step can be given up.
inline constexpr int kSetUpSubSteps = 16;
inline constexpr double kSlowWork = 1'500'000;
inline constexpr std::size_t kSlowBodyCount = 400;

// Curves.

/// Radians. A curve is a run of at least so many corners that each turn by less than 8.5 degrees.
inline constexpr double kGentleTurn = 0.148;
inline constexpr int kMinCurveCorners = 3;
/// Radians. A corner that turns by less is a point on a straight line.
inline constexpr double kStraightTurn = 1e-6;
/// A side that is this many times as long as its neighbours is straight.
inline constexpr double kLongSide = 4;
/// Metres that a curve may lie from the side that is drawn. A fillet lies half as far from its corner.
inline constexpr double kMaxBulge = 0.02;
/// Metres. Corners are dropped while the curve stays this near, which is about how finely people round coordinates.
inline constexpr double kCurveTolerance = 2e-4;
/// Metres. A polygon's pieces may cut a hollow curve by this much, as they are made from a simplified outline.
inline constexpr double kHollowInset = 0.0015;
/// m/s. A slower body that is between an arc and the side that is drawn has been placed there, and has not flown in.
inline constexpr double kPlacedSpeed = 0.5;
/// Radians. A kink this small takes no energy to speak of, so one arc may stand for two.
inline constexpr double kMaxKink = 3e-4;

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
/// Extents a second, and at most so many extents in a sub-step. Features are tracked for that much relative motion
/// before the narrow phase chooses them again.
inline constexpr double kTrackedSpeed = 100;
inline constexpr double kMaxTrackedTravel = 0.2;
/// A hull's extent is at least this share of its body's, so that a thin ornament does not shrink the tolerances.
inline constexpr double kMinHullExtent = 0.25;
/// Metres. The radius that stands in for a body without shapes, which still needs a scale for sleeping.
inline constexpr double kShapelessRadius = 0.1;
/// A body without a solid shape takes its radius divided by this as its least extent.
inline constexpr double kHollowExtentDivisor = 10;

// Broad phase.

/// Tree units a metre. Box2D's tree pads each box by 0.1 units, which in metres would span hundreds of grains.
inline constexpr double kTreeScale = 1024;
/// Extents, and at most so many metres, by which a body may stray from its predicted path before it is paired again. A
/// step's fall is added, up to so many extents.
inline constexpr double kPairMargin = 0.15;
inline constexpr double kMaxPairMargin = 0.1;
inline constexpr double kMaxFallMargin = 0.5;
/// In a large island a body may stray by so many margins. The slight overlaps that follow are errors of position.
inline constexpr double kLargeIslandMargins = 2;

// Contacts.

/// Cosine. Warm-start data is dropped if the normal has turned by more than 37 degrees, as it would push the wrong way.
inline constexpr double kWarmStartMinCosine = 0.8;
/// Added to the diagonal of the block solver, as a share of it, so that two coincident points stay solvable.
inline constexpr double kBlockRegularization = 1e-6;
/// Weights of an island, and 1/s times its speed: the accelerations that limit a kinematic body's force.
inline constexpr double kDriveWeights = 10;
inline constexpr double kDriveRate = 240;
/// Extents. A lasting load that presses a body in further is visible, and is reported as a fault.
inline constexpr double kSqueezeFault = 0.2;

// Errors of position.

/// Slops of overlap, and metres or radians of a joint's error, that are left alone so that bodies come to rest.
inline constexpr double kToleratedOverlap = 0.1;
inline constexpr double kToleratedJointError = 1e-5;
/// Extents, and at most so many metres, by which two moving bodies are parted in a step. They ease apart at that pace.
inline constexpr double kPushOutRate = 0.5;
inline constexpr double kMaxPushOut = 0.05;
/// Radians. Errors are linearised, which holds only for a small turn.
inline constexpr double kMaxProjectedTurn = 0.15;
/// The same for a jointed body that an overlap moves. Its joints open by the square of that.
inline constexpr double kMaxJointedTurn = 0.03;
/// Bounds the sweeps over contacts, those over the rows of a mesh, and the Newton iterations.
inline constexpr int kMaxPositionSweeps = 64;
inline constexpr int kMeshPositionSweeps = 4;
inline constexpr int kProjectionPasses = 4;
/// A whole Newton step must lower the squared error by this share. Joints that cannot close are then left alone.
inline constexpr double kMinDecrease = 0.01;
/// Metres or radians. A smaller error that cannot be closed gives a joint no play.
inline constexpr double kMinPlay = 1e-4;
/// Extents. A body this deep in the ground has about its centre in it. It is dug out through at most so many hulls.
inline constexpr double kBuriedDepth = 0.8;
inline constexpr int kMaxBuryingHulls = 64;

// Impacts.

/// m/s. A slower approach is rounding noise.
inline constexpr double kMinImpactSpeed = 1e-7;
/// Sub-steps. An impact is due within a little more than one, so that rounding never leaves a bounce to the sweeps.
inline constexpr double kImpactHorizon = 1.001;
/// Sub-steps. An approach that the load on a contact can cause in this time is resting contact. This ends bouncing.
inline constexpr double kRestingSubSteps = 2;
/// Extents a second. A slower inelastic impact is left to the contact solver, which is cheaper.
inline constexpr double kMinInelasticSpeed = 0.2;
/// Elastic impacts whose speeds are within this factor count as simultaneous, which keeps symmetric hits symmetric.
inline constexpr double kSimultaneousRatio = 2;
/// Bounds the contacts of a cluster, and the sweeps over them, so that one hit on a pile stays cheap.
inline constexpr std::size_t kMaxClusterSize = 64;
inline constexpr int kMaxClusterSweeps = 200;
/// Friction gets fewer sweeps, as the contact solver finishes its work.
inline constexpr int kMaxFrictionSweeps = 30;
/// A line search goes on by at most this multiple of the last progress, as a press has no solution to find.
inline constexpr double kMaxLineSearch = 1e6;
/// Sweeps end when the greatest change of speed has fallen to this share, which keeps energy to five digits.
inline constexpr double kClusterTolerance = 1e-5;
/// The same where nothing bounces, as the contact solver then finishes the work.
inline constexpr double kInelasticTolerance = 1e-3;
/// Solutions of one contact or row for one pass. Past this budget, elastic impacts are solved one by one and inelastic
/// ones are left to the contact solver.
inline constexpr std::int64_t kImpactBudget = 1500;
/// Impacts in one pass, and more for each contact. This cuts off inelastic collapse: endless bounces in finite time.
inline constexpr double kMaxImpacts = 2000;
inline constexpr double kMaxImpactsPerContact = 4;
/// Bounds how often one sub-step finds contacts again for deflected bodies.
inline constexpr int kMaxRicochets = 16;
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
/// Extents. A joint of a mesh that is pulled further open is reported as a fault.
inline constexpr double kStretchFault = 0.05;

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

// Crowds, which halt a run before it takes minutes or gigabytes.

/// Pairs in the solver, and more for each hull. 550 bodies on one spot have this many.
inline constexpr std::size_t kMaxPairs = 150'000;
inline constexpr std::size_t kMaxPairsPerHull = 16;
/// Hulls that the broad phase may look at for each of those pairs. Each takes about 10 ns.
inline constexpr std::size_t kMaxVisitsPerPair = 300;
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
