#include "io/formats/registry.h"
#include "io/formats/scene_diff.h"
#include "model/edit/arrange/arranging.h"
#include "model/edit/arrange/copying.h"
#include "model/edit/arrange/transforming.h"
#include "model/fields/probes.h"
#include "model/scene/look.h"
#include "model/workspace/qt_text.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class KindsTest : public QObject {
    Q_OBJECT

    static Scene sceneWithEveryKind(unsigned seed) {
        Randomizer random(seed);
        Draft draft(everyJointScene(), nullptr);
        for (int count = 0; count < 8; ++count)
            random.addOtherKinds(draft);
        return draft.scene;
    }

    /// Where the looks of the other kinds have their spots, in the order of the tables.
    static Points spotsOf(const Scene& scene, bool mirrored = false) {
        Points points;
        OtherKinds::forEach([&]<class Item>() {
            if constexpr (std::is_same_v<Item, Pair>) // It has no place of its own.
                return;
            for (const Item& item : ofKind<Item>(scene)) {
                for (const Spot& spot : Traits<Item>::look(item, scene).spots)
                    points.push_back(scene.startOf(spot.body).transform().toWorld(spot.point));
                if constexpr (std::is_same_v<Item, Emitter>) {
                    if (mirrored && item.width > 0) // The two ends of its line change places.
                        std::swap(points.back(), points[points.size() - 2]);
                } else if constexpr (std::is_same_v<Item, Liquid>) {
                    if (mirrored && item.type == LiquidType::Tap) // So do the two sides of its pipe.
                        std::reverse(points.end() - std::ssize(Traits<Item>::look(item, scene).spots), points.end());
                }
            }
        });
        return points;
    }

    static bool agree(std::span<const Vec2> a, std::span<const Vec2> b) {
        return std::ranges::equal(a, b, [](Vec2 p, Vec2 q) { return distance(p, q) < 1e-3F; });
    }

private Q_SLOTS:
    void everyKindIsSavedComparedAndUndone() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Scene scene = sceneWithEveryKind(seed);
            const ReadResult read = readScene(writeScene({scene}));
            QVERIFY(read.report.empty() && read.file.design == scene);
            for (const ItemRef item : everythingIn(scene).refs()) {
                Rig rig(scene);
                QVERIFY(!rig.edit([&](Draft& draft) { draft.remove({item}); }));
                QVERIFY(problemsOf(rig.document.scene()).empty());
                const QString removal =
                    toQt("removed " + infoOf(item.kind).singular() + ' ') + QString::number(item.id);
                QVERIFY(!differencesBetween({scene}, {rig.document.scene()}).filter(removal).isEmpty());
                rig.document.undo();
                QVERIFY(rig.document.scene() == scene);
            }
        }
    }

    void danglingReferenceIsRefused() {
        const Scene scene = sceneWithEveryKind(1);
        Kinds::forEach([&]<class Item>() {
            for (const Item& item : ofKind<Item>(scene)) {
                forEachReference(item, [&](const Property<Item>& property, ItemRef) {
                    const auto problem = Rig(scene).edit([&](Draft& draft) {
                        draft.change(item.id, [&](Item& changed) { property.set(changed, std::int64_t(999)); });
                    });
                    QVERIFY(problem && toQt(problem->place).endsWith(toQt(property.name())) &&
                            problem->cause.ends_with(" 999"));
                });
            }
        });
    }

    void itemsFollowEveryMappingAndStayPutWhenTheirFrameChanges() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Scene scene = sceneWithEveryKind(seed);
            const Selected all = everythingIn(scene);
            for (const Mapping mapping : {Mapping{{1, 2}, {3, 1}, 0.7F}, Mapping{.pivot = {1, 1}, .factors = {2, 2}},
                                          Mapping{.factors = {-1, 1}}}) {
                Points expected = spotsOf(scene, mapping.mirrors());
                std::ranges::transform(expected, expected.begin(), [&](Vec2 point) { return mapping.ofPoint(point); });
                for (const Selected& items : {all, Selected{.others = all.others}}) {
                    Draft draft(scene, nullptr);
                    applyMapping(draft, items, mapping);
                    QVERIFY(agree(spotsOf(draft.scene), expected));
                }
            }
            Draft draft(scene, nullptr);
            moveOrigins(draft, {{BodyId{2}, {{1, 2}, 0.5F}}, {BodyId{3}, {{-1, 0}, 2}}});
            mergeBodies(draft, {BodyId{2}, BodyId{4}, BodyId{5}});
            QVERIFY(agree(spotsOf(draft.scene), spotsOf(scene)));
        }
    }

    void copiesReferToCopies() {
        const Scene scene = sceneWithEveryKind(2);
        const Selected all = everythingIn(scene);
        for (const Selected& items : {all, Selected{.others = all.others}}) {
            Draft draft(scene, nullptr);
            paste(draft, copyOf(draft, items), std::array{Vec2{}});
            draft.remove(all.refs());
            QVERIFY(agree(spotsOf(draft.scene), spotsOf(scene)));
            QCOMPARE(draft.scene.joints.size(), items.joints.size());
        }
    }

    void whatDoesNotAffectTheRunLeavesItsFutureAndItsMomentsAlone() {
        Scene scene = sceneWithEveryKind(3);
        Gauge ruler = *ofKind<Gauge>(scene).begin();
        ruler.type = GaugeType::Ruler; // A gate's readings are part of the run.
        ofKind<Gauge>(scene).put(ruler);
        Rig rig(scene);
        rig.run(40);
        rig.player.seek(20);
        const Moment moment = rig.player.moment();
        OtherKinds::forEach([&]<class Item>() {
            if (Traits<Item>::info.affectsRun)
                return;
            rig.edit([](Draft& draft) { draft.remove({ofKind<Item>(draft.scene).begin()->id}); });
            QVERIFY(ofKind<Item>(rig.player.state()->scene) == ofKind<Item>(rig.document.scene()));
        });
        QVERIFY(rig.player.lastStep() == 40 && rig.player.moment() == moment);
    }

    /// Files of version 1 name these.
    void releasedQuantitiesCanStillBePlotted() {
        const Scene scene = everyJointScene();
        const QString shared = "kineticEnergy potentialEnergy totalEnergy momentum.x momentum.y ";
        const std::map<ItemRef, QString> keys{
            {{}, shared + "gravity.x gravity.y"},
            {BodyId{1}, shared + "speed mass inertia position.x angle linearVelocity.y angularVelocity massCenter.x "
                                 "gravityScale shape.radius shape.center.y shape.friction"},
            {JointId{1}, "force torque position speed motorSpeed lowerLimit anchorA.x breakForce"}};
        for (const auto& [item, list] : keys) {
            for (const QString& key : list.split(' '))
                QVERIFY2(fieldOf({item, toStd(key)}, scene), qPrintable(key));
        }
    }
};

TOPPLE_TEST(KindsTest)
#include "kinds_test.moc"
