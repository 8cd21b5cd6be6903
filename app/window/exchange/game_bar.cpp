#include "app/window/exchange/game_bar.h"

#include "app/window/files/document_file.h"
#include "app/window/files/task_runner.h"
#include "model/workspace/qt_text.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/layouts.h"
#include "widgets/common/notice_bar.h"
#include "widgets/painting/render.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace topple {

GameBar::GameBar(Workspace& workspace, Canvas& canvas, DocumentFile& file, TaskRunner& tasks, NoticeBar& notice)
    : workspace_(workspace), canvas_(canvas), file_(file), tasks_(tasks), notice_(notice),
      status_(new NoteLabel("game.status")) {
    addWidgets(new QHBoxLayout(this), {status_}, status_)->setContentsMargins(6, 4, 6, 0);
    Simulation& simulation = workspace.simulation();
    live_ = addButton("game.live", tr("Go Live"), tr("Follow the game's newest frame"), [this] { goLive(); });
    simulate_ = addButton("game.simulate", tr("Simulate On"), tr("Go on from this frame in Topple's own physics"),
                          [&simulation] {
                              simulation.simulateOn();
                              simulation.setRunning(true);
                          });
    back_ = addButton("game.back", tr("Back to Recording"), tr("Leave Topple's run, and show the recorded frames"),
                      [this] { workspace_.simulation().showRecording(lastRecordedStep_); });
    pause_ = addButton("game.pause", {}, {}, [this] { game_->setPaused(!game_->feed().isPaused()); });
    step_ = addButton("game.step", tr("Step Game"), tr("Pause the game after one more step"),
                      [this] { game_->step(), goLive(); });
    send_ = addButton("game.send", tr("Send State"), tr("Give the game's bodies the places and velocities shown here"),
                      [this] { sendState(); });
    detach_ =
        addButton("game.detach", tr("Detach"), tr("Let the game run on, and keep the recording"), [this] { detach(); });
    keep_ = addButton("game.keep", tr("Make a Scene"),
                      tr("Drop the recording, and make this frame the start of an ordinary scene"), [this] {
                          const Moment moment = workspace_.moment().get();
                          if (!file_.mayDiscard())
                              return;
                          file_.show({sceneAt(workspace_.design(), moment)}, {}, tr("Untitled"));
                          workspace_.document().markModified();
                      });

    connect(&workspace.document(), &Document::opened, this, [this] {
        game_.reset();
        heldChanges_.clear();
    });
    connect(&workspace, &Workspace::frameChanged, this, [this] {
        const Frame& frame = *workspace_.frame();
        lastRecordedStep_ = frame.isRecorded ? frame.step : lastRecordedStep_;
        if (frame.isRecorded && !heldChanges_.empty())
            designs_.request();
        if (fitsView_ && frame.sceneNumber == workspace_.sceneNumber() && !frame.world->scene.bodies.empty()) {
            fitsView_ = false;
            canvas_.viewport().showArea(areaToShow(*frame.world));
        }
        showStatus();
    });
    hide();
}

QPushButton* GameBar::addButton(const char* name, const QString& text, const QString& tip,
                                const std::function<void()>& act) {
    auto* button = named(name, new QPushButton(text));
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, act);
    layout()->addWidget(button);
    return button;
}

void GameBar::askToAttach() {
    const Scene design = workspace_.design();
    FormDialog dialog(&tasks_.window(), tr("Attach to a Game"));
    auto* address = dialog.add(
        tr("&Address"), "address",
        new QLineEdit(QSettings().value("attach/address", QString("localhost:%1").arg(kProbePort)).toString()));
    auto* hint = new NoteLabel({}, true);
    hint->setNote(
        tr("A probe's port, or any WebSocket that sends rows of bodies. For a game in a page, type: browser"));
    dialog.form().addRow({}, hint);
    auto* shapes = dialog.add(tr("Shapes"), "shapes", new QCheckBox(tr("Take them from the open scene, by &id")));
    shapes->setChecked(!file_.folder().isEmpty() || workspace_.document().isModified());
    QDoubleSpinBox* scale =
        dialog.addNumber(tr("&Scale"), "scale", kLeastViewScale, kMostViewScale, tr(" pixels to the metre"));
    scale->setValue(design.view.pixelsPerMetre.value_or(kDefaultPixelsPerMetre));
    QDoubleSpinBox* rate =
        dialog.addCount(tr("&Rate"), "rate", 10, 1000, design.world.stepsPerSecond, tr(" frames a second"));
    for (QWidget* widget : QWidgetList{shapes, rate})
        widget->setToolTip(tr("A game with a probe tells this itself"));
    if (!dialog.ask(tr("Attach")) || !file_.mayDiscard())
        return;
    AttachOptions options{address->text(), shapes->isChecked() ? design : Scene(), scale->value()};
    options.design.world.stepsPerSecond = int(rate->value());
    if (attach(options))
        QSettings().setValue("attach/address", address->text());
}

