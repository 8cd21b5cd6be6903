#include "io/formats/rube/rube_values.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/registry.h"

#include <QTest>

#include <box2d/box2d.h>

using namespace topple;
using namespace topple::test;

/// The judge is Box2D 2.4 itself, filled from the export as R.U.B.E.'s loaders do it.
class RubeChainsTest : public QObject {
    Q_OBJECT

    static b2Vec2 vectorOf(const Json& value) { return {rube::readVec2(value).x, rube::readVec2(value).y}; }

    static void addFixture(b2Body& body, const Json& fixture) {
        if (fixture["circle"].exists()) {
            b2CircleShape circle;
            circle.m_radius = fixture["circle"]["radius"].toFloat();
            body.CreateFixture(&circle, 1)->SetFriction(0);
            return;
        }
        std::vector<b2Vec2> vertices;
        for (const Vec2 point : rube::readPoints(fixture["chain"]["vertices"]))
            vertices.emplace_back(point.x, point.y);
        b2ChainShape chain;
        chain.CreateChain(vertices.data(), int(vertices.size()), vectorOf(fixture["chain"]["prevVertex"]),
                          vectorOf(fixture["chain"]["nextVertex"]));
        body.CreateFixture(&chain, 0);
    }

    /// Where the last body is after a second.
    static Vec2 endInBox2D(const Scene& scene) {
        const JsonDocument document(toStd(exportedAs("rube", scene).bytes));
        b2World world(vectorOf(document.root()["gravity"]));
        b2Body* last = nullptr;
        for (const Json saved : document.root()["body"]) {
            b2BodyDef definition;
            definition.type = b2BodyType(saved["type"].toInteger());
            definition.position = vectorOf(saved["position"]);
            definition.angle = saved["angle"].toFloat();
            definition.linearVelocity = vectorOf(saved["linearVelocity"]);
            last = world.CreateBody(&definition);
            for (const Json fixture : saved["fixture"])
                addFixture(*last, fixture);
        }
        for (int step = 0; step < 60; ++step)
            world.Step(1.0F / 60, 8, 3);
        return last ? Vec2{last->GetPosition().x, last->GetPosition().y} : Vec2();
    }

    static std::size_t fixturesOfChainIn(const Scene& scene) {
        const JsonDocument document(toStd(exportedAs("rube", scene).bytes));
        return (*document.root()["body"].begin())["fixture"].size();
    }

    /// With its points in either order, and its body either way up. The last ball is watched.
    static void check(const Points& points, bool loop, const std::vector<Motion>& balls, Vec2 end, std::size_t fixtures,
                      Vec2 gravity = {0, -10}) {
        for (int variant = 0; variant < 4; ++variant) {
            const float angle = variant < 2 ? 0 : kPi;
            Shape chain = Shape::chain(points, loop);
            for (Vec2& point : chain.points)
                point = rotated(point, -angle);
            if (variant % 2 == 1)
                std::ranges::reverse(chain.points);
            Scene scene;
            scene.world.gravity = gravity;
            scene.bodies.add({.type = BodyType::Static, .start = {{}, angle}, .shapes = {chain}});
            for (const Motion& ball : balls)
                scene.bodies.add({.start = ball, .shapes = {Shape::circle(0.5F)}});
            QVERIFY2(closeTo(endInBox2D(scene), end, 0.03), QByteArray::number(variant));
            QCOMPARE(fixturesOfChainIn(scene), fixtures);
            const Scene again = readScene(exportedAs("rube", scene).bytes).file.design;
            QVERIFY(again.bodies.begin()->shapes.size() == 1 && again.bodies.begin()->shapes[0].points == chain.points);
        }
    }

private Q_SLOTS:
    void groundIsSolidOnTop() {
        check({{-5, 0}, {5, 0}}, false, {{{0, 1}}}, {0, 0.5F}, 1);
        check({{-9, 4}, {-5, 4}, {-5, 0}, {5, 0}, {9, 3}}, false, {{{0, 1}}}, {0, 0.5F}, 1);
        check({{-5, 0}, {5, 0}}, false, {{{0, -1}}}, {0, -0.5F}, 1, {0, 10});
    }

    void aLoopIsSolidWhereTheBodiesAre() {
        const Points room{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}};
        check(room, true, {{{0, -2}}}, {0, -2.5F}, 1);
        check(room, true, {{{0, 4}}}, {0, 3.5F}, 1);
        check(room, true, {{{0, 4}}, {{0, -2}}}, {0, -2.5F}, 2);
        check(room, true, {{{0, -2}}, {{0, 4}}}, {0, 3.5F}, 2);
    }

    void wallsAndCeilingsStopWhatComesFromEitherSide() {
        for (const float side : {-1.0F, 1.0F})
            check({{0, -9}, {0, 9}}, false, {{{side, 0}, 0, {-5 * side, 0}}}, {side / 2, -5.08F}, 2);
        check({{-5, 0}, {5, 0}}, false, {{{0, -0.51F}, 0, {0, 9}}}, {0, -5.43F}, 2);
    }
};

TOPPLE_TEST(RubeChainsTest)
#include "rube_chains_test.moc"
