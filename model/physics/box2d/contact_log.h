#pragma once

#include "model/physics/box2d/surfaces.h"
#include "model/physics/common/force_ledger.h"
#include "model/physics/common/step_events.h"

#include <unordered_map>

namespace topple {

/// Also adds the events to the list, and the impulses to the ledger if there is one.
class ContactLog : public SurfaceListener {
public:
    ContactLog(LiveWorld& live, bool hasSurfaces, std::vector<ContactEvent>& events, solver::ForceLedger* ledger);
    ContactLog(const ContactLog&) = delete;
    ContactLog& operator=(const ContactLog&) = delete;
    ~ContactLog() override;

    void BeginContact(b2Contact* contact) override { note(*contact, true); }
    void EndContact(b2Contact* contact) override { note(*contact, false); }
    void PreSolve(b2Contact* contact, const b2Manifold* old) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

private:
    void note(b2Contact& contact, bool begins);

    LiveWorld& live_;
    std::vector<ContactEvent>& events_;
    solver::ForceLedger* ledger_;
    std::unordered_map<const b2Contact*, Vec2> normals_;    ///< As they are solved, before their bodies move on.
    std::unordered_map<std::uint64_t, std::size_t> latest_; ///< From a pair of bodies to its place in the list.
};

} // namespace topple
