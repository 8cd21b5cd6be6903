#include "io/formats/registry.h"
#include "model/edit/arranging.h"
#include "model/edit/copying.h"
#include "model/edit/cutting.h"
#include "model/edit/joining.h"
#include "model/edit/organising.h"
#include "model/edit/prefabs.h"
#include "model/edit/transforming.h"
#include "model/scene/geometry.h"
#include "model/scene/look.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <random>
#include <ranges>

using namespace topple;
using namespace topple::test;

class PrefabsTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kPost{1};
    static constexpr BodyId kArm{2};

    /// Three signals: a post, and an arm that is pinned to it and hangs on a spring.
    static Scene threeSignals() {
        Draft draft({}, nullptr);
        draft.add(bodyAt({0, 1}, Shape::box(0.2F, 2), BodyType::Static));
        draft.add(bodyAt({1, 2}, Shape::box(2, 0.2F)));
        draft.add(jointBetween(draft, JointType::Revolute, {kPost, {0, 2}}, {kArm, {0, 2}}));
        draft.add(springBetween(draft, {kWorld, {2, 4}}, {kArm, {2, 2}}));
        draft.add(Label{.text = "stop", .body = kArm});
        makePrefab(draft, {.bodies = {kPost, kArm}}, "signal", {});
        paste(draft, prefabOf(draft.scene, "signal"), std::array{Vec2{10, 0}, Vec2{20, 5}});
        applyMapping(draft, copyNumber(draft.scene, 3), {.pivot = {20, 5}, .turn = 1});
        return draft.scene;
    }
    static Selected copyNumber(const Scene& scene, int copy) {
        return handlesOf(scene, refsTo(std::views::values(prefabsOf(scene).at("signal").at(copy))));
    }
    /// All that can be seen of a copy, from its pivot.
    static Points figureOf(const Scene& scene, const PrefabParts& parts) {
        const Pose back = frameOf(scene, parts).inverse();
        Points points;
        const auto add = [&](BodyId body, Vec2 point) {
            points.push_back((back * scene.startOf(body).pose() * Pose{point}).position);
        };
        for (const auto& [part, item] : parts) {
            for (const Spot& spot : lookOf(item, scene).spots)
                add(spot.body, spot.point);
            for (const Shape& shape :
                 item.kind == ItemKind::Body ? scene.bodies.find(item.body())->shapes : std::vector<Shape>()) {
                points.push_back({shape.friction, 0});
                for (const Vec2 point : outlineOf(shape))
                    add(item.body(), point);
            }
        }
        return points;
    }
    static bool copiesAgree(const Scene& scene) {
        const PrefabCopies copies = prefabsOf(scene).at("signal");
        return std::ranges::all_of(std::views::values(copies), [&](const PrefabParts& parts) {
            return std::ranges::equal(figureOf(scene, parts), figureOf(scene, copies.begin()->second),
                                      [](Vec2 a, Vec2 b) { return distance(a, b) < 2e-3F; });
        });
    }

