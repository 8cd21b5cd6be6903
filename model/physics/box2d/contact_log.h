#pragma once

#include "model/physics/box2d/surfaces.h"
#include "model/physics/common/impulse_recorder.h"
#include "model/physics/common/step_events.h"

#include <unordered_map>
#include <unordered_set>

namespace topple {

/// Turns Box2D's callbacks for shapes into events for pairs of bodies, and records impulses on request. An event is a
/// sensor's if the shape that began or ended the touch is one. In the solver any sensor among the pair's contacts makes
/// it so. What passes through a one-way shape does not touch it.
class ContactLog : public SurfaceListener {
public:
    ContactLog(Box2dWorld& world, const StepInput& input);
    ContactLog(const ContactLog&) = delete;
    ContactLog& operator=(const ContactLog&) = delete;
    ~ContactLog() override;

    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* old) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

private:
    bool touchElsewhere(b2Contact& contact) const;
    void note(b2Contact& contact, bool begins);

    std::vector<ContactEvent>& events_;
    solver::ImpulseRecorder* recorder_;
    std::unordered_set<const b2Contact*> passing_;          ///< The one-way contacts that overlap and do not hold.
    std::unordered_map<const b2Contact*, Vec2> normals_;    ///< The normals at the time of solving.
    std::unordered_map<std::uint64_t, std::size_t> latest_; ///< From a pair of bodies to its place in the list.
};

} // namespace topple
