#include "io/formats/registry.h"
#include "model/run/resume.h"
#include "model/scene/items/shape_geometry.h"
#include "tests/support/lab.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QDir>
#include <QTemporaryFile>

// Seeded scenes in a closed pen, with rounded positions, open pins, overlaps, extreme masses and sizes, three live
// edits, and often a switch from plain. The runs are chaotic, so no path is compared with another. The bounds follow
// from the rule that closing an error moves bodies and gives them no speed.
//
// The energy that closing the errors needs is the work of lifting. Without gravity it is none, so the energy never
// rises, and a scene at rest stays at rest. With gravity, no body need rise by more than all errors laid end to end,
// plus the sag of a bridge, which a small error can pull straight. That much is granted at the start and at each edit
// or switch. It lapses after two seconds. With nothing granted, the energy may not pass its peak in any earlier half
// second by over 1%. A peak is the measure because a contact or a taut joint may hold energy for a few steps.
//
// Never wilder than Box2D means this. No body leaves the pen. In a scene at rest none is faster than Box2D's fastest.
// In any other, the root mean square of all speeds over half a second is at most twice the greatest that Box2D reaches
// with the same edits, or twice the speed of a fall through the pen if that is more. One speed at one moment proves
// nothing there, as a whip cracks and a heavy body shoots a light one out in true physics too.

using namespace topple;
using namespace topple::test;

namespace {

enum class Layout : std::uint8_t { Heap, Chain, Bridge, Cart };
enum class Setting : std::uint8_t { AtRest, Weightless, Falling };

/// Lengths are in a unit that each scene draws. The pen's floor is at y = 0, and its middle at x = 0.
class UntidyScene {
public:
    static constexpr float kPenSize = 16;

    UntidyScene(unsigned seed, Layout layout, Setting setting)
        : draw_(4 * seed + unsigned(layout)), unit_(draw_.sized(0.05F, 3)) {
        scene_.bodies.add({.type = BodyType::Static});
        switch (layout) {
        case Layout::Heap: addLooseBodies(14, {0, 0.3F}); break;
        case Layout::Chain: addChain(); break;
        case Layout::Bridge: addBridge(); break;
        case Layout::Cart: addCart(); break;
        }
        roughen(setting);
    }

    const Scene& scene() const { return scene_; }
    float unit() const { return unit_; }
    bool startsInPlain() { return draw_.chance(50); }

    /// The edit does not depend on where the run has taken the bodies, so each engine gets the same.
    void edit(Lab& lab) {
        const Scene& design = lab.underlyingRun().design();
        Body body = *design.bodies.atSlot(1 + draw_.below(design.bodies.size() - 1));
        const Vec2 shift = rotated({draw_.sized(0.002F, 0.3F) * unit_, 0}, draw_.between(0, 2 * kPi));
        const Vec2 place = lab[body.id].position + shift;
        const auto put = [&](Scene& edited) { edited.bodies.put(body); };
        switch (draw_.below(design.joints.empty() ? 4 : 5)) {
        case 0: return lab.edit(put, {{body.id, {.x = place.x, .y = place.y}}});
        case 1: body.shapes[0].density *= draw_.sized(0.1F, 10); return lab.edit(put);
        case 2: body.start = {place}; return lab.edit([&](Scene& edited) { edited.bodies.add(body); });
        case 3:
            body = *design.bodies.begin();
            body.start.position += shift;
            return lab.edit(put);
        default:
            Joint joint = *design.joints.atSlot(draw_.below(design.joints.size()));
            joint.anchorA += shift;
            return lab.edit([&](Scene& edited) { edited.joints.put(joint); });
        }
    }

private:
    void addLooseBodies(int count, Vec2 base) {
        for (int i = 0; i < count; ++i) {
            const float size = draw_.sized(0.3F, 1.5F) * unit_;
            const std::array shapes{Shape::circle(size / 2), Shape::box(size, size * draw_.between(0.4F, 1)),
                                    Shape::capsule(size / 4, size / 2),
                                    Shape::polygon({{-size / 2, -size / 3}, {size / 2, -size / 3}, {0, size / 2}})};
            const auto [row, column] = std::div(i, 4);
            Body body = bodyAt((base + Vec2{float(column) - 1.5F, float(row)} * 0.9F) * unit_, shapes[draw_.below(4)]);
            body.start.angle = draw_.chance(50) ? 0 : draw_.between(0, kPi);
            scene_.bodies.add(body);
        }
    }