bool GameBar::attach(const AttachOptions& options) {
    detach();
    std::unique_ptr<AttachedGame> game;
    if (!tasks_.run(tr("Topple cannot attach"), [&] { game = std::make_unique<AttachedGame>(options); }))
        return false;
    // The recording has no file yet, so Save cannot put it in the place of the level that gave the shapes.
    file_.show({.design = game->feed().design(), .recording = game->feed().newRecording()}, {}, tr("Recording"));
    game_ = std::move(game);
    fitsView_ = options.design.bodies.empty();
    connect(game_.get(), &AttachedGame::frameArrived, this, &GameBar::takeFrame);
    connect(game_.get(), &AttachedGame::statusChanged, this, [this] {
        if (game_->link().isConnected())
            notice_.withdraw(tr("No connection"));
        showStatus();
    });
    connect(game_.get(), &AttachedGame::warned, this,
            [this](const QString& text) { notice_.post(NoticeBar::Tone::Warning, withCapital(text)); });
    workspace_.simulation().setLive(true);
    workspace_.simulation().setRunning(true);
    return true;
}

void GameBar::detach() {
    takeDesign();
    game_.reset();
    notice_.withdraw(tr("No connection"));
    workspace_.simulation().setLive(false);
    showStatus();
}

void GameBar::takeFrame(const RecordedFramePtr& frame) {
    designs_.request();
    workspace_.simulation().addFrame(frame);
    if (!workspace_.document().isModified())
        workspace_.document().markModified();
}

void GameBar::takeDesign() {
    if (auto change = game_ ? game_->feed().takeChange() : nullptr)
        heldChanges_.push_back(std::move(change));
    if (const Frame& frame = *workspace_.frame(); heldChanges_.empty() || (frame.hasRecording && !frame.isRecorded))
        return;
    const auto changeAll = [changes = std::exchange(heldChanges_, {})](Scene& scene) {
        for (const auto& change : changes)
            change(scene);
    };
    if (const std::optional<Problem> problem = workspace_.document().takeOutsideChange(changeAll))
        notice_.post(NoticeBar::Tone::Warning,
                     tr("Some of the game's bodies cannot be shown: %1").arg(toQt(problem->text())));
}

void GameBar::sendState() {
    file_.commitTyping();
    workspace_.settle();
    game_->sendState(*workspace_.frame()->world);
    notice_.flash(NoticeBar::Tone::Information,
                  tr("Sent the state of step %1 to the game").arg(workspace_.frame()->step));
    goLive();
}

void GameBar::goLive() {
    workspace_.simulation().showRecording(kMaxStep);
    workspace_.simulation().setRunning(true);
}

void GameBar::showStatus() {
    const Frame& frame = *workspace_.frame();
    setVisible(frame.hasRecording);
    if (!frame.hasRecording)
        return;
    const bool isPaused = game_ && game_->takesOrders() && game_->feed().isPaused();
    const QString name = game_ ? game_->link().name() : QString();
    const QString text = !frame.isRecorded              ? tr("Simulated by Topple from step %1").arg(frame.firstStep)
                         : !game_                       ? tr("A recording")
                         : !game_->link().isConnected() ? tr("Waiting for %1…").arg(name)
                         : isPaused                     ? tr("Attached to %1, which is paused").arg(name)
                                                        : tr("Recording %1").arg(name);
    if (text != status_->text())
        status_->setNote(text);
    const bool isLive = frame.isRecorded && frame.running && !frame.inPast();
    live_->setVisible(game_ && frame.isRecorded && !isLive);
    simulate_->setVisible(frame.isRecorded && !isLive);
    back_->setVisible(!frame.isRecorded);
    pause_->setText(isPaused ? tr("Resume Game") : tr("Pause Game"));
    for (QPushButton* order : {pause_, step_, send_}) {
        order->setVisible(game_ && game_->feed().hasProbe());
        order->setEnabled(game_ && game_->takesOrders());
    }
    detach_->setVisible(game_ != nullptr);
    keep_->setVisible(!game_);
}

} // namespace topple
