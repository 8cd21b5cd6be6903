#include "model/run/population.h"

#include "model/fields/formulas.h"
#include "model/scene/state/fracture.h"
#include "model/scene/structure.h"
#include "model/scene/validation.h"

#include <ranges>

namespace topple {
namespace {

auto floatsOfMotion(auto& motion) {
    return std::array{&motion.position.x,       &motion.position.y,       &motion.angle,
                      &motion.linearVelocity.x, &motion.linearVelocity.y, &motion.angularVelocity};
}

void putBodyMotion(ByteWriter& out, BodyId id, const Motion& motion) {
    out.put(id);
    for (const float* value : floatsOfMotion(motion))
        out.put(*value);
}

BodyMotion takeBodyMotion(ByteReader& in) {
    BodyMotion body{in.take<BodyId>()};
    for (float* value : floatsOfMotion(body.motion))
        *value = in.takeFloat(kWorldLimit);
    return body;
}

void putFragment(ByteWriter& out, const Fragment& fragment) {
    out.put(fragment.shape);
    out.put(fragment.mass);
    out.putCount(fragment.outline.size());
    for (const Vec2 point : fragment.outline) {
        out.put(point.x);
        out.put(point.y);
    }
    out.putCount(fragment.joints.size());
    for (const auto [joint, isB] : fragment.joints) {
        out.put(joint);
        out.put(isB);
    }
}

Fragment takeFragment(ByteReader& in) {
    Fragment fragment{{}, in.take<std::uint32_t>(), in.takeFloat()};
    for (std::size_t left = in.takeCount(); left > 0; --left)
        fragment.outline.push_back({in.takeFloat(), in.takeFloat()});
    for (std::size_t left = in.takeCount(); left > 0; --left)
        fragment.joints.push_back({in.take<JointId>(), in.takeFlag()});
    ByteReader::require(isSound(fragment));
    return fragment;
}

} // namespace

Population::Population(const Scene& design, const Moment& moment) : Population(design) {
    LostBodies left;
    for (const BodyId id : moment.removed) {
        if (design.bodies.contains(id))
            left[id] = design.startOf(id);
    }
    for (const auto& [id, motion] : moment.bodies) {
        if (const auto entry = left.find(id); entry != left.end())
            entry->second = motion;
    }
    setLost(std::move(left));
    for (std::set<BodyId> seen; const auto& [id, spawnInfo, motion] : moment.spawned) {
        if (design.bodies.contains(spawnInfo.templateId) && !design.bodies.contains(id) &&
            spawned_.size() < kMaxSpawned && seen.insert(id).second) {
            spawned_.push_back(spawnedOf(spawnInfo, id, motion));
            idsTaken_ =
                std::max(idsTaken_, (std::max(number(id) + 1, kFirstSpawnedId) - kFirstSpawnedId) % kSpawnedIdCount);
        }
    }
    joints_.resume(moment.spawnedJoints);
    compose();
}

BodyId Population::templateOf(BodyId id) const {
    const auto slot = present_.bodies.slotOf(id);
    return slot && *slot >= firstSpawnedSlot_ ? spawned_[*slot - firstSpawnedSlot_].spawnInfo.templateId : kWorld;
}

SpawnInfo Population::originOf(BodyId id) const {
    const Slot slot = *present_.bodies.slotOf(id);
    return slot >= firstSpawnedSlot_ ? spawned_[slot - firstSpawnedSlot_].spawnInfo : SpawnInfo{id};
}

std::set<BodyId> Population::fragments() const {
    std::set<BodyId> ids;
    forEachSpawned([&](const Body& body, const SpawnInfo& spawnInfo) {
        if (spawnInfo.fragment)
            ids.insert(body.id);
    });
    return ids;
}

std::vector<BodyId> Population::templateIds() const {
    std::vector<BodyId> all(spawned_.size());
    std::ranges::transform(spawned_, all.begin(), [](const Spawned& spawned) { return spawned.spawnInfo.templateId; });
    return all;
}

Population::Spawned Population::spawnedOf(const SpawnInfo& spawnInfo, BodyId id, const Motion& start) const {
    Body body = spawnedCopyOf(*design_.bodies.find(spawnInfo.templateId), spawnInfo);
    body.color = displayColor(body); // The copy's default colour would follow from its own id.
    body.id = id;
    body.start = start;
    body.start.awake = true;
    return {spawnInfo, std::make_shared<const Body>(std::move(body))};
}

void Population::setLost(LostBodies lost) {
    lost_ = lost.empty() ? nullptr : std::make_shared<const LostBodies>(std::move(lost));
}

void Population::closeTapsOn(const LostBodies& bodies) {
    Table<Liquid>& liquids = ofKind<Liquid>(present_);
    for (const Liquid& designed : ofKind<Liquid>(design_)) {
        if (designed.type != LiquidType::Tap || !bodies.contains(designed.body) || !liquids.contains(designed.id))
            continue;
        Liquid tap = *liquids.find(designed.id);
        tap.body = kWorld;
        tap.enabled = false;
        liquids.put(std::move(tap));
        present_.metadata.change(designed.id, [](EditorMetadata& own) { own.hidden = true; });
    }
}

void Population::takeOut(const LostBodies& bodies) {
    closeTapsOn(bodies);
    removeWithDependents(present_, refsTo(std::views::keys(bodies)), design_.bodies);
    forgetAbsent();
}

void Population::forgetAbsent() {
    joints_.forgetAbsent(present_);
    settings_.forgetIf([this](ItemRef item, const std::string&) { return !present_.contains(item); });
}

void Population::compose() {
    present_ = design_;
    gaps_.clear();
    for (std::size_t index = 0; index < spawned_.size(); ++index) {
        if (spawned_[index].body)
            present_.bodies.putAt(firstSpawnedSlot_ + index, spawned_[index].body);
        else
            gaps_.insert(gaps_.end(), index);
    }
    if (joints_.size() > 0) {
        JointCopier copier;
        forEachSpawned([&](const Body& body, const SpawnInfo& spawnInfo) { copier.noteBody(spawnInfo, body.id); });
        joints_.composeInto(present_, copier, design_);
    }
    forEachSpawned([this](const Body& body, const SpawnInfo& spawnInfo) {
        if (spawnInfo.fragment)
            attachJoints(present_, *spawnInfo.fragment, body.id);
    });
    settings_.applyTo(present_, design_);
    if (lost_)
        takeOut(*lost_);
}

void Population::follow(const Edit& edit) {
    settings_.forgetIf([&](ItemRef item, const std::string& key) {
        if (const BodyId templateId =
                item.kind <= ItemKind::Body && item != ItemRef() ? templateOf(item.body()) : kWorld;
            templateId != kWorld)
            item.id = number(templateId);
        const auto isEdited = [&](std::string_view which) {
            return propertyValue(design_, item, which) != propertyValue(edit.design, item, which);
        };
        return isEdited(key) || std::ranges::any_of(kFormulaTargets, [&](const FormulaTarget& target) {
                   return target.property == key && isEdited(target.formula);
               });
    });
    const Table<Body> before = std::exchange(design_, edit.design).bodies;
    firstSpawnedSlot_ = std::max(firstSpawnedSlot_, design_.bodies.slotCount());
    if (lost_) {
        LostBodies lost = *lost_;
        for (const MotionEdit& motion : edit.motions)
            lost.erase(motion.id);
        std::erase_if(lost, [&](const auto& entry) {
            const Body* body = design_.bodies.find(entry.first);
            return !body || (!body->moves() && before.find(entry.first)->moves());
        });
        setLost(std::move(lost));
    }
    for (Spawned& spawned : spawned_) {
        const Body* templateBody = design_.bodies.find(spawned.spawnInfo.templateId);
        if (!spawned.body || !templateBody || design_.bodies.contains(spawned.body->id))
            spawned = {};
        else if (templateBody != before.find(spawned.spawnInfo.templateId))
            spawned = spawnedOf(spawned.spawnInfo, spawned.body->id, spawned.body->start);
    }
    compose();
}

std::optional<BodyId> Population::spawn(const SpawnInfo& spawnInfo, const Motion& start) {
    if (!design_.bodies.contains(spawnInfo.templateId) || spawnedCount() >= kMaxSpawned)
        return std::nullopt;
    BodyId id{};
    do {
        id = BodyId{kFirstSpawnedId + idsTaken_};
        idsTaken_ = (idsTaken_ + 1) % kSpawnedIdCount;
    } while (present_.bodies.contains(id) || design_.bodies.contains(id));
    const std::size_t index = gaps_.empty() ? spawned_.size() : gaps_.extract(gaps_.begin()).value();
    spawned_.resize(std::max(spawned_.size(), index + 1));
    SpawnInfo complete = spawnInfo;
    if (complete.prefabCopy == kWorld)
        complete.prefabCopy = id;
    spawned_[index] = spawnedOf(complete, id, start);
    present_.bodies.putAt(firstSpawnedSlot_ + index, spawned_[index].body);
    return id;
}

ItemRefs Population::spawnPrefab(const ItemRefs& parts, const Pose& shift, std::int64_t step) {
    std::vector<BodyMotion> bodies;
    std::vector<SpawnedJoint> joints;
    for (const ItemRef part : parts) {
        if (part.kind == ItemKind::Joint)
            joints.push_back({.templateId = part.joint(), .shift = shift});
        if (part.kind != ItemKind::Body)
            continue;
        const Motion start = design_.startOf(part.body());
        const Pose place = shift * start.pose();
        bodies.push_back(
            {part.body(),
             {place.position, place.angle, rotated(start.linearVelocity, shift.angle), start.angularVelocity}});
        if (!problemsOf(bodies.back().motion).empty())
            return {};
    }
    if (spawnedCount() + bodies.size() > kMaxSpawned || joints_.size() + joints.size() > kMaxSpawned)
        return {};
    ItemRefs copies;
    JointCopier copier;
    const auto first = [&] { return copies.empty() ? kWorld : copies.front().body(); };
    for (const auto& [templateId, motion] : bodies) {
        copies.emplace_back(*spawn({templateId, {}, step, first()}, motion));
        copier.noteBody({.templateId = templateId, .prefabCopy = first()}, copies.back().body());
    }
    for (SpawnedJoint& joint : joints)
        joint.prefabCopy = first();
    for (const JointId id : joints_.spawn(std::move(joints), copier, design_, present_))
        copies.emplace_back(id);
    return copies;
}

std::vector<BodyId> Population::spawnFragments(SpawnInfo origin, std::int64_t step, std::span<const Fragment> fragments,
                                               std::span<const Motion> motions) {
    std::vector<BodyId> ids;
    if (spawnedCount() + fragments.size() > kMaxSpawned ||
        std::ranges::any_of(motions, [](const Motion& motion) { return !problemsOf(motion).empty(); }))
        return ids;
    origin.step = origin.emitter ? origin.step : step; // An emitter's fragments leave when the whole would have.
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        origin.fragment = fragments[i];
        ids.push_back(*spawn(origin, motions[i]));
        attachJoints(present_, fragments[i], ids.back());
        joints_.followWelds(fragments[i], ids.back());
    }
    return ids;
}

