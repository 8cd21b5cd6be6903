#pragma once

#include "model/physics/common/force_field.h"
#include "model/physics/solver/impacts.h"
#include "model/physics/solver/live_scene.h"

namespace topple::solver {

/// Moves a live scene on. It keeps nothing from one sub-step to the next but room to work in.
class SubStepper {
public:
    explicit SubStepper(LiveScene& live) : live_(live) {}

    /// Due before the first sub-step of each step. The options must last until its end.
    void begin(const Tick& tick, const StepOptions& options);
    /// The events may be null.
    std::optional<Halt> take(const Tick& tick, std::vector<ContactEvent>* events);
    /// Looks for a crowd, and changes nothing that later steps depend on.
    std::optional<Halt> crowding();
    /// After a sub-step.
    std::optional<Fault> fault(const Tick& tick) const;

private:
    std::optional<Halt> findContacts(const Tick& tick, ContactList::Scope scope);
    void prepare(const Tick& tick);
    void findForces(const Tick& tick, bool wakes);
    void kick(Phase phase, const Tick& tick);
    void drift(const Tick& tick);
    Halt haltForCrowdAround(MoverIndex middle) const;
    std::optional<Halt> runaways() const;

    LiveScene& live_;
    Impacts impacts_;
    ForceField field_;
    std::span<const Push> pushes_;
    ForceLedger* ledger_ = nullptr;
    bool hasForces_ = false;         ///< Besides the pushes.
    std::vector<Linkage*> linkages_; ///< Those that are awake.
};

} // namespace topple::solver
