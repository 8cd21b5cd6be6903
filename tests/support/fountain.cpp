#include "tests/support/fountain.h"

#include "model/run/capture_sections.h"

#include <bit>

namespace topple::test {

SystemTypes Fountain::alone() {
    static const std::array types{
        SystemType{kFirstSystemTag, 1, [] { return std::unique_ptr<System>(std::make_unique<Fountain>()); }}};
    return types;
}

std::optional<Halt> Fountain::beforeStep(Run& run) {
    if (++steps_ % 7 == 0 && !thrown_.empty())
        run.setMotion(thrown_.back(), {.angularVelocity = float(steps_ % 5)});
    return std::nullopt;
}

std::optional<Halt> Fountain::afterStep(Run& run, const StepEvents& events) {
    for (const ContactEvent& contact : events.contacts) {
        contactHash_ = 31 * contactHash_ + number(contact.a) + 7 * number(contact.b) +
                       std::bit_cast<std::uint32_t>(contact.impulse);
        if (contact.impulse > 40 && number(contact.a) > 1)
            run.remove({contact.a});
    }
    const Table<Body>& bodies = run.design().bodies;
    if (run.step() % 10 != 0 || bodies.empty())
        return std::nullopt;
    const BodyId templateId = std::next(bodies.begin(), std::ssize(bodies) - 1)->id;
    if (const auto id = run.spawn(templateId, {{float(contactHash_ % 9) - 4, 2}, 0, {0, -3}}))
        thrown_.push_back(*id);
    for (; thrown_.size() > kKept; thrown_.pop_front())
        run.remove({thrown_.front()});
    return std::nullopt;
}

void Fountain::capture(ByteWriter& out) const {
    out.put(contactHash_);
    out.put(steps_);
    for (const BodyId id : thrown_)
        out.put(id);
}

void Fountain::restore(const Run&, ByteReader& in) {
    contactHash_ = in.take<std::uint32_t>();
    steps_ = in.take<std::uint32_t>();
    while (!in.atEnd())
        thrown_.push_back(in.take<BodyId>());
}

} // namespace topple::test
