#include "io/formats/base/format.h"
#include "io/formats/base/pictures.h"
#include "io/formats/foreign/export.h"
#include "io/formats/json/json_writer.h"
#include "io/formats/rube/rube_format.h"
#include "model/edit/arrange/organising.h"
#include "model/geometry/convex_pieces.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// Each key of a joint's definition that is simply one of its properties, with the property's key where that differs.
constexpr std::array<std::pair<std::string_view, std::string_view>, 23> kPlanckJointKeys{{
    {"collideConnected", {}},
    {"localAnchorA", "anchorA"},
    {"localAnchorB", "anchorB"},
    {"localAxisA", "axis"},
    {"referenceAngle", {}},
    {"length", {}},
    {"enableLimit", {}},
    {"enableMotor", {}},
    {"motorSpeed", {}},
    {"maxMotorTorque", {}},
    {"maxMotorForce", {}},
    {"frequencyHz", "frequency"},
    {"dampingRatio", {}},
    {"groundAnchorA", {}},
    {"groundAnchorB", {}},
    {"lengthA", {}},
    {"lengthB", {}},
    {"ratio", {}},
    {"maxForce", {}},
    {"maxTorque", {}},
    {"linearOffset", {}},
    {"angularOffset", {}},
    {"correctionFactor", {}},
}};

/// planck.js brings the angle of a new body into the range from -π to π. This stays just within that, so that rounding
/// cannot make it lose another turn.
float wrappedAngle(float angle) {
    constexpr float kAlmostPi = 3.141592F;
    return std::clamp(float(std::remainder(double(angle), 2 * std::numbers::pi)), -kAlmostPi, kAlmostPi);
}

class PlanckWriter {
public:
    PlanckWriter(const Scene& scene, Report& report) : scene_(scene), report_(report) {}

    QByteArray write() {
        const World& world = scene_.world;
        out_.beginObject().field("format", "topple-planck").field("version", 1);
        out_.key("world").beginObject(kInline);
        field("gravity", world.gravity);
        out_.field("allowSleep", world.allowSleep).field("warmStarting", world.warmStarting);
        out_.field("continuousPhysics", world.continuous).end();
        out_.key("step").beginArray(kInline).value(1.0 / world.stepsPerSecond);
        out_.value(world.velocityIterations).value(world.positionIterations).end();
        writeCustom(world.extras, "world");
        if (!scene_.unknown.empty())
            reportUnknownKeys("world");
        out_.key("layers").beginArray(kInline);
        for (const std::string& name : scene_.layers)
            out_.value(name);
        out_.end();
        out_.key("bodies").beginArray();
        for (const Body& body : scene_.bodies)
            writeBody(body);
        out_.end().key("joints").beginArray();
        for (const bool gears : {false, true}) {
            for (const Joint& joint : scene_.joints) {
                if ((joint.type == JointType::Gear) == gears)
                    writeJoint(joint);
            }
        }
        out_.end().key("images").beginArray();
        for (const Image* image : imagesInDrawOrder(scene_))
            writeImage(*image);
        out_.end().key("pictures").beginObject();
        for (const Picture& picture : picturesOf(scene_))
            out_.field(picture.key, toStd(dataUrlOf(picture)));
        return toQtBytes(out_.end().end().bytes());
    }

private:
    static constexpr JsonWriter::Layout kInline = JsonWriter::Layout::Inline;

    template <class T>
    void value(const T& content) {
        if constexpr (std::is_same_v<T, Vec2>) {
            out_.beginObject(kInline).field("x", content.x).field("y", content.y).end();
        } else if constexpr (std::is_same_v<T, Points>) {
            out_.beginArray();
            std::ranges::for_each(content, [this](Vec2 point) { value(point); });
            out_.end();
        } else if constexpr (std::is_same_v<T, Color>) {
            out_.value(content.text());
        } else if constexpr (std::is_same_v<T, std::monostate>) {
            out_.null();
        } else {
            out_.value(content);
        }
    }
    template <class T>
    void field(std::string_view key, const T& content) {
        out_.key(key);
        if constexpr (std::is_same_v<T, Value> || std::is_same_v<T, CustomValue>)
            std::visit([this](const auto& held) { this->value(held); }, content);
        else
            value(content);
    }
    void bodyField(std::string_view key, BodyId id) { field(key, id == kWorld ? Value() : Value(std::int64_t(id))); }

    void reportUnknownKeys(const std::string& place) {
        report_.addMinor(place, "keys that Topple does not know were dropped");
    }

