#pragma once

#include "model/physics/solver/base/thread_pool.h"
#include "model/physics/solver/contacts/contact_constraint.h"

namespace topple::solver {

/// The contacts among some bodies, sorted into colours whose members share no dynamic body, and packed into batches.
class ConstraintGraph {
public:
    /// The dynamic bodies must come first, and a static one must follow them.
    ConstraintGraph(SolverBodies& bodies, const StepContext& context) : bodies_(bodies), context_(context) {}

    void clear(std::uint32_t dynamicCount);
    /// Gives the contact a lane, which is yet to be filled. Returns its index.
    std::uint32_t add(const ContactConstraint& contact);
    /// Fills all lanes and warm-starts them.
    void begin();
    /// Follows the bodies' new poses, and warm-starts the lanes. The bodies' contact forces must be zero.
    void update();
    /// Must be called if the bodies' inertias have changed since then.
    void takeInertias();
    /// Prepares the position solve. Returns whether any contact needs it.
    bool aimAtPositions();
    /// One Gauss-Seidel sweep.
    void solve(Stage stage);

    std::size_t size() const { return contacts_.size(); }
    ContactLane operator[](std::uint32_t index) {
        ContactConstraint& contact = contacts_[index];
        return {contact, colors_[contact.isWithWall][contact.color].batches[contact.place / kBatchSize], bodies_,
                context_};
    }
    bool touchesWall(BodyIndex body) const { return nodes_[body].wallColors > 0; }
    /// Appends the contacts that may have an impact in this sub-step, in the order of their indices.
    void listImpacts(std::vector<std::uint32_t>& indices) const;

    /// Calls visit(index, contact) for each contact of a dynamic body.
    template <class Visit>
    void forEachOf(BodyIndex body, const Visit& visit) const {
        for (std::uint32_t i = nodes_[body].first; i != kNoContact; i = contacts_[i].next[contacts_[i].owner != body])
            visit(i, contacts_[i]);
    }

private:
    struct Color {
        std::vector<ContactBatch>
            batches; ///< It never shrinks, as clearing batches would take as long as solving them.
        std::uint32_t size = 0;

        std::size_t batchCount() const { return (size + kBatchSize - 1) / kBatchSize; }
    };
    struct Node {
        std::uint64_t colors = 0;     ///< A bit for each of the first 64 colours that the body is in.
        std::uint32_t nextColor = 64; ///< It is in none from this one on.
        std::uint32_t wallColors = 0; ///< It is in none of the colours for walls from this one on.
        std::uint32_t first = kNoContact;
    };

    std::uint32_t colorFor(const ContactConstraint& contact);
    ContactLane laneOf(ContactBatch& batch, int lane) {
        return {contacts_[batch.contact[lane]], batch, bodies_, context_};
    }
    KernelContext kernelContext() const {
        return {bodies_.data(), std::uint32_t(nodes_.size()), context_.dt, 1 / context_.dt, context_.gravityMargin};
    }
    /// Contacts with walls come last, so that no load presses a body through one.
    template <class Visit>
    void forEachBatch(const Visit& visit) {
        for (const bool isWithWall : {false, true}) {
            for (Color& color : std::span(colors_[isWithWall]).first(colorCounts_[isWithWall])) {
                forEachIndex(color.batchCount(), tuning::kBatchTaskSize,
                             [&](std::size_t batch) { visit(color.batches[batch]); });
            }
        }
    }

    SolverBodies& bodies_;
    const StepContext& context_;
    std::vector<ContactConstraint> contacts_;
    std::vector<Node> nodes_;                  ///< One for each dynamic body.
    std::array<std::vector<Color>, 2> colors_; ///< The second list has the contacts with walls.
    std::array<std::uint32_t, 2> colorCounts_{};
};

} // namespace topple::solver
