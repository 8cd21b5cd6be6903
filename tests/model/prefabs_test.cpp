#include "io/formats/registry.h"
#include "model/edit/arrange/arranging.h"
#include "model/edit/arrange/copying.h"
#include "model/edit/arrange/linked_copies.h"
#include "model/edit/arrange/merging.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/arrange/prefabs.h"
#include "model/edit/arrange/transforming.h"
#include "model/edit/joints/joining.h"
#include "model/edit/shapes/cutting.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/look.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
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

    static Scene caseNamed(const QString& name) {
        return readSceneFile(sourcePath("tests/fixtures/cases/" + name + ".topple.json")).file.design;
    }
    /// Another value in the property's range; the same where that is not simple to find.
    static Value otherValue(const PropertyInfo& property, const Value& value) {
        if (const auto* flag = std::get_if<bool>(&value))
            return !*flag;
        if (const auto* number = std::get_if<float>(&value))
            return *number == 0.5F ? 0.25F : 0.5F;
        if (const auto* text = std::get_if<std::string>(&value))
            return *text + 'A';
        if (const auto* vector = std::get_if<Vec2>(&value))
            return *vector + Vec2{0.5F, 0};
        return property.kind == ValueKind::Colour ? Value(Color::fromRgb(value == Value(Color::fromRgb(1)) ? 2 : 1))
                                                  : value;
    }
    /// Edits each property of one item in turn, after its twin has been given other values for the rest.
    template <class Item>
    static void verifyOnlyTheEditIsPassedOn(const Scene& scene, ItemRef edited, ItemRef twin) {
        const auto isShared = [&](const Property<Item>& property) {
            return property.appliesTo(*scene.find<Item>(edited)) && property.effect != Effect::Motion &&
                   (property.key != "name" || std::is_same_v<Item, Shape>);
        };
        for (const Property<Item>& property : propertiesOf<Item>()) {
            Draft diverged(scene, nullptr);
            diverged.change<Item>(twin, [&](Item& item) {
                item.extras.custom = {{"own", true}};
                for (const Property<Item>& other : propertiesOf<Item>()) {
                    if (&other != &property && isShared(other))
                        other.set(item, otherValue(other, other.get(item)));
                }
            });
            const Value value = otherValue(property, property.get(*scene.find<Item>(edited)));
            if (!isShared(property) || value == property.get(*scene.find<Item>(edited)))
                continue;
            Draft draft(diverged.scene, nullptr);
            draft.change<Item>(edited, [&](Item& item) { property.set(item, value); });
            updateLinkedCopies(draft);
            Item expected = *diverged.scene.find<Item>(twin);
            const Item& result = *draft.scene.find<Item>(twin);
            QVERIFY2(isNear(property.get(result), otherValue(property, property.get(expected)), 1e-5F),
                     property.key.data());
            property.set(expected, property.get(result));
            QVERIFY2(result == expected, property.key.data());
        }
    }

