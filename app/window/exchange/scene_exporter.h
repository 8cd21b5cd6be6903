#pragma once

#include "io/formats/base/format.h"

#include <QObject>

namespace topple {

class DocumentFile;
class TaskRunner;
class Workspace;

/// Describes an export fully, so that it can be repeated.
struct ExportJob {
    QString path;
    const Format* format = nullptr;
    ItemRefs items; ///< The list is empty for the whole scene.
    bool fromStart = false;
    FormatOptions options;
};

/// Exports the scene or the selection in any format, and remembers the last export so that it can be repeated.
class SceneExporter : public QObject {
    Q_OBJECT

public:
    SceneExporter(Workspace& workspace, DocumentFile& file, TaskRunner& tasks);

    /// Asks for the job's path, and then writes the file.
    bool askWhere(ExportJob job);
    bool write(const ExportJob& job);
    /// Opening another scene forgets the last export.
    const std::optional<ExportJob>& lastExport() const { return lastExport_; }

Q_SIGNALS:
    void lastExportChanged();

private:
    Workspace& workspace_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    std::optional<ExportJob> lastExport_;
};

} // namespace topple
