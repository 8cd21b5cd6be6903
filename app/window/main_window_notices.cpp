#include "app/window/main_window.h"

#include "app/window/arrangement_offer.h"
#include "app/window/picture_watcher.h"
#include "widgets/common/notice_bar.h"
#include "widgets/panels/timeline/snapshots_panel.h"

namespace topple {

void MainWindow::connectNotices() {
    new PictureWatcher(workspace_, notice_);
    using Tone = NoticeBar::Tone;
    new ArrangementOffer(workspace_, *notice_);
    connect(&workspace_.simulation(), &Simulation::lostBodies, notice_,
            [this](const QString& notice) { notice_->flash(Tone::Warning, notice); });
    connect(&workspace_, &Workspace::refused, notice_,
            [this](const QString& reason) { notice_->flash(Tone::Error, reason); });
    connect(snapshots_, &SnapshotsPanel::taken, notice_,
            [this](const QString& name) { notice_->flash(Tone::Information, tr("Snapshot \"%1\" taken").arg(name)); });
    connect(&workspace_.simulation(), &Simulation::resumedInexactly, notice_,
            [this](const QString& reason) { notice_->post(Tone::Warning, reason); });
    connect(&workspace_.simulation(), &Simulation::snapshotOutdated, notice_, [this] {
        notice_->flash(Tone::Warning,
                       tr("The design has changed since this snapshot, so the run may go on differently"));
    });
    connect(&workspace_.simulation(), &Simulation::halted, notice_,
            [this](const QString& reason, const std::vector<BodyId>& bodies) {
                notice_->post(Tone::Error, tr("Halted at the last good step: %1").arg(reason));
                if (!bodies.empty())
                    workspace_.selection().set({.bodies = {bodies.begin(), bodies.end()}});
                connect(
                    &workspace_.document(), &Document::changed, notice_,
                    [this, halt = notice_->text()] {
                        if (notice_->text() == halt)
                            notice_->hide();
                    },
                    Qt::SingleShotConnection);
            });
}

} // namespace topple