    void addChain() {
        const Vec2 link = rotated({0, -0.6F * unit_}, draw_.between(-1.2F, 1.2F));
        Points line{{0, 8 * unit_}};
        for (int count = 4 + draw_.below(7); count > 0; --count)
            line.push_back(line.back() + link);
        const BodyId end = addLinks(scene_, line, 0.15F * unit_);
        const BodyId bob = scene_.bodies.add(bodyAt(line.back(), Shape::circle(0.25F * unit_)));
        scene_.joints.add(pinAt(scene_, end, bob, line.back()));
        addLooseBodies(3, {0, 0.3F});
    }

    void addBridge() {
        const int planks = 8 + draw_.below(9);
        const float slope = draw_.chance(50) ? 0 : draw_.sized(0.02F, 0.6F);
        const Points line = catenary(Vec2{-5, 4} * unit_, planks, 10 * unit_ / float(planks), slope);
        scene_.joints.add(pinAt(scene_, addLinks(scene_, line, 0.2F * unit_), kWorld, line.back()));
        addLooseBodies(3, {0, 4.4F});
    }

    /// It has pins, welds and a rod.
    void addCart() {
        const auto attach = [&](BodyId to, JointType type, Vec2 place, const Shape& shape) {
            const BodyId part = scene_.bodies.add(bodyAt(place * unit_, shape));
            Joint joint = pinAt(scene_, to, part, place * unit_);
            joint.type = type;
            scene_.joints.add(joint);
            return part;
        };
        const BodyId frame = scene_.bodies.add(bodyAt({0, 0.5F * unit_}, Shape::box(4 * unit_, 0.3F * unit_)));
        for (const float x : {-1.7F, 1.7F})
            attach(frame, JointType::Revolute, {x, 0.45F}, Shape::circle(0.5F * unit_));
        const BodyId mast = attach(frame, JointType::Weld, {0, 1.5F}, Shape::box(0.3F * unit_, 2 * unit_));
        const BodyId bob = scene_.bodies.add(bodyAt(Vec2{1.2F, 2.5F} * unit_, Shape::circle(0.2F * unit_)));
        scene_.joints.add(
            {.type = JointType::Distance, .bodyA = mast, .bodyB = bob, .anchorA = {0, unit_}, .length = 1.2F * unit_});
        addLooseBodies(4, {0, 1});
    }

    void roughen(Setting setting) {
        const float grid = draw_.sized(0.001F, 0.1F) * unit_;
        const float massRatio = draw_.sized(1, 1000);
        // Newton's rule of impact can itself gain energy, where restitution is high or differs between contacts.
        const float restitution = draw_.chance(70) ? 0 : 0.3F;
        for (Body body : Table<Body>(scene_.bodies)) {
            if (!body.moves())
                body.shapes = walls();
            Vec2& place = body.start.position;
            place = Vec2{std::round(place.x / grid), std::round(place.y / grid)} * grid;
            const Vec2 velocity = rotated({draw_.between(0, 4) * unit_, 0}, draw_.between(0, 2 * kPi));
            if (body.moves() && setting == Setting::Weightless)
                body.start.linearVelocity = velocity;
            for (Shape& shape : body.shapes) {
                shape = withSurface(shape, draw_.between(0, 0.8F), restitution);
                shape.density = draw_.chance(20) ? massRatio : 1;
            }
            scene_.bodies.put(std::move(body));
        }
        if (setting != Setting::Falling)
            scene_.world.gravity = {};
    }

