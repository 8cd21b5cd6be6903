#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/widgets/canvas_rig.h"
#include "widgets/tools/registry.h"

#include <QClipboard>
#include <QDialog>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QTimer>

using namespace topple;
using namespace topple::test;

class CanvasTest : public QObject {
    Q_OBJECT

    /// With the tools, as a newcomer would. Returns the chassis, which is left selected.
    static BodyId buildCar(CanvasRig& rig) {
        rig.add(Shape::box(400, 1), {0, -0.5F}, BodyType::Static);
        const BodyId chassis = rig.add(Shape::box(3, 0.5F), {0, 1.25F});
        rig.add(Shape::circle(0.5F), {-1, 0.5F});
        rig.add(Shape::circle(0.5F), {1, 0.5F});
        rig.trigger("tool.wheel");
        rig.click({-1.2F, 0.3F});
        rig.drag({{0.8F, 1.3F}, {1.2F, 0.6F}});
        rig.trigger("tool.select");
        rig.click({0, 1.25F});
        rig.trigger("arrange.drive");
        return chassis;
    }

    struct PaintCounter : QObject {
        int count = 0;
        bool eventFilter(QObject* /*watched*/, QEvent* event) override {
            count += int(event->type() == QEvent::Paint);
            return false;
        }
    };

private Q_SLOTS:
    void zoomKeepsThePointUnderTheCursorAndADragPans() {
        CanvasRig rig;
        const QPointF cursor(600, 100);
        const Vec2 point = rig.canvas.toWorld(cursor);
        QWheelEvent wheel(cursor, cursor, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&rig.canvas, &wheel);
        QVERIFY(rig.canvas.visibleArea().size().x < 10 && within(rig.canvas.toWorld(cursor), point, 1e-4F));

        const QSignalSpy menus(&rig.canvas, &QWidget::customContextMenuRequested);
        QTest::mousePress(&rig.canvas, Qt::RightButton, {}, cursor.toPoint());
        QTest::mouseMove(&rig.canvas, {300, 200});
        QTest::mouseRelease(&rig.canvas, Qt::RightButton, {}, {300, 200});
        QVERIFY(within(rig.canvas.toWorld({300, 200}), point, 1e-4F));
        QCOMPARE(menus.size(), 0);

        const BodyId id = rig.add(Shape::circle(1), point);
        QTest::mouseClick(&rig.canvas, Qt::RightButton, {}, {300, 200});
        QCOMPARE(menus.size(), 1);
        QVERIFY(rig.workspace.selected().bodies.contains(id));
    }

    void anOpenedSceneShowsItsAreaOrEverything() {
        CanvasRig rig;
        Scene scene;
        scene.bodies.add(drawnBody(Shape::box(40, 2), {100, 50}));
        rig.workspace.open({scene});
        rig.workspace.settle();
        QVERIFY(rig.canvas.visibleArea().contains({80, 50}) && rig.canvas.visibleArea().size().x < 50);
        scene.view.area = Bounds{{0, 0}, {4, 3}};
        rig.workspace.open({scene});
        rig.workspace.settle();
        rig.canvas.resize(400, 300);
        QVERIFY(within(rig.canvas.visibleArea().high, {4, 3}));
    }

    void aCarIsDrivenWithTheCameraFollowing() {
        CanvasRig rig;
        const BodyId chassis = buildCar(rig);
        rig.trigger("view.follow");
        QVERIFY(rig.action("view.follow").isChecked());
        QTest::keyPress(&rig.canvas, Qt::Key_Right);
        rig.step(240);
        QVERIFY(rig.positionOf(chassis).x > 15);
        QVERIFY(within(rig.canvas.visibleArea().center(), rig.positionOf(chassis)));
        QVERIFY(within(rig.selectedBody().start.position, {0, 1.25F}, 0));
    }

    void aMotorKeyBeatsAShortcutAndEndsWithTheFocus() {
        CanvasRig rig;
        const BodyId wheel = rig.add(Shape::circle(1), {0, 0});
        rig.workspace.edit("Bind", [&](Draft& draft) {
            draft.add(Joint{.bodyB = wheel,
                            .enableMotor = true,
                            .motorSpeed = 3,
                            .maxMotorTorque = 1e4F,
                            .forwardKey = "B",
                            .brakeWhenIdle = true});
        });
        const auto spin = [&] { return rig.workspace.frame()->world->motionOf(wheel)->angularVelocity; };
        QTest::keyPress(&rig.canvas, Qt::Key_B);
        rig.step(5);
        QVERIFY(rig.action("tool.select").isChecked());
        QVERIFY(spin() > 2.9F);
        rig.canvas.clearFocus();
        rig.step(5);
        QVERIFY(std::abs(spin()) < 0.01F);
    }

