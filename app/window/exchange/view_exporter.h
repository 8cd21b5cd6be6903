#pragma once

#include "io/tr.h"

namespace topple {

class Canvas;
class DocumentFile;
class NoticeBar;
class TaskRunner;
class Workspace;

/// Exports what the canvas shows: as a picture, or over a stretch of the run as a video, a GIF or a web page.
class ViewExporter {
public:
    ViewExporter(Workspace& workspace, Canvas& canvas, DocumentFile& file, TaskRunner& tasks, NoticeBar& notice)
        : workspace_(workspace), canvas_(canvas), file_(file), tasks_(tasks), notice_(notice) {}

    // These three ask how and where to export, and then write the file.
    bool askToExportRun();
    void askToExportPng();
    void askToExportSvg();
    /// Refuses to replace a picture that the scene uses.
    bool writePicture(const QString& path, const QByteArray& bytes);

private:
    Workspace& workspace_;
    Canvas& canvas_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    NoticeBar& notice_;
};

} // namespace topple
