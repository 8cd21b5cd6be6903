// Greedy graph colouring: a contact takes the first colour that neither of its dynamic bodies is in yet. The contacts
// of a colour do not affect each other, so they are solved in the lanes of vectors and on several threads with the same
// result. An island's contacts are added in an order that follows from the scene, and so its colours do too.
// Contacts with static bodies and chains have a set of colours of their own.

#include "model/physics/solver/contacts/constraint_graph.h"

#include <atomic>
#include <bit>
#include <cstdlib>

namespace topple::solver {

static_assert(sizeof(SolverBody) == kBodyStride && offsetof(SolverBody, center) == 32 &&
              offsetof(SolverBody, contactForce) == 64);

template <>
const ContactKernels& contactKernelsFor<2>();
template <>
const ContactKernels& contactKernelsFor<4>();
template <>
const ContactKernels& contactKernelsFor<8>();

namespace {

/// The widest kernels that the processor has and the environment variable TOPPLE_LANES allows.
const ContactKernels& kernels() {
    static const ContactKernels& chosen = []() -> const ContactKernels& {
#ifdef __x86_64__
        const char* given = std::getenv("TOPPLE_LANES");
        const int most = given ? std::atoi(given) : kBatchSize;
        if (most >= 8 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
            return contactKernelsFor<8>();
        if (most >= 4 && __builtin_cpu_supports("avx2"))
            return contactKernelsFor<4>();
#endif
        return contactKernelsFor<2>();
    }();
    return chosen;
}

} // namespace

void ConstraintGraph::clear(std::uint32_t dynamicCount) {
    contacts_.clear();
    nodes_.assign(dynamicCount, {});
    for (std::vector<Color>& colors : colors_) {
        for (Color& color : colors)
            color.size = 0;
    }
    colorCounts_ = {};
}

std::uint32_t ConstraintGraph::colorFor(const ContactConstraint& contact) {
    Node& owner = nodes_[contact.owner];
    Node& other = contact.other < nodes_.size() ? nodes_[contact.other] : owner;
    if (contact.isWithWall) {
        const std::uint32_t color = std::max(owner.wallColors, other.wallColors);
        owner.wallColors = other.wallColors = color + 1;
        return color;
    }
    if (const int free = std::countr_one(owner.colors | other.colors); free < 64) {
        owner.colors |= std::uint64_t{1} << free;
        other.colors |= std::uint64_t{1} << free;
        return free;
    }
    const std::uint32_t color = std::max(owner.nextColor, other.nextColor);
    owner.nextColor = other.nextColor = color + 1;
    return color;
}

std::uint32_t ConstraintGraph::add(const ContactConstraint& given) {
    const auto index = std::uint32_t(contacts_.size());
    ContactConstraint& contact = contacts_.emplace_back(given);
    const bool isWithDynamic = contact.other < nodes_.size();
    contact.isWithWall |= !isWithDynamic && bodies_[contact.other].type == BodyType::Static;
    contact.next = {std::exchange(nodes_[contact.owner].first, index),
                    isWithDynamic ? std::exchange(nodes_[contact.other].first, index) : kNoContact};
    // In a large graph each colour has a second list for circles, whose batches need no second point.
    contact.color = 2 * colorFor(contact) + (nodes_.size() > tuning::kSmallIsland && contact.hasCircle);

    std::vector<Color>& colors = colors_[contact.isWithWall];
    colorCounts_[contact.isWithWall] = std::max(colorCounts_[contact.isWithWall], contact.color + 1);
    if (contact.color >= colors.size())
        colors.resize(contact.color + 1);
    Color& color = colors[contact.color];
    contact.place = color.size++;
    if (color.batchCount() > color.batches.size())
        color.batches.emplace_back();
    ContactBatch& batch = color.batches[contact.place / kBatchSize];
    if (contact.place % kBatchSize == 0) { // A dummy static body pads the unused lanes.
        std::ranges::fill(batch.a, nodes_.size());
        std::ranges::fill(batch.b, nodes_.size());
        std::ranges::fill(batch.flags, 0);
    }
    batch.count = int(contact.place % kBatchSize) + 1;
    batch.contact[batch.count - 1] = index;
    return index;
}

void ConstraintGraph::begin() {
    const KernelContext context = kernelContext();
    forEachIndex(contacts_.size(), tuning::kContactTaskSize,
                 [this](std::size_t index) { (*this)[std::uint32_t(index)].fill(); });
    forEachBatch([&, warmStart = kernels().warmStart](ContactBatch& batch) { warmStart(batch, context); });
}

void ConstraintGraph::update() {
    const KernelContext context = kernelContext();
    forEachBatch([&, &chosen = kernels()](ContactBatch& batch) {
        for (unsigned stale = chosen.track(batch, context); stale != 0; stale &= stale - 1)
            laneOf(batch, std::countr_zero(stale)).collide();
        chosen.warmStart(batch, context);
    });
}

void ConstraintGraph::takeInertias() {
    forEachBatch([this](ContactBatch& batch) {
        for (int lane = 0; lane < batch.count; ++lane) {
            batch.invInertiaA[lane] = bodies_[batch.a[lane]].invInertia;
            batch.invInertiaB[lane] = bodies_[batch.b[lane]].invInertia;
        }
    });
}

bool ConstraintGraph::aimAtPositions() {
    std::atomic<bool> hasErrors = false;
    forEachBatch([&, aim = kernels().aim](ContactBatch& batch) {
        if (aim(batch) && !hasErrors)
            hasErrors = true;
    });
    return hasErrors;
}

void ConstraintGraph::solve(Stage stage) {
    const KernelContext context = kernelContext();
    const auto kernel = stage == Stage::FirstHalf    ? kernels().solveFirstHalf
                        : stage == Stage::SecondHalf ? kernels().solveSecondHalf
                                                     : kernels().solvePosition;
    forEachBatch([&](ContactBatch& batch) { kernel(batch, context); });
}

void ConstraintGraph::listImpacts(std::vector<std::uint32_t>& indices) const {
    for (const bool isWithWall : {false, true}) {
        for (const Color& color : std::span(colors_[isWithWall]).first(colorCounts_[isWithWall])) {
            for (const ContactBatch& batch : std::span(color.batches).first(color.batchCount())) {
                for (auto lanes =
                         std::bit_cast<std::uint64_t>(batch.flags) & 0x0101010101010101U * ContactBatch::MayHit;
                     lanes != 0; lanes &= lanes - 1)
                    indices.push_back(batch.contact[std::countr_zero(lanes) / 8]);
            }
        }
    }
    std::ranges::sort(indices);
}

} // namespace topple::solver
