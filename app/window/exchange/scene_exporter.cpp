#include "app/window/exchange/scene_exporter.h"

#include "app/window/files/document_file.h"
#include "app/window/files/task_runner.h"
#include "io/exporters/live_page.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "io/platform.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"

namespace topple {

SceneExporter::SceneExporter(Workspace& workspace, DocumentFile& file, TaskRunner& tasks)
    : workspace_(workspace), file_(file), tasks_(tasks) {
    connect(&workspace.document(), &Document::opened, this, [this] {
        lastExport_.reset();
        Q_EMIT lastExportChanged();
    });
}

bool SceneExporter::askWhere(ExportJob job) {
    const bool isPage = job.format == &livePageFormat();
    if (const Strings missing = isPage ? failureOf(requireLivePages) : Strings(); !missing.empty()) {
        tasks_.showError(tr("The page cannot be written"), toQt(missing));
        return false;
    }
    const QString tag = !job.items.empty() ? tr("-selection") : job.format == &nativeFormat() ? tr("-copy") : QString();
    job.path =
        file_.askWhereToSave(tr("Export"), job.format->title, isPage ? job.format->id : job.format->id + ".json", tag);
    return !job.path.isEmpty() && write(job);
}

bool SceneExporter::write(const ExportJob& job) {
    file_.commitTyping();
    const auto select = [&](SceneFile file) {
        if (job.format == &livePageFormat() && file.design.view.title.empty())
            file.design.view.title = toStd(sceneNameOf(job.path));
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
