#include "model/run/spawned_joints.h"

#include <ranges>

namespace topple {
namespace {

/// In a capture, this stands for the template of a weld between stuck bodies, whose ids follow.
constexpr JointId kNoTemplate{UINT32_MAX};

/// The copies of a hidden prefab show. A joint that is hidden between bodies that show stays hidden in each copy.
void putJoint(Joint joint, std::uint32_t index, const SpawnedJoint& spawned, const Scene& design, Scene& present) {
    const auto [a, b] = spawned.stuck ? *spawned.stuck : design.bodiesOf(*design.joints.find(spawned.templateId));
    const auto isHidden = [&](BodyId id) { return id != kWorld && design.metadata.of(id).hidden; };
    present.metadata.set(joint.id, {.hidden = spawned.stuck || (design.metadata.of(spawned.templateId).hidden &&
                                                                !isHidden(a) && !isHidden(b))});
    present.joints.putAt(design.joints.slotCount() + index, std::make_shared<const Joint>(std::move(joint)));
}

} // namespace

std::vector<SpawnedJoint> SpawnedJoints::list() const {
    const auto joints = std::views::values(byIndex_);
    return {joints.begin(), joints.end()};
}

std::vector<JointId> SpawnedJoints::spawn(std::vector<SpawnedJoint> joints, JointCopier& copier, const Scene& design,
                                          Scene& present) {
    for (SpawnedJoint& joint : joints) {
        do {
            joint.id = JointId{kFirstSpawnedId + idsTaken_};
            idsTaken_ = (idsTaken_ + 1) % kSpawnedIdCount;
        } while (present.contains(joint.id) || design.contains(joint.id));
    }
    std::vector<JointId> ids;
    std::uint32_t free = 0;
    copier.copy(joints, design, present, [&](std::size_t which, Joint joint) {
        while (!byIndex_.try_emplace(free, joints[which]).second)
            ++free;
        putJoint(std::move(joint), free, joints[which], design, present);
        return ids.emplace_back(joints[which].id);
    });
    return ids;
}

void SpawnedJoints::composeInto(Scene& present, JointCopier& copier, const Scene& design) {
    const std::vector<SpawnedJoint> joints = list();
    const auto keys = std::views::keys(byIndex_);
    const std::vector<std::uint32_t> indices(keys.begin(), keys.end());
    byIndex_.clear();
    copier.copy(joints, design, present, [&](std::size_t which, Joint joint) {
        putJoint(std::move(joint), indices[which], joints[which], design, present);
        return (byIndex_[indices[which]] = joints[which]).id;
    });
}

void SpawnedJoints::followWelds(const Fragment& fragment, BodyId body) {
    for (const auto [id, isB] : fragment.joints) {
        for (SpawnedJoint& joint : std::views::values(byIndex_)) {
            if (joint.id == id && joint.stuck)
                (isB ? joint.stuck->second : joint.stuck->first) = body;
        }
    }
}

void SpawnedJoints::forgetAbsent(const Scene& present) {
    std::erase_if(byIndex_, [&](const auto& entry) { return !present.contains(entry.second.id); });
}

void SpawnedJoints::resume(const std::vector<SpawnedJoint>& joints) {
    for (const SpawnedJoint& joint : std::span(joints).first(std::min(joints.size(), kMaxSpawned)))
        byIndex_.emplace(byIndex_.size(), joint);
}

void SpawnedJoints::capture(ByteWriter& out) const {
    out.put(idsTaken_);
    for (const auto& [index, joint] : byIndex_) {
        for (const std::uint32_t word :
             {index, number(joint.id), number(joint.stuck ? kNoTemplate : joint.templateId), number(joint.prefabCopy)})
            out.put(word);
        for (const float value : {joint.shift.position.x, joint.shift.position.y, joint.shift.angle})
            out.put(value);
        if (joint.stuck) {
            out.put(joint.stuck->first);
            out.put(joint.stuck->second);
        }
    }
}

void SpawnedJoints::restore(ByteReader& in) {
    idsTaken_ = in.take<std::uint32_t>() % kSpawnedIdCount;
    while (!in.atEnd()) {
        const auto index = in.take<std::uint32_t>();
        SpawnedJoint joint{in.take<JointId>(),
                           in.take<JointId>(),
                           in.take<BodyId>(),
                           {{in.takeFloat(), in.takeFloat()}, in.takeFloat()}};
        if (joint.templateId == kNoTemplate) {
            joint.templateId = {};
            joint.stuck = std::pair<BodyId, BodyId>{in.take<BodyId>(), in.take<BodyId>()};
        }
        ByteReader::require(index < kMaxSpawned && number(joint.id) <= kMaxId && byIndex_.emplace(index, joint).second);
    }
}

} // namespace topple
