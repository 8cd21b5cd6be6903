#include "io/formats/registry.h"
#include "model/core/text.h"
#include "model/display/decorations.h"
#include "model/scene/look.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/simulation.h"
#include "tests/io/stream/stream_support.h"
#include "tests/support/fountain.h"
#include "tests/support/paths.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"

#include <QRandomGenerator>

using namespace topple;
using namespace topple::test;

namespace {

/// Bodies of every shape and size that wander, rest, leap, come and go.
class WanderingScene {
public:
    explicit WanderingScene(quint32 seed) : random_(seed) {
        for (int i = 0; i < 15; ++i)
            scene_.bodies.add(randomBody());
    }

    Frame next() {
        const int steps = random_.bounded(10) == 0 ? random_.bounded(400) : 1;
        frame_.step += steps;
        if (random_.bounded(40) == 0) {
            frame_.step = random_.bounded(1000);
            ++frame_.jumpNumber;
        }
        if (random_.bounded(4) == 0)
            edit();
        for (Body body : Scene(scene_).bodies) {
            move(body.start, float(steps) / 60);
            scene_.bodies.put(std::move(body));
        }
        frame_.world = std::make_shared<const WorldState>(WorldState::of(scene_));
        return frame_;
    }

private:
    float between(double low, double high) { return float(low + random_.bounded(high - low)); }
    Vec2 within(double size) { return {between(-size, size), between(-size, size)}; }

    Body randomBody() {
        const float size = std::pow(10.0F, between(-2, 3));
        const std::array shapes{Shape::circle(size, within(size)), Shape::box(size, size / 3, within(size), 1),
                                Shape::capsule(size / 4, size), Shape::polygon({{0, 0}, {size, 0}, {0, size}}),
                                Shape::chain({{0, 0}, {size, 0}, {size, size}})};
        return {.name = fmt::format("é{}", random_.generate()),
                .start = {.position = within(random_.bounded(5) == 0 ? 1e6 : 20), .angle = between(-100, 100)},
                .shapes = {shapes[random_.bounded(5)]}};
    }

    void edit() {
        const Body* chosen = scene_.bodies.atSlot(random_.bounded(scene_.bodies.slotCount()));
        Body body = randomBody();
        if (!chosen) {
            scene_.bodies.add(body);
        } else if (random_.bounded(2) == 0) {
            scene_.bodies.remove(chosen->id);
        } else {
            body.id = chosen->id;
            scene_.bodies.put(body);
        }
    }

    void move(Motion& motion, float seconds) {
        const int event = random_.bounded(30);
        if (event == 0) {
            motion = {.position = motion.position, .angle = motion.angle};
        } else if (event == 1) {
            motion.linearVelocity = within(std::pow(10.0, between(-3, 2)));
            motion.angularVelocity = between(-20, 20);
        } else if (event == 2) {
            motion.position += within(50);
        }
        motion.position += motion.linearVelocity * seconds;
        motion.angle += motion.angularVelocity * seconds;
    }

    QRandomGenerator random_;
    Scene scene_;
    Frame frame_{.running = true};
};

Scene tumblerScene() {
    Scene scene;
    scene.bodies.add({.type = BodyType::Kinematic,
                      .start = {.angularVelocity = 0.5F},
                      .shapes = {Shape::box(1, 20, {10, 0}), Shape::box(1, 20, {-10, 0}), Shape::box(20, 1, {0, 10}),
                                 Shape::box(20, 1, {0, -10})}});
    for (int i = 0; i < 1000; ++i) {
        const int row = i / 32;
        scene.bodies.add({.start = {.position = {float(i % 32) / 2 - 7.75F, float(row) / 2 - 7.75F}},
                          .shapes = {Shape::box(0.4F, 0.4F)}});
    }
    return scene;
}

Frame stillFrameOf(const Scene& scene, const Moment& moment = {}) {
    return {.world = std::make_shared<const WorldState>(WorldState::of(scene, moment))};
}

} // namespace

class CompactEncoderTest : public QObject {
    Q_OBJECT

    CompactEncoder encoder_;
    Recording recording_;
    std::chrono::milliseconds clock_{};

    bool advance(const Frame& frame, const Presentation& presentation = {}) {
        clock_ += std::chrono::milliseconds(17);
        return encoder_.advance(frame, recording_, presentation, clock_);
    }

private Q_SLOTS:
    void init() { encoder_ = {}; }

