#include "model/edit/joints/gearing.h"
#include "model/run/digest.h"
#include "tests/app/editor_driver.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/tanks.h"

using namespace topple;
using namespace topple::test;

/// The job of docs/liquids.md, from an empty scene and through the real window.
class MarbleMachineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void waterTurnsGearsFloatsABoatAndTheGlassRewinds() {
        EditorDriver editor;
        editor.trigger("file.new");
        editor.canvas.viewport().showArea({{-6, -1}, {6, 7}});
        const auto drawWall = [&](Vec2 from, Vec2 to) {
            editor.draw("box", {from, to});
            editor.trigger("arrange.fix");
        };
        drawWall({-5.3F, 0}, {-5, 2});
        drawWall({0, 0}, {0.3F, 2});
        const BodyId wheel = editor.draw("cog", {{-3.5F, 3.5F}, {-2.5F, 3.5F}});
        const BodyId pinion = editor.draw("cog", {{-2, 4.1F}, {-1.5F, 4.1F}});
        const BodyId boat = editor.draw("box", {{-2, 1.1F}, {-0.6F, 1.5F}});
        editor.trigger("arrange.material.wood");
        const BodyId glass = editor.draw("box", {{2.5F, 4}, {3.3F, 5.2F}});
        editor.trigger("arrange.material.glass");
        editor.draw("circle", {{-4, 1.6F}, {-3.7F, 1.6F}});
        editor.trigger("arrange.liquefy");
        editor.chooseTool("liquid");
        editor.drag({{-5.1F, -0.1F}, {0.1F, 1}});
        editor.chooseTool("tap");
        editor.click({-4.3F, 6});
        QCOMPARE(ofKind<Liquid>(editor.design()).size(), 3U);
        QVERIFY(particlesWithin(*editor.frame().world, {{-5, 0}, {0, 1}}) > 400);

        editor.step(30);
        const std::string beforeTheDrop = motionHash(*editor.frame().world);
        editor.step(120);
        editor.screenshot("liquids");
        const auto teethOf = [&](BodyId id) { return gearTeethOf(*editor.design().bodies.find(id))->count; };
        QVERIFY(editor.motion(wheel).angularVelocity > 0.1F);
        VERIFY_NEAR(editor.motion(pinion).angularVelocity / editor.motion(wheel).angularVelocity,
                    -double(teethOf(wheel)) / teethOf(pinion), 1e-3);
        QVERIFY(editor.motion(boat).position.y > 0.8F);
        QVERIFY(!editor.frame().world->motionOf(glass) && editor.frame().world->fragments.size() > 8);

        editor.chooseTool("select");
        editor.click({-2.6F, 0.3F});
        QVERIFY(!ofKind<Liquid>(editor.workspace().selected()).empty());
        editor.scrubTo(30);
        QVERIFY(editor.frame().world->motionOf(glass));
        QCOMPARE(motionHash(*editor.frame().world), beforeTheDrop);
    }
};

TOPPLE_TEST(MarbleMachineTest)
#include "marble_machine_test.moc"
