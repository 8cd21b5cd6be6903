#pragma once

#include "model/core/byte_stream.h"
#include "model/physics/engine.h"

#include <span>

namespace topple {

class Run;

/// Something that acts in a run by rules of its own. It reads its items from the run's scene each time, and does
/// nothing that depends on the clock. What it does belongs to the moment: rewinding takes it back, and undo does not.
class System {
public:
    virtual ~System() = default;

    /// Called after the design has changed.
    virtual void follow(const Run& /*run*/) {}
    /// Called when a key or a pointer goes down or up, and for a launch.
    virtual void noteInput(const Input& /*input*/) {}
    virtual std::optional<Halt> beforeStep(Run& /*run*/) { return std::nullopt; }
    virtual std::optional<Halt> afterStep(Run& /*run*/, const StepEvents& /*events*/) { return std::nullopt; }
    /// Called after afterStep() with the separations from the bodies that the step has removed or disabled since the
    /// engine took it, and again for as long as that leads to more.
    virtual std::optional<Halt> noteSeparations(Run& /*run*/, std::span<const ContactEvent> /*events*/) {
        return std::nullopt;
    }
    /// Whether it has nothing to do while every body sleeps. A run rests only when all its systems are idle.
    virtual bool isIdle(const Run& run) const = 0;
    /// Logging contacts costs time, so they are in the events only while somebody asks.
    virtual bool wantsContacts(const Run& /*run*/) const { return false; }

    /// These add its part to what is shown, and to what people can read in a file.
    virtual void describe(WorldState& /*state*/) const {}
    virtual void describe(Moment& /*moment*/) const {}
    /// Sets a new system up from the moment's readable values.
    virtual void resume(const Run& /*run*/, const Moment& /*moment*/) {}

    /// Writes all that the system remembers. A system that writes nothing adds no section to a capture.
    virtual void capture(ByteWriter& /*out*/) const {}
    /// Sets a new system up from a capture, which may come from any file. Throws DamagedBytes.
    virtual void restore(const Run& /*run*/, ByteReader& /*in*/) {}
};

struct SystemType {
    std::uint8_t tag = 0; ///< Names its section of a capture, from kFirstSystemTag on.
    std::uint8_t version = 1;
    std::unique_ptr<System> (*make)() = nullptr;
};

/// Systems in the order in which they act. The list must outlive every run that has it.
using SystemTypes = std::span<const SystemType>;

} // namespace topple
