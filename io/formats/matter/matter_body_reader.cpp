#include "io/formats/matter/matter_body_reader.h"

#include "io/formats/foreign/css_color.h"
#include "io/formats/foreign/repair.h"
#include "model/core/text.h"
#include "model/scene/items/mass.h"
#include "model/workspace/qt_text.h"

namespace topple::matter {
namespace {

/// MatterTools rounds to a thousandth of a pixel.
constexpr double kRoundingPixels = 0.005;
constexpr double kSamePlacePixels = 0.5;
constexpr double kMaxAirFriction = 0.999;
/// The radius of the circle that stands for an outline which is not known.
constexpr double kStandInPixels = 10;

/// Keys that are read, or that Matter.js derives from those.
const KeySet& bodyKeys() {
    static const KeySet keys = keySet(
        "_original angle anglePrev angularSpeed angularVelocity area axes bounds chamfer circleRadius collisionFilter "
        "constraintImpulse deltaTime density events fixtures force friction frictionAir frictionStatic height id "
        "inertia "
        "inverseInertia inverseMass isSensor isSleeping isStatic label mass motion offset options parent parts plugin "
        "position positionImpulse positionPrev radius region render restitution sides sleepCounter sleepThreshold slop "
        "slope speed timeScale torque totalContacts type velocity vertices width x y");
    return keys;
}

/// Matter.js gives a static body an infinite mass and density. In any other they are bad numbers.
double massValueOf(const Node& value, const Node& body, double fallback) {
    const bool isStatic = body["isStatic"].json().toBool(body["mass"].isInfinite());
    return isStatic && value.isInfinite() ? fallback : value.number(fallback);
}

Point positionOf(const Node& node) {
    return node["position"].hasValue() ? node["position"].point() : Point{node["x"].number(), node["y"].number()};
}

/// One list of points, or several as Bodies.fromVertices takes them.
std::vector<std::vector<Point>> vertexSetsOf(const Node& part) {
    const auto isSet = [](const Node& item) { return item.json().isArray() && item.json().size() != 2; };
    const std::vector<Node> items = part["vertices"].items();
    const auto pointsOf = [](const std::vector<Node>& vertices) {
        std::vector<Point> points(vertices.size());
        std::ranges::transform(vertices, points.begin(), &Node::point);
        return points;
    };
    if (items.empty() || !isSet(items.front()))
        return {pointsOf(items)};
    std::vector<std::vector<Point>> sets(items.size());
    std::ranges::transform(items, sets.begin(), [&](const Node& set) { return pointsOf(set.items()); });
    return sets;
}

Vec2 centroidOfAll(const std::vector<Points>& outlines) {
    Body whole;
    for (const Points& outline : outlines)
        whole.shapes.push_back(Shape::polygon(outline));
    return massOf(whole).center;
}

/// Whether the first part spans exactly what two or more others do together.
bool beginsWithHull(const std::vector<Node>& parts) {
    Bounds first;
    Bounds others;
    for (const Node& part : parts) {
        for (const std::vector<Point>& set : vertexSetsOf(part)) {
            for (const Point vertex : set)
                (&part == &parts.front() ? first : others).add(Vec2{float(vertex.x), float(vertex.y)});
        }
    }
    return parts.size() > 2 && !first.isEmpty() && distance(first.low, others.low) < kSamePlacePixels &&
           distance(first.high, others.high) < kSamePlacePixels;
}

class BodyReader {
public:
    BodyReader(const Node& node, Units units, const std::string& place, Report& report)
        : node_(node), units_(units), place_(place), report_(report) {}

    std::optional<Body> read() {
        node_.json().expectObject();
        readMotion();
        std::vector<WeighedShape> shapes;
        for (const Node& part : collidingParts()) {
            for (Shape& shape : geometryOf(part)) {
                shape.sensor = part["isSensor"].flag() || node_["isSensor"].flag();
                shapes.push_back({std::move(shape), densityOf(part, node_)});
            }
        }
        const BadNumbers& bad = node_.badNumbers();
        const bool lacksOutline =
            bad.touch({"vertices", "width", "height", "radius", "circleRadius", "sides", "slope", "parts.x", "parts.y",
                       "parts.vertices", "parts.width", "parts.height", "parts.radius", "parts.circleRadius"});
        if (lacksOutline)
            shapes = {{Shape::circle(units_.metres(kStandInPixels)), kDefaultDensity}};
        if (lacksOutline || bad.touch({"position", "x", "y"}))
            disableLostBody(body_, place_, report_);
        // Setting a compound's density leaves those of its parts as they were.
        return withShapes(std::move(shapes), massValueOf(node_["density"], node_, -1));
    }