void Population::stick(BodyId a, BodyId b, const Pose& pose) {
    JointCopier copier;
    if (joints_.size() < kMaxSpawned)
        joints_.spawn({{.shift = pose, .stuck = std::pair(a, b)}}, copier, design_, present_);
}

bool Population::removeSpawned(std::span<const JointId> joints) {
    ItemRefs spawned = refsTo(joints);
    std::erase_if(spawned, [this](ItemRef joint) { return design_.contains(joint); });
    if (spawned.empty())
        return false;
    removeWithDependents(present_, spawned, design_.bodies);
    forgetAbsent();
    return true;
}

std::optional<Problem> Population::alter(const Scene& changed) {
    const Patch patch = patchBetween(present_, changed);
    Scene withTemplates = changed;
    for (const Change<Emitter>& change : ofKind<Emitter>(patch)) {
        if (!changed.bodies.contains(change.after->templateId))
            withTemplates.bodies.put(*design_.bodies.find(change.after->templateId));
    }
    if (const Problems problems = problemsOf(withTemplates, patch); !problems.empty())
        return problems.front();
    settings_.note(present_, changed, patch);
    present_ = changed;
    if (lost_)
        closeTapsOn(*lost_);
    return std::nullopt;
}

void Population::hide(std::span<const BodyId> ids) {
    Scene changed = present_;
    for (const BodyId id : ids)
        changed.metadata.set(id, {.hidden = true});
    alter(changed);
}

