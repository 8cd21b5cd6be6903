#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/bench/measure.h"
#include "tests/support/art.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/painting/render.h"
#include "widgets/painting/scene_painter.h"

#include <QElapsedTimer>
#include <QGraphicsItem>
#include <QGraphicsView>
#include <QLineEdit>
#include <QTest>

using namespace topple;
using namespace topple::test;

class WindowBench : public QObject {
    Q_OBJECT

    static constexpr QSize kFrame{1600, 900};

    class PaintCount : public QObject {
    public:
        PaintCount() { qApp->installEventFilter(this); }
        bool eventFilter(QObject*, QEvent* event) override {
            count += event->type() == QEvent::Paint;
            return false;
        }
        int count = 0;
    };

    static Camera cameraOn(const Bounds& area) {
        Camera camera{kFrame};
        camera.show(area);
        return camera;
    }

    static void turnAll(WorldState& state) {
        for (Motion& motion : std::span(state.motions).subspan(1))
            motion.angle += 0.01F;
    }

    static void compareWithView(const QString& what, WorldState& state, const Camera& camera, QGraphicsScene& items,
                                const std::vector<QGraphicsItem*>& bySlot, bool antialiased, double target) {
        QGraphicsView view(&items);
        view.setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
        view.setRenderHint(QPainter::Antialiasing, antialiased);
        view.resize(kFrame + QSize(4, 4));
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));

        ScenePainter painter;
        QImage image(kFrame, QImage::Format_RGB32);
        const auto paintOurs = [&] { painter.paint(image, state, camera, theme()); };
        const auto paintTheirs = [&] {
            turnAll(state);
            for (Slot slot = 0; slot < bySlot.size(); ++slot) {
                bySlot[slot]->setPos(camera.toScreen(state.motions[slot].position));
                bySlot[slot]->setRotation(-state.motions[slot].angle * 180 / kPi);
            }
            view.viewport()->repaint();
        };
        reportRatio(what, bestCosts(10, paintOurs, paintTheirs), target);
    }

    static void comparePainting(int bodies, bool antialiased, double target) {
        WorldState state = WorldState::of(mixedScene(bodies, 0));
        const float height = state.motions.back().position.y + 1;
        const Camera camera = cameraOn({{-0.9F * height, 0}, {0.9F * height, height}});
        QGraphicsScene items;
        items.setItemIndexMethod(QGraphicsScene::NoIndex);
        items.setSceneRect({{}, kFrame});
        std::vector<QGraphicsItem*> bySlot;
        for (const Body& body : state.scene.bodies) {
            const Shape& shape = body.shapes[0];
            const QColor fill(toQt(displayColor(body).text()));
            QPolygonF outline;
            for (const Vec2 point : outlineOf(shape, 12))
                outline << onScreen(point) * camera.scale;
            if (shape.type == ShapeType::Circle)
                bySlot.push_back(items.addEllipse(outline.boundingRect(), QPen(fill.darker(), 0), fill));
            else
                bySlot.push_back(items.addPolygon(outline, QPen(fill.darker(), 0), fill));
        }
        compareWithView(QString("Paint %1 : QGraphicsView%2").arg(bodies).arg(antialiased ? ", antialiased" : ""),
                        state, camera, items, bySlot, antialiased, target);
    }

    static void compareSprites(bool smooth) {
        const QImage pixels = ring(30, 10).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        Scene scene = mixedScene(1000, 0);
        Image sprite = imageOf(pixels);
        sprite.mode = ImageMode::Instead;
        for (const Body& body : scene.bodies) {
            sprite.body = body.id;
            ofKind<Image>(scene).add(sprite);
        }
        WorldState state = WorldState::of(scene);
        for (Slot slot = 0; slot < state.motions.size(); ++slot) {
            const auto [row, column] = std::div(int(slot), 42);
            state.motions[slot] = {{float(column) + 0.5F, float(row) + 0.5F}, float(slot)};
        }
        const Camera camera = cameraOn({{}, {42, 24}});
        QGraphicsScene items;
        items.setItemIndexMethod(QGraphicsScene::NoIndex);
        items.setSceneRect({{}, kFrame});
        const QPixmap pixmap = QPixmap::fromImage(pixels);
        std::vector<QGraphicsPixmapItem*> bySlot(state.motions.size());
        for (QGraphicsPixmapItem*& item : bySlot) {
            item = items.addPixmap(pixmap);
            item->setOffset(-QRectF(pixmap.rect()).center());
            item->setScale(camera.scale / pixmap.width());
            item->setTransformationMode(smooth ? Qt::SmoothTransformation : Qt::FastTransformation);
        }
        compareWithView(smooth ? "1000 sprites : QGraphicsView, smooth" : "1000 sprites : QGraphicsView, unfiltered",
                        state, camera, items, {bySlot.begin(), bySlot.end()}, false, 1);
    }

