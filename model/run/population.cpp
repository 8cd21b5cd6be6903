#include "model/run/population.h"

#include "model/fields/formulas.h"
#include "model/scene/state/fracture.h"
#include "model/scene/structure.h"
#include "model/scene/validation.h"

#include <ranges>

namespace topple {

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
    bodies_.resume(moment, design);
    joints_.resume(moment.spawnedJoints);
    compose();
}

BodyId Population::templateOf(BodyId id) const {
    const auto slot = present_.bodies.slotOf(id);
    const SpawnInfo* info = slot ? bodies_.infoAt(*slot) : nullptr;
    return info ? info->templateId : kWorld;
}

SpawnInfo Population::originOf(BodyId id) const {
    const SpawnInfo* info = bodies_.infoAt(*present_.bodies.slotOf(id));
    return info ? *info : SpawnInfo{id};
}

std::set<BodyId> Population::fragments() const {
    std::set<BodyId> ids;
    bodies_.forEach([&](const Body& body, const SpawnInfo& spawnInfo) {
        if (spawnInfo.fragment)
            ids.insert(body.id);
    });
    return ids;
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
    bodies_.composeInto(present_);
    if (joints_.size() > 0) {
        JointCopier copier;
        bodies_.forEach([&](const Body& body, const SpawnInfo& spawnInfo) { copier.noteBody(spawnInfo, body.id); });
        joints_.composeInto(present_, copier, design_);
    }
    bodies_.forEach([this](const Body& body, const SpawnInfo& spawnInfo) {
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
    bodies_.follow(before, design_);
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
    compose();
}

std::optional<BodyId> Population::spawn(const SpawnInfo& spawnInfo, const Motion& start) {
    if (!design_.bodies.contains(spawnInfo.templateId) || bodies_.size() >= kMaxSpawned)
        return std::nullopt;
    return bodies_.spawn(spawnInfo, start, design_, present_);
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
    if (bodies_.size() + bodies.size() > kMaxSpawned || joints_.size() + joints.size() > kMaxSpawned)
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

std::vector<BodyId> Population::spawnFragments(BodyId whole, std::int64_t step, std::span<const Fragment> fragments,
                                               std::span<const Motion> motions) {
    std::vector<BodyId> ids;
    if (bodies_.size() + fragments.size() > kMaxSpawned ||
        std::ranges::any_of(motions, [](const Motion& motion) { return !problemsOf(motion).empty(); }))
        return ids;
    SpawnInfo origin = originOf(whole);
    origin.step = origin.emitter ? origin.step : step; // An emitter's fragments leave when the whole would have.
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        origin.fragment = fragments[i];
        ids.push_back(*spawn(origin, motions[i]));
        attachJoints(present_, fragments[i], ids.back());
        joints_.followWelds(fragments[i], ids.back());
    }
    if (present_.metadata.of(whole).hidden) {
        Scene changed = present_;
        for (const BodyId id : ids)
            changed.metadata.set(id, {.hidden = true});
        alter(changed);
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

void Population::remove(const LostBodies& leaving) {
    LostBodies ofDesign;
    bool mayDangle = false;
    bool returnsJoints = false;
    for (const auto& [id, motion] : leaving) {
        if (const Slot slot = *present_.bodies.slotOf(id); !bodies_.infoAt(slot)) {
            ofDesign.emplace(id, motion);
        } else { // Only spawned joints refer to it, and those that a fragment has inherited.
            const std::optional<Fragment>& fragment = bodies_.infoAt(slot)->fragment;
            mayDangle |= joints_.size() > 0;
            returnsJoints |= fragment && !fragment->joints.empty();
            present_.metadata.set(id, {});
            bodies_.forget(slot);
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
    ByteWriter lost;
    if (lost_) {
        for (const auto& [id, motion] : *lost_)
            putBodyMotion(lost, id, motion);
    }
    ByteWriter prefabs;
    if (const Bytes copies = bodies_.capturePrefabCopies(); !copies.empty() || !joints_.isUnused()) {
        prefabs.putBlock(copies);
        joints_.capture(prefabs);
    }
    sections[SectionTag::Lost] = {lost.bytes()};
    sections[SectionTag::Prefabs] = {prefabs.bytes()};
    sections[SectionTag::Settings] = {settings_.capture()};
    bodies_.capture(sections);
}

void Population::restore(const SectionReaders& readerOf) {
    settings_.restore(readerOf(SectionTag::Settings));
    Bytes prefabCopies;
    if (ByteReader prefabs = readerOf(SectionTag::Prefabs); !prefabs.atEnd()) {
        prefabCopies = prefabs.takeBlock();
        joints_.restore(prefabs);
    }
    bodies_.restore(readerOf, prefabCopies, design_);
    LostBodies left;
    for (ByteReader in = readerOf(SectionTag::Lost); !in.atEnd();) {
        const auto [id, motion] = takeBodyMotion(in);
        ByteReader::require(design_.bodies.contains(id));
        left[id] = motion;
    }
    setLost(std::move(left));
    compose();
}

} // namespace topple
