#include "io/formats/foreign/foreign_ids.h"
#include "io/formats/foreign/repair.h"
#include "io/formats/matter/matter_body_reader.h"
#include "io/formats/matter/matter_format.h"
#include "io/formats/matter/matter_friction.h"
#include "io/formats/matter/matter_node.h"
#include "io/formats/matter/sprites.h"
#include "model/edit/arrange/arranging.h"
#include "model/workspace/qt_text.h"

#include <QSet>

namespace topple::matter {
namespace {

constexpr double kPinPixels = 0.5;
constexpr double kMaxConstraintDamping = 0.99;

class SceneReader {
public:
    SceneReader(const Json& root, const FormatOptions& options, Report& report)
        : table_(root), top_(table_.empty() ? root : *root.begin(), table_), units_{options.pixelsPerMetre},
          report_(report) {}

    Scene read() {
        if (top_.json().isArray())
            collect(top_, {}, bodies_);
        else
            walkFromTop();
        checkCounts(bodies_.size(), constraints_.size());
        readBodies();
        readConstraints();
        readWorld();
        convertFrictionsToMean(scene_);
        restoreOrigins();
        if (std::ranges::any_of(scene_.bodies, &Body::moves))
            report_.add({},
                        "Matter.js has its own rules for friction and spin, so contacts play out a little differently");
        return std::move(scene_);
    }

private:
    struct Item {
        Node node;
        std::string place;
    };

    /// The top may be an engine, a world, or a saver's own object that holds parts of either.
    void walkFromTop() {
        walk(top_, {}, 0);
        for (const auto& [node, prefix] : {std::pair{top_["engine"], "engine."},
                                           {top_["engine"]["world"], "engine.world."},
                                           {top_["world"], "world."}}) {
            if (node.json().isObject())
                walk(node, prefix, 1);
        }
    }

    void walk(const Node& composite, const std::string& prefix, std::size_t depth) {
        if (depth > kMaxNesting)
            composite.json().fail("composites may be nested at most 64 deep");
        composite.json().expectObject();
        collect(composite["bodies"], prefix + "bodies", bodies_);
        collect(composite["constraints"], prefix + "constraints", constraints_);
        if (!gravity_ && composite["gravity"].hasValue())
            gravity_ = composite["gravity"];
        std::size_t index = 0;
        for (const Node& child : composite["composites"].items())
            walk(child, fmt::format("{}composites[{}].", prefix, index++), depth + 1);
    }

    void collect(const Node& list, const std::string& name, std::vector<Item>& items) {
        std::size_t index = 0;
        for (const Node& node : list.items()) {
            const std::string place = placeOf(name, index++);
            // A selection in the Inspector may hold both an item and its composite.
            const QString identity = node.typeName() + idText(node["id"].json());
            if (!node.hasValue())
                report_.add(place, "an empty entry was skipped");
            else if (table_.empty() || !collected_.contains(identity))
                items.push_back({node.asItem(), place});
            if (!table_.empty())
                collected_.insert(identity);
        }
    }

    static QStringList idTexts(const std::vector<Item>& items) {
        QStringList texts;
        for (const Item& item : items)
            texts << idText(item.node["id"].json());
        return texts;
    }

    void readBodies() {
        const QStringList texts = idTexts(bodies_);
        SpriteReader sprites(units_, report_);
        const std::vector<std::uint32_t> ids = assignIds(texts);
        for (std::uint32_t i = 0; i < ids.size(); ++i) {
            const auto& [node, place] = bodies_[i];
            std::optional<Body> body = readBody(node, units_, place, report_);
            if (!body) {
                table_.badNumbers = {};
                continue;
            }
            body->id = BodyId(ids[i]);
            nameAfterLostId(*body, texts[i], place, report_);
            bodiesById_.insert(texts[i].isEmpty() ? QString::number(ids[i]) : texts[i], body->id);
            if (const Node offset = node["offset"]; offset["angle"].json().isNumber())
                origins_[body->id] =
                    Pose{units_.metres(offset.point()), float(flipped(offset["angle"].number()))}.inverse();
            addRepaired(scene_, std::move(*body), place, report_);
            sprites.read(node, BodyId(ids[i]), scene_, place);
            finishItem<Body>(BodyId(ids[i]), bodies_[i]);
        }
    }

    /// Hides the body or joint, and marks its bad numbers, if it has come into the scene.
    template <class Kind>
    void finishItem(decltype(Kind::id) id, const Item& source) {
        BadNumbers bad = std::exchange(table_.badNumbers, {});
        const Kind* found = ofKind<Kind>(scene_).find(id);
        if (found && !source.node["render"]["visible"].json().toBool(true))
            scene_.metadata.set(id, {.hidden = true});
        if (found && !bad.empty()) {
            Kind item = *found;
            bad.markOn(item.extras, source.place, report_);
            ofKind<Kind>(scene_).put(std::move(item));
        }
    }

    /// Topple's export says where the origins were.
    void restoreOrigins() {
        if (origins_.empty())
            return;
        Draft draft(scene_, nullptr);
        moveOrigins(draft, origins_);
        if (problemsOf(draft.scene, patchBetween(scene_, draft.scene)).empty())
            scene_ = draft.scene;
        else
            report_.addMinor("offset", "one is out of range, so all origins stay at the centres");
    }