    void theViewerDrawsRandomScenesWithinTheBound_data() {
        QTest::addColumn<quint32>("seed");
        for (quint32 seed = 1; seed <= 6; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void theViewerDrawsRandomScenesWithinTheBound() {
        QFETCH(quint32, seed);
        WanderingScene scene(seed);
        QRandomGenerator network(seed);
        QByteArrayList messages;
        std::vector<Frame> frames;
        std::uint64_t seen = 0;
        for (int i = 0; i < 400; ++i) {
            const Frame frame = scene.next();
            // As for a viewer that joins late and now and then falls behind.
            if (!advance(frame) || i < 20 || network.bounded(25) == 0)
                continue;
            const bool inStep = seen + 1 == encoder_.sequence();
            messages << toQtBytes((inStep ? encoder_.delta() : encoder_.keyframe(seen < encoder_.geometrySequence())));
            seen = encoder_.sequence();
            frames.push_back(frame);
        }

        const QJsonArray states = decodeInViewer(messages);
        QCOMPARE(states.size(), messages.size());
        for (qsizetype i = 0; i < states.size(); ++i) {
            const Frame& frame = frames[std::size_t(i)];
            QCOMPARE(states[i]["step"].toInteger(), frame.step);
            QCOMPARE_LE(worstDrawingError(states[i], *frame.world), kPromisedError);
            int index = 0;
            for (const Body& body : frame.world->scene.bodies)
                QCOMPARE(states[i]["bodies"][index++]["name"].toString(), toQt(body.name));
        }
    }

    void theViewerKnowsEveryLookAndBirthOfARandomRun() {
        Randomizer random(7);
        Rig rig(random.scene(), Fountain::alone());
        QByteArrayList messages;
        std::vector<std::shared_ptr<const WorldState>> worlds;
        for (int round = 0; round < 150; ++round) {
            random.act(rig);
            if (round % 10 == 0)
                rig.edit([&](Draft& draft) { random.addOtherKinds(draft); });
            random.chance(10) ? rig.player.seek(random.below(rig.player.step() + 1)) : rig.run(4);
            if (!advance({.world = rig.player.state(), .step = rig.player.step()}))
                continue;
            messages << toQtBytes((round % 50 == 0 ? encoder_.keyframe(true) : encoder_.delta()));
            worlds.push_back(rig.player.state());
        }

        const QJsonArray states = decodeInViewer(messages);
        AudienceCopy copy;
        for (qsizetype i = 0; i < messages.size(); ++i) {
            const WorldState& world = *copy.of({.world = worlds[std::size_t(i)]}).world;
            QCOMPARE(states[i]["bodies"].toArray().size(), std::ssize(world.scene.bodies));
            QJsonArray looks = states[i]["looks"].toArray();
            std::vector<Look> expected{decorationOf(world.scene.world)};
            DrawList drawList;
            drawList.follow(world, patchBetween({}, world.scene));
            const QJsonValue sprites = states[i]["sprites"];
            QCOMPARE(sprites["null"].toInteger(), std::ssize(drawList.backdrops()));
            for (const Body& body : world.scene.bodies) {
                const Slot slot = *world.scene.bodies.slotOf(body.id);
                expected.push_back(drawList.showsShapesAt(slot) ? decorationOf(body) : Look());
                QCOMPARE(sprites[QString::number(number(body.id))].toInteger(),
                         drawList.at(slot) ? std::ssize(drawList.at(slot)->sprites) : 0);
            }
            DrawnKinds::forEach([&]<class Item>() {
                for (const Item& item : ofKind<Item>(world.scene)) {
                    if (world.shows<Item>(*ofKind<Item>(world.scene).slotOf(item.id)))
                        expected.push_back(Traits<Item>::look(item, world.scene));
                }
            });
            std::erase_if(expected, [](const Look& look) { return look.figures.empty(); });
            for (const Look& look : expected) {
                QVERIFY(!looks.isEmpty());
                const QJsonValue seen = looks.takeAt(0);
                QCOMPARE(BodyId(seen["spots"][0]["body"].toInteger(number(kWorld))), look.spots[0].body);
                QCOMPARE(float(seen["spots"][0]["point"][0].toDouble()), look.spots[0].point.x);
                QCOMPARE(seen["figures"].toArray().size(), std::ssize(look.figures));
                QCOMPARE(seen["figures"][0]["text"].toString(), toQt(look.figures[0].text));
            }
            QVERIFY(looks.isEmpty());
        }
    }

    void theViewerDressesTheCopiesOfATemplateThatHasLeft() {
        Rig rig(readSceneFile(sourcePath("tests/fixtures/cases/copy-loses-art-when-template-removed.topple.json"))
                    .file.design);
        advance({.world = rig.player.state()});
        QByteArrayList messages{toQtBytes(encoder_.keyframe(true))};
        QVERIFY(rig.run(1) && advance({.world = rig.player.state(), .step = 1}));
        messages << toQtBytes(encoder_.delta());
        const QJsonObject sprites = decodeInViewer(messages).last().toObject().value("sprites").toObject();
        QVERIFY(sprites["10000000"] == 1 && sprites["10000001"] == 1);
    }

    void theTumblerTakesAtMostOneByteABody() {
        constexpr int frameCount = 600;
        Simulation simulation;
        simulation.open(tumblerScene());
        simulation.stepBy(180);
        qsizetype bytes = 0;
        for (int i = 0; i < frameCount; ++i) {
            simulation.wait();
            QVERIFY(advance(*simulation.frame()));
            bytes += std::ssize((i == 0 ? encoder_.keyframe(true) : encoder_.delta()));
            simulation.stepBy(1);
        }
        qInfo("%.3f bytes a body", double(bytes) / frameCount / 1000);
        QCOMPARE_LE(bytes, frameCount * 1000);
    }

    void aSceneAtRestCostsNextToNothing() {
        qsizetype bytes = 0;
        const Scene scene = driftingScene(1000);
        for (int step = 0; step < 610; ++step) {
            Frame frame = stillFrameOf(scene);
            frame.step = step;
            frame.running = true;
            if (advance(frame) && step >= 10)
                bytes += std::ssize(encoder_.delta());
        }
        QCOMPARE_GT(bytes, 0);
        QCOMPARE_LT(bytes, 400);
    }

    void aMissedDeltaMakesTheViewerWaitForAKeyframe() {
        WanderingScene scene(1);
        QByteArrayList messages;
        for (int i = 0; i < 5; ++i) {
            QVERIFY(advance(scene.next()));
            if (i != 2)
                messages << toQtBytes((i % 4 == 0 ? encoder_.keyframe(true) : encoder_.delta()));
        }
        const QJsonArray states = decodeInViewer(messages);
        QVERIFY(states[1].isObject());
        QVERIFY(states[2].isNull());
        QVERIFY(states[3]["jumped"].toBool());
    }

    void onlyAnEditThatShowsSendsGeometry() {
        Scene scene = driftingScene(3);
        while (advance(stillFrameOf(scene)))
            QCOMPARE_LE(encoder_.sequence(), 2U);
        Body body = *scene.bodies.find(BodyId{2});
        body.shapes[0].friction = 0.9F;
        scene.bodies.put(body);
        QVERIFY(!advance(stillFrameOf(scene)));

        body.shapes[0].radius = 2;
        scene.bodies.put(body);
        const QByteArray key = toQtBytes(encoder_.keyframe(true));
        QVERIFY(advance(stillFrameOf(scene)));
        const QJsonValue bodies = decodeInViewer({key, toQtBytes(encoder_.delta())}).at(1)["bodies"];
        QCOMPARE(bodies[1]["shapes"][0]["radius"].toDouble(), 2.0);
        QCOMPARE(bodies[2]["shapes"][0]["radius"].toDouble(), double(0.3F));
    }

    void aJointShowsUntilItBreaks() {
        Scene scene = driftingScene(1);
        const JointId id =
            scene.joints.add({.type = JointType::Distance, .bodyB = BodyId{1}, .anchorA = {1, 2}, .frequency = 2});
        advance(stillFrameOf(scene));
        QByteArrayList messages{toQtBytes(encoder_.keyframe(true))};
        for (const Moment& moment : {Moment{.brokenJoints = {id}}, Moment{}}) {
            QVERIFY(advance(stillFrameOf(scene, moment)));
            messages << toQtBytes(encoder_.delta());
        }
        const QJsonArray states = decodeInViewer(messages);
        const QJsonValue joint = states[0]["joints"][0];
        QCOMPARE(joint["type"].toString(), "distance");
        QVERIFY(joint["spring"].toBool() && joint["bodyA"].isNull());
        QCOMPARE(joint["bodyB"].toInt(), 1);
        QCOMPARE(joint["anchorA"].toArray(), (QJsonArray{1, 2}));
        QCOMPARE(states[1]["joints"].toArray().size(), 0);
        QCOMPARE(states[2]["joints"][0], joint);
    }

    void theCameraAndTheTransportReachTheViewer() {
        Frame frame = stillFrameOf({});
        advance(frame);
        const QByteArray key = toQtBytes(encoder_.keyframe(true));
        frame.lastStep = 50;
        frame.speed = 0.25;
        QVERIFY(advance(frame, {.camera = {{-1, -2}, {3, 4}}, .grabsAllowed = true}));
        const QJsonValue state = decodeInViewer({key, toQtBytes(encoder_.delta())}).at(1);
        QCOMPARE(state["camera"]["high"].toArray(), (QJsonArray{3, 4}));
        QVERIFY(state["inPast"].toBool() && !state["running"].toBool() && state["info"]["grabsAllowed"].toBool());
        QCOMPARE(state["info"]["speed"].toDouble(), 0.25);
    }
};

TOPPLE_TEST(CompactEncoderTest)
#include "compact_encoder_test.moc"
