#include "io/formats/foreign/foreign_ids.h"
#include "io/formats/foreign/repair.h"
#include "io/formats/rube/rube_format.h"
#include "io/formats/rube/rube_keys.h"
#include "model/core/text.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

#include <map>

namespace topple::rube {
namespace {

constexpr float kMassTolerance = 1e-4F;

template <class Item, class Type = decltype(Item::type)>
std::optional<Type> typeNamed(const QString& name) {
    const auto names = findProperty(Item(), "type")->choices;
    const auto found = std::ranges::find(names, name.toStdString());
    return found == names.end() ? std::nullopt : std::optional(Type(found - names.begin()));
}

BodyType bodyTypeOf(const Json& value) {
    if (const auto named = typeNamed<Body>(toQt(value.toString({})).trimmed().toLower()))
        return *named;
    const std::int64_t code = value.toInteger(0);
    if (code < 0 || code > int(BodyType::Dynamic))
        value.fail(fmt::format("a body's type is 0 (static), 1 (kinematic) or 2 (dynamic), not {}", code));
    return BodyType(code);
}

/// Topple writes ids; other files have only the order.
std::vector<std::uint32_t> idsOf(const std::vector<Json>& items) {
    QStringList texts;
    for (const Json& item : items)
        texts << idText(item.expectObject()["id"]);
    return assignIds(texts);
}

class SceneReader {
public:
    SceneReader(const Json& root, Report& report)
        : root_(root), report_(report), bodies_(root["body"].optionalList().elements()),
          joints_(root["joint"].optionalList().elements()) {}

    Scene read() {
        checkCounts(bodies_.size(), joints_.size());
        readWorld();
        for (const std::uint32_t id : idsOf(bodies_))
            bodyIds_.push_back(readBody(bodyIds_.size(), BodyId(id)));
        jointIds_ = idsOf(joints_);
        for (const bool gears : {false, true}) {
            for (std::size_t i = 0; i < joints_.size(); ++i) {
                if (const QString type = toQt(joints_[i]["type"].toString()).trimmed().toLower();
                    (type == "gear") == gears)
                    readJoint(i, type);
            }
        }
        readImages(root_["image"], bodyIds_, scene_, report_);
        return std::move(scene_);
    }

private:
    void readWorld() {
        World world;
        BadNumbers bad;
        readKeys(root_, world, bad, "world", report_);
        bad.markOn(world.extras, "world", report_);
        setRepaired(scene_, std::move(world), report_);
        if (const float rate = readFloat(root_["stepsPerSecond"]); rate != std::round(rate))
            report_.add("stepsPerSecond", "was rounded to a whole number");
        if (root_["subStepping"].toBool(false))
            report_.add("subStepping", "this debugging switch of Box2D was turned off");

        Strings names;
        for (const Json& name : root_["collisionbitplanes"]["names"].optionalList())
            names.push_back(name.toString({}));
        if (names.size() > kLayerCount) {
            report_.addMinor("collisionbitplanes", "only the first 32 names were kept");
            names.resize(kLayerCount);
        }
        // The editor lists all 32, named or not.
        while (!names.empty() && names.back() == fmt::format("bitplane{}", names.size()))
            names.pop_back();
        if (!names.empty())
            scene_.layers = names;
    }

    BodyId readBody(std::size_t index, BodyId id) {
        const Json& object = bodies_[index];
        const std::string place = placeOf("body", index);
        const std::vector<Json> fixtures = object["fixture"].optionalList().elements();
        if (object[kWorldMark].toBool(false) && fixtures.empty())
            return kWorld;
        Body body{.id = id, .type = bodyTypeOf(object["type"])};
        BadNumbers bad;
        readKeys(object, body, bad, place, report_);
        nameAfterLostId(body, idText(object["id"]), place, report_);
        if (!body.moves())
            body.start = {body.start.position, body.start.angle};
        for (std::size_t i = 0; i < fixtures.size(); ++i)
            readFixture(fixtures[i].expectObject(), body, bad, place, placeOf("fixture", i));
        if (body.type == BodyType::Dynamic) {
            // Without sound mass data, the shapes give the mass.
            bool isSound = true;
            for (const char* key : {"massData-mass", "massData-center", "massData-I"})
                isSound &= !findBadNumbers(object[key], key, bad);
            if (isSound)
                readMass(object, body, place);
        }
        if (bad.touch({"position"}))
            disableLostBody(body, place, report_);
        bad.markOn(body.extras, place, report_);
        addRepaired(scene_, std::move(body), place, report_);
        return id;
    }

    void readFixture(const Json& fixture, Body& body, BadNumbers& bad, const std::string& bodyPlace,
                     const std::string& name) {
        const std::string place = bodyPlace + '.' + name;
        if (fixture[kBackMark].toBool(false))
            return;
        for (const char* key : {"circle", "polygon", "loop", "edge", "chain"}) {
            if (fixture[key].hasValue() && findBadNumbers(fixture[key], fmt::format("{}.{}", name, key), bad))
                return report_.add(place, "the fixture was left out, as its outline is not known");
        }
        std::optional<Shape> shape = geometryOf(fixture, place);
        if (!shape) {
            report_.add(place, "a fixture without a circle, polygon, edge, chain or loop was left out");
            return;
        }
        if (fixture[kReversedMark].toBool(false))
            std::ranges::reverse(shape->points);
        BadNumbers own;
        readKeys(fixture, *shape, own, place, report_);
        bad.addAll(name, own);
        shape->category = std::uint32_t(fixture["filter-categoryBits"].toInteger(1));
        shape->mask = std::uint32_t(fixture["filter-maskBits"].toInteger(0xFFFF));
        shape->group = std::int32_t(fixture["filter-groupIndex"].toInteger(0));
        addRepaired(body, std::move(*shape), place, report_);
    }

