#include "io/formats/foreign/export.h"
#include "io/formats/json/json_writer.h"
#include "io/formats/matter/matter_format.h"
#include "io/formats/matter/matter_friction.h"
#include "io/formats/matter/matter_parts.h"
#include "io/formats/matter/sprites.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

#include <map>

namespace topple::matter {
namespace {

bool nearlyEqual(double a, double b) {
    return std::abs(a - b) <= 1e-5 * std::max(std::abs(a), std::abs(b));
}

auto filterOf(const Shape& shape) {
    return std::tuple(shape.category, shape.mask, shape.group);
}

class SceneWriter {
public:
    SceneWriter(const Scene& scene, const FormatOptions& options, Report& report)
        : scene_(scene), units_{options.pixelsPerMetre}, report_(report), sprites_(scene, options, report) {}

    QByteArray write(bool alwaysBare) {
        for (const Body& body : scene_.bodies)
            reportMixedSurfaces(body);
        separateJoinedBodies(scene_, report_);
        convertFrictionsToLesser(scene_, report_);
        for (const Body& body : scene_.bodies) {
            if (Parts parts = partsOf(body, units_, report_); !parts.shapes.empty())
                parts_.emplace(body.id, std::move(parts));
            else
                report_.add(describe(body), "a body without shapes was left out");
        }
        const bool acts =
            !ofKind<Force>(scene_).empty() || !ofKind<Emitter>(scene_).empty() || !ofKind<Script>(scene_).empty();
        bare_ = !acts && scene_.joints.empty() && hasDefaultGravity() &&
                std::ranges::all_of(parts_, [this](const auto& entry) {
                    return fitsBareForm(*scene_.bodies.find(entry.first), entry.second);
                });
        tagWhatActsInWorld(scene_, !bare_ && !alwaysBare, report_);
        reportWorld(bare_ || alwaysBare);
        if (alwaysBare && !hasDefaultGravity())
            report_.add("world", "the bare array has no gravity, and Matter's own is another");
        if (bare_ || alwaysBare) {
            writeBodies();
            return toQtBytes(out_.bytes());
        }
        out_.beginObject();
        if (!hasDefaultGravity()) {
            out_.key("gravity").beginObject(JsonWriter::Layout::Inline);
            coordinates(gravity());
            out_.field("scale", kDefaultGravityScale).end();
        }
        out_.key("bodies");
        writeBodies();
        out_.key("constraints").beginArray();
        for (const Joint& joint : scene_.joints)
            writeJoint(joint);
        out_.end();
        writePlugin(scene_.world.extras);
        return toQtBytes(out_.end().bytes());
    }

private:
    Point gravity() const {
        const Point pull = units_.pixels(scene_.world.gravity);
        const double unit = kDefaultGravityScale * kSquareMillisecondsPerSquareSecond;
        return {pull.x / unit, pull.y / unit};
    }
    bool hasDefaultGravity() const { return gravity().x == 0 && nearlyEqual(gravity().y, 1); }

    static bool fitsBareForm(const Body& body, const Parts& parts) {
        return parts.shapes.size() == 1 && parts.shapes[0].type != ShapeType::Polygon &&
               filterOf(body.shapes[0]) == filterOf({});
    }

    void reportWorld(bool isBare) {
        const World& world = scene_.world;
        const World usual;
        if (world.stepsPerSecond != usual.stepsPerSecond || world.velocityIterations != usual.velocityIterations ||
            world.positionIterations != usual.positionIterations || !world.continuous || !world.warmStarting)
            report_.add("world", "a saved state has no step rate, iteration counts or switches of the solver");
        if (scene_.layers != Scene().layers)
            report_.addMinor("layers", "a saved state has no names for the filter bits");
        if ((isBare && !world.extras.custom.empty()) || !world.extras.unknown.empty() || !scene_.unknown.empty())
            reportExtras("world");
    }

    void reportExtras(const std::string& place) {
        report_.addMinor(place, "extra data that has no place in this form was dropped");
    }

