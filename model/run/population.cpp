#include "model/run/population.h"

#include "model/scene/structure.h"
#include "model/scene/validation.h"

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
    for (std::set<BodyId> seen; const auto& [id, birth, motion] : moment.born) {
        if (design.bodies.contains(birth.pattern) && !design.bodies.contains(id) && born_.size() < kMaxBorn &&
            seen.insert(id).second) {
            born_.push_back(bornOf(birth, id, motion));
            idsTaken_ = std::max(idsTaken_, (std::max(number(id) + 1, kFirstBornId) - kFirstBornId) % kBornIdCount);
        }
    }
    compose();
}

BodyId Population::patternOf(BodyId id) const {
    const auto slot = present_.bodies.slotOf(id);
    return slot && *slot >= firstBornSlot_ ? born_[*slot - firstBornSlot_].birth.pattern : kWorld;
}

std::vector<BodyId> Population::patterns() const {
    std::vector<BodyId> all(born_.size());
    std::ranges::transform(born_, all.begin(), [](const Born& born) { return born.birth.pattern; });
    return all;
}

Population::Born Population::bornOf(const Birth& birth, BodyId id, const Motion& start) const {
    Body body = *design_.bodies.find(birth.pattern);
    body.color = displayColor(body); // Its own would follow from its id.
    body.id = id;
    body.start = start;
    body.start.awake = body.enabled = true;
    return {birth, std::make_shared<const Body>(std::move(body))};
}

void Population::setLost(LostBodies lost) {
    lost_ = lost.empty() ? nullptr : std::make_shared<const LostBodies>(std::move(lost));
}

void Population::takeOut(const LostBodies& bodies) {
    removeWithDependents(present_, refsTo(std::views::keys(bodies)), design_.bodies);
    settings_.forgetIf([this](ItemRef item, const std::string&) { return !present_.contains(item); });
}

void Population::compose() {
    present_ = design_;
    gaps_.clear();
    for (std::size_t index = 0; index < born_.size(); ++index) {
        if (born_[index].body)
            present_.bodies.putAt(firstBornSlot_ + index, born_[index].body);
        else
            gaps_.insert(gaps_.end(), index);
    }
    settings_.applyTo(present_);
    if (lost_)
        takeOut(*lost_);
}

void Population::follow(const Edit& edit) {
    settings_.forgetIf([&](ItemRef item, const std::string& key) {
        if (const BodyId pattern = item.kind <= ItemKind::Body && item != ItemRef() ? patternOf(item.body()) : kWorld;
            pattern != kWorld)
            item.id = number(pattern);
        return propertyValue(design_, item, key) != propertyValue(edit.design, item, key);
    });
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
        const Body* pattern = design_.bodies.find(born.birth.pattern);
        if (!born.body || !pattern || design_.bodies.contains(born.body->id))
            born = {};
        else if (pattern != before.find(born.birth.pattern))
            born = bornOf(born.birth, born.body->id, born.body->start);
    }
    compose();
}

std::optional<BodyId> Population::bear(const Birth& birth, const Motion& start) {
    if (!design_.bodies.contains(birth.pattern) || bornCount() >= kMaxBorn)
        return std::nullopt;
    BodyId id{};
    do {
        id = BodyId{kFirstBornId + idsTaken_};
        idsTaken_ = (idsTaken_ + 1) % kBornIdCount;
    } while (present_.bodies.contains(id) || design_.bodies.contains(id));
    const std::size_t index = gaps_.empty() ? born_.size() : gaps_.extract(gaps_.begin()).value();
    born_.resize(std::max(born_.size(), index + 1));
    born_[index] = bornOf(birth, id, start);
    present_.bodies.putAt(firstBornSlot_ + index, born_[index].body);
    return id;
}

std::optional<Problem> Population::alter(const Scene& changed) {
    const Patch patch = patchBetween(present_, changed);
    Scene withTemplates = changed;
    for (const Change<Emitter>& change : ofKind<Emitter>(patch)) {
        if (!changed.bodies.contains(change.after->pattern))
            withTemplates.bodies.put(*design_.bodies.find(change.after->pattern));
    }
    if (const Problems problems = problemsOf(withTemplates, patch); !problems.empty())
        return problems.front();
    settings_.note(present_, changed, patch);
    present_ = changed;
    return std::nullopt;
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
            settings_.forgetBody(id);
        }
    }
    if (ofDesign.empty())
        return;
    takeOut(ofDesign);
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
        if (const auto& [birth, body] = born_[index]; body) {
            out.putCount(index);
            out.put(birth.pattern);
            out.put(birth.emitter ? number(*birth.emitter) : UINT32_MAX);
            out.put(birth.step);
            putBodyMotion(out, body->id, body->start);
        }
    }
    return out.bytes();
}

void Population::restore(ByteReader lost, ByteReader born, ByteReader settings) {
    settings_.restore(settings);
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
        Birth birth{born.take<BodyId>(), born.take<EmitterId>(), born.take<std::int64_t>()};
        if (number(*birth.emitter) == UINT32_MAX)
            birth.emitter.reset();
        const auto [id, start] = takeBodyMotion(born);
        ByteReader::require(index >= born_.size() && index < kMaxBorn && design_.bodies.contains(birth.pattern) &&
                            birth.step >= 0 && number(id) <= kMaxId && !design_.bodies.contains(id) &&
                            seen.insert(id).second);
        born_.resize(index);
        born_.push_back(bornOf(birth, id, start));
    }
    compose();
}

} // namespace topple