private Q_SLOTS:
    void frictionIsPassedOnWithoutTheDensity() {
        const Scene scene = caseNamed("prefab-diverged-after-merge");
        Rig rig(scene);
        rig.edit([](Draft& draft) { draft.change(BodyId{20}, [](Body& body) { body.shapes[0].friction = 0.9F; }); });
        const Patch patch = patchBetween(scene, rig.document.scene());
        QCOMPARE(patch.bodies.size(), prefabsOf(scene).at("tower").size());
        for (const Change<Body>& change : patch.bodies) {
            Body expected = *change.before;
            expected.shapes[0].friction = 0.9F;
            QVERIFY(*change.after == expected);
        }
    }

    void everyPropertyOfEveryKindIsPassedOnAlone() {
        Draft draft(threeSignals(), nullptr);
        KindList<Force, Image, Tracer, Gauge>::forEach([&]<class Item>() { draft.add(Item{.body = kArm}); });
        draft.add(Emitter{.templateId = kArm});
        draft.add(Control{.ofBody = kArm});
        updateLinkedCopies(draft);
        const PrefabCopies copies = prefabsOf(draft.scene).at("signal");
        QCOMPARE(copies.at(2).size(), 11U);
        for (const auto& entry : copies.at(1)) {
            const ItemRef edited = entry.second;
            const ItemRef twin = copies.at(2).at(entry.first);
            withKind<Kinds>(edited.kind,
                            [&]<class Item>() { verifyOnlyTheEditIsPassedOn<Item>(draft.scene, edited, twin); });
            if (edited.kind == ItemKind::Body)
                verifyOnlyTheEditIsPassedOn<Shape>(draft.scene, {ItemKind::Shape, edited.id},
                                                   {ItemKind::Shape, twin.id});
        }
    }

    void customPropertiesAndShapesAreMatchedOneByOne() {
        const Body before{.shapes = {Shape::circle(1), Shape::circle(2), Shape::circle(3)},
                          .extras = {.custom = {{"kept", 1.0}, {"set", 1.0}, {"gone", 1.0}}}};
        const Body after{.shapes = {Shape::circle(1), Shape::circle(3), Shape::box(1, 1), Shape::box(2, 2)},
                         .extras = {.custom = {{"kept", 1.0}, {"set", 2.0}, {"new", 2.0}}}};
        Body own{.shapes = before.shapes,
                 .extras = {.custom = {{"own", 9.0}, {"kept", 9.0}, {"set", 9.0}, {"gone", 9.0}}}};
        own.shapes[2].density = 9;
        QVERIFY((mergedItem(own, before, after) ==
                 Body{.shapes = {own.shapes[0], own.shapes[2], after.shapes[2], after.shapes[3]},
                      .extras = {.custom = {{"own", 9.0}, {"kept", 9.0}, {"set", 2.0}, {"new", 2.0}}}}));
    }

    void setAsStartLeavesEachCopyWhereItIs() {
        Scene scene = caseNamed("castle");
        ofKind<Script>(scene) = {};
        Rig rig(scene);
        const PrefabCopies towers = prefabsOf(scene).at("tower");
        const BodyId hit = anchorOf(scene, towers.begin()->second)->id;
        const BodyId far = anchorOf(scene, towers.rbegin()->second)->id;
        rig.player.apply(Launch{hit, {-6, 3}});
        rig.run(60);
        const auto now = rig.player.state();
        rig.edit([](Draft& draft) { draft.setAsStart(); });
        for (const Body& body : rig.document.scene().bodies)
            QVERIFY(!body.moves() || body.start == *now->motionOf(body.id));
        VERIFY_NEAR(distance(rig.document.scene().startOf(far).position, scene.startOf(far).position), 0, 0.02);

        // A later move of a part is passed on as that move, and leaves the fallen one lying.
        rig.player.reset();
        const Motion fallen = rig.motion(number(hit));
        rig.edit([&](Draft& draft) { applyMapping(draft, {.bodies = {far}}, {{0, 1}}); });
        VERIFY_NEAR(distance(rig.motion(number(hit)).position, fallen.position + Vec2{0, 1}), 0, 0.01);
        VERIFY_NEAR(rig.motion(number(hit)).angle, fallen.angle, 1e-4);
    }

    void whatARunDidToOneCopyIsNoEdit() {
        Scene scene = threeSignals();
        Joint weak = *scene.joints.begin();
        weak.breakForce = 0.01F;
        scene.joints.put(weak);
        Rig rig(scene);
        rig.run(30);
        rig.edit([](Draft& draft) { draft.change(kArm, [](Body& body) { body.type = BodyType::Static; }); });
        for (const Body& body : rig.document.scene().bodies)
            QVERIFY(!body.moves() && (body.id == kArm) == (body.start.position != scene.startOf(body.id).position));
        rig.edit([](Draft& draft) { draft.setAsStart(); });
        QCOMPARE(rig.document.scene().joints.size(), scene.joints.size() - 1);
    }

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
        QVERIFY(patch.bodies.size() == 2 && patch.joints.size() == 1 && patch.metadata.empty());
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
        QVERIFY(draft.scene.metadata.of(whole).prefab.copy == 4 && draft.scene.metadata.of(whole).group == "signal 4");
        const BodyId part = *paste(draft, copyOf(draft, {.bodies = {kPost}}), std::array{Vec2{}}).bodies.begin();
        QVERIFY(draft.scene.metadata.of(part) == EditorMetadata{.group = "signal"});
    }

    void metadataLeavesTheRunAndItsFutureAlone() {
        Rig rig(threeSignals());
        rig.run(40);
        rig.player.seek(20);
        const Moment moment = rig.player.moment();
        rig.edit([](Draft& draft) { setFlag(draft, {kArm}, &EditorMetadata::hidden, true); });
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