    std::vector<Shape> walls() const {
        const float size = kPenSize * unit_;
        return {Shape::box(3 * size, size, {0, -size / 2}), Shape::box(3 * size, size, {0, 1.5F * size}),
                Shape::box(size, 3 * size, {-size, size / 2}), Shape::box(size, 3 * size, {size, size / 2})};
    }

    Randomizer draw_;
    float unit_;
    Scene scene_;
};

} // namespace

class UntidyScenesTest : public QObject {
    Q_OBJECT

    static constexpr int kSwitchStep = 25;
    static constexpr std::array kEditSteps{15, 40, 60};
    static constexpr int kClosingSteps = 120;
    static constexpr int kSteps = 300;
    static constexpr int kWindowSteps = 30;
    static constexpr double kCreep = 0.02; ///< Units a second. A speed below it counts as rest.

    struct Speeds {
        double fastest = 0;
        double sustained = 0; ///< The root mean square over all bodies and a window of steps.
    };

    /// The sum of all errors of position, and a bridge's sag. Bounding boxes overlap at least as much as their shapes.
    static double greatestLift(const Lab& lab, Layout layout) {
        const WorldState now = lab.state();
        double lift = 0;
        double sag = 0;
        for (const Joint& joint : now.scene.joints) {
            const Vec2 a = now.transformOf(joint.bodyA).toWorld(joint.anchorA);
            const Vec2 b = now.transformOf(joint.bodyB).toWorld(joint.anchorB);
            lift += std::abs(distance(a, b) - (joint.type == JointType::Distance ? joint.length : 0));
            sag = std::max<double>(sag, now.scene.joints.begin()->anchorA.y - b.y);
        }
        std::vector<Bounds> boxes;
        for (const Body& body : now.scene.bodies) {
            const std::vector<Bounds> others = boxes;
            for (const Shape& shape : body.shapes) {
                const Bounds box = boxes.emplace_back(boundsOf(shape, now.transformOf(body.id)));
                for (const Bounds& other : others)
                    lift +=
                        box.overlaps(other) ? std::min(box.high.y, other.high.y) - std::max(box.low.y, other.low.y) : 0;
            }
        }
        return lift + (layout == Layout::Bridge ? sag : 0);
    }

    static QString saved(const SceneFile& file) {
        QTemporaryFile copy(QDir::temp().filePath("untidy-XXXXXX.topple.json"));
        copy.setAutoRemove(false);
        return copy.open() && copy.write(writeScene(file)) > 0 ? copy.fileName() : copy.errorString();
    }

