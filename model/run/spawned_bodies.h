#pragma once

#include "model/run/capture_sections.h"
#include "model/scene/state/spawning.h"

#include <set>

namespace topple {

/// The bodies that have come into a run as copies of the design's, or as fragments. Their slots follow those of the
/// design's bodies, and are used again.
class SpawnedBodies {
public:
    explicit SpawnedBodies(const Scene& design) : firstSlot_(design.bodies.slotCount()) {}

    std::size_t size() const { return entries_.size() - gaps_.size(); }
    /// This slot rises as the design grows.
    Slot firstSlot() const { return firstSlot_; }
    /// Null for a slot of the design.
    const SpawnInfo* infoAt(Slot slot) const { return slot < firstSlot_ ? nullptr : &entries_[slot - firstSlot_].info; }
    /// The templates by slot, from firstSlot().
    std::vector<BodyId> templateIds() const;
    /// Calls visit(body, spawnInfo) in the order of their slots.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const auto& [info, body] : entries_) {
            if (body)
                visit(*body, info);
        }
    }

    /// Adds an enabled copy of the template to the present scene, with a new id and the lowest free slot. With kWorld
    /// for its prefab's copy, it is the first body of a new one.
    BodyId spawn(SpawnInfo info, const Motion& start, const Scene& design, Scene& present);
    void forget(Slot slot);
    /// Copies the templates that have changed since then anew, and forgets the copies of those that are gone.
    void follow(const Table<Body>& before, const Scene& design);
    /// Adds all to a scene that has none of them yet.
    void composeInto(Scene& present) const;

    /// Takes them from a moment's readable values.
    void resume(const Moment& moment, const Scene& design);
    /// Writes the sections Spawned and Fragments.
    void capture(CaptureSections& sections) const;
    /// Says which bodies came with which copy of a prefab.
    Bytes capturePrefabCopies() const;
    /// Throws DamagedBytes.
    void restore(const SectionReaders& readerOf, const Bytes& prefabCopies, const Scene& design);

private:
    struct Entry {
        SpawnInfo info;
        std::shared_ptr<const Body> body; ///< Null in a gap.
    };

    static Entry entryFor(const SpawnInfo& info, BodyId id, const Motion& start, const Scene& design);
    Bytes captureEntries() const;

    Slot firstSlot_;
    std::vector<Entry> entries_;
    std::set<std::size_t> gaps_;
    std::uint32_t idsTaken_ = 0; ///< Wraps around at kSpawnedIdCount.
};

} // namespace topple
