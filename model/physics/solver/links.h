#pragma once

#include "model/physics/solver/contact_list.h"
#include "model/physics/solver/linkage.h"

#include <map>
#include <unordered_map>

namespace topple::solver {

/// All joints and hands, and the linkages that they form.
class Links {
public:
    /// Finds the mover of a body, or kGround.
    using MoverFinder = std::function<MoverIndex(BodyId)>;

    /// Due after any change to the links or their bodies.
    void invalidate() { isStale_ = true; }
    /// Brings all that follows from them up to date. It changes nothing that is captured.
    void update(const Scene& scene, Movers& movers, const MoverFinder& moverOf);
    /// Returns the bodies whose motors it has changed.
    std::vector<BodyId> setKey(const KeyChange& change);
    /// Takes the loads of a step, and breaks the joints that they are too much for, which it lists. Returns their
    /// bodies.
    std::vector<BodyId> finishStep(std::vector<JointId>& broken);

    std::vector<Linkage>& linkages() { return linkages_; }
    /// Null if it is in none.
    Linkage* linkageOf(MoverIndex mover);
    const JoinedPairs& joinedPairs() const { return joinedPairs_; }
    /// Those that act, in order.
    const std::vector<Link*>& acting() const { return acting_; }

    std::map<JointId, Link> joints;
    std::map<std::uint32_t, Link> hands;
    std::set<QString> keysDown;

private:
    void resolve(Link& link, const Scene& scene, const MoverFinder& moverOf) const;
    void formLinkages(const Movers& movers);

    bool isStale_ = true;
    std::vector<Link*> acting_;
    std::vector<Linkage> linkages_;
    std::unordered_map<MoverIndex, std::size_t> linkageOf_;
    JoinedPairs joinedPairs_;
};

/// A gear has four, and the rest are then the ground.
inline std::array<MoverIndex, 4> moversOf(const Link& link) {
    return {link.ends[0].b, link.ends[0].a, link.ends[1].b, link.ends[1].a};
}

} // namespace topple::solver
