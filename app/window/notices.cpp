#include "app/window/notices.h"

#include "io/tr.h"
#include "model/workspace/workspace.h"
#include "widgets/common/notice_bar.h"
#include "widgets/panels/timeline/snapshots_panel.h"

namespace topple {

void connectNotices(NoticeBar& notice, Workspace& workspace, const SnapshotsPanel& snapshots) {
    using Tone = NoticeBar::Tone;
    QObject::connect(&workspace.simulation(), &Simulation::lostBodies, &notice,
                     [&notice](const QString& text) { notice.flash(Tone::Warning, text); });
    QObject::connect(&workspace, &Workspace::refused, &notice,
                     [&notice](const QString& reason) { notice.flash(Tone::Error, reason); });
    QObject::connect(&snapshots, &SnapshotsPanel::taken, &notice, [&notice](const QString& name) {
        notice.flash(Tone::Information, tr("Snapshot \"%1\" taken").arg(name));
    });
    QObject::connect(&workspace.simulation(), &Simulation::resumedInexactly, &notice,
                     [&notice](const QString& reason) { notice.post(Tone::Warning, reason); });
    QObject::connect(&workspace.simulation(), &Simulation::snapshotOutdated, &notice, [&notice] {
        notice.flash(Tone::Warning, tr("The design has changed since this snapshot, so the run may go on differently"));
    });
    QObject::connect(&workspace.simulation(), &Simulation::halted, &notice,
                     [&notice, &workspace](const QString& reason, const std::vector<BodyId>& bodies) {
                         notice.post(Tone::Error, tr("Halted at the last good step: %1").arg(reason));
                         if (!bodies.empty())
                             workspace.selection().set({.bodies = {bodies.begin(), bodies.end()}});
                         QObject::connect(
                             &workspace.document(), &Document::changed, &notice,
                             [&notice, halt = notice.text()] {
                                 if (notice.text() == halt)
                                     notice.hide();
                             },
                             Qt::SingleShotConnection);
                     });
}

} // namespace topple
