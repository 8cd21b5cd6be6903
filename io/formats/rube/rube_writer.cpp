#include "io/formats/foreign/export.h"
#include "io/formats/rube/narrow_filters.h"
#include "io/formats/rube/rube_format.h"
#include "io/formats/rube/rube_keys.h"
#include "io/formats/rube/solid_sides.h"
#include "model/geometry/convex_pieces.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"

namespace topple::rube {
namespace {

/// A corner that is straight but for rounding can trap Box2D's search for the hull, which then aborts.
bool fitsOneFixture(const Points& outline) {
    constexpr std::size_t kMaxCorners = 8;
    constexpr float kLeastBend = 1e-4F;
    return outline.size() <= kMaxCorners && isConvex(outline) &&
           simplified(withoutDoubledPoints(outline, true), kLeastBend, true).size() == outline.size();
}

class SceneWriter {
public:
    SceneWriter(const Scene& scene, Report& report)
        : scene_(scene), report_(report), filters_(scene, report), sides_(scene) {}

    QByteArray write() {
        out_.beginObject();
        writeKeys(out_, scene_.world, "world", report_);
        if (!scene_.unknown.empty())
            report_.addMinor("world", "keys that Topple does not know were dropped");
        out_.field("autoClearForces", true).field("subStepping", false);
        out_.key("collisionbitplanes").beginObject().key("names").beginArray(JsonWriter::Layout::Inline);
        for (const std::string& name : filters_.layerNames(scene_.layers))
            out_.value(name);
        out_.end().end();

        out_.key("body").beginArray();
        for (const Body& body : scene_.bodies)
            writeBody(body);
        writeWorldBody();
        out_.end().key("joint").beginArray();
        // Loaders number the joints with the gears left out.
        for (const bool gears : {false, true}) {
            for (const Joint& joint : scene_.joints) {
                if ((joint.type == JointType::Gear) == gears)
                    writeJoint(joint);
            }
        }
        out_.end().key("image").beginArray();
        writeImages(out_, scene_, bodyIndices_, report_);
        for (const Body& body : scene_.bodies)
            writeKeptImages(out_, body.extras, std::int64_t(bodyIndices_.at(body.id)));
        writeKeptImages(out_, scene_.world.extras, -1);
        return toQtBytes(out_.end().end().bytes());
    }

private:
    void writeBody(const Body& body) {
        const std::string place = describe(body);
        bodyIndices_.emplace(body.id, bodyIndices_.size());
        out_.beginObject().field("id", number(body.id)).field("type", int(body.type));
        writeKeys(out_, body, place, report_);
        if (body.type == BodyType::Dynamic)
            writeMass(body);
        if (body.color)
            report_.addMinor(place, "R.U.B.E. has no colours for bodies");
        out_.key("fixture").beginArray();
        for (const Shape& shape : body.shapes)
            writeShape(shape, body, place);
        out_.end().end();
    }

    void writeWorldBody() {
        const auto holdsWorld = [](const Joint& joint) {
            return joint.type != JointType::Gear && (joint.bodyA == kWorld || joint.bodyB == kWorld);
        };
        if (std::ranges::none_of(scene_.joints, holdsWorld))
            return;
        bodyIndices_.emplace(kWorld, bodyIndices_.size());
        out_.beginObject().field("name", "world").field("type", 0).field(kWorldMark, true);
        writeVec2(out_, "position", {});
        out_.field("angle", 0).end();
        report_.addMinor("world", "a static body without fixtures stands for the world in joints");
    }

    void writeMass(const Body& body) {
        const MassData mass = massOf(body);
        // The inertia is about the origin. Box2D subtracts the shift again, and aborts unless something is left.
        const float shift = mass.mass * dot(mass.center, mass.center);
        const float inertia =
            mass.inertia > 0 && !body.fixedRotation ? shift + std::max(mass.inertia, shift * 1e-6F) : 0;
        out_.field("massData-mass", mass.mass);
        writeVec2(out_, "massData-center", mass.center);
        out_.field("massData-I", inertia);
    }

    void writeShape(const Shape& shape, const Body& body, const std::string& place) {
        if (shape.restitutionThreshold && shape.restitution > 0)
            report_.add(place, "R.U.B.E.'s loaders ignore the bounce threshold");
        switch (shape.type) {
        case ShapeType::Circle: return writeCircle(shape, shape.center, place);
        case ShapeType::Box: return writePolygon(shape, outlineOf(shape), place);
        case ShapeType::Chain: return writeChain(shape, body, place);
        case ShapeType::Capsule:
            report_.add(place, "a capsule became a rectangle and two circles");
            writePolygon(shape, outlineOf(Shape::box(shape.length, 2 * shape.radius, shape.center, shape.angle)),
                         place);
            writeCircle(shape, capsuleEnds(shape).first, place);
            return writeCircle(shape, capsuleEnds(shape).second, place);
        case ShapeType::Polygon: return writePolygon(shape, shape.points, place);
        }
    }

