#include "model/edit/collision/collision_rules.h"
#include "model/edit/collision/collision_verdict.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"

#include <QRandomGenerator>
#include <QTest>

#include <bit>

using namespace topple;

class CollisionRulesTest : public QObject {
    Q_OBJECT

    static Draft draftWithBalls(int count) {
        Draft draft({}, nullptr);
        for (int i = 0; i < count; ++i)
            draft.add(Body{.name = toStd(QString(QChar('a' + i))), .shapes = {Shape::circle(0.5F)}});
        return draft;
    }
    static const Shape& shapeOf(const Draft& draft, std::uint32_t id) {
        return draft.scene.bodies.find(BodyId{id})->shapes[0];
    }
    static void put(Draft& draft, std::uint32_t id, int layer) {
        putOnLayer(draft, {ItemRef(ItemKind::Shape, id)}, layer);
    }
    static CollisionVerdict verdict(const Draft& draft, std::uint32_t a = 1, std::uint32_t b = 2) {
        return collisionVerdict(draft.scene, *draft.scene.bodies.find(BodyId{a}), *draft.scene.bodies.find(BodyId{b}));
    }

private Q_SLOTS:
    void matrixAgreesWithTheFiltersAfterAnyEdits() {
        QRandomGenerator random(7);
        Draft draft = draftWithBalls(8);
        LayerMatrix matrix(draft.scene);
        for (int round = 0; round < 300; ++round) {
            const Scene before = draft.scene;
            if (random.bounded(2))
                put(draft, random.bounded(1U, 9U), random.bounded(4));
            else
                setLayersHit(draft, random.bounded(4), random.bounded(4), random.bounded(2) == 1);
            matrix.follow(patchBetween(before, draft.scene));
            for (const Body& a : draft.scene.bodies) {
                for (const Body& b : draft.scene.bodies) {
                    const Hits hits =
                        matrix.between(std::countr_zero(a.shapes[0].category), std::countr_zero(b.shapes[0].category));
                    QCOMPARE(hits, filtersCollide(a.shapes[0], b.shapes[0]) ? Hits::Always : Hits::Never);
                }
            }
        }
    }

    void aRuleSetOnAnEmptyLayerHoldsForWhatJoinsIt() {
        Draft draft = draftWithBalls(2);
        nameLayer(draft, 1, "ghosts");
        setLayersHit(draft, 0, 1, false);
        put(draft, 2, 1);
        QCOMPARE(verdict(draft).sentence, "They do not collide: “a” does not hit layer “ghosts”, which “b” is on.");
    }

    void removingALayerKeepsTheRulesOfTheOthers() {
        Draft draft = draftWithBalls(3);
        nameLayer(draft, 2, "last");
        put(draft, 2, 1);
        put(draft, 3, 2);
        setLayersHit(draft, 0, 2, false);
        removeLayer(draft, 1);
        QCOMPARE(toQt(draft.scene.layers), QStringList({"default", "last"}));
        QCOMPARE(shapeOf(draft, 2).category, 1U);
        QCOMPARE(shapeOf(draft, 3).category, 2U);
        QCOMPARE(LayerMatrix(draft.scene).between(0, 1), Hits::Never);
        QCOMPARE(LayerMatrix(draft.scene).between(1, 1), Hits::Always);
    }

    void twoDollsHitEachOtherButNotThemselves() {
        Draft draft = draftWithBalls(4);
        ignoreEachOther(draft, std::array{BodyId{1}, BodyId{2}});
        ignoreEachOther(draft, std::array{BodyId{3}, BodyId{4}});
        QVERIFY(toQt(verdict(draft, 1, 2).sentence).contains("group -1"));
        QVERIFY(!verdict(draft, 3, 4).collide);
        QVERIFY(verdict(draft, 2, 3).collide);
        leaveGroups(draft, std::array{BodyId{1}});
        QVERIFY(verdict(draft, 1, 2).collide);
    }

    void namesEachReason() {
        const auto sentenceAfter = [](const std::function<void(Body&)>& change) {
            Draft draft = draftWithBalls(2);
            draft.change(BodyId{1}, change);
            draft.change(BodyId{2}, change);
            return toQt(verdict(draft).sentence);
        };
        QCOMPARE(sentenceAfter([](Body&) {}), "They collide: both are on layer “default”, which hits itself.");
        QVERIFY(sentenceAfter([](Body& body) { body.type = BodyType::Kinematic; }).contains("neither is dynamic"));
        QVERIFY(sentenceAfter([](Body& body) { body.enabled = false; }).contains("“a” is disabled"));
        QVERIFY(sentenceAfter([](Body& body) { body.shapes[0].sensor = true; }).contains("is a sensor"));
        QVERIFY(sentenceAfter([](Body& body) { body.shapes = {Shape::chain({{0, 0}, {1, 0}})}; }).contains("chains"));
        QVERIFY(sentenceAfter([](Body& body) { body.shapes.push_back({.sensor = true}); }).startsWith("Some of their"));

        Draft joined = draftWithBalls(2);
        joined.add(Joint{.bodyA = BodyId{2}, .bodyB = BodyId{1}});
        QVERIFY(verdict(joined).sentence.starts_with("They do not collide: joint 1 joins them"));
    }
};

TOPPLE_TEST(CollisionRulesTest)
#include "collision_rules_test.moc"
