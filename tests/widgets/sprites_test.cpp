#include "io/formats/base/pictures.h"
#include "model/edit/arrange/transforming.h"
#include "model/edit/shapes/cutting.h"
#include "tests/support/art.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"
#include "tests/widgets/canvas_rig.h"
#include "widgets/painting/blitter.h"
#include "widgets/painting/render.h"

#include <QSvgRenderer>

using namespace topple;
using namespace topple::test;

class SpritesTest : public QObject {
    Q_OBJECT

    /// The colours at (-1, 1), (1, 1), (-1, -1) and (1, -1), by their initials; a dot for the canvas.
    static QString coloursIn(const QImage& picture, const Camera& camera) {
        const std::map<QRgb, char> initials{{0xFF0000, 'r'}, {0x00FF00, 'g'}, {0x0000FF, 'b'},
                                            {0xFFFF00, 'y'}, {0, 'k'},        {theme().canvas.rgb() & RGB_MASK, '.'}};
        QString text;
        for (const Vec2 point : {Vec2{-1.1F, 1.1F}, {1.1F, 1.1F}, {-1.1F, -1.1F}, {1.1F, -1.1F}}) {
            const auto found = initials.find(picture.pixel(camera.toScreen(point).toPoint()) & RGB_MASK);
            text += found == initials.end() ? '?' : found->second;
        }
        return text;
    }
    static QString coloursOf(const WorldState& state) {
        return coloursIn(renderScene(state, {200, 200}, theme(), Bounds{{-2, -2}, {2, 2}}), {{200, 200}});
    }
    static QString coloursOf(const Draft& draft) { return coloursOf(WorldState::of(draft.scene)); }
    static Image tile(BodyId body = kWorld) {
        Image image = imageOf(quarters(64, 64));
        image.width = image.height = 4;
        image.body = body;
        return image;
    }
    static Body blackBox(Vec2 position, float width, float height) {
        return {.start = {position}, .color = Color(), .shapes = {Shape::box(width, height)}};
    }

private Q_SLOTS:
    void imageTurnsAndMirrorsAloneAndWithItsBody() {
        const std::vector<std::pair<Mapping, QString>> cases{
            {{}, "rgby"}, {{.turn = kPi / 2}, "gyrb"}, {{.factors = {-1, 1}}, "gryb"}, {{.factors = {1, -1}}, "byrg"}};
        for (const auto& [mapping, colours] : cases) {
            for (const bool rides : {false, true}) {
                Draft draft({}, nullptr);
                const BodyId body = rides ? draft.add(blackBox({}, 1, 1)) : kWorld;
                const ImageId image = draft.add(tile(body));
                applyMapping(draft, Selected::of({rides ? ItemRef(body) : ItemRef(image)}), mapping);
                QCOMPARE(coloursOf(draft), colours);
            }
        }
    }

    void copyIsPaintedWithTheImageOfATemplateThatHasLeft() {
        Scene scene{.world = {.gravity = {}}};
        ofKind<Image>(scene).add(tile(scene.bodies.add(blackBox({30, 0}, 1, 1))));
        ofKind<Script>(scene).add({.source = "function onStart() spawn(1, 20, 0) spawn(1, 0, 0) body(1):remove() end"});
        Rig rig(scene);
        QVERIFY(rig.run(2));
        QCOMPARE(coloursOf(*rig.player.state()), "rgby");
    }

    void orderHidingFadingAndModeDecideWhatShows() {
        Draft draft({}, nullptr);
        const BodyId box = draft.add(blackBox({-1, 0}, 2, 4));
        const ImageId image = draft.add(tile());
        QCOMPARE(coloursOf(draft), "kgky");
        draft.scene.metadata.set(image, {.order = 1});
        QCOMPARE(coloursOf(draft), "rgby");
        draft.change(image, [](Image& changed) { changed.opacity = 0; });
        QCOMPARE(coloursOf(draft), "k.k.");
        draft.change(image, [&](Image& changed) {
            changed.opacity = 1;
            changed.body = box;
            changed.center = {1, 0};
            changed.mode = ImageMode::Inside;
        });
        QCOMPARE(coloursOf(draft), "r.b.");
        draft.scene.metadata.set(image, {.hidden = true});
        QCOMPARE(coloursOf(draft), "k.k.");
        draft.scene.metadata.set(box, {.hidden = true});
        QCOMPARE(coloursOf(draft), "....");
    }

    void copiesWearTheImageOfTheirHiddenTemplate() {
        Scene scene{.world = {.gravity = {}}};
        Body templateId = blackBox({50, 0}, 1, 1);
        templateId.enabled = false;
        const BodyId id = scene.bodies.add(templateId);
        scene.metadata.set(id, {.hidden = true});
        ofKind<Image>(scene).add(tile(id));
        scene.metadata.set(ofKind<Emitter>(scene).add({.templateId = id, .limit = 1}), {.hidden = true});
        Rig rig(scene);
        rig.run(70);
        QCOMPARE(coloursOf(*rig.player.state()), "rgby");
        QCOMPARE(coloursOf(WorldState::of(sceneAt(scene, rig.player.moment()))), "rgby");
    }

    void blitAgreesWithQPainter() {
        std::mt19937 random(1);
        std::uniform_real_distribution share(0.0, 1.0);
        const QImage picture = ring(20, 8).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        for (int round = 0; round < 40; ++round) {
            QTransform place = QTransform::fromTranslate(60 * share(random), 60 * share(random));
            place.rotate(round < 4 ? 90 * round : 360 * share(random))
                .scale((round % 2 ? -1 : 1) * (0.6 + share(random)), 0.6 + share(random))
                .translate(-22, -22);
            QImage ours = quarters(60, 60);
            QImage theirs = ours.copy();
            blit(ours, withClearBorder(picture), place, 0.8);
            QPainter painter(&theirs);
            painter.setRenderHint(QPainter::SmoothPixmapTransform);
            painter.setOpacity(0.8);
            painter.setTransform(place);
            painter.drawImage(QPointF(), picture);
            for (qsizetype byte = 0; byte < ours.sizeInBytes(); ++byte)
                QVERIFY2(std::abs(ours.constBits()[byte] - theirs.constBits()[byte]) < 24,
                         qPrintable(QString::number(round)));
        }
    }

    void missingPictureIsAPlaceholderOverTheShapes() {
        Draft draft({}, nullptr);
        draft.add(Image{.file = "lost.png", .width = 4, .height = 4});
        QCOMPARE(coloursOf(draft), "????");
    }

    void svgShowsImagesAndCutPieces() {
        CanvasRig rig;
        rig.trigger("view.grid");
        rig.workspace.edit("Add", [](Draft& draft) {
            const BodyId box = draft.add(blackBox({}, 4, 4));
            draft.add(tile(box));
            draft.remove({*cutAlong(draft, {box}, {{0.5F, -3}, {0.5F, 3}}).rbegin()});
        });
        rig.workspace.settle();
        QImage picture(rig.canvas.size(), QImage::Format_RGB32);
        QPainter painter(&picture);
        QSvgRenderer(rig.canvas.asSvg()).render(&painter);
        QCOMPARE(coloursIn(picture, rig.canvas.context().camera), "r.b.");
    }
};

TOPPLE_TEST(SpritesTest)
#include "sprites_test.moc"

#include <random>
