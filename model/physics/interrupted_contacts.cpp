#include "model/physics/interrupted_contacts.h"

#include "model/core/byte_stream.h"

namespace topple {

void InterruptedContacts::add(BodyId a, BodyId b, bool sensor) {
    ContactEvent& separation = pairs_[keyOfBodies(a, b)];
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
        if (const ContactEvent& separation = entry->second; isAbsent(separation.a) || isAbsent(separation.b)) {
            events.push_back(separation);
            entry = pairs_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void InterruptedContacts::correct(const Scene& scene, const Backend& backend, std::vector<ContactEvent>& events) {
    if (pairs_.empty())
        return;
    const std::vector<ContactEvent> logged = std::exchange(events, {});
    separateAbsent(scene, events);
    // The first event of a pair shows that the back end knows it again. If that is a beginning, it is no news.
    for (const ContactEvent& event : logged) {
        if (pairs_.erase(keyOfBodies(event.a, event.b)) == 0 || !event.begins)
            events.push_back(event);
    }
    // The back end has either kept the rest, or they have parted.
    std::set<BodyId> bodies;
    for (const auto& [key, separation] : pairs_)
        bodies.insert(separation.b);
    for (const Touch& touch : backend.touchesOf(bodies))
        pairs_.erase(keyOfBodies(touch.a, touch.b));
    for (const auto& [key, separation] : std::exchange(pairs_, {}))
        events.push_back(separation);
}

Bytes InterruptedContacts::capture() const {
    ByteWriter out;
    for (const auto& [key, separation] : pairs_) {
        out.put(separation.a);
        out.put(separation.b);
        out.put(separation.sensor);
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