    // The scene's numbers are floats, so more digits than a float's would be noise.
    void number(std::string_view key, double value) { out_.field(key, float(value)); }
    void numberUnless(std::string_view key, double value, double usual) {
        if (!nearlyEqual(value, usual))
            number(key, value);
    }
    void coordinates(Point point) {
        number("x", point.x);
        number("y", point.y);
    }
    void point(Point value) {
        out_.beginObject();
        coordinates(value);
        out_.end();
    }

    void writeBodies() {
        out_.beginArray();
        for (const Body& body : scene_.bodies) {
            if (const auto found = parts_.find(body.id); found != parts_.end())
                writeBody(body, found->second);
        }
        out_.end();
    }

    void writeBody(const Body& body, const Parts& parts) {
        out_.beginObject(JsonWriter::Layout::Inline).field("id", topple::number(body.id));
        if (!body.name.empty())
            out_.field("label", body.name);
        if (parts.shapes.size() == 1)
            writeShape(parts.shapes[0], body.start, parts.center);
        else
            writeCompound(body, parts);
        writeMotion(body, parts);
        writeMaterial(body, parts);
        if (!bare_) {
            const Shape& first = body.shapes[0];
            out_.key("collisionFilter").beginObject();
            out_.field("category", first.category).field("mask", first.mask).field("group", first.group).end();
        }
        sprites_.write(out_, body, parts, scene_.metadata.of(body.id).hidden);
        writePlugin(body.extras, body.shapes);
        out_.end();
        reportLosses(body, parts);
    }

    void writePose(const char* type, const Motion& motion, Vec2 center, float angle) {
        out_.field("type", type);
        coordinates(units_.pixels(motion.transform().toWorld(center)));
        number("angle", flipped(motion.angle + angle));
    }

    void writeShape(const Shape& shape, const Motion& motion, Vec2 center) {
        if (shape.type == ShapeType::Circle) {
            writePose("circle", motion, center, 0);
            number("radius", units_.pixels(shape.radius));
        } else if (shape.type == ShapeType::Box) {
            writePose("rectangle", motion, center, shape.angle);
            number("width", units_.pixels(shape.width));
            number("height", units_.pixels(shape.height));
        } else {
            writePose("polygon", motion, center, 0);
            // Matter.js wants them clockwise on screen.
            Points corners = cleanOutline(shape.points);
            std::ranges::reverse(corners);
            out_.key("vertices").beginArray();
            for (const Vec2 corner : corners)
                point(units_.pixels(corner - center));
            out_.end();
        }
        if (shape.sensor)
            out_.field("isSensor", true);
    }

    void writeCompound(const Body& body, const Parts& parts) {
        writePose("compound", body.start, parts.center, 0);
        out_.key("parts").beginArray();
        for (const Shape& shape : parts.shapes) {
            out_.beginObject();
            writeShape(shape, body.start, centroidOf(shape));
            out_.end();
        }
        out_.end();
    }

    void writeMotion(const Body& body, const Parts& parts) {
        const Motion motion = body.moves() ? body.start : Motion();
        const Point velocity = units_.pixels(motion.linearVelocity);
        out_.key("velocity");
        point({velocity.x / kStepsPerSecond, velocity.y / kStepsPerSecond});
        number("angularVelocity", flipped(motion.angularVelocity) / kStepsPerSecond);
        out_.field("isStatic", body.type != BodyType::Dynamic);
        if (!motion.awake)
            out_.field("isSleeping", true);
        if (parts.center == Vec2() && parts.angle == 0)
            return;
        out_.key("offset").beginObject();
        coordinates(units_.pixels(parts.center));
        number("angle", flipped(parts.angle));
        out_.end();
        report_.addMinor(describe(body), "the body's origin moved to the centre of its shapes, by \"offset\"");
    }

