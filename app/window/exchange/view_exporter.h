#pragma once

#include "app/window/exchange/kept_run.h"
#include "io/tr.h"

#include <QSize>

namespace topple {

class Canvas;
class DocumentFile;
class NoticeBar;
class TaskRunner;
class Workspace;

struct RunExport {
    QString ending; ///< One of kRecordingEndings, or "csv".
    bool ofTalk = false;
    /// The stretch of the timeline, in seconds. A talk's runs are exported whole.
    double from = 0;
    double to = 0;
    double speed = 1;
    int framesPerSecond = 30;
    QSize size;
};

struct StillExport {
    QString ending; ///< "png" or "svg".
    QSize size;     ///< An SVG has the size of the canvas.
};

/// Exports what the canvas shows: as a picture, or over a stretch of the run as a video, a GIF, a web page or a table.
class ViewExporter {
public:
    ViewExporter(Workspace& workspace, Canvas& canvas, DocumentFile& file, TaskRunner& tasks, NoticeBar& notice)
        : workspace_(workspace), canvas_(canvas), file_(file), tasks_(tasks), notice_(notice) {}

    // These three ask where to export, and then write there.
    bool exportTimeline(const RunExport& job);
    /// Writes a file for each run, with the run's number after the name if there are several.
    bool exportRuns(const RunExport& job, std::span<const KeptRun> runs);
    void exportStill(const StillExport& job);
    /// Refuses to replace a picture that the scene uses.
    bool writePicture(const QString& path, const QByteArray& bytes);

private:
    bool record(const QString& path, const RunExport& job, const KeptRun& run);

    Workspace& workspace_;
    Canvas& canvas_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    NoticeBar& notice_;
};

} // namespace topple
