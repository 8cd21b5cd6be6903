#include "io/formats/private_paths.h"
#include "io/formats/registry.h"
#include "io/stream/audience_copy.h"
#include "model/display/annotations.h"
#include "model/workspace/qt_text.h"
#include "tests/io/stream/stream_support.h"
#include "tests/support/art.h"
#include "tests/support/fountain.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"

using namespace topple;
using namespace topple::test;

/// tests/browser/audience.test.js searches the bytes of every route.
class AudienceCopyTest : public QObject {
    Q_OBJECT

    static Frame shownFrameOf(Player& player) { return {.world = player.shownState(), .step = player.step()}; }

    static void hideAndShowAtRandom(Draft& draft, Randomizer& random) {
        Kinds::forEach([&]<class Item>() {
            for (const Item& item : ofKind<Item>(draft.scene)) {
                if (Traits<Item>::info.hasPlace)
                    draft.scene.metadata.change(
                        item.id, [&](EditorMetadata& itemMetadata) { itemMetadata.hidden = random.chance(25); });
            }
        });
    }

private Q_SLOTS:
    void copyThatFollowsARandomRunIsAFreshOneAndOpensAsAFile() {
        Randomizer random(11);
        Rig rig(random.scene(), Fountain::alone());
        AudienceCopy following;
        int hiddenBodies = 0;
        for (int round = 0; round < 100; ++round) {
            random.act(rig);
            if (round % 10 == 0)
                rig.edit([&](Draft& draft) { random.addOtherKinds(draft); });
            if (round % 7 == 0)
                rig.edit([&](Draft& draft) { hideAndShowAtRandom(draft, random); });
            rig.run(3);
            const Frame frame = shownFrameOf(rig.player);
            const Scene& original = frame.world->scene;
            const Scene& copy = following.of(frame).world->scene;
            AudienceCopy fresh;
            fresh.of(frame);
            Kinds::forEach([&]<class Item>() {
                // Only the one that followed knows which images have been on show.
                QVERIFY((std::is_same_v<Item, Image> || ofKind<Item>(copy) == ofKind<Item>(fresh.scene())));
            });
            QCOMPARE(copy.bodies.size(), original.bodies.size());
            for (const Body& body : copy.bodies) {
                const bool isHidden = original.metadata.of(body.id).hidden;
                hiddenBodies += isHidden;
                QCOMPARE(body.shapes.size(), isHidden ? 0 : original.bodies.find(body.id)->shapes.size());
            }
            const Scene file = readScene(writeScene({audienceSceneOf(frame)})).file.design;
            for (const ItemRef item : file.metadata.items())
                QVERIFY(item.kind == ItemKind::Body || !file.hasFlag(item, &EditorMetadata::hidden));
        }
        QVERIFY(hiddenBodies > 0);
    }

    void hiddenTemplateGivesItsPictureWithItsFirstCopy() {
        Scene scene = driftingScene(1);
        scene.metadata.set(BodyId{1}, {.hidden = true});
        Image image = imageOf(quarters(4, 4), "coin.png");
        image.body = BodyId{1};
        ofKind<Image>(scene).add(image);
        ofKind<Emitter>(scene).add({.templateId = BodyId{1}, .position = {5, 5}});
        Rig rig(scene);
        AudienceCopy copy;
        QVERIFY(picturesOf(copy.of(shownFrameOf(rig.player)).world->scene).empty());
        QVERIFY(rig.run(2));
        QCOMPARE(picturesOf(copy.of(shownFrameOf(rig.player)).world->scene).size(), 1U);
    }

    void jointOnAHiddenBodyIsDrawnWhereItIs() {
        Scene scene;
        const BodyId arm = scene.bodies.add({.start = {.angle = 0.4321F}, .shapes = {Shape::box(20, 1)}});
        scene.metadata.set(arm, {.hidden = true});
        CompactEncoder encoder;
        encoder.advance({.world = std::make_shared<const WorldState>(WorldState::of(scene))}, Recording(), {}, {});
        const QJsonValue state = decodeInViewer({toQtBytes(encoder.keyframe(true))}).at(0);
        QVERIFY(state["bodies"][0]["shapes"].toArray().isEmpty());
        QCOMPARE_LE(std::abs(state["poses"][2].toDouble() - 0.4321) * 10, kPromisedError);
    }

    void whatIsHiddenHasNoArrowsTrailsOrReadings() {
        Scene scene = readSceneFile(sourcePath("tests/fixtures/cases/hidden-arrows.topple.json")).file.design;
        const BodyId ball{1};
        ofKind<Tracer>(scene).add({.body = ball});
        ofKind<Gauge>(scene).add({.body = ball});
        ofKind<Label>(scene).add({.text = "{speed}", .body = ball});
        ofKind<Force>(scene).add({.body = ball, .force = {1, 0}, .key = "Up"});
        for (const bool hidden : {true, false}) {
            scene.metadata.change(ball, [hidden](EditorMetadata& itemMetadata) { itemMetadata.hidden = hidden; });
            Rig rig(scene);
            rig.player.apply(KeyChange{"Up", true});
            QVERIFY(rig.run(3));
            const WorldState& state = *rig.player.shownState();
            QCOMPARE(marksOf(state).size(), hidden ? 0U : 4U);
            QCOMPARE(state.trails.empty(), hidden);
            QCOMPARE(state.values.empty(), hidden); // The arrows' scale.
        }
    }

    void wholeSceneNamesNoOuterFolder_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("given");
        QTest::newRow("below") << "art/a..b.png" << "art/a..b.png";
        for (const char* path : {"/home/ann/a.png", "../../ann/a.png", "art/../../ann/a.png", R"(C:\Users\ann\a.png)",
                                 R"(\\server\ann\a.png)", "~/ann/a.png", "file:///home/ann/a.png"})
            QTest::newRow(path) << path << "a.png";
    }

    void wholeSceneNamesNoOuterFolder() {
        QFETCH(QString, path);
        QFETCH(QString, given);
        Scene scene;
        scene.view.slides = {{toStd(path)}};
        ofKind<Image>(scene).add({.file = toStd(path)});
        Scene whole = scene;
        hidePathsForViewers(whole);
        QCOMPARE(toQt(whole.view.slides.at(0).file), given);
        QCOMPARE(toQt(ofKind<Image>(whole).begin()->file), given);
    }

    void whatHasLeftTheRunStaysPrivateOrKeepsItsCaption() {
        const Scene scene = readSceneFile(sourcePath("tests/fixtures/cases/hidden-glass.topple.json")).file.design;
        Rig rig(scene);
        QVERIFY(rig.run(3));
        const Frame frame = shownFrameOf(rig.player);
        QCOMPARE(frame.world->lost->size(), 2U);
        QVERIFY(!writeScene({audienceSceneOf(frame)}).contains("SECRET"));
        AudienceCopy copy;
        const WorldState& seen = *copy.of(frame).world;
        QVERIFY(seen.scene.view.trials.columns == Strings{"vase.y"} && seen.scene.view.trials.fit == FitKind::None);
        for (const BodyId fragment : seen.fragments)
            QCOMPARE(seen.scene.bodies.find(fragment)->shapes.empty(), seen.templateOf(fragment) == BodyId{2});
        CompactEncoder encoder;
        encoder.advance(frame, rig.player.recording(), {}, {});
        const QJsonValue info = decodeInViewer({toQtBytes(encoder.keyframe(true))}).at(0)["info"];
        QCOMPARE(info["plots"][0]["label"].toString(), "Speed of vase");
    }
};

TOPPLE_TEST(AudienceCopyTest)
#include "audience_copy_test.moc"