    void readConstraints() {
        const std::vector<std::uint32_t> ids = assignIds(idTexts(constraints_));
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const auto& [node, place] = constraints_[i];
            node.json().expectObject();
            const auto bodyA = bodyAt(node["bodyA"].hasValue() ? node["bodyA"] : node["bodyAId"]);
            const auto bodyB = bodyAt(node["bodyB"].hasValue() ? node["bodyB"] : node["bodyBId"]);
            if (!bodyA || !bodyB)
                report_.add(place, "the constraint was left out, as one of its bodies is not in the scene");
            else if (*bodyA == kWorld && *bodyB == kWorld)
                report_.add(place, "a constraint that holds no body, such as the mouse's, was left out");
            else
                addRepaired(scene_, jointOf(node, {.id = JointId(ids[i]), .bodyA = *bodyA, .bodyB = *bodyB}, place),
                            place, report_);
            finishItem<Joint>(JointId(ids[i]), constraints_[i]);
        }
    }

    /// The end is an id or the body itself. Returns nothing if the scene has no such body.
    std::optional<BodyId> bodyAt(const Node& end) const {
        if (!end.hasValue())
            return kWorld;
        const QString id = idText(end.json().isObject() ? end["id"].json() : end.json());
        if (bodiesById_.count(id) > 1)
            end.json().fail(fmt::format("several bodies have the id {}; give each its own", toStd(id.left(40))));
        const auto found = bodiesById_.constFind(id);
        return found == bodiesById_.cend() ? std::nullopt : std::optional(*found);
    }

    Joint jointOf(const Node& node, Joint joint, const std::string& place) const {
        // A point is an offset from its body's position, but along the world's axes.
        const Transform frameA = scene_.startOf(joint.bodyA).transform();
        const Transform frameB = scene_.startOf(joint.bodyB).transform();
        joint.anchorA = frameA.unrotate(units_.metres(node["pointA"].point()));
        joint.anchorB = frameB.unrotate(units_.metres(node["pointB"].point()));
        joint.name = toStd(ownLabel(node));
        joint.collideConnected = true;
        static const KeySet known = keySet("id type label bodyA bodyB bodyAId bodyBId pointA pointB angleA angleB "
                                           "length stiffness damping angularStiffness render plugin");
        readOwnData(node["plugin"], {}, joint.extras, place, report_);
        readOwnData(node, known, joint.extras, place, report_);
        nameAfterLostId(joint, idText(node["id"].json()), place, report_);

        const float apart = distance(frameA.toWorld(joint.anchorA), frameB.toWorld(joint.anchorB));
        const double length = node["length"].number(units_.pixels(apart));
        const double stiffness = node["stiffness"].number(0);
        const bool soft = stiffness > 0 && stiffness < kRigidStiffness;
        if (node["angularStiffness"].number(0) != 0)
            report_.add(place, "angularStiffness was dropped");
        if (!soft && stiffness != 0 && stiffness != 1)
            report_.add(place, "a constraint with a stiffness of 0.3 or more became rigid");
        if (!soft && length < kPinPixels) {
            joint.referenceAngle = scene_.startOf(joint.bodyB).angle - scene_.startOf(joint.bodyA).angle;
            return joint;
        }
        joint.type = JointType::Distance;
        joint.length = joint.maxLength = units_.metres(length);
        if (soft) {
            const Oscillation spring =
                springFrom({stiffness, std::clamp(node["damping"].number(0), 0.0, kMaxConstraintDamping)});
            joint.frequency = float(spring.frequency);
            joint.dampingRatio = float(spring.dampingRatio);
            report_.add(place, "stiffness and damping became a spring of nearly the same period");
        }
        return joint;
    }

    void readWorld() {
        const Node gravity = gravity_.value_or(top_["gravity"]);
        if (gravity.hasValue())
            gravity.json().expectObject();
        const double scale = gravity["scale"].number(kDefaultGravityScale) * kSquareMillisecondsPerSquareSecond;
        World world;
        world.gravity = units_.metres(Point{gravity["x"].number(0) * scale, gravity["y"].number(1) * scale});
        // The switch belongs to Matter's engine and is off by default. Often only a sleeping body shows that it was on.
        const Node engine = top_["engine"].json().isObject() ? top_["engine"] : top_;
        world.allowSleep = engine["enableSleeping"].flag() ||
                           std::ranges::any_of(scene_.bodies, [](const Body& body) { return !body.start.awake; });
        if (engine["timing"]["timeScale"].number(1) != 1)
            report_.add("timing", "the engine's timeScale was dropped");
        static const KeySet known =
            keySet("id type label parent isModified bodies constraints composites plugin cache gravity bounds events "
                   "engine world enableSleeping timing positionIterations velocityIterations constraintIterations "
                   "pairs detector grid broadphase metrics");
        readOwnData(top_["plugin"], {}, world.extras, {}, report_);
        readOwnData(top_, known, world.extras, {}, report_);
        table_.badNumbers.markOn(world.extras, "world", report_);
        setRepaired(scene_, std::move(world), report_);
    }

    ReferenceTable table_;
    Node top_;
    Units units_;
    Report& report_;
    std::vector<Item> bodies_;
    std::vector<Item> constraints_;
    QSet<QString> collected_;
    std::optional<Node> gravity_;
    QMultiHash<QString, BodyId> bodiesById_;
    std::map<BodyId, Pose> origins_;
    Scene scene_;
};

} // namespace

Scene readScene(const Json& root, const FormatOptions& options, Report& report) {
    return SceneReader(root, options, report).read();
}

} // namespace topple::matter