    void writeMaterial(const Body& body, const Parts& parts) {
        const bool dynamic = body.type == BodyType::Dynamic;
        numberUnless("friction", frictionFromCoulomb(body.shapes[0].friction),
                     dynamic ? kDefaultFriction : kStaticFriction);
        numberUnless("restitution", body.shapes[0].restitution, 0);
        if (!dynamic)
            return;
        const MassData mass = massOf(body);
        numberUnless("frictionAir", airFrictionFromDamping(body.linearDamping), kDefaultAirFriction);
        numberUnless("mass", mass.mass, kDefaultDensity * parts.area);
        if (body.fixedRotation || mass.inertia == 0)
            out_.key("inertia").null();
        else if (body.inertia)
            number("inertia", mass.inertia * kInertiaScale * std::pow(units_.pixelsPerMetre, 2));
    }

    void writePlugin(const Extras& extras, std::span<const Shape> shapes = {}) {
        std::map<std::string, CustomValue, Utf16Order> byName;
        for (int number = 1; const Shape& shape : shapes) {
            for (const auto& [name, value] : shape.extras.custom)
                byName[fmt::format("shape{}.{}", number, name)] = value;
            ++number;
        }
        for (const auto& [name, value] : extras.custom)
            byName[name] = value;
        if (byName.empty())
            return;
        out_.key("plugin").beginObject();
        for (const auto& [name, value] : byName) {
            out_.key(name);
            std::visit([this](const auto& content) { writeCustom(content); }, value);
        }
        out_.end();
    }
    void writeCustom(Color color) { out_.value(color.text()); }
    void writeCustom(Vec2 vector) { point({vector.x, vector.y}); }
    void writeCustom(const auto& value) { out_.value(value); }

    void reportMixedSurfaces(const Body& body) {
        const auto surface = [](const Shape& shape) {
            return std::tuple(filterOf(shape), shape.friction, shape.restitution);
        };
        if (std::ranges::any_of(body.shapes,
                                [&](const Shape& shape) { return surface(shape) != surface(body.shapes[0]); }))
            report_.add(describe(body), "all parts have the filter and material of the first shape");
    }

    void reportLosses(const Body& body, const Parts& parts) {
        const auto note = [&](bool lost, const char* cause) {
            if (lost)
                report_.add(describe(body), cause);
        };
        const bool dynamic = body.type == BodyType::Dynamic;
        const double fallScale = 1 / (1 - airFrictionFromDamping(body.linearDamping));
        note(body.type == BodyType::Kinematic, "a kinematic body became static");
        note(!body.enabled, "a disabled body became enabled");
        note(std::ranges::any_of(body.shapes,
                                 [&](const Shape& shape) {
                                     return shape.restitution > 0 && shape.restitutionThreshold &&
                                            !nearlyEqual(*shape.restitutionThreshold, units_.metres(kBounceThreshold));
                                 }),
             "Matter.js has one bounce threshold for all bodies");
        note(dynamic && !body.allowSleep && hasSleeper_, "a saved state cannot keep a body from sleeping");
        note(body.bullet, "Matter.js has no bullets");
        note(dynamic && body.gravityScale != 1 && !nearlyEqual(body.gravityScale, fallScale),
             "Matter.js has no gravity scale for a body");
        note(dynamic && body.angularDamping != body.linearDamping,
             "the linear damping also stands for the angular damping");
        note(dynamic && distance(massOf(body).center, parts.center) > units_.metres(0.5),
             "the centre of mass moved to the centre of the shapes");
        if (std::ranges::any_of(body.shapes, [](const Shape& shape) { return !shape.name.empty(); }))
            report_.addMinor(describe(body), "the names of shapes were dropped");
        if (!body.extras.unknown.empty() ||
            std::ranges::any_of(body.shapes, [](const Shape& shape) { return !shape.extras.unknown.empty(); }))
            reportExtras(describe(body));
    }