private Q_SLOTS:
    void copiesStayAlikeThroughRandomEdits() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            const auto some = [&] { return std::uniform_real_distribution(0.6F, 1.4F)(random); };
            Rig rig(threeSignals());
            for (int round = 0; round < 12; ++round) {
                const Selected copy = copyNumber(rig.document.scene(), 1 + int(random() % 3));
                const BodyId body = random() % 2 ? *copy.bodies.begin() : *copy.bodies.rbegin();
                const unsigned what = random() % 8;
                const auto problem = rig.edit([&](Draft& draft) {
                    const Vec2 at = draft.motionOf(body).position;
                    switch (what) {
                    case 0: return applyMapping(draft, copy, {{some(), some()}, at, some()});
                    case 1: return applyMapping(draft, {.bodies = {body}}, {{some(), 0}, at, some()});
                    case 2: return applyMapping(draft, copy, {.pivot = at, .factors = Vec2{1, 1} * some()});
                    case 3: return draft.change(body, [&](Body& changed) { changed.shapes[0].friction = some(); });
                    case 4: return void(draft.add(Image{.body = body, .width = some()}));
                    case 5: return moveOrigins(draft, {{body, {{some(), 0}, some()}}});
                    case 6:
                        return void(draft.add(
                            jointBetween(draft, JointType::Revolute, {kWorld, at}, {*copy.bodies.rbegin(), at})));
                    default:
                        return draft.remove(
                            {draft.scene.joints.empty() ? ItemRef() : ItemRef(draft.scene.joints.begin()->id)});
                    }
                });
                QVERIFY(!problem);
                QVERIFY2(copiesAgree(rig.document.scene()),
                         qPrintable(QString("seed %1, edit %2").arg(seed).arg(what)));
            }
            QVERIFY(readScene(writeScene({rig.document.scene()})).file.design == rig.document.scene());
        }
    }

    void movingOrRenamingOneCopyLeavesTheOthersUntouched() {
        const Scene scene = threeSignals();
        Rig rig(scene);
        rig.edit([&](Draft& draft) {
            applyMapping(draft, copyNumber(scene, 1), {{300, 7}, {}, 2});
            draft.change(kArm, [](Body& body) { body.name = "mine"; });
        });
        const Patch patch = patchBetween(scene, rig.document.scene());
        QVERIFY(patch.bodies.size() == 2 && patch.joints.size() == 1 && patch.refiled.empty());
    }

    void oneEditChangesAllAndIsOneUndoStep() {
        const Scene scene = threeSignals();
        Rig rig(scene);
        rig.edit([](Draft& draft) {
            draft.change(kArm, [](Body& body) { body.extras.custom = {{"points", std::int64_t{5}}}; });
        });
        QCOMPARE(patchBetween(scene, rig.document.scene()).bodies.size(), 3U);
        rig.document.undo();
        QVERIFY(rig.document.scene() == scene);
    }

    void copyThatIsDeletedCutOrUnlinkedTakesNoOtherAlong() {
        const Scene scene = threeSignals();
        const std::vector<std::function<void(Draft&)>> edits{
            [](Draft& draft) { draft.remove({kPost, kArm}); },
            [](Draft& draft) { cutAlong(draft, {kArm}, {{1, 0}, {1, 3}}); },
            [](Draft& draft) {
                unlinkCopies(draft, {kArm});
                draft.remove({kPost});
            }};
        for (const auto& edit : edits) {
            Rig rig(scene);
            QVERIFY(!rig.edit(edit));
            const PrefabCopies left = prefabsOf(rig.document.scene()).at("signal");
            QVERIFY(left.size() == 2 && figureOf(rig.document.scene(), left.at(2)) == figureOf(scene, left.at(2)));
        }
    }

    void wholeCopyIsPastedLinkedAndInAGroupOfItsOwn() {
        Draft draft(threeSignals(), nullptr);
        const BodyId whole =
            *paste(draft, copyOf(draft, copyNumber(draft.scene, 1)), std::array{Vec2{}}).bodies.begin();
        QVERIFY(draft.scene.filings.of(whole).prefab.copy == 4 && draft.scene.filings.of(whole).group == "signal 4");
        const BodyId part = *paste(draft, copyOf(draft, {.bodies = {kPost}}), std::array{Vec2{}}).bodies.begin();
        QVERIFY(draft.scene.filings.of(part) == Filing{.group = "signal"});
    }

    void filingLeavesTheRunAndItsFutureAlone() {
        Rig rig(threeSignals());
        rig.run(40);
        rig.player.seek(20);
        const Moment moment = rig.player.moment();
        rig.edit([](Draft& draft) { setFlag(draft, {kArm}, &Filing::hidden, true); });
        QVERIFY(rig.player.lastStep() == 40 && rig.player.moment() == moment);
        QVERIFY(!rig.player.state()->shows<Label>(0) && rig.player.state()->shows<Label>(1));
    }

    void restackingPassesWhatIsInTheWay() {
        Draft draft({}, nullptr);
        const BodyId low = draft.add(bodyAt({}, Shape::box(1, 1)));
        const BodyId high = draft.add(bodyAt({}, Shape::box(1, 1)));
        const ImageId worn = draft.add(Image{.body = low});
        const ImageId backdrop = draft.add(Image{});
        QVERIFY((stackOf(draft.scene) == ItemRefs{backdrop, low, worn, high}));
        restack(draft, Selected::of({low}), Restacking::ToFront);
        QVERIFY((stackOf(draft.scene) == ItemRefs{backdrop, high, low, worn}));
        restack(draft, Selected::of({backdrop}), Restacking::Forward);
        QVERIFY((stackOf(draft.scene) == ItemRefs{high, backdrop, low, worn}));
        restack(draft, Selected::of({worn}), Restacking::Backward);
        QVERIFY((stackOf(draft.scene) == ItemRefs{high, backdrop, worn, low}));
        restack(draft, Selected::of({backdrop}), Restacking::ToBack);
        QVERIFY((stackOf(draft.scene) == ItemRefs{backdrop, high, worn, low}));
    }
};

TOPPLE_TEST(PrefabsTest)
#include "prefabs_test.moc"