    std::optional<Shape> geometryOf(const Json& fixture, const std::string& place) {
        if (const Json circle = fixture["circle"]; circle.hasValue())
            return Shape::circle(readFloat(circle["radius"]), readVec2(circle["center"]));
        if (const Json polygon = fixture["polygon"]; polygon.hasValue()) {
            Points points = readPoints(polygon["vertices"]);
            return points.size() == 2 ? Shape::chain(std::move(points)) : Shape::polygon(std::move(points));
        }
        if (const Json loop = fixture["loop"]; loop.hasValue())
            return Shape::chain(readPoints(loop["vertices"]), true);
        const auto noteGhosts = [&](const Json& before, const Json& after) {
            if (before.toBool(false) || after.toBool(false))
                report_.add(place, "ghost vertices were dropped, as the line is solid on both sides");
        };
        if (const Json edge = fixture["edge"]; edge.hasValue()) {
            noteGhosts(edge["hasVertex0"], edge["hasVertex3"]);
            return Shape::chain({readVec2(edge["vertex1"]), readVec2(edge["vertex2"])});
        }
        const Json chain = fixture["chain"];
        if (!chain.hasValue())
            return {};
        Points points = readPoints(chain["vertices"]);
        const bool closed = points.size() > 3 && distance(points.front(), points.back()) < kMergeDistance;
        if (closed)
            points.pop_back();
        else
            noteGhosts(chain["hasPrevVertex"], chain["hasNextVertex"]);
        return Shape::chain(std::move(points), closed);
    }

    /// The file's mass data always counts. It becomes an override only where the shapes would give something else.
    void readMass(const Json& object, Body& body, const std::string& place) {
        float mass = readFloat(object["massData-mass"]);
        if (mass <= 0) {
            mass = 1;
            report_.add(place, "a dynamic body without mass data has 1 kg and cannot turn, as in R.U.B.E.'s loaders");
        }
        const Vec2 center = readVec2(object["massData-center"]);
        const float aboutOrigin = readFloat(object["massData-I"]);
        const float inertia = std::max(0.0F, aboutOrigin - mass * dot(center, center));
        if (isMassless(body) || std::abs(massOf(body).mass - mass) > kMassTolerance * mass)
            body.mass = mass;
        const MassData fromShapes = massOf(body);
        if (distance(fromShapes.center, center) > kMassTolerance * (1 + length(center)))
            body.massCenter = center;
        if (!body.fixedRotation && std::abs(fromShapes.inertia - inertia) > kMassTolerance * aboutOrigin)
            body.inertia = inertia;
    }

    void readJoint(std::size_t index, const QString& typeName) {
        const Json& object = joints_[index];
        const std::string place = placeOf("joint", index);
        const bool rope = typeName == "rope";
        const auto type = rope ? JointType::Distance : typeNamed<Joint>(typeName);
        if (!type) {
            report_.add(place, fmt::format("a joint of type \"{}\" was left out, as Topple has none",
                                           toStd(typeName.left(40))));
            return;
        }
        Joint joint{.id = JointId(jointIds_[index]), .type = *type};
        BadNumbers bad;
        readKeys(object, joint, bad, place, report_);
        bad.markOn(joint.extras, place, report_);
        nameAfterLostId(joint, idText(object["id"]), place, report_);
        if (!readEnds(object, joint)) {
            report_.add(place, "the joint was left out, as it refers to a body or joint that the file does not have");
            return;
        }
        if (object["localAxis1"].hasValue() && !object["localAxisA"].hasValue() && findProperty(joint, "axis"))
            joint.axis = readVec2(object["localAxis1"]);
        if (joint.type == JointType::Motor && !object["linearOffset"].hasValue())
            joint.linearOffset = readVec2(object["anchorA"]);
        if (rope) {
            joint.enableLimit = true;
            joint.length = joint.maxLength;
        } else if (joint.type == JointType::Distance && !object["maxLength"].hasValue()) {
            joint.maxLength = joint.length;
        }
        retuneSpringFromFile(joint, scene_);
        addRepaired(scene_, std::move(joint), place, report_);
    }

    bool readEnds(const Json& object, Joint& joint) const {
        const bool gear = joint.type == JointType::Gear;
        const auto first = std::size_t(object[gear ? "joint1" : "bodyA"].toInteger(0));
        const auto second = std::size_t(object[gear ? "joint2" : "bodyB"].toInteger(0));
        if (std::max(first, second) >= (gear ? jointIds_.size() : bodyIds_.size()))
            return false;
        if (gear)
            std::tie(joint.joint1, joint.joint2) = std::pair(JointId(jointIds_[first]), JointId(jointIds_[second]));
        else
            std::tie(joint.bodyA, joint.bodyB) = std::pair(bodyIds_[first], bodyIds_[second]);
        return true;
    }

    const Json& root_;
    Report& report_;
    std::vector<Json> bodies_;
    std::vector<Json> joints_;

    std::vector<BodyId> bodyIds_;
    std::vector<std::uint32_t> jointIds_;
    Scene scene_;
};

} // namespace

Scene readScene(const Json& root, Report& report) {
    return SceneReader(root, report).read();
}

} // namespace topple::rube