void Population::remove(const LostBodies& leaving) {
    LostBodies ofDesign;
    bool mayDangle = false;
    bool returnsJoints = false;
    for (const auto& [id, motion] : leaving) {
        if (const Slot slot = *present_.bodies.slotOf(id); slot < firstSpawnedSlot_) {
            ofDesign.emplace(id, motion);
        } else { // Only spawned joints refer to it, and those that a fragment has inherited.
            const std::optional<Fragment>& fragment = spawned_[slot - firstSpawnedSlot_].spawnInfo.fragment;
            mayDangle |= joints_.size() > 0;
            returnsJoints |= fragment && !fragment->joints.empty();
            present_.metadata.set(id, {});
            spawned_[slot - firstSpawnedSlot_] = {};
            gaps_.insert(slot - firstSpawnedSlot_);
            present_.bodies.remove(id);
            settings_.forgetBody(id);
        }
    }
    if (mayDangle) {
        removeDangling(present_, design_.bodies);
        forgetAbsent();
    }
    if (!ofDesign.empty()) {
        takeOut(ofDesign);
        if (lost_)
            ofDesign.insert(lost_->begin(), lost_->end());
        setLost(std::move(ofDesign));
    }
    if (returnsJoints) // They go back to the design's bodies, which may be in the run again.
        compose();
}

