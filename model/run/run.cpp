#include "model/run/run.h"

#include "model/physics/solver/solver_backend.h"
#include "model/scene/validation.h"

#include <list>

namespace topple {
namespace {

std::pair<SectionTag, std::uint8_t> engineSectionOf(const Scene& scene) {
    return scene.world.isPlain() ? std::pair(SectionTag::Box2d, std::uint8_t{1})
                                 : std::pair(SectionTag::Solver, kSolverVersion);
}

template <class Item>
void addRestyled(WorldState& state, const Scene& design) {
    for (const Change<Item>& change : ofKind<Item>(state.scene).changesSince(ofKind<Item>(design))) {
        if (change.after)
            state.restyled.emplace_back(change.id());
    }
}

Bytes captureOfPushes(const std::vector<Push>& pushes) {
    ByteWriter out;
    for (const Push& push : pushes) {
        out.put(push.body);
        for (const float value : {push.force.x, push.force.y, push.torque})
            out.put(value);
    }
    return out.bytes();
}

} // namespace

Run::Run(const Moment& moment, Population population, std::optional<Engine> engine, SystemTypes systems)
    : step_(moment.step), population_(std::move(population)),
      engine_(engine ? std::move(*engine) : Engine(population_.present(), moment)), types_(systems) {
    for (const SystemType& type : types_)
        systems_.push_back(type.make());
}

Run::Run(const Scene& design, SystemTypes systems, const Moment& moment)
    : Run(moment, Population(design, moment), std::nullopt, systems) {
    liquids_.resume(engine_, moment);
    for (const auto& system : systems_)
        system->resume(*this, moment);
}

Run::Run(const Keyframe& keyframe) : Run(restore(keyframe, Engine::Origin::Own).value()) {}

std::optional<Run> Run::restore(const Keyframe& saved, Engine::Origin origin) {
    try {
        CaptureSections sections = splitSections(saved.state);
        const auto take = [&](SectionTag tag, std::uint8_t version = 1) {
            const auto found = sections.extract(tag);
            ByteReader::require(!found || found.mapped().version == version);
            return found ? found.mapped().bytes : Bytes();
        };
        const auto readerOf = [&](const Bytes& bytes) { return ByteReader(bytes, origin == Engine::Origin::Outside); };

        Population population(saved.scene);
        std::list<Bytes> taken;
        const auto readerOfSection = [&](SectionTag tag) { return readerOf(taken.emplace_back(take(tag))); };
        population.restore(readerOfSection);
        const auto [tag, version] = engineSectionOf(saved.scene);
        std::optional<Engine> engine = Engine::restore(population.present(), take(tag, version), origin);
        ByteReader::require(engine.has_value());
        engine->restoreReadings(take(SectionTag::Readings), take(SectionTag::AngularReadings));
        engine->restoreInterrupted(take(SectionTag::Interrupted));
        Run run({saved.step}, std::move(population), std::move(engine), saved.systems);
        run.liquids_.restore(run.scene(), readerOfSection(SectionTag::Liquids));
        run.pointers_.restore(readerOfSection(SectionTag::Pointers));
        for (ByteReader in = readerOfSection(SectionTag::Pushes); !in.atEnd();)
            run.push({in.take<BodyId>(), {in.takeFloat(), in.takeFloat()}, in.takeFloat()});
        for (std::size_t i = 0; i < saved.systems.size(); ++i) {
            const Bytes bytes = take(SectionTag(saved.systems[i].tag), saved.systems[i].version);
            ByteReader in = readerOf(bytes);
            if (!in.atEnd())
                run.systems_[i]->restore(run, in);
            ByteReader::require(in.atEnd());
        }
        ByteReader::require(sections.empty());
        return run;
    } catch (const DamagedBytes&) {
        return std::nullopt;
    }
}

Bytes Run::capture() const {
    return joinSections(sections());
}

Keyframe Run::keyframe() const {
    CaptureSections all = sections();
    all[SectionTag::Readings] = {engine_.captureReadings()};
    all[SectionTag::AngularReadings] = {engine_.captureAngularReadings()};
    return {step_, design(), joinSections(std::move(all)), types_};
}

CaptureSections Run::sections() const {
    const auto [tag, version] = engineSectionOf(design());
    CaptureSections sections{{tag, {engine_.capture(), version}},
                             {SectionTag::Pointers, {pointers_.capture()}},
                             {SectionTag::Liquids, {liquids_.capture()}},
                             {SectionTag::Interrupted, {engine_.captureInterrupted()}},
                             {SectionTag::Pushes, {captureOfPushes(pushes_)}}};
    population_.capture(sections);
    if (!ofKind<Script>(design()).empty()) {
        sections[SectionTag::Readings] = {engine_.captureReadings()};
        sections[SectionTag::AngularReadings] = {engine_.captureAngularReadings()};
    }
    for (std::size_t i = 0; i < systems_.size(); ++i) {
        ByteWriter out;
        systems_[i]->capture(out);
        sections[SectionTag(types_[i].tag)] = {out.bytes(), types_[i].version};
    }
    return sections;
}

std::vector<Input> Run::releases() const {
    std::vector<Input> inputs = engine_.releases();
    pointers_.addReleases(inputs);
    return inputs;
}

bool Run::isAtRest() const {
    return engine_.isAtRest() && pushes_.empty() && liquids_.isIdle(engine_) &&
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
    state.steppedTime = scene().timeAt(step_);
    state.lost = population_.lost();
    state.firstSpawnedSlot = population_.spawnedBodies().firstSlot();
    state.templateIds = population_.spawnedBodies().templateIds();
    state.fragments = population_.fragments();
    liquids_.describe(state);
    state.pointers = pointers_.held();
    addRestyled<Label>(state, design());
    addRestyled<Image>(state, design());
    state.toggled = scene().metadata.changesSince(design().metadata);
    std::erase_if(state.toggled, [this](ItemRef item) { return !scene().contains(item); });
    for (const auto& system : systems_)
        system->describe(state);
    return state;
}

Moment Run::readableMoment() const {
    Moment moment = state().moment(step_);
    std::erase_if(moment.bodies, [this](const BodyMotion& entry) {
        const Body* body = design().bodies.find(entry.id);
        return !body || !body->moves();
    });
    for (const auto& [id, last] : population_.lost() ? *population_.lost() : LostBodies()) {
        if (std::max(std::abs(last.position.x), std::abs(last.position.y)) < kWorldLimit) // Else its place says so.
            moment.removed.push_back(id);
    }
    population_.spawnedBodies().forEach([&](const Body& body, const SpawnInfo& spawnInfo) {
        moment.spawned.push_back({body.id, spawnInfo, *motionOf(body.id)});
    });
    liquids_.describe(moment);
    moment.spawnedJoints = population_.spawnedJoints().list();
    for (const auto& system : systems_)
        system->describe(moment);
    return moment;
}

void Run::apply(const Input& input) {
    const auto* key = std::get_if<KeyChange>(&input);
    const auto* pointer = std::get_if<PointerChange>(&input);
    const auto* launch = std::get_if<Launch>(&input);
    if ((key && engine_.keysDown().contains(key->key) != key->down) || (pointer && pointers_.apply(*pointer)) ||
        (launch && isPushable(scene().bodies.find(launch->body)) && isWithinWorld(launch->velocity))) {
        for (const auto& system : systems_)
            system->noteInput(input);
    }
    engine_.apply(input);
}

void Run::apply(const Edit& edit) {
    const Slot firstSpawned = population_.spawnedBodies().firstSlot();
    population_.follow(edit);
    if (population_.spawnedBodies().firstSlot() > firstSpawned)
        engine_.shiftSlots(firstSpawned, population_.spawnedBodies().firstSlot() - firstSpawned);
    engine_.apply(Edit{scene(), edit.motions});
    liquids_.follow(engine_, step_ == 0);
    for (const auto& system : systems_)
        system->follow(*this);
}

void Run::updateEngine(std::vector<MotionEdit> motions) {
    engine_.apply(Edit{scene(), std::move(motions)});
    liquids_.follow(engine_, false);
}

std::optional<Halt> Run::advance(const Stop& stop, bool logsContacts) {
    justLost_.clear();
    events_.clear();
    if (isAtRest()) {
        ++step_;
        return std::nullopt;
    }
    if (!stop || !hasLongSteps())
        return takeStep({}, logsContacts);
    const Keyframe before = keyframe();
    std::optional<Halt> halt = takeStep(stop, logsContacts);
    if (halt && !halt->undone) {
        *this = Run(before);
        halt->undone = true;
    }
    return halt;
}

std::optional<Halt> Run::takeStep(const Stop& stop, bool logsContacts, solver::ImpulseRecorder* recorder) {
    departed_.bodies = {};
    departedTemplates_.clear();
    bool anyActed = !pushes_.empty() || !ofKind<Liquid>(scene()).empty();
    for (const auto& system : systems_) {
        anyActed |= !system->isIdle(*this);
        if (auto halt = system->beforeStep(*this))
            return halt;
    }
    logsContacts |= wantsContacts();
    const auto record = [&](const Push& push, Cause cause) {
        if (recorder)
            recorder->add(push.body, {cause, solver::Vec::of(push.force) * scene().timeAt(1)});
    };
    for (const Push& push : pushes_)
        record(push, Cause::Applied);
    for (const Push& push : liquids_.beginStep(engine_, step_)) {
        pushes_.push_back(push);
        record(push, Cause::Buoyancy);
    }
    if (auto halt = engine_.step({stop, pushes_, logsContacts, recorder, &trackPlaces_})) {
        halt->undone &= !anyActed;
        return halt;
    }
    if (!liquids_.finishStep(engine_, design(), stop))
        return Halt{.requested = true};
    pushes_.clear();
    ++step_;
    const StepEvents& events = engine_.events();
    noteContacts(events.contacts);
    for (const JointId id : events.broken)
        note({RunEvent::Type::Break, number(id)});
    if (population_.removeSpawned(events.broken))
        updateEngine();
    removeStrays();
    for (const auto& system : systems_) {
        if (auto halt = system->afterStep(*this, events))
            return halt;
    }
    return reportSeparations(logsContacts);
}

bool Run::wantsContacts() const {
    return std::ranges::any_of(systems_, [this](const auto& system) { return system->wantsContacts(*this); });
}

void Run::noteContacts(std::span<const ContactEvent> contacts) {
    for (const auto& [a, b, begins, impulse, sensor] : contacts)
        note({begins ? RunEvent::Type::Contact : RunEvent::Type::Separate, number(a), number(b), impulse, sensor});
}

std::optional<Halt> Run::reportSeparations(bool logsContacts) {
    for (auto ended = engine_.takeSeparations(); logsContacts && !ended.empty(); ended = engine_.takeSeparations()) {
        noteContacts(ended);
        for (const auto& system : systems_) {
            if (auto halt = system->noteSeparations(*this, ended))
                return halt;
        }
    }
    return std::nullopt;
}

BodyId Run::templateOf(BodyId id) const {
    const auto departed = departedTemplates_.find(id);
    return departed == departedTemplates_.end() ? population_.templateOf(id) : departed->second;
}

void Run::removeStrays() {
    std::vector<BodyId> strays = engine_.events().strays;
    if (const std::optional<Bounds> area = scene().world.area()) {
        for (const Body& body : scene().bodies) {
            if (body.moves() && body.enabled && !area->contains(motionOf(body.id)->position))
                strays.push_back(body.id);
        }
    } else {
        std::ranges::copy_if(strays, std::back_inserter(justLost_),
                             [this](BodyId id) { return design().bodies.contains(id); });
    }
    remove(std::move(strays));
}

void Run::note(RunEvent event) {
    if (event.type < RunEvent::Type::Break && (population_.spawnedBodies().size() > 0 || !departedTemplates_.empty()))
        event.templateIds = {templateOf(BodyId{event.a}), templateOf(BodyId{event.b})};
    events_.push_back(std::move(event));
}

std::optional<BodyId> Run::spawn(BodyId templateId, const Motion& motion, std::optional<EmitterId> emitter) {
    const std::optional<BodyId> id =
        problemsOf(motion).empty() ? population_.spawn({templateId, emitter, step_}, motion) : std::nullopt;
    if (id) {
        updateEngine();
        note({RunEvent::Type::Spawn, number(*id)});
    }
    return id;
}

ItemRefs Run::spawnPrefab(const ItemRefs& parts, const Pose& shift) {
    ItemRefs copies = population_.spawnPrefab(parts, shift, step_);
    updateEngine();
    for (const ItemRef copy : copies) {
        if (copy.kind == ItemKind::Body)
            note({RunEvent::Type::Spawn, copy.id});
    }
    return copies;
}

std::vector<BodyId> Run::spawnFragments(BodyId whole, std::span<const Fragment> fragments,
                                        std::span<const Motion> motions) {
    return population_.spawnFragments(whole, step_, fragments, motions);
}

void Run::stick(BodyId a, BodyId b) {
    population_.stick(a, b, motionOf(a)->pose().inverse() * motionOf(b)->pose());
    updateEngine();
}

std::optional<Problem> Run::alter(const Scene& changed) {
    std::optional<Problem> problem = population_.alter(changed);
    updateEngine();
    return problem;
}

void Run::remove(std::vector<BodyId> ids) {
    std::erase_if(ids, [this](BodyId id) { return !scene().bodies.contains(id); });
    if (ids.empty())
        return;
    LostBodies leaving;
    for (const BodyId id : ids) {
        Motion& last = leaving[id] = *motionOf(id);
        last.position = {std::clamp(last.position.x, -kWorldLimit, kWorldLimit),
                         std::clamp(last.position.y, -kWorldLimit, kWorldLimit)};
        last.awake = true;
    }
    const bool keepsBodies = wantsContacts();
    departed_.world = scene().world;
    for (const auto& [id, last] : leaving) {
        note({RunEvent::Type::Remove, number(id)});
        departedTemplates_[id] = population_.templateOf(id);
        if (keepsBodies) {
            Body body = *scene().bodies.find(id);
            body.start = last;
            departed_.bodies.put(std::move(body));
        }
    }
    population_.remove(leaving);
    updateEngine();
}

void Run::setMotion(BodyId id, const PartialMotion& motion) {
    if (problemsOf(motion.appliedTo({})).empty())
        updateEngine({{id, motion}});
}

} // namespace topple