    void writeCustom(const Extras& extras, const std::string& place) {
        if (!extras.unknown.empty())
            reportUnknownKeys(place);
        out_.key("custom").beginObject(kInline);
        for (const CustomProperty& property : extras.custom)
            field(property.name, property.value);
        out_.end();
    }

    /// Writes into an open object.
    template <class Item>
    void writeIdentity(const Item& item, const std::string& place) {
        if constexpr (HasId<Item>) {
            out_.field("id", number(item.id)).field("group", scene_.metadata.of(item.id).group);
            out_.field("hidden", scene_.hasFlag(item.id, &EditorMetadata::hidden));
        }
        out_.field("name", item.name);
        writeCustom(item.extras, place);
    }
    /// Leaves the object open.
    void beginUserData(const auto& item, const std::string& place) {
        out_.key("userData").beginObject(kInline);
        writeIdentity(item, place);
    }

    void writeBody(const Body& body) {
        const std::string color = displayColor(body).text();
        out_.beginObject();
        beginUserData(body, describe(body));
        out_.field("color", color).field("order", scene_.metadata.of(body.id).order).end();
        out_.key("style").beginObject(kInline).field("fill", color).field("stroke", color).end();
        out_.field("angle", wrappedAngle(body.start.angle));
        out_.field("type", typeNameOf(body)).field("active", body.enabled);
        for (const char* key : {"position", "linearVelocity", "angularVelocity", "awake", "linearDamping",
                                "angularDamping", "gravityScale", "bullet", "fixedRotation", "allowSleep"})
            field(key, findProperty(body, key)->get(body));
        if (body.type == BodyType::Dynamic) {
            // The inertia is about the origin. planck.js subtracts the shift again, and needs something to be left.
            const auto [mass, center, inertia] = massOf(body);
            const double shift = mass * (double(center.x) * center.x + double(center.y) * center.y);
            out_.key("massData").beginObject(kInline).field("mass", double(mass));
            out_.key("center").beginObject().field("x", double(center.x)).field("y", double(center.y)).end();
            out_.field("I", inertia > 0 ? inertia + shift : 0).end();
        }
        out_.key("fixtures").beginArray();
        for (const Shape& shape : body.shapes)
            writeShape(shape, describe(body));
        out_.end().end();
    }

    /// Leaves the object open.
    void beginFixture(const Shape& shape, const char* type, const std::string& place) {
        out_.beginObject(kInline).field("type", type);
        beginUserData(shape, place);
        if (const Points ground = groundOf(shape); !ground.empty())
            field("ground", ground);
        out_.end();
        out_.field("density", shape.density).field("friction", shape.friction).field("restitution", shape.restitution);
        // JavaScript's bit operators work on signed 32-bit numbers.
        out_.field("isSensor", shape.sensor).field("filterCategoryBits", std::int32_t(shape.category));
        out_.field("filterMaskBits", std::int32_t(shape.mask)).field("filterGroupIndex", shape.group);
    }
    void writeCircle(const Shape& shape, Vec2 center, const std::string& place) {
        beginFixture(shape, "circle", place);
        field("center", center);
        out_.field("radius", shape.radius).end();
    }
    void writeOutline(const Shape& shape, const char* type, const Points& points, const std::string& place) {
        beginFixture(shape, type, place);
        field("vertices", points);
        out_.end();
    }

    void writeShape(const Shape& shape, const std::string& place) {
        if (shape.restitutionThreshold && shape.restitution > 0)
            report_.add(place, "planck.js has one bounce threshold for all shapes");
        if (shape.type == ShapeType::Circle)
            return writeCircle(shape, shape.center, place);
        if (shape.type == ShapeType::Chain) {
            if (shape.side != ChainSide::Both)
                report_.add(place, "a chain is solid on both sides in planck.js");
            return writeOutline(shape, shape.loop ? "loop" : "chain", withoutDoubledPoints(shape.points, shape.loop),
                                place);
        }
        const bool isCapsule = shape.type == ShapeType::Capsule;
        const std::vector<Points> pieces = convexPieces(
            outlineOf(isCapsule ? Shape::box(shape.length, 2 * shape.radius, shape.center, shape.angle) : shape));
        if (pieces.empty())
            report_.add(place, "a box too thin for a Box2D polygon was left out");
        for (const Points& piece : pieces)
            writeOutline(shape, "polygon", piece, place);
        if (isCapsule) {
            writeCircle(shape, capsuleEnds(shape).first, place);
            writeCircle(shape, capsuleEnds(shape).second, place);
        }
    }

