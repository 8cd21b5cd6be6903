#include "io/stream/codecs/geometry_encoder.h"

#include "io/stream/codecs/look_encoder.h"
#include "io/stream/codecs/wire_writer.h"
#include "model/core/text.h"
#include "model/display/decorations.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

namespace {

enum class WireShape : std::uint8_t { Circle, Capsule, Polygon, Line, Loop };
enum class WireEntry : std::uint8_t { Removed, Record, RecordWithLastShapes };

constexpr std::uint8_t kWireSensor = 0x80;
constexpr std::uint8_t kWireDisabled = 0x80;
constexpr std::uint8_t kWireSpring = 0x80;
constexpr std::size_t kMaxWireName = 200;

void writeWireShape(WireWriter& out, const Shape& shape) {
    const auto begin = [&](WireShape kind) { out.byte(std::uint8_t(kind) | (shape.sensor ? kWireSensor : 0)); };
    const auto outline = [&](WireShape kind, const Points& points) {
        begin(kind);
        out.varint(points.size());
        for (const Vec2 point : points)
            out.point(point);
    };
    switch (shape.type) {
    case ShapeType::Circle:
        begin(WireShape::Circle);
        out.real(shape.radius).point(shape.center);
        break;
    case ShapeType::Capsule:
        begin(WireShape::Capsule);
        out.real(shape.radius).point(capsuleEnds(shape).first).point(capsuleEnds(shape).second);
        break;
    case ShapeType::Box: outline(WireShape::Polygon, outlineOf(shape)); break;
    case ShapeType::Polygon: outline(WireShape::Polygon, shape.points); break;
    case ShapeType::Chain: outline(shape.loop ? WireShape::Loop : WireShape::Line, shape.points); break;
    }
}

/// Encodes the solid sides of a body's chains. The result is empty unless a chain is one-sided.
Bytes wireSidesOf(const Body& body) {
    Bytes sides;
    for (const Shape& shape : body.shapes)
        sides += char(shape.type == ShapeType::Chain ? shape.side : ChainSide::Both);
    if (sides.find_first_not_of(char(ChainSide::Both)) == Bytes::npos)
        return {};
    return WireWriter().varint(number(body.id)).block(sides).bytes();
}

void addLooks(std::vector<Bytes>& payloads, ItemKind kind, const Bytes& entries) {
    if (!entries.empty())
        payloads.push_back(char(kind) + entries);
}

} // namespace

GeometryEncoder::Record GeometryEncoder::recordOf(const Body& body, float mass) {
    const Color color = displayColor(body);
    WireWriter head;
    head.varint(number(body.id)).byte(std::uint8_t(body.type) | (body.enabled ? 0 : kWireDisabled));
    head.byte(color.red).byte(color.green).byte(color.blue).byte(color.alpha);
    head.block(firstCharacters(body.name, kMaxWireName));

    WireWriter shapes;
    shapes.real(mass).varint(angleStepsOf(body)).varint(body.shapes.size());
    for (const Shape& shape : body.shapes)
        writeWireShape(shapes, shape);
    return {head.bytes(), shapes.bytes()};
}

GeometryEncoder::Record GeometryEncoder::recordOf(const Joint& joint, const Scene& scene) {
    const auto [bodyA, bodyB] = scene.bodiesOf(joint);
    WireWriter out;
    out.varint(number(joint.id)).byte(std::uint8_t(joint.type) | (joint.isSpring() ? kWireSpring : 0));
    out.varint(bodyA == kWorld ? 0 : number(bodyA) + 1).point(joint.anchorA);
    out.varint(bodyB == kWorld ? 0 : number(bodyB) + 1).point(joint.anchorB);
    if (joint.type == JointType::Pulley)
        out.point(joint.groundAnchorA).point(joint.groundAnchorB);
    return {out.bytes(), {}};
}

GeometryEncoder::Record GeometryEncoder::recordOf(const Look& look) {
    return look.figures.empty() ? Record() : Record{wireSpotsOf(look), wireFiguresOf(look)};
}

bool GeometryEncoder::replace(Records& records, Slot slot, Record record) {
    if (slot >= records.size() && record == Record())
        return false;
    if (slot >= records.size())
        records.resize(slot + 1);
    if (records[slot] == record)
        return false;
    records[slot] = std::move(record);
    return true;
}

Bytes GeometryEncoder::section(const Records& records, std::vector<Slot> slots) {
    std::ranges::sort(slots);
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    WireWriter out;
    Slot lastSlot = 0;
    Bytes lastShapes;
    for (const Slot slot : slots) {
        const auto& [head, shapes] = records[slot];
        const bool repeats = !shapes.empty() && shapes == lastShapes;
        const WireEntry entry = head.empty() ? WireEntry::Removed
                                : repeats    ? WireEntry::RecordWithLastShapes
                                             : WireEntry::Record;
        out.varint(std::uint64_t(slot - lastSlot) * 4 + std::uint8_t(entry)).raw(head);
        if (entry == WireEntry::Record) {
            out.raw(shapes);
            lastShapes = shapes;
        }
        lastSlot = slot;
    }
    return out.bytes();
}

Bytes GeometryEncoder::wholeSection(const Records& records) {
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < records.size(); ++slot) {
        if (!records[slot].head.empty())
            slots.push_back(slot);
    }
    return section(records, std::move(slots));
}

