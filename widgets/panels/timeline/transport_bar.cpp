#include "widgets/panels/timeline/transport_bar.h"

#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/timeline/scrubber.h"

#include <QComboBox>
#include <QLabel>

namespace topple {

TransportBar::TransportBar(Workspace& workspace, QWidget* parent)
    : QToolBar(tr("Transport"), parent), workspace_(workspace), scrubber_(new Scrubber(workspace)),
      clock_(named("clock", new QLabel)), speed_(named("speed", new QComboBox)) {
    setIconSize({20, 20});
    clock_->setAlignment(Qt::AlignCenter);
    clock_->setFixedWidth(fontMetrics().horizontalAdvance(tr("%1 s · step %2").arg("0000.00", "000000")));
    speed_->setToolTip(tr("Speed. It changes how often steps run, never their result"));
    speed_->setAccessibleName(tr("Speed"));
    speed_->setFocusPolicy(Qt::TabFocus);
    for (const double factor : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0})
        speed_->addItem(QString("%L1×").arg(factor), factor);
    speed_->setCurrentIndex(speed_->findData(1.0));
    connect(speed_, &QComboBox::currentIndexChanged, this,
            [this] { workspace_.simulation().setSpeed(speed_->currentData().toDouble()); });

    createActions();
    addWidget(scrubber_);
    addWidget(clock_);
    addWidget(speed_);
    connect(&workspace_, &Workspace::frameChanged, this, &TransportBar::showFrame);
    showFrame();
}

void TransportBar::createActions() {
    Simulation& simulation = workspace_.simulation();
    const auto shiftSpeed = [this](int by) {
        speed_->setCurrentIndex(std::clamp(speed_->currentIndex() + by, 0, speed_->count() - 1));
    };
    play_ = makeAction(this, {"run.play", tr("&Play or Pause"), tr("Plays or pauses"), "play", Qt::Key_Space},
                       [&simulation] { simulation.toggleRunning(); });
    stepBack_ =
        makeAction(this, {"run.stepBack", tr("Step &Back"), tr("Goes one step back"), "step-back", Qt::Key_Comma},
                   [&simulation] { simulation.stepBy(-1); });
    auto* step =
        makeAction(this, {"run.step", tr("Step &Forward"), tr("Takes one step"), "step-forward", Qt::Key_Period},
                   [&simulation] { simulation.stepBy(1); });
    auto* reset = makeAction(
        this,
        {"run.reset", tr("&Reset"), tr("Returns to the start and keeps your edits"), "reset", Qt::CTRL | Qt::Key_R},
        [&simulation] { simulation.reset(); });
    auto* rewind = makeAction(
        this, {"run.rewind", tr("Go to Be&ginning"), tr("Rewinds the run; Play replays it"), "", Qt::Key_Home},
        [&simulation] { simulation.seek(0); });
    auto* toEnd =
        makeAction(this, {"run.toEnd", tr("Go to &End"), tr("Goes to the last step of the run"), "", Qt::Key_End},
                   [&simulation] { simulation.seek(kMaxStep); });
    cancelSeek_ = makeAction(
        this, {"run.cancelSeek", tr("&Cancel Seek"), tr("Stays at the step reached so far"), "", Qt::Key_Escape},
        [&simulation] { simulation.cancelSeek(); });
    auto* slower = makeAction(this, {"run.slower", tr("S&lower"), tr("Lowers the speed"), "", Qt::Key_BracketLeft},
                              [shiftSpeed] { shiftSpeed(-1); });
    auto* faster = makeAction(this, {"run.faster", tr("F&aster"), tr("Raises the speed"), "", Qt::Key_BracketRight},
                              [shiftSpeed] { shiftSpeed(1); });
    setAsStart_ =
        makeAction(this, {"run.setAsStart", tr("Set as &Start"), tr("Makes this moment the one that Reset returns to")},
                   [this] { workspace_.edit(tr("Set as Start"), [](Draft& draft) { draft.setAsStart(); }); });
    QAction* replay = makeAction(
        this,
        {"run.replayInputs", tr("Replay My &Inputs"),
         tr("After a change in the past or a Reset, your keys, grabs and shots play on, until you make a new one"),
         "replay-inputs"},
        [&simulation](bool on) { simulation.setInputsReplayed(on); });
    replay->setCheckable(true);
    addActions({reset, stepBack_, play_, step});
    menuActions_ = {play_,       step,    stepBack_, reset,  nullptr, rewind,      toEnd,
                    cancelSeek_, nullptr, slower,    faster, nullptr, setAsStart_, replay};
}

void TransportBar::showFrame() {
    const Frame& frame = *workspace_.frame();
    if (shown_ && shown_->atRest && frame.atRest && frame.world == shown_->world)
        return;
    if (!shown_ || shown_->running != frame.running)
        play_->setIcon(themedIcon(frame.running ? "pause" : "play"));
    shown_ = workspace_.frame();
    stepBack_->setEnabled(frame.step > frame.firstStep);
    cancelSeek_->setEnabled(frame.seekTarget.has_value());
    setAsStart_->setEnabled(frame.step > 0 && !frame.hasRecording);
    const QString time = locale().toString(frame.time(), 'f', 2);
    clock_->setText(frame.atRest ? tr("At rest since %1 s").arg(time) : tr("%1 s · step %2").arg(time).arg(frame.step));
    scrubber_->update();
}

} // namespace topple