private Q_SLOTS:
    void sprites() {
        compareSprites(true);
        compareSprites(false);
    }

    void painting() {
        comparePainting(10'000, false, 0.25);
        comparePainting(1000, true, 0.5);

        const WorldState all = WorldState::of(mixedScene(10'000, 1000));
        const Camera camera = cameraOn({{-6.4F, 20.1F}, {6.4F, 27.1F}});
        std::vector<BodyId> inView;
        for (const Body& body : all.scene.bodies) {
            if (camera.visibleArea().contains(body.start.position))
                inView.push_back(body.id);
        }
        Scene alone;
        for (const BodyId id : inView)
            alone.bodies.add(*all.scene.bodies.find(id));
        const WorldState few = WorldState::of(alone);
        ScenePainter first;
        ScenePainter second;
        QImage image(kFrame, QImage::Format_RGB32);
        reportRatio(QString("Paint %1 of 10,000 : those alone").arg(inView.size()),
                    bestCosts(
                        20, [&] { first.paint(image, all, camera, theme()); },
                        [&] { second.paint(image, few, camera, theme()); }),
                    1.5);
    }

    void tableRefresh() {
        std::array<Workspace, 2> workspaces;
        std::array tables{TablePanel(workspaces[0], ItemKind::Body), TablePanel(workspaces[1], ItemKind::Body)};
        std::array costs{1e9, 1e9};
        for (int i = 0; i < 2; ++i) {
            workspaces[i].open({mixedScene(i == 0 ? 10'000 : 100, 0)});
            tables[i].resize(1200, 400);
            tables[i].show();
            QVERIFY(QTest::qWaitForWindowExposed(&tables[i]));
        }
        for (int round = 0; round < 40; ++round) {
            const int i = round % 2;
            workspaces[i].simulation().stepBy(1);
            workspaces[i].simulation().wait();
            costs[i] = std::min(costs[i], costOf([&] {
                                    workspaces[i].settle();
                                    tables[i].refresh();
                                    tables[i].view()->viewport()->repaint();
                                }));
        }
        reportRatio("Table refresh, 10,000 : 100 rows", {costs[0], costs[1]}, 1.2);
    }

    /// The longest that the window's thread spends on one event and on the repaints that follow it.
    void stallsWhileThePhysicsIsSlow() {
        EditorDriver editor;
        Scene scene = mixedScene(10'000, 1000);
        scene.world.subSteps = 3;
        editor.workspace().open({scene});
        editor.step(25);
        editor.workspace().selection().set({.bodies = {BodyId{9}}});
        editor.workspace().simulation().setRunning(true);
        QTest::qWait(500);
        double longest = 0;
        Canvas& canvas = editor.canvas;
        const QPoint middle = canvas.rect().center();
        for (int i = 0; i < 200; ++i) {
            longest =
                std::max(longest, costOf([&] {
                             if (i % 4 == 0) {
                                 canvas.viewport().zoom(i % 8 == 0 ? 1.1 : 1 / 1.1, QRectF(canvas.rect()).center());
                             } else if (i % 4 == 1) {
                                 QTest::mousePress(&canvas, Qt::MiddleButton, {}, middle);
                                 QTest::mouseMove(&canvas, middle + QPoint(i % 8 == 1 ? 9 : -9, 0));
                                 QTest::mouseRelease(&canvas, Qt::MiddleButton, {}, middle);
                             } else if (i % 4 == 2) {
                                 QTest::mouseClick(&canvas, Qt::LeftButton, {}, middle + QPoint(i / 4, 60));
                             } else {
                                 QTest::keyClick(editor.child<QLineEdit>("body.name"), Qt::Key_A);
                             }
                             QApplication::processEvents();
                         }));
            QThread::msleep(10);
        }
        reportRatio("Longest stall : a step of 50 ms", {longest, 50}, 0.5);
        std::printf("A step took %.0f ms\n", editor.frame().stepMilliseconds);
    }

    void idling() {
        constexpr int kMilliseconds = 4000;
        const auto wait = [](int milliseconds) {
            QEventLoop loop;
            QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
            loop.exec();
        };
        EditorDriver editor;
        Scene scene = mixedScene(10'000, 0);
        for (const Body& body : Table<Body>(scene.bodies)) {
            Body sleeper = body;
            sleeper.start.awake = false;
            scene.bodies.put(sleeper);
        }
        editor.workspace().open({scene});
        editor.step(5);
        for (const bool running : {false, true}) {
            editor.workspace().simulation().setRunning(running);
            wait(1500);
            const PaintCount paints;
            const double before = cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID);
            wait(kMilliseconds);
            reportRatio(QString("%1, %2 repaints : one core").arg(running ? "All asleep" : "Paused").arg(paints.count),
                        {cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID) - before, kMilliseconds}, 0.01);
        }
    }
};

TOPPLE_TEST(WindowBench)
#include "window_bench.moc"
