#include "model/run/pointers.h"

namespace topple {

bool Pointers::apply(const PointerChange& change) {
    using enum PointerChange::Type;
    constexpr std::size_t kMostPointers = 1000;
    const auto known = std::ranges::find(held_, change.hand, &HeldPointer::hand);
    const bool wasHeld = known != held_.end();
    if (!isWithinWorld(change.point) || (!wasHeld && (change.type != Down || held_.size() == kMostPointers)))
        return false;
    if (change.type == Up)
        held_.erase(known);
    else if (wasHeld)
        known->point = change.point;
    else
        held_.push_back({change.hand, change.point, change.pulled});
    return change.type == Up || !wasHeld;
}

void Pointers::addReleases(std::vector<Input>& inputs) const {
    for (const HeldPointer& pointer : held_)
        inputs.emplace_back(PointerChange{pointer.hand, PointerChange::Type::Up, pointer.point});
}

Bytes Pointers::capture() const {
    ByteWriter out;
    for (const auto& [hand, point, pulled] : held_) {
        out.put(hand);
        out.put(point.x);
        out.put(point.y);
        out.put(pulled);
    }
    return out.bytes();
}

void Pointers::restore(ByteReader in) {
    while (!in.atEnd())
        apply(
            {in.take<std::uint32_t>(), PointerChange::Type::Down, {in.takeFloat(), in.takeFloat()}, in.take<BodyId>()});
}

} // namespace topple