    std::optional<Body> readAtRest(std::vector<WeighedShape> shapes) {
        body_.type = node_["isStatic"].flag() ? BodyType::Static : BodyType::Dynamic;
        return withShapes(std::move(shapes), -1);
    }

private:
    /// The body's own mass decides, or else the mean density unless that is negative, or else the shapes do.
    std::optional<Body> withShapes(std::vector<WeighedShape> shapes, double meanDensity) {
        addShapes(std::move(shapes), meanDensity);
        if (body_.shapes.empty()) {
            report_.add(place_, "the body was left out, as it has no usable shape");
            return {};
        }
        readInertia();
        readAirFriction();
        readLooks();
        readOwnData(node_["plugin"], {}, body_.extras, place_, report_);
        for (const Node& owner : {node_, node_["options"]})
            readOwnData(owner, bodyKeys(), body_.extras, place_, report_);
        return std::move(body_);
    }

    void readMotion() {
        body_.start = units_.motion(positionOf(node_), node_["angle"].number(0), node_["velocity"].point(),
                                    node_["angularVelocity"].number(0));
        if (!node_["isStatic"].json().toBool(node_["mass"].isInfinite())) {
            body_.start.awake = !node_["isSleeping"].flag();
            return;
        }
        body_.type = BodyType::Static;
        if (body_.start.linearVelocity != Vec2() || body_.start.angularVelocity != 0)
            report_.add(place_, "a static body's velocity, which makes it a conveyor in Matter.js, was dropped");
        body_.start = {body_.start.position, body_.start.angle};
    }

    /// Of a body as Matter.js holds it, the first part is the body itself and only the hull of the others.
    std::vector<Node> collidingParts() const {
        std::vector<Node> parts = node_["parts"].items();
        if (!parts.empty() &&
            (!parts[0].json().isObject() || parts[0]["parts"].json().size() == parts.size() || beginsWithHull(parts)))
            parts.erase(parts.begin());
        if (parts.empty())
            parts.push_back(node_);
        return parts;
    }

    void addShapes(std::vector<WeighedShape> shapes, double meanDensity) {
        const bool isEven =
            std::ranges::all_of(shapes, [&](const auto& each) { return each.density == shapes[0].density; });
        const auto shareOf = [&](double density) { return isEven ? 1 : density; };
        double areaInMatter = 0;
        double massOfShapes = 0;
        double shares = 0;
        for (const auto& [shape, density] : shapes) {
            areaInMatter += units_.area(shape);
            massOfShapes += density * units_.area(shape);
            shares += shareOf(density) * areaOf(shape);
        }
        const double mass =
            massValueOf(node_["mass"], node_, meanDensity < 0 ? massOfShapes : meanDensity * areaInMatter);
        for (auto& [shape, density] : shapes) {
            shape.density = shares > 0 && std::isfinite(shares) ? float(mass * shareOf(density) / shares) : 1;
            readSurface(shape);
            addRepaired(body_, std::move(shape), place_, report_);
        }
    }

