#include "model/run/resume.h"

#include "model/core/byte_stream.h"
#include "model/core/text.h"
#include "model/physics/solver/solver_backend.h"
#include "model/run/capture_sections.h"
#include "model/run/digest.h"

namespace topple {
namespace {

/// Released files name Box2D even where the solver wrote the capture, which then does not depend on Box2D's version.
bool isReleasedSolverName(const std::string& name) {
    return name.starts_with("box2d-") && name.ends_with("/2");
}

/// Replaces the solver's section with one of today's version that has the moment's readable motions and broken joints.
void renewSolverSection(CaptureSections& sections, const Scene& design, const Moment& moment) {
    Population population(design);
    population.restore([&](SectionTag tag) { return ByteReader(sections[tag].bytes, true); });
    Moment readable = moment;
    for (const SpawnedBody& spawned : moment.spawned)
        readable.bodies.push_back({spawned.id, spawned.motion});
    sections[SectionTag::Solver] = {Engine(population.present(), readable).capture(), kSolverVersion};
}

} // namespace

Moment momentOf(const Run& run) {
    Moment moment = run.readableMoment();
    const Bytes state = run.capture();
    moment.engine = {captureVersion(state), momentDigest(run.design(), moment, state), state};
    return moment;
}

Resumed resume(const Scene& design, SystemTypes systems, const Moment& moment) {
    const auto inexactly = [&](const std::string& cause) {
        return Resumed{
            Run(design, systems, moment),
            fmt::format("the moment was taken from its readable values, and will not resume bit for bit: {}", cause)};
    };
    if (!moment.engine)
        return inexactly("it has no engine block");
    const EngineBlock& block = *moment.engine;
    if (block.state.empty() || block.engine.empty())
        return inexactly("its engine block is damaged");
    try {
        CaptureSections sections = splitSections(block.state);
        const bool isSolvers = sections.contains(SectionTag::Solver);
        const std::string version = captureVersion(block.state);
        if (block.engine != version && !(isSolvers && isReleasedSolverName(block.engine)))
            return inexactly(
                fmt::format("it is from the engine {}, and this is {}", firstCharacters(block.engine, 40), version));
        if (block.digest != momentDigest(design, moment, block.state))
            return inexactly("the design or the moment was edited after it was saved");
        std::string whyInexact;
        if (isSolvers && sections[SectionTag::Solver].version != kSolverVersion) {
            whyInexact = fmt::format("the moment will not resume bit for bit: it is from version {} of the solver, and "
                                     "this is version {}",
                                     int(sections[SectionTag::Solver].version), int(kSolverVersion));
            renewSolverSection(sections, design, moment);
        }
        std::optional<Run> run = Run::restore({moment.step, design, joinSections(std::move(sections)), systems});
        if (!run || !run->releases().empty())
            throw DamagedBytes();
        return {std::move(*run), whyInexact, block.curves};
    } catch (const DamagedBytes&) {
        return inexactly("its engine block is damaged");
    }
}

} // namespace topple