Bytes GeometryEncoder::advanceBodies(const WorldState& world, const Patch& patch, PoseEncoder& poses) {
    std::vector<Slot> changed;
    for (const Change<Body>& change : patch.bodies) {
        const Slot slot = change.slot;
        if (!replace(bodies_, slot, change.after ? recordOf(*change.after, (*world.masses)[slot].mass) : Record()))
            continue;
        changed.push_back(slot);
        if (change.after)
            poses.track(slot, *change.after);
        else
            poses.forget(slot);
    }
    return section(bodies_, std::move(changed));
}

Bytes GeometryEncoder::advanceSides(const Patch& patch) {
    std::vector<Slot> changed;
    for (const Change<Body>& change : patch.bodies) {
        if (replace(sides_, change.slot, {change.after ? wireSidesOf(*change.after) : Bytes()}))
            changed.push_back(change.slot);
    }
    return section(sides_, std::move(changed));
}

Bytes GeometryEncoder::advanceAppearances(const Patch& patch, std::span<const Slot> bodies) {
    std::vector<Slot> changed;
    const auto renew = [&](Slot slot, std::uint64_t owner, const Bytes& appearance) {
        if (replace(appearances_, slot,
                    appearance.empty() ? Record() : Record{WireWriter().varint(owner).bytes(), appearance}))
            changed.push_back(slot);
    };
    for (const Slot slot : bodies) {
        const Body* body = scene_.bodies.atSlot(slot);
        renew(slot + 1, body ? number(body->id) + 1 : 0,
              body ? wireAppearanceOf(drawList_.at(slot), body->shapes) : Bytes());
    }
    if (!ofKind<Image>(patch).empty() || !patch.metadata.empty()) {
        const Appearance backdrops{.sprites = drawList_.backdrops()};
        renew(0, 0, wireAppearanceOf(backdrops.sprites.empty() ? nullptr : &backdrops, {}));
    }
    return section(appearances_, std::move(changed));
}

void GeometryEncoder::advanceDecorations(const Patch& patch, std::span<const Slot> bodies,
                                         std::vector<Bytes>& payloads) {
    const auto renew = [this](ItemKind kind, Slot slot, const Look& trim) {
        return replace(looks_[kind], slot, recordOf(trim));
    };
    if (patch.world && renew(ItemKind::World, 0, decorationOf(scene_.world)))
        addLooks(payloads, ItemKind::World, section(looks_[ItemKind::World], {0}));
    std::vector<Slot> changed;
    for (const Slot slot : bodies) {
        const Body* body = scene_.bodies.atSlot(slot);
        if (renew(ItemKind::Body, slot, body && drawList_.showsShapesAt(slot) ? decorationOf(*body) : Look()))
            changed.push_back(slot);
    }
    addLooks(payloads, ItemKind::Body, section(looks_[ItemKind::Body], std::move(changed)));
}

std::vector<Slot> GeometryEncoder::followBreaks(const WorldState& world) {
    std::vector<Slot> slots;
    broken_.resize(world.joints.size());
    for (Slot slot = 0; slot < world.joints.size(); ++slot) {
        if (broken_[slot] != world.joints[slot].broken) {
            broken_[slot] = world.joints[slot].broken;
            slots.push_back(slot);
        }
    }
    return slots;
}

template <class Item, class MakeRecord>
Bytes GeometryEncoder::refresh(Records& records, const WorldState& world, std::vector<Slot> slots,
                               const MakeRecord& make) {
    std::erase_if(slots, [&](Slot slot) {
        return !replace(records, slot,
                        world.has<Item>(slot) ? make(*ofKind<Item>(world.scene).atSlot(slot)) : Record());
    });
    return section(records, std::move(slots));
}

GeometryEncoder::Sections GeometryEncoder::advance(const WorldState& world, PoseEncoder& poses) {
    const Patch patch = patchBetween(scene_, world.scene);
    scene_ = world.scene;
    const std::vector<Slot> restyled = drawList_.follow(world, patch);
    Sections sections{.bodies = advanceBodies(world, patch, poses),
                      .sides = advanceSides(patch),
                      .appearances = advanceAppearances(patch, restyled)};
    advanceDecorations(patch, restyled, sections.looks);
    DrawnKinds::forEach([&]<class Item>() {
        std::vector<Slot> slots = slotsToRedraw<Item>(scene_, patch);
        if constexpr (std::is_same_v<Item, Joint>) {
            std::ranges::copy(followBreaks(world), std::back_inserter(slots));
            sections.joints =
                refresh<Joint>(joints_, world, slots, [this](const Joint& joint) { return recordOf(joint, scene_); });
        }
        const auto recordOfLook = [this](const Item& item) { return recordOf(Traits<Item>::look(item, scene_)); };
        addLooks(sections.looks, kKindOf<Item>,
                 refresh<Item>(looks_[kKindOf<Item>], world, std::move(slots), recordOfLook));
    });
    return sections;
}

GeometryEncoder::Sections GeometryEncoder::keyframe() const {
    Sections sections{wholeSection(bodies_), wholeSection(joints_), wholeSection(sides_), wholeSection(appearances_)};
    for (const auto& [kind, records] : looks_)
        addLooks(sections.looks, kind, wholeSection(records));
    return sections;
}

} // namespace topple