    /// Returns the part's shapes in the frame of the whole body.
    std::vector<Shape> geometryOf(const Node& part) {
        // Savers also write Matter's own type, "body", or its label, such as "Circle Body".
        const QString type = part.typeName().remove("body").trimmed();
        const Vec2 center = body_.start.transform().toLocal(units_.metres(positionOf(part)));
        const float angle = float(flipped(part["angle"].number(0))) - body_.start.angle;
        const auto size = [&](std::string_view key) { return units_.metres(part[key].number()); };
        // A drag to the left gives a negative size, of which Matter.js makes the same shape.
        const auto circle = [&](std::string_view key) { return Shape::circle(std::abs(size(key)), center); };
        if (part["circleRadius"].hasValue() && part["circleRadius"].number() != 0)
            return {circle("circleRadius")};
        const bool sized = part["width"].hasValue() && part["height"].hasValue();
        const bool outlined = part["vertices"].hasValue();
        if (type == "circle" && (part["radius"].hasValue() || !outlined))
            return {circle("radius")};
        const bool isRectangle = type == "rectangle" || type == "rect" || type == "box";
        if (outlined && !(isRectangle && sized))
            return outlineShapes(part, Transform(center, angle));

        if (part["chamfer"].hasValue())
            report_.add(place_, "corners given by \"chamfer\" were left sharp");
        if (type == "trapezoid")
            return centredPolygons({trapezoid(size("width"), size("height"), float(part["slope"].number()))},
                                   {center, angle});
        if (isRectangle || (type.isEmpty() && sized))
            return {Shape::box(std::abs(size("width")), std::abs(size("height")), center, angle)};
        if (type == "polygon" || part["sides"].hasValue())
            return {regularPolygon(part["sides"], size("radius"), {center, angle})};
        if (type.isEmpty() && part["width"].json().exists() && part["height"].json().exists() &&
            !part["radius"].hasValue())
            return {Shape::box(size("width"), size("height"))}; // One of the two is null.
        if (type.isEmpty())
            return {circle("radius")};
        report_.add(place_, fmt::format("there is no shape of type \"{}\" without \"vertices\"", toStd(type.left(40))));
        return {};
    }

    /// Vertices that lie around the part's position are in the world's frame, as Matter.js holds them. Any others are
    /// an outline to centre on the position and turn, as Body.create takes them.
    std::vector<Shape> outlineShapes(const Node& part, const Transform& frame) const {
        const Point position = positionOf(part);
        std::vector<Points> outlines;
        for (const std::vector<Point>& set : vertexSetsOf(part)) {
            Points& points = outlines.emplace_back();
            for (const Point point : set)
                points.push_back(units_.metres(Point{point.x - position.x, point.y - position.y}));
        }
        const float near = units_.metres(kSamePlacePixels);
        const bool centred = length(centroidOfAll(outlines)) < near;
        const bool ambiguous = centred && length(units_.metres(position)) <= 2 * near && part.typeName() != "body";
        const bool inWorld = ambiguous ? part.typeName() != "polygon" : centred || part.typeName() == "body";
        if (ambiguous && inWorld && body_.start.angle != 0 && !node_.badNumbers().touch({"position", "vertices"}))
            report_.add(
                place_,
                "at (0, 0) the vertices were taken as already turned; if they are not, give the type \"polygon\"");
        return inWorld ? placedPolygons(outlines, {}, Transform(frame.origin, -body_.start.angle))
                       : centredPolygons(outlines, frame);
    }

    std::vector<Shape> centredPolygons(const std::vector<Points>& outlines, const Transform& frame) const {
        return placedPolygons(outlines, centroidOfAll(outlines), frame);
    }

    /// The outlines' point `center` goes to the frame's origin.
    std::vector<Shape> placedPolygons(std::vector<Points> outlines, Vec2 center, const Transform& frame) const {
        std::vector<Shape> shapes;
        for (Points& points : outlines) {
            for (Vec2& point : points)
                point = frame.toWorld(point - center);
            shapes.push_back(asBox(points, units_.metres(kRoundingPixels)).value_or(Shape::polygon(points)));
        }
        return shapes;
    }

    static Points trapezoid(float width, float height, float slope) {
        const float inset = width * slope / 2;
        return {{0, 0}, {width, 0}, {width - inset, height}, {inset, height}};
    }

    static Shape regularPolygon(const Node& sides, float radius, const Transform& frame) {
        const auto count = std::int64_t(std::clamp(sides.number(), 0.0, 1e9));
        if (count > std::int64_t(kMaxPolygonPoints))
            sides.json().fail(fmt::format("a polygon may have at most {} points", kMaxPolygonPoints));
        // Matter.js makes a circle of fewer than 3 sides, and nobody can tell one from a polygon of so many.
        if (count < 3 || count > 256)
            return Shape::circle(std::abs(radius), frame.origin);
        Points points;
        for (std::int64_t i = 0; i < count; ++i)
            points.push_back(frame.toWorld(rotated({radius, 0}, kPi * float(2 * i + 1) / float(count))));
        return Shape::polygon(std::move(points));
    }

