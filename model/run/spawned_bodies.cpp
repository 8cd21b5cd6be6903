#include "model/run/spawned_bodies.h"

#include "model/scene/state/fracture.h"

namespace topple {
namespace {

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

SpawnedBodies::Entry SpawnedBodies::entryFor(const SpawnInfo& info, BodyId id, const Motion& start,
                                             const Scene& design) {
    Body body = spawnedCopyOf(*design.bodies.find(info.templateId), info);
    body.color = displayColor(body); // The copy's default colour would follow from its own id.
    body.id = id;
    body.start = start;
    body.start.awake = true;
    return {info, std::make_shared<const Body>(std::move(body))};
}

std::vector<BodyId> SpawnedBodies::templateIds() const {
    std::vector<BodyId> all(entries_.size());
    std::ranges::transform(entries_, all.begin(), [](const Entry& entry) { return entry.info.templateId; });
    return all;
}

BodyId SpawnedBodies::spawn(SpawnInfo info, const Motion& start, const Scene& design, Scene& present) {
    BodyId id{};
    do {
        id = BodyId{kFirstSpawnedId + idsTaken_};
        idsTaken_ = (idsTaken_ + 1) % kSpawnedIdCount;
    } while (present.bodies.contains(id) || design.bodies.contains(id));
    const std::size_t index = gaps_.empty() ? entries_.size() : gaps_.extract(gaps_.begin()).value();
    entries_.resize(std::max(entries_.size(), index + 1));
    if (info.prefabCopy == kWorld)
        info.prefabCopy = id;
    entries_[index] = entryFor(info, id, start, design);
    present.bodies.putAt(firstSlot_ + index, entries_[index].body);
    return id;
}

void SpawnedBodies::forget(Slot slot) {
    entries_[slot - firstSlot_] = {};
    gaps_.insert(slot - firstSlot_);
}

void SpawnedBodies::follow(const Table<Body>& before, const Scene& design) {
    firstSlot_ = std::max(firstSlot_, design.bodies.slotCount());
    for (Slot slot = firstSlot_; Entry & entry : entries_) {
        const Body* templateBody = design.bodies.find(entry.info.templateId);
        if (!entry.body || !templateBody || design.bodies.contains(entry.body->id))
            forget(slot);
        else if (templateBody != before.find(entry.info.templateId))
            entry = entryFor(entry.info, entry.body->id, entry.body->start, design);
        ++slot;
    }
}

void SpawnedBodies::composeInto(Scene& present) const {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].body)
            present.bodies.putAt(firstSlot_ + index, entries_[index].body);
    }
}

void SpawnedBodies::resume(const Moment& moment, const Scene& design) {
    for (std::set<BodyId> seen; const auto& [id, info, motion] : moment.spawned) {
        if (design.bodies.contains(info.templateId) && !design.bodies.contains(id) && entries_.size() < kMaxSpawned &&
            seen.insert(id).second) {
            entries_.push_back(entryFor(info, id, motion, design));
            idsTaken_ =
                std::max(idsTaken_, (std::max(number(id) + 1, kFirstSpawnedId) - kFirstSpawnedId) % kSpawnedIdCount);
        }
    }
}

void SpawnedBodies::capture(CaptureSections& sections) const {
    ByteWriter fragments;
    forEach([&](const Body& body, const SpawnInfo& info) {
        if (info.fragment) {
            fragments.put(body.id);
            putFragment(fragments, *info.fragment);
        }
    });
    sections[SectionTag::Spawned] = {captureEntries()};
    sections[SectionTag::Fragments] = {fragments.bytes()};
}

Bytes SpawnedBodies::capturePrefabCopies() const {
    ByteWriter out;
    forEach([&](const Body& body, const SpawnInfo& info) {
        if (info.prefabCopy) {
            out.put(body.id);
            out.put(*info.prefabCopy);
        }
    });
    return out.bytes();
}

Bytes SpawnedBodies::captureEntries() const {
    if (idsTaken_ == 0 && size() == 0)
        return {};
    ByteWriter out;
    out.put(idsTaken_);
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (const auto& [info, body] = entries_[index]; body) {
            out.putCount(index);
            out.put(info.templateId);
            out.put(info.emitter ? number(*info.emitter) : UINT32_MAX);
            out.put(info.step);
            putBodyMotion(out, body->id, body->start);
        }
    }
    return out.bytes();
}

void SpawnedBodies::restore(const SectionReaders& readerOf, const Bytes& prefabCopies, const Scene& design) {
    std::map<BodyId, std::optional<BodyId>> prefabCopyOf;
    for (ByteReader in(prefabCopies, true); !in.atEnd();)
        prefabCopyOf.insert({in.take<BodyId>(), in.take<BodyId>()});
    std::map<BodyId, std::optional<Fragment>> fragmentOf;
    for (ByteReader in = readerOf(SectionTag::Fragments); !in.atEnd();)
        fragmentOf.insert({in.take<BodyId>(), takeFragment(in)});

    ByteReader in = readerOf(SectionTag::Spawned);
    idsTaken_ = in.atEnd() ? 0 : in.take<std::uint32_t>() % kSpawnedIdCount;
    for (std::set<BodyId> seen; !in.atEnd();) {
        const auto index = in.take<std::uint32_t>();
        SpawnInfo info{in.take<BodyId>(), in.take<EmitterId>(), in.take<std::int64_t>()};
        if (number(*info.emitter) == UINT32_MAX)
            info.emitter.reset();
        const auto [id, start] = takeBodyMotion(in);
        ByteReader::require(index >= entries_.size() && index < kMaxSpawned &&
                            design.bodies.contains(info.templateId) && info.step >= 0 && number(id) <= kMaxId &&
                            !design.bodies.contains(id) && seen.insert(id).second);
        info.prefabCopy = prefabCopyOf[id];
        info.fragment = fragmentOf[id];
        for (; entries_.size() < index; entries_.emplace_back())
            gaps_.insert(gaps_.end(), entries_.size());
        entries_.push_back(entryFor(info, id, start, design));
    }
}

} // namespace topple