void Population::capture(CaptureSections& sections) const {
    sections[SectionTag::Lost] = {captureLost()};
    sections[SectionTag::Spawned] = {captureSpawned()};
    sections[SectionTag::Prefabs] = {capturePrefabs()};
    sections[SectionTag::Fragments] = {captureFragments()};
    sections[SectionTag::Settings] = {settings_.capture()};
}

Bytes Population::capturePrefabs() const {
    ByteWriter copies;
    forEachSpawned([&](const Body& body, const SpawnInfo& spawnInfo) {
        if (spawnInfo.prefabCopy) {
            copies.put(body.id);
            copies.put(*spawnInfo.prefabCopy);
        }
    });
    if (copies.bytes().empty() && joints_.isUnused())
        return {};
    ByteWriter out;
    out.putBlock(copies.bytes());
    joints_.capture(out);
    return out.bytes();
}

Bytes Population::captureFragments() const {
    ByteWriter out;
    forEachSpawned([&](const Body& body, const SpawnInfo& spawnInfo) {
        if (spawnInfo.fragment) {
            out.put(body.id);
            putFragment(out, *spawnInfo.fragment);
        }
    });
    return out.bytes();
}

Bytes Population::captureLost() const {
    ByteWriter out;
    if (lost_) {
        for (const auto& [id, motion] : *lost_)
            putBodyMotion(out, id, motion);
    }
    return out.bytes();
}

Bytes Population::captureSpawned() const {
    if (idsTaken_ == 0 && spawned_.size() == gaps_.size())
        return {};
    ByteWriter out;
    out.put(idsTaken_);
    for (std::size_t index = 0; index < spawned_.size(); ++index) {
        if (const auto& [spawnInfo, body] = spawned_[index]; body) {
            out.putCount(index);
            out.put(spawnInfo.templateId);
            out.put(spawnInfo.emitter ? number(*spawnInfo.emitter) : UINT32_MAX);
            out.put(spawnInfo.step);
            putBodyMotion(out, body->id, body->start);
        }
    }
    return out.bytes();
}

void Population::restore(const std::function<ByteReader(SectionTag)>& readerOf) {
    settings_.restore(readerOf(SectionTag::Settings));
    std::map<BodyId, std::optional<BodyId>> prefabCopies;
    if (ByteReader prefabs = readerOf(SectionTag::Prefabs); !prefabs.atEnd()) {
        const Bytes copies = prefabs.takeBlock();
        for (ByteReader in(copies, true); !in.atEnd();)
            prefabCopies.insert({in.take<BodyId>(), in.take<BodyId>()});
        joints_.restore(prefabs);
    }
    std::map<BodyId, std::optional<Fragment>> fragmentOf;
    for (ByteReader in = readerOf(SectionTag::Fragments); !in.atEnd();)
        fragmentOf.insert({in.take<BodyId>(), takeFragment(in)});
    ByteReader lost = readerOf(SectionTag::Lost);
    ByteReader spawned = readerOf(SectionTag::Spawned);
    LostBodies left;
    while (!lost.atEnd()) {
        const auto [id, motion] = takeBodyMotion(lost);
        ByteReader::require(design_.bodies.contains(id));
        left[id] = motion;
    }
    setLost(std::move(left));

    idsTaken_ = spawned.atEnd() ? 0 : spawned.take<std::uint32_t>() % kSpawnedIdCount;
    for (std::set<BodyId> seen; !spawned.atEnd();) {
        const auto index = spawned.take<std::uint32_t>();
        SpawnInfo spawnInfo{spawned.take<BodyId>(), spawned.take<EmitterId>(), spawned.take<std::int64_t>()};
        if (number(*spawnInfo.emitter) == UINT32_MAX)
            spawnInfo.emitter.reset();
        const auto [id, start] = takeBodyMotion(spawned);
        ByteReader::require(index >= spawned_.size() && index < kMaxSpawned &&
                            design_.bodies.contains(spawnInfo.templateId) && spawnInfo.step >= 0 &&
                            number(id) <= kMaxId && !design_.bodies.contains(id) && seen.insert(id).second);
        spawnInfo.prefabCopy = prefabCopies[id];
        spawnInfo.fragment = fragmentOf[id];
        spawned_.resize(index);
        spawned_.push_back(spawnedOf(spawnInfo, id, start));
    }
    compose();
}

} // namespace topple
