#pragma once

#include "model/physics/solver/impacts.h"
#include "model/physics/solver/solver_world.h"

namespace topple::solver {

/// Takes the sub-steps of a world. It keeps nothing from one to the next but scratch memory.
class SubStepper {
public:
    explicit SubStepper(SolverWorld& world) : world_(world) {}

    /// Must be called before the first sub-step of each step.
    void begin(const StepContext& context, const StepInput& input);
    /// Takes one sub-step. The events may be null.
    std::optional<Halt> take(const StepContext& context, std::vector<ContactEvent>* events);
    /// Looks for a crowd, and changes nothing that later steps depend on.
    std::optional<Halt> crowding();
    /// A body that the last sub-step left squeezed, or whose joint it left stretched.
    std::optional<Fault> fault(const StepContext& context) const;

private:
    std::optional<Halt> findContacts(const StepContext& context, ContactList::Scope scope);
    void prepare(const StepContext& context);
    void findForces(const StepContext& context, bool wakes);
    void solveVelocities(Stage stage, const StepContext& context);
    void integratePositions(const StepContext& context);
    Halt haltForCrowdAround(BodyIndex middle) const;
    std::optional<Halt> runaways() const;

    SolverWorld& world_;
    Impacts impacts_;
    ForceField* field_ = nullptr; ///< Null if none of the scene's forces acts in this step.
    std::span<const Push> pushes_;
    ImpulseRecorder* recorder_ = nullptr;
    std::vector<JointIsland*> islands_; ///< The islands that are awake.
};

} // namespace topple::solver