    /// Judges the steps that are taken in auto, if there are limits for them. Returns the greatest speeds.
    static Speeds play(Layout layout, Setting setting, const std::optional<Speeds>& limits) {
        QFETCH_GLOBAL(unsigned, seed);
        UntidyScene untidy(seed, layout, setting);
        const float unit = untidy.unit();
        const bool switches = untidy.startsInPlain();
        Lab lab(untidy.scene(), limits && !switches ? Accuracy::Auto : Accuracy::Plain);
        const Run& run = lab.underlyingRun();
        const double gravity = length(run.design().world.gravity);

        SceneFile lastEdited;
        double ceiling = 0;
        double slack = 0;
        double peakInWindow = 0;
        double meanSquare = 0;
        Speeds greatest;
        for (int step = 0; step < kSteps && !QTest::currentTestFailed(); ++step) {
            const bool isEdited = std::ranges::count(kEditSteps, step) > 0;
            if (isEdited)
                untidy.edit(lab);
            if (step == kSwitchStep && limits)
                lab.edit([](Scene& design) { design.world.switchTo(Accuracy::Auto); });
            if (step == 0 || isEdited || (step == kSwitchStep && switches)) {
                double mass = 0;
                for (const Body& body : run.design().bodies)
                    mass += massOf(body).mass;
                lastEdited = {run.design(), momentOf(run)};
                slack = 0.01 * std::abs(lab.energy()) + mass * std::pow(kCreep * unit, 2) / 2;
                ceiling = std::max(ceiling, lab.energy() + mass * gravity * greatestLift(lab, layout));
                peakInWindow = std::max(peakInWindow, lab.energy());
            }
            lab.run(1);

            BodyId fastest = run.design().bodies.begin()->id;
            std::optional<BodyId> stray;
            if (step % kWindowSteps == 0)
                meanSquare = 0;
            for (const Body& body : run.design().bodies) {
                const Motion motion = lab[body.id];
                const Vec2 fromMiddle = motion.position / unit - Vec2{0, UntidyScene::kPenSize / 2};
                if (std::max(std::abs(fromMiddle.x), std::abs(fromMiddle.y)) > UntidyScene::kPenSize)
                    stray = body.id;
                if (length(motion.linearVelocity) > length(lab[fastest].linearVelocity))
                    fastest = body.id;
                meanSquare += dot(motion.linearVelocity, motion.linearVelocity) /
                              double(kWindowSteps * (run.design().bodies.size() - 1));
            }
            const Speeds speeds{length(lab[fastest].linearVelocity), std::sqrt(meanSquare)};
            greatest = {std::max(greatest.fastest, speeds.fastest), std::max(greatest.sustained, speeds.sustained)};
            if (!limits || run.design().world.isPlain())
                continue;

            const auto check = [&](const char* what, double value, double limit) {
                if (!(value <= limit) && !QTest::currentTestFailed())
                    QFAIL(qPrintable(QString("Seed %1, step %2, body %3: %4 is %5, above %6. The run from its last "
                                             "edit is in %7")
                                         .arg(seed)
                                         .arg(step + 1)
                                         .arg(number(stray.value_or(fastest)))
                                         .arg(what)
                                         .arg(value)
                                         .arg(limit)
                                         .arg(saved(lastEdited))));
            };
            const double energy = lab.energy();
            const double fall = std::sqrt(2 * gravity * UntidyScene::kPenSize * unit);
            check("the count of bodies outside the pen", stray ? 1 : 0, 0);
            if (setting == Setting::AtRest)
                check("its speed", speeds.fastest, limits->fastest + kCreep * unit);
            check("the energy", energy, ceiling + slack);
            check("the sustained speed", speeds.sustained, 2 * std::max({limits->sustained, fall, kCreep * unit}));
            peakInWindow = std::max(peakInWindow, energy);
            if ((step + 1) % kWindowSteps == 0) {
                if (gravity == 0 || step >= kEditSteps.back() + kClosingSteps)
                    ceiling = std::min(ceiling, peakInWindow);
                peakInWindow = energy;
            }
        }
        return greatest;
    }

    static void judge(Setting setting) {
        QFETCH(Layout, layout);
        play(layout, setting, play(layout, setting, std::nullopt));
    }
    static void addLayouts() {
        QTest::addColumn<Layout>("layout");
        QTest::newRow("heap") << Layout::Heap;
        QTest::newRow("chain") << Layout::Chain;
        QTest::newRow("bridge") << Layout::Bridge;
        QTest::newRow("cart") << Layout::Cart;
    }

private Q_SLOTS:
    void initTestCase_data() { addSeedRows(4); }

    void sceneAtRestGetsNoSpeed_data() { addLayouts(); }
    void sceneAtRestGetsNoSpeed() { judge(Setting::AtRest); }

    void weightlessSceneGainsNoEnergy_data() { addLayouts(); }
    void weightlessSceneGainsNoEnergy() { judge(Setting::Weightless); }

    void fallingSceneGainsOnlyItsLift_data() { addLayouts(); }
    void fallingSceneGainsOnlyItsLift() { judge(Setting::Falling); }
};

TOPPLE_TEST(UntidyScenesTest)
#include "untidy_scenes_test.moc"