    void unboundArrowKeysNudge() {
        CanvasRig rig;
        const BodyId id = rig.add(Shape::circle(1), {0, 0});
        rig.key(Qt::Key_A, Qt::ControlModifier);
        rig.key(Qt::Key_Right);
        rig.key(Qt::Key_Up, Qt::ShiftModifier);
        QVERIFY(within(rig.positionOf(id), {0.05F, 0.5F}, 1e-5F));
    }

    void theClipboardCarriesAnAssemblyAsSceneJson() {
        CanvasRig rig;
        buildCar(rig);
        rig.trigger("edit.selectJoined");
        rig.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(rig.design().bodies.size(), 1U);
        QVERIFY(QGuiApplication::clipboard()->text().contains("\"format\": \"topple\""));
        rig.click({4, 5});
        rig.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(within(rig.selectedBody().start.position, {4, 5.5F}));
        rig.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(rig.design().bodies.size(), 7U);
        QCOMPARE(rig.design().joints.size(), 4U);

        QGuiApplication::clipboard()->setText("no scene");
        rig.trigger("edit.paste");
        QCOMPARE(rig.refusals.size(), 1);
        QCOMPARE(rig.design().bodies.size(), 7U);
    }

    void arrangingActsOnTheSelection() {
        CanvasRig rig;
        rig.add(Shape::box(1, 1), {0, 0});
        QVERIFY(!rig.action("arrange.array").isEnabled());
        rig.click({0, 0});
        QVERIFY(!rig.action("arrange.merge").isEnabled());
        QTimer::singleShot(0, [&] { rig.canvas.findChild<QDialog*>()->accept(); });
        rig.trigger("arrange.array");
        rig.trigger("arrange.material.ice");
        rig.trigger("arrange.merge");
        QCOMPARE(rig.design().bodies.size(), 1U);
        QCOMPARE(rig.selectedBody().shapes.size(), 5U);
        QCOMPARE(rig.selectedBody().shapes[4].friction, 0.02F);
    }

    void everyOverlayChangesThePicture() {
        CanvasRig rig;
        buildCar(rig);
        rig.add(Shape::box(1, 1), {5, 0.5F});
        rig.canvas.viewport().showArea({{-40, -4}, {8, 8}});
        rig.step(100);
        rig.workspace.simulation().reset();
        rig.workspace.settle();
        QTest::keyPress(&rig.canvas, Qt::Key_Left);
        rig.step(60);
        for (QAction* action : rig.actions.overlays) {
            action->trigger();
            for (int step = 0; step < 20; ++step)
                rig.step(1);
            const QImage toggled = rig.canvas.grab().toImage();
            action->trigger();
            rig.workspace.settle();
            QVERIFY2(rig.canvas.grab().toImage() != toggled, qPrintable(action->objectName()));
        }
    }

    void aFrameThatShowsNothingNewIsNotPainted() {
        CanvasRig rig;
        rig.add(Shape::box(1, 1), {0, 0});
        QCoreApplication::processEvents();
        PaintCounter paints;
        rig.canvas.installEventFilter(&paints);
        rig.workspace.simulation().setSpeed(2);
        rig.workspace.settle();
        QCoreApplication::processEvents();
        QCOMPARE(paints.count, 0);
        rig.step(1);
        QTRY_COMPARE(paints.count, 1);
    }

    void theViewIsExportedAsPngAndSvg() {
        CanvasRig rig;
        buildCar(rig);
        const QRgb color = QColor(toQt(displayColor(rig.selectedBody()).text())).rgb();
        QCOMPARE(QImage::fromData(rig.canvas.asPng()).pixel(rig.at({0, 1.25F})), color);
        QImage drawn(rig.canvas.size(), QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(rig.canvas.asSvg()).render(&painter);
        QCOMPARE(drawn.pixel(rig.at({0, 1.25F})), color);
    }

    void actionsAreNamedExplainedAndHaveKeysOfTheirOwn() {
        const CanvasRig rig;
        QSet<QString> names;
        for (const QAction* action : rig.actions.findChildren<QAction*>()) {
            if (action->isSeparator())
                continue;
            QVERIFY(!action->statusTip().isEmpty());
            for (const QString& name : {action->objectName(), action->shortcut().toString()}) {
                QVERIFY2(name.isEmpty() || !names.contains(name), qPrintable(name));
                names << name;
            }
        }
        for (const ToolInfo& tool : allTools())
            QVERIFY(QFile::exists(":/icons/tool-" + tool.name + ".svg"));
    }
};

TOPPLE_TEST(CanvasTest)
#include "canvas_test.moc"
