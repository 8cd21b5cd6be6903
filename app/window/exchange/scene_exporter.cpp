#include "app/window/exchange/scene_exporter.h"

#include "app/window/files/document_file.h"
#include "app/window/files/task_runner.h"
#include "io/formats/saving.h"
#include "io/platform.h"
#include "model/scene/structure.h"

namespace topple {

SceneExporter::SceneExporter(Workspace& workspace, DocumentFile& file, TaskRunner& tasks)
    : workspace_(workspace), file_(file), tasks_(tasks) {
    connect(&workspace.document(), &Document::opened, this, [this] {
        lastExport_.reset();
        Q_EMIT lastExportChanged();
    });
}

bool SceneExporter::ask(const Format& format, bool selectionOnly) {
    ExportJob job{.format = &format, .fromStart = selectionOnly};
    if (selectionOnly)
        job.items = workspace_.selected().refs();
    if (!askHowToExport(&tasks_.window(), job, workspace_.design(), workspace_.frame()->step > 0))
        return false;
    job.path = file_.askWhereToSave(tr("Export"), format.title, format.id + ".json",
                                    selectionOnly ? tr("-selection") : QString());
    return !job.path.isEmpty() && write(job);
}

bool SceneExporter::write(const ExportJob& job) {
    file_.commitTyping();
    const auto select = [&](SceneFile file) {
        if (job.fromStart)
            file.moment.reset();
        return job.items.empty() ? file : SceneFile{excerpt(sceneAsSaved(file), job.items)};
    };
    if (platform::isSameFile(job.path, file_.path())) {
        tasks_.showError(tr("The scene cannot be exported"),
                         {tr("That would replace its own file. Choose another name.")});
        return false;
    }
    if (!file_.write(job.path, *job.format, select, job.options))
        return false;
    lastExport_ = job;
    Q_EMIT lastExportChanged();
    return true;
}

} // namespace topple
