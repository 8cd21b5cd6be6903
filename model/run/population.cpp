#include "model/run/population.h"

#include "model/scene/structure.h"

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

} // namespace

Population::Born Population::bornOf(BodyId pattern, BodyId id, const Motion& start) const {
    Body body = *design_.bodies.find(pattern);
    body.id = id;
    body.start = start;
    body.start.awake = body.enabled = true;
    return {pattern, std::make_shared<const Body>(std::move(body))};
}

void Population::setLost(LostBodies lost) {
    lost_ = lost.empty() ? nullptr : std::make_shared<const LostBodies>(std::move(lost));
}

void Population::compose() {
    present_ = design_;
    if (lost_)
        removeWithDependents(present_, refsTo(std::views::keys(*lost_)));
    gaps_.clear();
    for (std::size_t index = 0; index < born_.size(); ++index) {
        if (born_[index].body)
            present_.bodies.putAt(firstBornSlot_ + index, born_[index].body);
        else
            gaps_.insert(gaps_.end(), index);
    }
}

void Population::follow(const Edit& edit) {
    const Table<Body> before = std::exchange(design_, edit.design).bodies;
    firstBornSlot_ = std::max(firstBornSlot_, design_.bodies.slotCount());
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
    for (Born& born : born_) {
        const Body* pattern = design_.bodies.find(born.pattern);
        if (!born.body || !pattern || design_.bodies.contains(born.body->id))
            born = {};
        else if (pattern != before.find(born.pattern))
            born = bornOf(born.pattern, born.body->id, born.body->start);
    }
    compose();
}

std::optional<BodyId> Population::bear(BodyId pattern, const Motion& start) {
    if (!design_.bodies.contains(pattern) || born_.size() - gaps_.size() >= kMaxBorn)
        return std::nullopt;
    BodyId id{};
    do {
        id = BodyId{kFirstBornId + idsTaken_};
        idsTaken_ = (idsTaken_ + 1) % kBornIdCount;
    } while (present_.bodies.contains(id) || design_.bodies.contains(id));
    const std::size_t index = gaps_.empty() ? born_.size() : gaps_.extract(gaps_.begin()).value();
    born_.resize(std::max(born_.size(), index + 1));
    born_[index] = bornOf(pattern, id, start);
    present_.bodies.putAt(firstBornSlot_ + index, born_[index].body);
    return id;
}

void Population::remove(const LostBodies& leaving) {
    LostBodies ofDesign;
    for (const auto& [id, motion] : leaving) {
        if (const Slot slot = *present_.bodies.slotOf(id); slot < firstBornSlot_) {
            ofDesign.emplace(id, motion);
        } else { // Nothing refers to it.
            born_[slot - firstBornSlot_] = {};
            gaps_.insert(slot - firstBornSlot_);
            present_.bodies.remove(id);
        }
    }
    if (ofDesign.empty())
        return;
    removeWithDependents(present_, refsTo(std::views::keys(ofDesign)));
    if (lost_)
        ofDesign.insert(lost_->begin(), lost_->end());
    setLost(std::move(ofDesign));
}

QByteArray Population::captureLost() const {
    ByteWriter out;
    if (lost_) {
        for (const auto& [id, motion] : *lost_)
            putBodyMotion(out, id, motion);
    }
    return out.bytes();
}

QByteArray Population::captureBorn() const {
    if (idsTaken_ == 0 && born_.size() == gaps_.size())
        return {};
    ByteWriter out;
    out.put(idsTaken_);
    for (std::size_t index = 0; index < born_.size(); ++index) {
        if (const auto& [pattern, body] = born_[index]; body) {
            out.putCount(index);
            out.put(pattern);
            putBodyMotion(out, body->id, body->start);
        }
    }
    return out.bytes();
}

void Population::restore(ByteReader lost, ByteReader born) {
    LostBodies left;
    while (!lost.atEnd()) {
        const auto [id, motion] = takeBodyMotion(lost);
        ByteReader::require(design_.bodies.contains(id));
        left[id] = motion;
    }
    setLost(std::move(left));

    idsTaken_ = born.atEnd() ? 0 : born.take<std::uint32_t>() % kBornIdCount;
    for (std::set<BodyId> seen; !born.atEnd();) {
        const auto index = born.take<std::uint32_t>();
        const auto pattern = born.take<BodyId>();
        const auto [id, start] = takeBodyMotion(born);
        ByteReader::require(index >= born_.size() && index < kMaxBorn && design_.bodies.contains(pattern) &&
                            number(id) <= kMaxId && !design_.bodies.contains(id) && seen.insert(id).second);
        born_.resize(index);
        born_.push_back(bornOf(pattern, id, start));
    }
    compose();
}

} // namespace topple
