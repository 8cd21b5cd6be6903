#include "model/history/player.h"
#include "model/workspace/workspace.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"

using namespace topple;
using namespace topple::test;

/// What moving a control does to the run and to the design.
class ControlOverridesTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kBall{1};
    static constexpr ControlId kSpeed{1}, kMass{2}, kGravity{3}, kLift{4};

    std::unique_ptr<Workspace> workspace_;
    Scene own_;

    Simulation& simulation() { return workspace_->simulation(); }
    const Frame& frame() {
        workspace_->settle();
        return *workspace_->frame();
    }
    const Body& ball() { return *frame().world->scene.bodies.find(kBall); }
    void step(int count) {
        simulation().stepBy(count);
        workspace_->settle();
    }

private Q_SLOTS:
    void init() {
        own_ = {};
        own_.bodies.add({.start = {.linearVelocity = {1, 0}}, .mass = 1, .shapes = {Shape::circle(0.5F)}});
        Table<Control>& controls = ofKind<Control>(own_);
        controls.add({.ofBody = kBall, .property = "velocity.speed", .maximum = 20, .audience = true});
        controls.add({.ofBody = kBall, .property = "mass", .minimum = 1, .maximum = 9, .audience = true});
        controls.add({.property = "gravity.y", .minimum = -20, .maximum = 0, .audience = true});
        controls.add({.type = ControlType::Button,
                      .ofBody = kBall,
                      .property = "gravityScale",
                      .minimum = 1,
                      .maximum = -1,
                      .audience = true});
        workspace_ = std::make_unique<Workspace>();
        workspace_->open({own_});
    }

    void movesForShowChangeTheRunAndNothingThatIsSaved() {
        step(10);
        workspace_->moveControlForViewer(kMass, 5, true);
        workspace_->moveControl(kGravity, -2, newGesture(), true);
        step(10);
        QVERIFY(ball().mass == 5 && frame().world->scene.world.gravity.y == -2 && frame().step == 20);
        const Document& document = workspace_->document();
        QVERIFY(workspace_->file().design == own_ && !document.isModified() && !document.canUndo());
        for (const Moment& moment : {workspace_->moment().get(), simulation().passingMoment().get()})
            QCOMPARE(Player().open(own_, moment), std::string());

        simulation().reset();
        QVERIFY(ball().mass == 5);
        workspace_->restoreControls();
        QVERIFY(frame().world->scene == own_);
    }

    void overrideOutlastsOtherEditsAndGivesWayToOneOfItsValue() {
        workspace_->moveControlForViewer(kMass, 5, true);
        step(20);
        simulation().seek(10);
        workspace_->settle();
        QVERIFY(workspace_->edit("Title", [](Draft& draft) { draft.scene.view.title = "Fall"; }));
        QVERIFY(ball().mass == 5 && frame().lastStep == 20);
        QVERIFY(workspace_->edit("Mass", [](Draft& draft) { draft.change(kBall, [](Body& body) { body.mass = 2; }); }));
        QVERIFY(ball().mass == 2);

        workspace_->moveControlForViewer(kMass, 5, true);
        QVERIFY(ball().mass == 5);
        workspace_->moveControl(kMass, 2, newGesture()); // Back to what the design has, and so no edit.
        QVERIFY(ball().mass == 2);
    }

    void startValueRunsTheExperimentAgainWhoeverSetsIt() {
        const std::array<std::function<void(float)>, 3> movers{
            [this](float speed) { workspace_->moveControl(kSpeed, speed, newGesture()); },
            [this](float speed) { workspace_->moveControl(kSpeed, speed, newGesture(), true); },
            [this](float speed) { workspace_->moveControlForViewer(kSpeed, speed, true); }};
        for (float speed = 4; const auto& move : movers) {
            step(5);
            move(++speed);
            QCOMPARE(frame().step, 0);
            step(30);
            VERIFY_NEAR(frame().world->motionOf(kBall)->position.x, speed / 2, 1e-4);
            move(speed);
            QCOMPARE(frame().step, 30);
        }
        simulation().setRunning(true);
        workspace_->moveControlForViewer(kSpeed, 15, true);
        QVERIFY(frame().running && frame().world->motionOf(kBall)->linearVelocity.x == 15);
    }

    void setUpRunsItAgainOnlyIfNobodyCanReset() {
        step(5);
        workspace_->moveControlForViewer(kMass, 2, true);
        workspace_->moveControlForViewer(kGravity, -2, false);
        QCOMPARE(frame().step, 5);
        workspace_->moveControlForViewer(kMass, 3, false);
        QCOMPARE(frame().step, 0);
    }

    void buttonThatIsLetGoInThePastIsUpAtTheEnd() {
        step(5);
        workspace_->moveControlForViewer(kLift, -1, true);
        step(15);
        simulation().seek(10);
        workspace_->settle();
        workspace_->moveControlForViewer(kLift, 1, true);
        QVERIFY(ball().gravityScale == -1 && frame().lastStep == 20);
        simulation().seek(20);
        QCOMPARE(ball().gravityScale, 1.0F);
    }

    void runWithoutHistoryKeepsOnlyItsLastKeyframe() {
        simulation().keepNoHistory();
        step(1000);
        QCOMPARE(frame().firstStep, 900);
        workspace_->moveControlForViewer(kSpeed, 3, false);
        QVERIFY(frame().step == 0 && ball().start.linearVelocity.x == 3);
    }
};

TOPPLE_TEST(ControlOverridesTest)
#include "control_overrides_test.moc"
