#include "model/edit/shapes/cutting.h"

#include "model/edit/arrange/prefabs.h"
#include "model/edit/arrange/transforming.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/look.h"

#include <ranges>

namespace topple {
namespace {

/// The whole's motion, with the velocity of the piece's centre of mass.
Motion motionOfPiece(Motion motion, Vec2 centerShift) {
    motion.linearVelocity += perpendicular(rotated(centerShift, motion.angle)) * motion.angularVelocity;
    motion.awake = true;
    return motion;
}

float massOfShapes(const std::vector<Shape>& shapes) {
    return massOf({.shapes = shapes}).mass;
}

std::vector<BodyId> divide(Draft& draft, BodyId id, const Pieces& pieces) {
    const Body whole = *draft.scene.bodies.find(id);
    const Motion now = draft.motionOf(id);
    const EditorMetadata itemMetadata = draft.scene.metadata.of(id);
    const Vec2 center = massOf(whole).center;
    const float mass = massOfShapes(whole.shapes);
    Body piece = whole;
    piece.massCenter.reset();
    piece.inertia.reset();
    pinColor(piece);
    std::vector<BodyId> ids;
    for (const std::vector<Shape>& shapes : pieces) {
        piece.shapes = shapes;
        if (whole.mass)
            piece.mass = std::max(1e-9F, *whole.mass * massOfShapes(shapes) / mass);
        const Vec2 shift = massOf(piece).center - center;
        piece.start = whole.moves() ? motionOfPiece(whole.start, shift) : whole.start;
        if (ids.empty())
            draft.scene.bodies.put(piece);
        ids.push_back(ids.empty() ? id : draft.add(piece));
        draft.scene.metadata.set(ids.back(), itemMetadata);
        if (whole.moves())
            draft.setMotion(ids.back(), PartialMotion::all(motionOfPiece(now, shift)));
        piece.name.clear();
    }
    return ids;
}

/// The point is in the frame of the whole, which the pieces keep.
BodyId nearestPiece(const Draft& draft, std::span<const BodyId> pieces, Vec2 point) {
    return std::ranges::min(pieces, {}, [&](BodyId piece) {
        float gap = std::numeric_limits<float>::max();
        for (const Shape& shape : draft.scene.bodies.find(piece)->shapes)
            gap = std::min(gap, distanceToShape(shape, point));
        return gap;
    });
}

template <class Item>
void moveToPieces(Draft& draft, Item& item, std::span<const BodyId> pieces) {
    item.body = nearestPiece(draft, pieces, Traits<Item>::look(item, draft.scene).spots.front().point);
}

/// Each piece shows its own part of the picture.
void moveToPieces(Draft& draft, Image& image, std::span<const BodyId> pieces) {
    image.mode = ImageMode::Inside;
    for (Image copy = image; const BodyId piece : pieces.subspan(1)) {
        copy.body = piece;
        const ImageId id = draft.add(copy);
        draft.scene.metadata.set(id, draft.scene.metadata.of(image.id));
    }
}

} // namespace

std::set<BodyId> replaceByPieces(Draft& draft, const std::map<BodyId, Pieces>& bodies) {
    std::map<BodyId, std::vector<BodyId>> successors;
    std::set<BodyId> result;
    ItemRefs gone;
    unlinkCopies(draft, refsTo(std::views::keys(bodies)));
    for (const auto& [id, pieces] : bodies) {
        if (pieces.front().empty())
            gone.emplace_back(id);
        else
            std::ranges::copy(successors[id] = divide(draft, id, pieces), std::inserter(result, result.end()));
    }

    const auto pieceAt = [&](BodyId id, Vec2 point) {
        return successors.contains(id) ? nearestPiece(draft, successors.at(id), point) : id;
    };
    for (const Joint& joint : Table<Joint>(draft.scene.joints)) {
        if (joint.type == JointType::Gear || !(successors.contains(joint.bodyA) || successors.contains(joint.bodyB)))
            continue;
        draft.change(joint.id, [&](Joint& changed) {
            changed.bodyA = pieceAt(joint.bodyA, joint.anchorA);
            changed.bodyB = pieceAt(joint.bodyB, joint.anchorB);
        });
    }
    changeRiders(draft, successors, [&](auto& item) { moveToPieces(draft, item, successors.at(item.body)); });
    draft.remove(gone);
    return result;
}

} // namespace topple
