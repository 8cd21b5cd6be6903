#include "app/window/exchange/play_throughs.h"

#include "app/window/files/document_file.h"
#include "app/window/files/remembered_files.h"
#include "app/window/files/task_runner.h"
#include "io/formats/disk.h"
#include "io/formats/topple/play_through_file.h"
#include "io/platform.h"
#include "model/workspace/workspace.h"
#include "widgets/common/actions.h"
#include "widgets/common/notice_bar.h"

#include <QMenu>

namespace topple {

void PlayThroughs::fillMenu(QMenu& menu) {
    menu.addSeparator();
    addTo(menu,
          {"file.savePlay", tr("Save Play-t&hrough…"),
           tr("Saves this run's keys, drags, shots and controls, to play again or to check with topple run")},
          [this] { save(); });
    addTo(menu, {"file.openPlay", tr("&Open Play-through…"), tr("Resets the run, and plays saved inputs in it")},
          [this] { play(); });
}

void PlayThroughs::save() {
    const QString failure = tr("The play-through cannot be saved");
    const RecordedPlay play = workspace_.simulation().recordedPlay().get();
    if (play.firstStep > 0)
        return tasks_.showError(failure,
                                {tr("The timeline does not reach back to the start. Reset, and play from there.")});
    if (play.actions.empty())
        return tasks_.showError(failure, {tr("Nothing has been played in this run: no key, drag, shot or control.")});
    const QString path = file_.askWhereToSave(tr("Save Play-through"), tr("Play-throughs"), "jsonl");
    if (path.isEmpty())
        return;
    if (platform::isSameFile(path, file_.path()))
        return tasks_.showError(failure, {tr("That would replace the scene's file. Choose another name.")});
    if (!tasks_.run(failure, [&] { writeFile(path, toQtBytes(writePlayThrough(play.actions, workspace_.design()))); }))
        return;
    if (play.editCount > 0)
        notice_.post(
            NoticeBar::Tone::Warning,
            tr("Saved the inputs, but not the edits that were made during this run. So it may play differently."));
    else
        notice_.post(NoticeBar::Tone::Information,
                     tr("Saved the play-through. It takes %1 steps from the start.").arg(play.lastStep));
}

void PlayThroughs::play() {
    const QString path = askWhatToOpen(tasks_.window(), tr("Open Play-through"), "*.jsonl");
    Report report;
    const auto start = [&](const QByteArray& bytes) {
        workspace_.simulation().play(readPlayThrough(toStd(bytes), workspace_.design(), 0, report));
    };
    if (!path.isEmpty() &&
        tasks_.run(tr("The play-through cannot be played"), [&] { withFileContents(path, start); }) && !report.empty())
        notice_.post(NoticeBar::Tone::Warning, tr("Not all of the play-through fits the scene"), toQt(report.lines()));
}

} // namespace topple