    double turnsLostBy(BodyId body) const {
        const float angle = scene_.startOf(body).angle;
        return double(angle) - wrappedAngle(angle);
    }

    void writeJoint(Joint joint) {
        using enum JointType;
        const std::string place = describe(joint);
        if (const std::string why = joint.type == Gear ? whyGearIsIdle(scene_, joint) : ""; !why.empty())
            return report_.add(place, fmt::format("the gear was left out ({})", why));
        const bool isRope = joint.type == Distance && joint.enableLimit && joint.frequency == 0;
        if (joint.enableLimit && (isRope ? joint.minLength > 0 : joint.type == Distance || joint.type == Wheel))
            report_.add(place, "planck.js has no limits for wheels and springs, and no shortest length for a rope");
        // The game must do these itself.
        if (joint.hasKeys())
            joint.extras.custom.insert(joint.extras.custom.end(), {{"forwardKey", joint.forwardKey},
                                                                   {"reverseKey", joint.reverseKey},
                                                                   {"brakeWhenIdle", joint.brakeWhenIdle}});
        if (joint.breakForce)
            joint.extras.custom.push_back({"breakForce", double(*joint.breakForce)});
        reportOwnJointFeatures(joint, report_);
        joint.enableMotor = joint.enableMotor && !joint.hasKeys();
        joint.axis = normalized(joint.axis);
        rube::retuneSpringForFile(joint, scene_); // planck.js too is Box2D 2.3.
        const double lost = turnsLostBy(joint.bodyB) - turnsLostBy(joint.bodyA);
        joint.referenceAngle = float(joint.referenceAngle - lost);
        joint.angularOffset = float(joint.angularOffset - lost);

        out_.beginObject(kInline).field("type", isRope ? std::string("rope") : typeNameOf(joint));
        beginUserData(joint, place);
        out_.end();
        bodyField("bodyA", scene_.bodiesOf(joint).first);
        bodyField("bodyB", scene_.bodiesOf(joint).second);
        for (const auto& [key, own] : kPlanckJointKeys) {
            if (const Property<Joint>* property = findProperty(joint, own.empty() ? key : own))
                field(key, property->get(joint));
        }
        if (joint.type == Revolute)
            out_.field("lowerAngle", joint.lowerLimit).field("upperAngle", joint.upperLimit);
        else if (joint.type == Prismatic)
            out_.field("lowerTranslation", joint.lowerLimit).field("upperTranslation", joint.upperLimit);
        else if (joint.type == Gear)
            out_.field("joint1", number(joint.joint1)).field("joint2", number(joint.joint2));
        else if (isRope)
            out_.field("maxLength", joint.maxLength);
        out_.end();
    }

    void writeImage(const Image& image) {
        out_.beginObject(kInline);
        writeIdentity(image, describe(image));
        bodyField("body", image.body);
        for (const char* key : {"file", "center", "width", "height", "angle", "flipped", "opacity", "crisp"})
            field(key, findProperty(image, key)->get(image));
        out_.field("mode", findProperty(image, "mode")->choices[std::size_t(image.mode)]);
        out_.field("order", std::get<0>(depthOf(scene_, image.id))).field("picture", image.picture.key).end();
        if (image.sizing)
            report_.add(describe(image), "the image's size is a guess, as its picture is missing");
    }

    const Scene& scene_;
    Report& report_;
    JsonWriter out_;
};

bool isPlanckExport(const Contents& contents) {
    return contents.root()["format"].text() == "topple-planck";
}

SceneFile refusePlanckExport(const Contents&, const FormatOptions&, Report&) {
    throw FileError(
        {}, "this is an export for planck.js, which Topple does not read. Open the scene that it was made from");
}

QByteArray writePlanckFile(const SceneFile& file, const FormatOptions&, Report& report) {
    Scene scene = sceneToExport(file, {.groups = true, .hiding = true, .order = true, .filledGround = true}, report);
    tagWhatActsInWorld(scene, true, report);
    return PlanckWriter(scene, report).write();
}

} // namespace

/// What resources/viewer/planck_loader.js builds: planck.js's own definitions, with all that it lacks worked out.
const Format& planckFormat() {
    static const Format format{"planck",       "planck.js",        false,          false,
                               isPlanckExport, refusePlanckExport, writePlanckFile};
    return format;
}

} // namespace topple
