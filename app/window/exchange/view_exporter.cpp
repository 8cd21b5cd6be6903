#include "app/window/exchange/view_exporter.h"

#include "app/window/files/document_file.h"
#include "app/window/files/task_runner.h"
#include "io/formats/disk.h"
#include "io/formats/picture_files.h"
#include "io/formats/saving.h"
#include "model/workspace/qt_text.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/background.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/notice_bar.h"
#include "widgets/painting/film.h"
#include "widgets/painting/render.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileInfo>

namespace topple {
namespace {

std::array<QDoubleSpinBox*, 2> addPictureSize(FormDialog& dialog, QSize size) {
    return {
        dialog.addCount(tr("&Width"), "width", kSmallestPictureSide, kLargestPictureSide, size.width(), tr(" px")),
        dialog.addCount(tr("&Height"), "height", kSmallestPictureSide, kLargestPictureSide, size.height(), tr(" px"))};
}

} // namespace

bool ViewExporter::askToExportRun() {
    workspace_.simulation().setRunning(false);
    workspace_.settle();
    const FramePtr frame = workspace_.frame();
    const Scene design = workspace_.design();
    const int rate = design.world.stepsPerSecond;

    FormDialog dialog(&tasks_.window(), tr("Export Run"));
    QComboBox* format = dialog.add(tr("&As"), "format", new QComboBox);
    format->addItems({tr("MP4 video"), tr("Looping GIF"), tr("Web page that replays it")});
    QDoubleSpinBox* from = dialog.addNumber(tr("&From"), "from", design.timeAt(frame->firstStep),
                                            design.timeAt(frame->lastStep), tr(" s"));
    QDoubleSpinBox* to = dialog.addNumber(tr("&To"), "to", from->minimum(), from->maximum() + 86'400, tr(" s"));
    to->setToolTip(tr("Past the end of the timeline, the run goes on by itself"));
    to->setValue(frame->lastStep > frame->firstStep ? from->maximum() : from->minimum() + 10);
    QDoubleSpinBox* speed = dialog.addNumber(tr("&Speed"), "speed", 0.01, 100, "×");
    speed->setValue(1);
    QDoubleSpinBox* frames = dialog.addCount(tr("F&rames a second"), "fps", 1, 240, 30);
    const auto sides = addPictureSize(dialog, {1280, 720});
    QObject::connect(format, &QComboBox::currentIndexChanged, &dialog, [&](int index) {
        frames->setValue(usualFramesPerSecond(kRecordingEndings[index]));
        for (QDoubleSpinBox* side : sides)
            side->setEnabled(kRecordingEndings[index] != "html");
    });
    if (!dialog.ask(tr("Export…")))
        return false;

    const std::int64_t first = std::llround(from->value() * rate);
    Shot shot{.steps = std::llround(to->value() * rate) - first,
              .framesPerSecond = int(frames->value()),
              .speed = speed->value(),
              .withGhost = frame->ghost != nullptr};
    const QString failure = tr("The run cannot be exported");
    if (shot.steps < 1)
        return tasks_.showError(failure, {tr("Its end must come after its beginning.")}), false;
    const QString& ending = kRecordingEndings[format->currentIndex()];
    const QString path = file_.askWhereToSave(tr("Export Run"), format->currentText(), ending);
    if (path.isEmpty())
        return false;

    Progress progress;
    std::future<std::unique_ptr<Player>> fork = workspace_.simulation().fork();
    const auto record = [&, size = QSize(int(sides[0]->value()), int(sides[1]->value())), colors = theme(),
                         area = canvas_.viewport().chosenArea()] {
        const Stop isCancelled = [&] { return progress.cancelled.load(); };
        const std::unique_ptr<Player> player = fork.get();
        player->seek(first, isCancelled);
        while (!isCancelled() && player->fillIn(isCancelled)) {
        }
        shot.area = area.value_or(areaToShow(*player->state()));
        const auto recorder = progress.cancelled ? nullptr : makeRecorder(path, ending, shot, size, colors);
        const auto noteStep = [&](std::int64_t done) { progress.share = double(done) / double(shot.steps); };
        const auto halt = recorder ? exportRun(*player, shot.steps, std::array{recorder.get()}, {noteStep, isCancelled})
                                   : Halt{.requested = true};
        if (halt && !halt->requested)
            throw FileError(
                {}, toStd(tr("the run halts at %L1 s: %2").arg(design.timeAt(player->step())).arg(toQt(halt->reason))));

        if (!halt)
            recorder->finish();
        progress.share = halt ? 0 : 1;
    };
    const QString name = QFileInfo(path).fileName();
    if (!tasks_.runInBackground(tr("Recording %1…").arg(name), failure, record, &progress) || progress.share < 1)
        return false;
    notice_.flash(NoticeBar::Tone::Information, tr("Saved %1").arg(name));
    return true;
}

void ViewExporter::askToExportPng() {
    FormDialog dialog(&tasks_.window(), tr("Export View"));
    const auto sides = addPictureSize(dialog, canvas_.size() * 2);
    if (!dialog.ask(tr("Export…")))
        return;
    const QByteArray png = canvas_.asPng({int(sides[0]->value()), int(sides[1]->value())});
    if (png.isEmpty())
        return tasks_.showError(tr("The picture cannot be saved"), {tr("There is not enough memory.")});
    writePicture(file_.askWhereToSave(tr("Export View"), "PNG", "png", tr("-view")), png);
}

void ViewExporter::askToExportSvg() {
    const QByteArray svg = canvas_.asSvg();
    writePicture(file_.askWhereToSave(tr("Export View"), "SVG", "svg"), svg);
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
