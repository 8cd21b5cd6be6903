#include "app/window/exchange/view_exporter.h"

#include "app/window/files/document_file.h"
#include "app/window/files/task_runner.h"
#include "io/formats/disk.h"
#include "io/formats/picture_files.h"
#include "io/formats/saving.h"
#include "model/workspace/qt_text.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/background.h"
#include "widgets/common/notice_bar.h"
#include "widgets/common/plain_text.h"
#include "widgets/painting/film.h"
#include "widgets/painting/render.h"

#include <QFileInfo>

namespace topple {
namespace {

/// Returns the path itself for a single file, and else such as "talk-1.mp4" and "talk-2.mp4".
QStringList numberedPaths(const QString& path, std::size_t count) {
    const qsizetype dot = path.size() - QFileInfo(path).suffix().size() - 1;
    QStringList paths;
    for (std::size_t number = 1; number <= count; ++number)
        paths << (count == 1 ? path : QString(path).insert(dot, '-' + QString::number(number)));
    return paths;
}

bool mayReplaceAny(QWidget& window, QStringList paths) {
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (paths.isEmpty())
        return true;
    PlainMessageBox question(&window, tr("Export"),
                             tr("Replace these files?") + "\n\n" +
                                 paths.mid(0, PlainMessageBox::kShownLines).join('\n'),
                             QMessageBox::Yes | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Yes;
}

} // namespace

bool ViewExporter::exportTimeline(const RunExport& job) {
    const int rate = workspace_.design().world.stepsPerSecond;
    const std::array run{KeptRun{workspace_.simulation().fork(), std::llround(job.from * rate),
                                 std::llround(job.to * rate), canvas_.viewport().chosenArea(),
                                 workspace_.frame()->ghost != nullptr}};
    if (run[0].lastStep <= run[0].firstStep)
        return tasks_.showError(tr("The run cannot be exported"), {tr("Its end must come after its beginning.")}),
               false;
    return exportRuns(job, run);
}

bool ViewExporter::exportRuns(const RunExport& job, std::span<const KeptRun> runs) {
    const QString path = file_.askWhereToSave(tr("Export"), job.ending.toUpper(), job.ending);
    const QStringList paths = numberedPaths(path, runs.size());
    if (path.isEmpty() || (runs.size() > 1 && !mayReplaceAny(tasks_.window(), paths)))
        return false;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (!record(paths[index], job, runs[index]))
            return false;
    }
    const QString first = QFileInfo(paths.front()).fileName();
    notice_.flash(NoticeBar::Tone::Information,
                  runs.size() == 1 ? tr("Saved %1").arg(first)
                                   : tr("Saved %1 to %2").arg(first, QFileInfo(paths.back()).fileName()));
    return true;
}

bool ViewExporter::record(const QString& path, const RunExport& job, const KeptRun& run) {
    Progress progress;
    const auto work = [&, colors = theme()] {
        const Stop isCancelled = [&] { return progress.cancelled.load(); };
        Player& player = *run.player.get();
        player.seek(run.firstStep, isCancelled);
        while (!isCancelled() && player.fillIn(isCancelled)) {
        }
        if (isCancelled())
            return;
        const Shot shot{run.area.value_or(areaToShow(*player.state())), run.lastStep - run.firstStep,
                        job.framesPerSecond, job.speed, run.withGhost};
        const auto recorder =
            job.ending == "csv" ? makeTrajectoryLog(path) : makeRecorder(path, job.ending, shot, job.size, colors);
        const auto noteStep = [&](std::int64_t done) { progress.share = double(done) / double(shot.steps); };
        const auto halt = exportRun(player, shot.steps, std::array{recorder.get()}, {noteStep, isCancelled});
        if (halt && !halt->requested)
            throw FileError({}, toStd(tr("the run halts at %L1 s: %2")
                                          .arg(player.design().timeAt(player.step()))
                                          .arg(toQt(halt->reason))));
        if (!halt)
            recorder->finish();
        progress.share = halt ? 0 : 1;
    };
    return tasks_.runInBackground(tr("Recording %1…").arg(QFileInfo(path).fileName()), tr("The run cannot be exported"),
                                  work, &progress) &&
           progress.share >= 1;
}

void ViewExporter::exportStill(const StillExport& job) {
    const QByteArray bytes = job.ending == "svg" ? canvas_.asSvg() : canvas_.asPng(job.size);
    if (bytes.isEmpty())
        return tasks_.showError(tr("The picture cannot be saved"), {tr("There is not enough memory.")});
    const QString path = file_.askWhereToSave(tr("Export"), job.ending.toUpper(), job.ending, tr("-view"));
    if (writePicture(path, bytes))
        notice_.flash(NoticeBar::Tone::Information, tr("Saved %1").arg(QFileInfo(path).fileName()));
}

bool ViewExporter::writePicture(const QString& path, const QByteArray& bytes) {
    if (!path.isEmpty() && namesPictureFile(workspace_.design(), file_.folder(), path)) {
        tasks_.showError(tr("The picture cannot be saved"),
                         {tr("That would replace a picture of the scene. Choose another name.")});
        return false;
    }
    return !path.isEmpty() &&
           tasks_.runInBackground(tr("Saving %1…").arg(QFileInfo(path).fileName()), tr("The picture cannot be saved"),
                                  [&] { writeFile(path, bytes); });
}

} // namespace topple
