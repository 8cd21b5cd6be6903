#include "model/fields/controls.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"

using namespace topple;
using namespace topple::test;

class ReplayTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kBall{1};
    static constexpr ControlId kSlider{1};

    /// A box of 1 kg in space, and a slider for the force that pushes it to the right.
    static Scene pushedBox(Accuracy accuracy = Accuracy::Auto) {
        Scene scene{.world = {.gravity = {}}};
        scene.world.accuracy = accuracy;
        scene.bodies.add({.shapes = {Shape::box(1, 1)}});
        const ForceId thrust = ofKind<Force>(scene).add({.body = kBall, .force = {}});
        ofKind<Control>(scene).add({.ofForce = thrust, .property = "force.x", .maximum = 10});
        return scene;
    }

    static void slide(Rig& rig, float value) {
        rig.edit([value](Draft& draft) { moveControl(draft, kSlider, value); });
    }
    static void setDensity(Rig& rig, float density) {
        rig.edit([=](Draft& draft) { draft.change(kBall, [=](Body& body) { body.shapes[0].density = density; }); });
    }
    /// For a second each with 0, 2 and 6 N, which makes 8 N·s.
    static void playWithSlider(Rig& rig) {
        rig.player.setInputsReplayed(true);
        for (const float newtons : {0.0F, 2.0F, 6.0F}) {
            slide(rig, newtons);
            rig.run(60);
        }
    }
    static float speedAt(Rig& rig, std::int64_t step) {
        rig.run(step - rig.player.step());
        return rig.motion(1).linearVelocity.x;
    }

private Q_SLOTS:
    /// A control of a body's start, moved in the past, edits and then resets.
    void resetAfterAnEditInThePastKeepsTheWholeGhost() {
        Rig rig(collapsingPile(2));
        rig.run(50);
        rig.player.seek(20);
        rig.edit([](Draft& draft) { draft.scene.world.gravity.y = -3; });
        rig.player.reset();
        rig.run(60);
        while (rig.player.advanceGhost()) {
        }
        Rig first(collapsingPile(2));
        first.run(50);
        QVERIFY(rig.player.ghost()->motions == first.player.state()->motions);
    }

    void blowsDoWhatTheHandWouldDoToAHeavierBody() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            // A blast gives the square root of 100 radii, by the box's width over its diagonal and by its nearness.
            for (const auto& [blow, speed] : {std::pair<Input, double>{Launch{kBall, {11.8F, 0}}, 11.8},
                                              {Blast{{-2.5F, 0}, 4}, 20 / std::sqrt(2.0) / 2}}) {
                Rig rig(pushedBox(accuracy));
                rig.run(10);
                rig.player.apply(blow);
                VERIFY_NEAR(speedAt(rig, 20), speed, 1e-3);
                rig.player.setInputsReplayed(true);
                rig.player.reset();
                setDensity(rig, 2.4F);
                VERIFY_NEAR(speedAt(rig, 20), speed, 1e-3);
            }
        }
    }

    void controlsMoveAgainAfterEveryReset() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Rig rig(pushedBox(accuracy));
            playWithSlider(rig);
            const QString hash = rig.hash();
            for (const int steps : {0, 90, 180}) {
                rig.player.reset();
                QCOMPARE(valueOf(*rig.document.scene().find<Control>(kSlider), *rig.player.state()), 0);
                rig.run(steps);
            }
            QCOMPARE(rig.hash(), hash);
            rig.player.reset();
            setDensity(rig, 2);
            VERIFY_NEAR(speedAt(rig, 180), 4, 1e-3);
            QVERIFY(rig.player.state()->scene == rig.document.scene());
        }
    }

    void controlsMoveAgainAfterAnEditInThePast() {
        Rig rig(pushedBox());
        playWithSlider(rig);
        rig.player.seek(90);
        setDensity(rig, 2);
        VERIFY_NEAR(speedAt(rig, 180), 1 + 7 / 2.0, 1e-3);
        const QString hash = rig.hash();
        QVERIFY(rig.player.seek(5) && rig.player.seek(180));
        QCOMPARE(rig.hash(), hash);
    }

    void controlThatIsTheChangeStaysWhereItIsPut() {
        for (const bool beforeReset : {false, true}) {
            Rig rig(pushedBox());
            playWithSlider(rig);
            if (!beforeReset)
                rig.player.reset();
            slide(rig, 1);
            rig.player.reset();
            VERIFY_NEAR(speedAt(rig, 180), 3, 1e-3);
        }
    }

    void switchingOffBringsBackTheDesign() {
        Rig rig(pushedBox());
        playWithSlider(rig);
        rig.player.reset();
        rig.run(30);
        rig.player.setInputsReplayed(false);
        VERIFY_NEAR(speedAt(rig, 90), 6, 1e-3);
        rig.player.reset();
        VERIFY_NEAR(speedAt(rig, 30), 3, 1e-3);
    }

    void inputsKeepTheirTimeAtAnotherStepRate() {
        Rig rig(pushedBox());
        playWithSlider(rig);
        rig.player.apply(Launch{kBall, {10, 0}});
        rig.player.reset();
        rig.edit([](Draft& draft) { draft.scene.world.stepsPerSecond = 120; });
        VERIFY_NEAR(speedAt(rig, 360), 8, 1e-3);
        VERIFY_NEAR(speedAt(rig, 361), 18.05, 1e-3);
    }

    void inputOutlastsAFloodOfEditsInItsStep() {
        Rig rig(pushedBox());
        rig.player.setInputsReplayed(true);
        rig.run(10);
        rig.player.apply(Launch{kBall, {5, 0}});
        for (int count = 0; count < 40; ++count)
            rig.edit([=](Draft& draft) {
                draft.change(kBall, [=](Body& body) {
                    body.extras.custom = {{"note", toStd(QString(50'000, QChar('a' + count)))}};
                });
            });
        QCOMPARE_LT(rig.player.present().timeline().designsAfter(0).size(), 40U);
        rig.player.reset();
        VERIFY_NEAR(speedAt(rig, 20), 5, 1e-3);
    }
};

TOPPLE_TEST(ReplayTest)
#include "replay_test.moc"
