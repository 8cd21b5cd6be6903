#pragma once

#include "model/physics/common/tuning.h"
#include "model/physics/common/vec.h"
#include "model/scene/state/free_body.h"

#include <algorithm>
#include <map>

namespace topple::solver {

/// Adds up the impulses that contacts and forces give a few bodies in one step. Weight and joints are not in it.
class ImpulseRecorder {
public:
    struct Entry {
        Cause cause = Cause::Other;
        Vec impulse;
        BodyId other = kWorld; ///< The other body and the normal tell contacts apart.
        Vec normal;
        Vec arm; ///< From the centre of mass to where it acts, on average.
    };

    void watch(BodyId body) { entries_[body]; }
    const std::vector<Entry>& of(BodyId body) const { return entries_.at(body); }

    /// A recorder that watches the same bodies, for another thread.
    ImpulseRecorder withoutEntries() const {
        ImpulseRecorder other;
        for (const auto& [body, entries] : entries_)
            other.watch(body);
        return other;
    }
    void add(const ImpulseRecorder& other) {
        for (const auto& [body, entries] : other.entries_) {
            for (const Entry& entry : entries)
                add(body, entry);
        }
    }

    void add(BodyId body, const Entry& entry) {
        const auto watched = entries_.find(body);
        if (watched == entries_.end() || entry.impulse == Vec{})
            return;
        const auto same = std::ranges::find_if(watched->second, [&](const Entry& known) {
            return known.cause == entry.cause && known.other == entry.other &&
                   (known.normal - entry.normal).length() < tuning::kSameNormal;
        });
        if (same == watched->second.end())
            return watched->second.push_back(entry);
        same->arm +=
            (entry.arm - same->arm) * (entry.impulse.length() / (entry.impulse.length() + same->impulse.length()));
        same->impulse += entry.impulse;
    }

    /// The impulses act on b, along the normal and along its perp().
    void addContact(BodyId a, BodyId b, Vec normal, double normalImpulse, double tangentImpulse, Vec armA, Vec armB) {
        add(a, {Cause::Normal, normal * -normalImpulse, b, -normal, armA});
        add(a, {Cause::Friction, normal.perp() * -tangentImpulse, b, -normal, armA});
        add(b, {Cause::Normal, normal * normalImpulse, a, normal, armB});
        add(b, {Cause::Friction, normal.perp() * tangentImpulse, a, normal, armB});
    }

private:
    std::map<BodyId, std::vector<Entry>> entries_;
};

} // namespace topple::solver
