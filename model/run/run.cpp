#include "model/run/run.h"

#include "model/physics/solver/solver.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

std::pair<SectionTag, std::uint8_t> engineSectionOf(const Scene& scene) {
    return scene.world.isPlain() ? std::pair(SectionTag::Box2d, std::uint8_t{1})
                                 : std::pair(SectionTag::Solver, kSolverVersion);
}

} // namespace

SystemTypes standardSystems() {
    static const std::vector<SystemType> types{};
    return types;
}

Run::Run(std::int64_t step, Population population, Engine engine, SystemTypes systems)
    : step_(step), population_(std::move(population)), engine_(std::move(engine)), types_(systems) {
    for (const SystemType& type : types_)
        systems_.push_back(type.make());
}

Run::Run(const Scene& design, const Moment& moment, SystemTypes systems)
    : Run(moment.step, Population(design), Engine(design, moment), systems) {}

Run::Run(const Keyframe& keyframe) : Run(restore(keyframe, Engine::Origin::Own).value()) {}

std::optional<Run> Run::restore(const Keyframe& saved, Engine::Origin origin) {
    try {
        CaptureSections sections = splitSections(saved.state);
        const auto take = [&](SectionTag tag, std::uint8_t version = 1) {
            const auto found = sections.extract(tag);
            ByteReader::require(!found || found.mapped().version == version);
            return found ? found.mapped().bytes : QByteArray();
        };
        const auto readerOf = [&](const QByteArray& bytes) {
            return ByteReader(bytes, origin == Engine::Origin::Outside);
        };

        Population population(saved.scene);
        population.restore(readerOf(take(SectionTag::Lost)), readerOf(take(SectionTag::Born)));
        const auto [tag, version] = engineSectionOf(saved.scene);
        std::optional<Engine> engine = Engine::restore(population.present(), take(tag, version), origin);
        ByteReader::require(engine.has_value());
        engine->restoreReadings(take(SectionTag::Readings));
        Run run(saved.step, std::move(population), std::move(*engine), saved.systems);
        for (std::size_t i = 0; i < saved.systems.size(); ++i) {
            const QByteArray bytes = take(SectionTag(saved.systems[i].tag), saved.systems[i].version);
            ByteReader in = readerOf(bytes);
            if (!in.atEnd())
                run.systems_[i]->restore(in);
            ByteReader::require(in.atEnd());
        }
        ByteReader::require(sections.empty());
        return run;
    } catch (const DamagedBytes&) {
        return std::nullopt;
    }
}

QByteArray Run::capture() const {
    return joinSections(sections());
}

Keyframe Run::keyframe() const {
    CaptureSections all = sections();
    all[SectionTag::Readings] = {engine_.captureReadings()};
    return {step_, design(), joinSections(std::move(all)), types_};
}

CaptureSections Run::sections() const {
    const auto [tag, version] = engineSectionOf(design());
    CaptureSections sections{{tag, {engine_.capture(), version}},
                             {SectionTag::Lost, {population_.captureLost()}},
                             {SectionTag::Born, {population_.captureBorn()}}};
    for (std::size_t i = 0; i < systems_.size(); ++i) {
        ByteWriter out;
        systems_[i]->capture(out);
        sections[SectionTag(types_[i].tag)] = {out.bytes(), types_[i].version};
    }
    return sections;
}

bool Run::isAtRest() const {
    return engine_.isAtRest() &&
           std::ranges::all_of(systems_, [this](const auto& system) { return system->isIdle(*this); });
}

std::optional<Motion> Run::motionOf(BodyId id) const {
    if (const auto slot = engine_.scene().bodies.slotOf(id))
        return engine_.motionOf(*slot);
    const auto& lost = population_.lost();
    return lost && lost->contains(id) ? std::optional(lost->at(id)) : std::nullopt;
}

WorldState Run::state(bool withContacts) const {
    WorldState state = engine_.state(withContacts);
    state.lost = population_.lost();
    return state;
}

void Run::apply(const Edit& edit) {
    const Slot firstBorn = population_.firstBornSlot();
    population_.follow(edit);
    if (population_.firstBornSlot() > firstBorn)
        engine_.shiftSlots(firstBorn, population_.firstBornSlot() - firstBorn);
    engine_.apply(Edit{population_.present(), edit.motions});
}

std::optional<Halt> Run::advance(const Stop& stop) {
    justLost_.clear();
    if (isAtRest()) {
        ++step_;
        return std::nullopt;
    }
    if (!stop || !hasLongSteps(design().world))
        return takeStep({});
    const Keyframe before = keyframe();
    std::optional<Halt> halt = takeStep(stop);
    if (halt && !halt->undone) {
        *this = Run(before);
        halt->undone = true;
    }
    return halt;
}

std::optional<Halt> Run::takeStep(const Stop& stop) {
    const auto actBeforeSubStep = [this] {
        for (const auto& system : systems_)
            system->beforeSubStep(*this);
    };
    const bool logsContacts =
        std::ranges::any_of(systems_, [this](const auto& system) { return system->wantsContacts(*this); });
    if (auto halt = engine_.step({stop, actBeforeSubStep, logsContacts}))
        return halt;
    ++step_;
    const StepEvents& events = engine_.events();
    removeAll(events.strays);
    std::ranges::copy_if(events.strays, std::back_inserter(justLost_),
                         [this](BodyId id) { return design().bodies.contains(id); });
    for (const auto& system : systems_) {
        if (auto halt = system->afterStep(*this, events))
            return halt;
    }
    return std::nullopt;
}

std::optional<BodyId> Run::spawn(BodyId pattern, const Motion& motion) {
    const std::optional<BodyId> id = problemsOf(motion).empty() ? population_.bear(pattern, motion) : std::nullopt;
    if (id)
        engine_.apply(Edit{population_.present(), {}});
    return id;
}

void Run::remove(BodyId id) {
    if (engine_.scene().bodies.contains(id))
        removeAll(std::array{id});
}

void Run::removeAll(std::span<const BodyId> ids) {
    if (ids.empty())
        return;
    LostBodies leaving;
    for (const BodyId id : ids) {
        Motion& last = leaving[id] = *motionOf(id);
        last.position = {std::clamp(last.position.x, -kWorldLimit, kWorldLimit),
                         std::clamp(last.position.y, -kWorldLimit, kWorldLimit)};
        last.awake = true;
    }
    population_.remove(leaving);
    engine_.apply(Edit{population_.present(), {}});
}

void Run::setMotion(BodyId id, const PartialMotion& motion) {
    if (problemsOf(motion.appliedTo({})).empty())
        engine_.apply(Edit{population_.present(), {{id, motion}}});
}

} // namespace topple
