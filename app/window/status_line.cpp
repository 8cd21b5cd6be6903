#include "app/window/status_line.h"

namespace topple {

StatusLine::StatusLine(Workspace& workspace)
    : workspace_(workspace), hint_(plainLabel("hint")), cursor_(new QLabel), counts_(new QLabel),
      pace_(plainLabel("pace")), viewers_(new QLabel) {
    setSizeGripEnabled(false);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint_, 1);
    for (QLabel* label : {cursor_, counts_, pace_, viewers_})
        addPermanentWidget(label);
    viewers_->hide();

    connect(&workspace, &Workspace::frameChanged, this, [this] { frames_.request(); });
    showFrame();
}

void StatusLine::setHint(const QString& hint) {
    hint_->setText(hint);
}

void StatusLine::setCursorPosition(Vec2 position) {
    if (const View& view = workspace_.design().view; view.pixelsPerMetre || view.gameUnits) {
        const Vec2 pixels = position * view.pixelsPerMetre.value_or(kDefaultPixelsPerMetre);
        return cursor_->setText(
            tr("x %L1  y %L2 px").arg(pixels.x, 0, 'f', 0).arg(view.gameUnits ? -pixels.y : pixels.y, 0, 'f', 0));
    }
    cursor_->setText(tr("x %L1  y %L2 m").arg(position.x, 0, 'f', 2).arg(position.y, 0, 'f', 2));
}

void StatusLine::setViewerCount(int count) {
    viewers_->setVisible(count >= 0);
    viewers_->setText(count == 1 ? tr("1 viewer") : tr("%L1 viewers").arg(count));
}

void StatusLine::showFrame() {
    constexpr double kKeepingUp = 0.93;
    const Frame& frame = *workspace_.frame();
    const std::size_t bodies = frame.world->scene.bodies.size();
    counts_->setText((bodies == 1 ? tr("1 body") : tr("%L1 bodies").arg(bodies)) +
                     tr(", %L1 awake").arg(frame.world->awakeCount));
    if (frame.seekTarget)
        pace_->setText(tr("Seeking…"));
    else if (!frame.running)
        pace_->setText(frame.inPast() ? tr("Paused in the past") : tr("Paused"));
    else if (frame.isRecorded && !frame.inPast())
        pace_->setText(tr("Live"));
    else if (frame.realTimeFactor < kKeepingUp * frame.speed)
        pace_->setText(tr("Slowed to %L1× real time").arg(frame.realTimeFactor, 0, 'f', 2));
    else
        pace_->setText((frame.inPast() ? tr("Replaying at %L1× real time") : tr("%L1× real time")).arg(frame.speed));
}

} // namespace topple