    void writeJoint(const Joint& joint) {
        const auto note = [&](const std::string& cause) { report_.add(describe(joint), cause); };
        const auto isGone = [this](BodyId id) {
            return id != kWorld && !parts_.contains(id) && scene_.bodies.find(id)->moves();
        };
        if (joint.type != JointType::Revolute && joint.type != JointType::Distance && joint.type != JointType::Weld &&
            joint.type != JointType::Wheel)
            return note(fmt::format("left out, as Matter.js has no {} joint", typeNameOf(joint)));
        if (isGone(joint.bodyA) || isGone(joint.bodyB) ||
            (!parts_.contains(joint.bodyA) && !parts_.contains(joint.bodyB)))
            return note("left out with its body");

        const Vec2 endA = scene_.startOf(joint.bodyA).transform().toWorld(joint.anchorA);
        const Vec2 endB = scene_.startOf(joint.bodyB).transform().toWorld(joint.anchorB);
        if (joint.type != JointType::Distance) {
            writePins(joint, endA, endB);
        } else if (joint.frequency > 0) {
            writeConstraint(joint, true, endA, endB, joint.length, softnessFrom({joint.frequency, joint.dampingRatio}));
            note("the spring became a stiffness and damping of nearly the same period");
        } else if (!joint.enableLimit) {
            writeConstraint(joint, true, endA, endB, joint.length, {});
        } else if (distance(endA, endB) >= 0.95F * joint.maxLength) {
            writeConstraint(joint, true, endA, endB, joint.maxLength, {});
            note("a taut rope became a rod");
        } else {
            return note("left out, as Matter.js has no slack rope");
        }
        if (joint.enableMotor || (joint.enableLimit && (joint.type != JointType::Distance || joint.frequency > 0)))
            note("Matter.js has no motors or limits");
        reportOwnJointFeatures(joint, report_);
        if (joint.extras != Extras())
            reportExtras(describe(joint));
    }

    void writePins(const Joint& joint, Vec2 endA, Vec2 endB) {
        if (joint.type == JointType::Wheel) {
            report_.add(describe(joint), "a wheel joint became a pin, without its suspension");
            endA = endB;
        }
        writeConstraint(joint, true, endA, endB, 0, {});
        if (joint.type != JointType::Weld)
            return;
        report_.add(describe(joint), "a weld became two pins");
        const Vec2 lever{reachOf(*scene_.bodies.find(parts_.contains(joint.bodyB) ? joint.bodyB : joint.bodyA)) / 2, 0};
        writeConstraint(joint, false, endA + lever, endB + lever, 0, {});
    }

    void writeConstraint(const Joint& joint, bool withId, Vec2 endA, Vec2 endB, float length, Softness softness) {
        out_.beginObject(JsonWriter::Layout::Inline);
        if (withId)
            out_.field("id", topple::number(joint.id));
        if (!joint.name.empty())
            out_.field("label", joint.name);
        writeEnd("bodyA", "pointA", joint.bodyA, endA);
        writeEnd("bodyB", "pointB", joint.bodyB, endB);
        number("length", units_.pixels(length));
        number("stiffness", softness.stiffness);
        number("damping", softness.damping);
        if (scene_.metadata.of(joint.id).hidden)
            out_.key("render").beginObject().field("visible", false).end();
        out_.end();
    }

    void writeEnd(std::string_view bodyKey, std::string_view pointKey, BodyId id, Vec2 end) {
        if (const auto found = parts_.find(id); found != parts_.end()) {
            out_.field(bodyKey, topple::number(id));
            end -= scene_.startOf(id).transform().toWorld(found->second.center);
        } else {
            out_.key(bodyKey).null();
        }
        out_.key(pointKey);
        point(units_.pixels(end));
    }

    Scene scene_;
    Units units_;
    Report& report_;
    SpriteWriter sprites_;
    std::map<BodyId, Parts> parts_;
    /// The loader turns sleeping on only if a body is asleep.
    bool hasSleeper_ = std::ranges::any_of(scene_.bodies, [](const Body& body) { return !body.start.awake; });
    bool bare_ = false;
    JsonWriter out_;
};

} // namespace

QByteArray writeScene(const Scene& scene, const FormatOptions& options, Report& report) {
    return SceneWriter(scene, options, report).write(false);
}

QByteArray writeBareArray(const Scene& scene, const FormatOptions& options, Report& report) {
    return SceneWriter(bareSceneOf(scene, {options.pixelsPerMetre}, report), options, report).write(true);
}

} // namespace topple::matter
