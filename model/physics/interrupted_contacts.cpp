#include "model/physics/interrupted_contacts.h"

#include "model/core/byte_stream.h"

namespace topple {

void InterruptedContacts::add(BodyId a, BodyId b, bool sensor) {
    ContactEvent& separation = pairs_[keyOfBodies(a, b)].separation;
    separation = {std::min(a, b), std::max(a, b), false, 0, sensor || separation.sensor};
}

void InterruptedContacts::add(std::span<const Touch> touches) {
    for (const Touch& touch : touches)
        add(touch.a, touch.b, touch.isSensor());
}

void InterruptedContacts::separateAbsent(const Scene& scene, std::vector<ContactEvent>& events) {
    const auto isAbsent = [&](BodyId id) {
        const Body* body = scene.bodies.find(id);
        return !body || !body->enabled;
    };
    for (auto entry = pairs_.begin(); entry != pairs_.end();) {
        if (const ContactEvent& separation = entry->second.separation;
            isAbsent(separation.a) || isAbsent(separation.b)) {
            events.push_back(separation);
            entry = pairs_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void InterruptedContacts::beginStep(Backend& backend, std::vector<ContactEvent>& events) {
    const Scene& scene = backend.shared().scene;
    separateAbsent(scene, events);
    const auto isAwake = [&](BodyId id) { return backend.motionOf(*scene.bodies.slotOf(id)).awake; };
    for (auto& [key, pair] : pairs_) {
        const BodyId a = pair.separation.a;
        const BodyId b = pair.separation.b;
        pair.sleeps = !isAwake(a) && !isAwake(b) && (scene.bodies.find(a)->moves() || scene.bodies.find(b)->moves());
    }
}

void InterruptedContacts::endStep(const Backend& backend, std::vector<ContactEvent>& events) {
    if (pairs_.empty())
        return;
    // The first event of a pair shows that the back end knows it again. If that is a beginning, it is no news.
    std::vector<ContactEvent> news;
    for (const ContactEvent& event : events) {
        if (pairs_.erase(keyOfBodies(event.a, event.b)) == 0 || !event.begins)
            news.push_back(event);
    }
    events = std::move(news);

    std::set<BodyId> awake;
    for (const auto& [key, pair] : pairs_) {
        if (!pair.sleeps)
            awake.insert(pair.separation.b);
    }
    if (awake.empty())
        return;
    for (const Touch& touch : backend.touchesOf(awake))
        pairs_.erase(keyOfBodies(touch.a, touch.b));
    for (const auto& [key, pair] : pairs_) {
        if (!pair.sleeps)
            events.push_back(pair.separation);
    }
    std::erase_if(pairs_, [](const auto& entry) { return !entry.second.sleeps; });
}

Bytes InterruptedContacts::capture() const {
    ByteWriter out;
    for (const auto& [key, pair] : pairs_) {
        out.put(pair.separation.a);
        out.put(pair.separation.b);
        out.put(pair.separation.sensor);
    }
    return out.bytes();
}

void InterruptedContacts::restore(const Bytes& bytes) {
    for (ByteReader in(bytes, true); !in.atEnd();) {
        const auto a = in.take<BodyId>();
        const auto b = in.take<BodyId>();
        add(a, b, in.takeFlag());
    }
}

} // namespace topple