    void readSurface(Shape& shape) const {
        const Node friction = node_["friction"];
        const double usual = body_.moves() ? kDefaultFriction : kStaticFriction;
        shape.friction =
            float(coulombFriction(friction.hasValue() && friction.isInfinite() ? 1 : friction.number(usual)));
        shape.restitution = float(node_["restitution"].number(0));
        shape.restitutionThreshold = units_.metres(kBounceThreshold);
        // JavaScript tests bits on the low 32, whatever the sign.
        const Node filter = node_["collisionFilter"];
        shape.category = std::uint32_t(filter["category"].integer(1));
        shape.mask = std::uint32_t(filter["mask"].integer(-1));
        const std::int64_t group = filter["group"].integer(0);
        if (!std::in_range<std::int32_t>(group))
            filter["group"].json().fail("a group must fit in 32 bits");
        shape.group = std::int32_t(group);
    }

    void readInertia() {
        if (!body_.moves())
            return;
        const MassData mass = massOf(body_);
        if (length(mass.center) > units_.metres(kSamePlacePixels))
            body_.massCenter = Vec2();
        const Node inertia = node_["inertia"];
        body_.fixedRotation = inertia.isInfinite();
        if (body_.fixedRotation || !inertia.hasValue() || (body_.shapes.size() > 1 && node_.typeName() == "body"))
            return;
        // Only an inertia that somebody chose is kept. Matter's own is that of the shape, if a circle's is a little
        // low.
        const auto given = float(inertia.number(-1) / kInertiaScale / std::pow(units_.pixelsPerMetre, 2));
        if (!node_.badNumbers().touch({"inertia"}) && std::abs(given - mass.inertia) > 0.1F * mass.inertia)
            body_.inertia = given;
    }

    void readAirFriction() {
        const double given = node_["frictionAir"].number(kDefaultAirFriction);
        const double airFriction = std::clamp(given, 0.0, kMaxAirFriction);
        if (airFriction != given)
            report_.add(place_, "frictionAir was brought into the range from 0 to 0.999");
        if (node_["timeScale"].number(1) != 1)
            report_.add(place_, "a body's own timeScale was dropped");
        if (!body_.moves())
            return;
        body_.linearDamping = body_.angularDamping = float(dampingFromAirFriction(airFriction));
        // Matter.js damps before it adds gravity, and Box2D after.
        body_.gravityScale = float(1 / (1 - airFriction));
    }

    void readLooks() {
        body_.name = toStd(ownLabel(node_));
        const Node render = node_["render"];
        const QString fill =
            render["fillStyle"].json().isString() ? toQt(render["fillStyle"].json().toString()) : QString();
        body_.color = css::colorOf(fill);
        if (!body_.color && !fill.isEmpty())
            report_.addMinor(place_, "a fillStyle that is no CSS colour was dropped");
    }

    const Node& node_;
    Units units_;
    const std::string& place_;
    Report& report_;
    Body body_;
};

} // namespace

double densityOf(const Node& part, const Node& body) {
    const double usual = massValueOf(body["density"], body, kDefaultDensity);
    return massValueOf(part["density"], body, usual);
}

std::optional<Body> readBody(const Node& node, Units units, const std::string& place, Report& report) {
    return BodyReader(node, units, place, report).read();
}

std::optional<Body> readBodyWith(std::vector<WeighedShape> shapes, const Node& node, Units units,
                                 const std::string& place, Report& report) {
    return BodyReader(node, units, place, report).readAtRest(std::move(shapes));
}

QString ownLabel(const Node& node) {
    static const QStringList given{"Body",         "Rectangle Body", "Circle Body",
                                   "Polygon Body", "Trapezoid Body", "Constraint"};
    const QString label = toQt(node["label"].json().toString({}));
    return given.contains(label) ? QString() : label;
}

} // namespace topple::matter
