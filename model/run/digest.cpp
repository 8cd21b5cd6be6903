#include "model/run/digest.h"

#include "model/scene/scene.h"

#include <bit>
#include <cstring>

namespace topple {
namespace {

class Hasher {
public:
    void addWord(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15ULL;
        state_ ^= state_ >> 29;
    }
    void addBytes(std::string_view bytes) {
        addWord(bytes.size());
        for (; !bytes.empty(); bytes.remove_prefix(std::min<std::size_t>(8, bytes.size()))) {
            std::uint64_t word = 0;
            std::memcpy(&word, bytes.data(), std::min<std::size_t>(8, bytes.size()));
            addWord(word);
        }
    }

    void addFloats(std::span<const float> values) {
        for (const float value : values)
            addValue(value);
    }

    template <class Item>
    void addItem(const Item& item) {
        static const std::vector<Value> defaults = [] {
            std::vector<Value> values;
            for (const Property<Item>& property : propertiesOf<Item>())
                values.push_back(property.defaultValue());
            return values;
        }();
        auto standard = defaults.begin();
        for (const Property<Item>& property : propertiesOf<Item>()) {
            const Value& fallback = *standard++;
            if (property.effect == Effect::None || !property.appliesTo(item))
                continue;
            const Value value = property.get(item);
            const bool isAsInVersion1 = property.emptyInVersion1 != Value() && value == property.emptyInVersion1;
            if (value != fallback && !isAsInVersion1) {
                addBytes(property.key);
                std::visit([this](const auto& content) { this->addValue(content); }, value);
            }
        }
        addWord(0);
    }

    std::string text() const { return fmt::format("{:016x}", state_); }

private:
    void addValue(std::monostate) {}
    void addValue(Color) {}
    void addValue(bool flag) { addWord(flag); }
    void addValue(std::int64_t integer) { addWord(integer); }
    /// Some tools spell -0 as 0.
    void addValue(float scalar) { addWord(scalar == 0 ? 0 : std::bit_cast<std::uint32_t>(scalar)); }
    void addValue(Vec2 vector) {
        addValue(vector.x);
        addValue(vector.y);
    }
    void addValue(const std::string& string) { addBytes(string); }
    void addValue(const Points& points) {
        for (const Vec2 point : points)
            addValue(point);
    }

    std::uint64_t state_ = 0x546F70706C65ULL;
};

} // namespace

std::string motionHash(const WorldState& state) {
    Hasher hasher;
    for (const Body& body : state.scene.bodies) {
        const Motion& motion = *state.motionOf(body.id);
        for (const float value : {motion.position.x, motion.position.y, motion.angle, motion.linearVelocity.x,
                                  motion.linearVelocity.y, motion.angularVelocity})
            hasher.addWord(std::bit_cast<std::uint32_t>(value));
        hasher.addWord(motion.awake);
    }
    if (const Particles* particles = state.particles.get()) {
        for (const std::vector<float>* values : {&particles->x, &particles->y, &particles->vx, &particles->vy})
            hasher.addFloats(*values);
    }
    return hasher.text();
}

std::string momentDigest(const Scene& design, const Moment& moment, const Bytes& engineState) {
    Hasher hasher;
    hasher.addItem(design.world);
    Kinds::forEach([&]<class Item>() {
        if (!Traits<Item>::info.affectsRun)
            return;
        for (const Item& item : ofKind<Item>(design)) {
            hasher.addWord(number(item.id));
            hasher.addItem(item);
            if constexpr (HasShapes<Item>) {
                for (const Shape& shape : item.shapes)
                    hasher.addItem(shape);
            }
        }
    });
    hasher.addWord(moment.step);
    for (const auto& [id, motion] : moment.bodies) {
        hasher.addWord(number(id));
        hasher.addItem(motion);
    }
    for (const JointId id : moment.brokenJoints)
        hasher.addWord(number(id));
    for (const BodyId id : moment.removed)
        hasher.addWord(number(id));
    for (const auto& [id, spawnInfo, motion] : moment.spawned) {
        for (const std::uint32_t word :
             {number(id), number(spawnInfo.templateId), number(spawnInfo.emitter.value_or(EmitterId{}))})
            hasher.addWord(word);
        hasher.addWord(spawnInfo.step);
        hasher.addItem(motion);
        if (spawnInfo.prefabCopy)
            hasher.addWord(number(*spawnInfo.prefabCopy));
        if (const std::optional<Fragment>& fragment = spawnInfo.fragment) {
            hasher.addItem(Shape::polygon(fragment->outline));
            hasher.addFloats({&fragment->mass, 1});
            hasher.addWord(fragment->shape);
            for (const auto [joint, isB] : fragment->joints)
                hasher.addWord(2 * std::uint64_t(number(joint)) + isB);
        }
    }
    for (const SpawnedJoint& joint : moment.spawnedJoints) {
        for (const std::uint32_t word : {number(joint.id), number(joint.templateId), number(joint.prefabCopy)})
            hasher.addWord(word);
        hasher.addItem(Motion{joint.shift.position, joint.shift.angle});
        if (joint.stuck)
            hasher.addWord(std::uint64_t(number(joint.stuck->first)) << 32 | number(joint.stuck->second));
    }
    for (const auto& [id, poured, particles] : moment.liquids) {
        hasher.addWord(std::uint64_t(number(id)) << 32 | poured);
        hasher.addFloats({&moment.particleSize, 1});
        hasher.addFloats(particles);
    }
    if (!moment.scripts.empty())
        hasher.addBytes(JsonValue(moment.scripts).compactText());
    hasher.addBytes(engineState);
    return hasher.text();
}

} // namespace topple