    /// Leaves the fixture and its geometry open.
    void beginFixture(const Shape& shape, std::string_view geometry, const std::string& place,
                      std::string_view mark = {}) {
        out_.beginObject();
        if (!mark.empty())
            out_.field(mark, true);
        writeKeys(out_, shape, place, report_);
        out_.field("filter-categoryBits", filters_.bits(shape.category))
            .field("filter-maskBits", filters_.bits(shape.mask));
        out_.field("filter-groupIndex", filters_.group(shape.group)).key(geometry).beginObject();
    }

    void writeCircle(const Shape& shape, Vec2 center, const std::string& place) {
        beginFixture(shape, "circle", place);
        writeVec2(out_, "center", center);
        out_.field("radius", shape.radius).end().end();
    }

    void writePolygon(const Shape& shape, const Points& outline, const std::string& place) {
        std::vector<Points> pieces = convexPieces(outline);
        if (pieces.empty()) {
            report_.add(place, "a box too thin for a Box2D polygon was left out");
        } else if (fitsOneFixture(outline)) {
            pieces = {outline};
            if (signedArea(outline) < 0)
                std::ranges::reverse(pieces[0]);
        } else {
            if (pieces.size() > 1)
                report_.addMinor(place, "a polygon was split into convex fixtures of at most 8 corners");
            if (cleanOutline(outline).size() < outline.size())
                report_.add(place, "corners within 1 mm of a straight side, or 6 mm of the next, were left out");
        }
        for (const Points& piece : pieces) {
            beginFixture(shape, "polygon", place);
            writePoints(out_, "vertices", piece);
            out_.end().end();
        }
    }

    /// Box2D 2.4 makes a chain solid on its right, and 2.3 on both sides.
    void writeChain(const Shape& shape, const Body& body, const std::string& place) {
        if (shape.side != ChainSide::Both)
            report_.add(place, "a one-sided chain stays so only in loaders built on Box2D 2.4");
        const ChainSide side = sides_.of(shape, body);
        writeChainSide(shape, side == ChainSide::Left, side == ChainSide::Left ? kReversedMark : "", place);
        if (side != ChainSide::Both || shape.sensor)
            return;
        writeChainSide(shape, true, kBackMark, place);
        report_.addMinor(place, "a chain that can be hit from both sides became one fixture for each");
    }

    void writeChainSide(const Shape& shape, bool isReversed, std::string_view mark, const std::string& place) {
        Points points = withoutDoubledPoints(shape.points, shape.loop);
        if (isReversed)
            std::ranges::reverse(points);
        // Two points become a chain too, as the official JavaScript loader drops an edge.
        beginFixture(shape, "chain", place, mark);
        if (shape.loop) {
            out_.field("hasPrevVertex", true).field("hasNextVertex", true);
            writeVec2(out_, "prevVertex", points.back());
            writeVec2(out_, "nextVertex", points[1]);
            points.push_back(points.front());
        }
        writePoints(out_, "vertices", points);
        out_.end().end();
    }

    void writeJoint(Joint joint) {
        const std::string place = describe(joint);
        if (const std::string why = joint.type == JointType::Gear ? whyGearIsIdle(scene_, joint) : ""; !why.empty())
            return report_.add(place, fmt::format("the gear was left out ({})", why));
        const bool rope = joint.type == JointType::Distance && joint.enableLimit && joint.frequency == 0;
        if (joint.enableLimit &&
            (rope ? joint.minLength > 0 : joint.type == JointType::Distance || joint.type == JointType::Wheel))
            report_.add(place,
                        "R.U.B.E.'s loaders ignore the limits of wheels and springs, and a rope's shortest length");
        reportOwnJointFeatures(joint, report_);
        joint.enableMotor = joint.enableMotor && !joint.hasKeys();
        if (std::abs(length(joint.axis) - 1) > 1e-6F)
            joint.axis = normalized(joint.axis);

        retuneSpringForFile(joint, scene_);
        jointIndices_.emplace(joint.id, jointIndices_.size());
        const auto [bodyA, bodyB] = scene_.bodiesOf(joint);
        out_.beginObject().field("id", number(joint.id)).field("type", rope ? std::string("rope") : typeNameOf(joint));
        out_.field("bodyA", bodyIndices_.at(bodyA)).field("bodyB", bodyIndices_.at(bodyB));
        if (joint.type == JointType::Gear)
            out_.field("joint1", jointIndices_.at(joint.joint1)).field("joint2", jointIndices_.at(joint.joint2));
        // Older loaders look for the offset here.
        if (joint.type == JointType::Motor)
            writeVec2(out_, "anchorA", joint.linearOffset);
        writeKeys(out_, joint, place, report_);
        out_.end();
    }

    const Scene& scene_;
    Report& report_;
    NarrowFilters filters_;
    SolidSides sides_;
    std::map<BodyId, std::size_t> bodyIndices_;
    std::map<JointId, std::size_t> jointIndices_;
    JsonWriter out_;
};

} // namespace

QByteArray writeScene(const Scene& scene, Report& report) {
    return SceneWriter(scene, report).write();
}

} // namespace topple::rube
