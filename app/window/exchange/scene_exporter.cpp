#include "app/window/exchange/scene_exporter.h"

#include "app/window/files/document_file.h"
#include "app/window/files/task_runner.h"
#include "io/exporters/live_page.h"
#include "io/formats/saving.h"
#include "io/platform.h"
#include "model/scene/structure.h"
#include "widgets/common/form_dialog.h"

#include <QDoubleSpinBox>
#include <QRadioButton>
#include <QSettings>

namespace topple {
namespace {

/// Lets the user change the job's options that matter for this scene, if any do. Returns false if the user cancels.
bool askHowToExport(QWidget* parent, ExportJob& job, const Scene& scene, bool isPastStart) {
    const bool hasScale = job.format->usesPixels;
    if (!hasScale && !isPastStart)
        return true;
    FormDialog dialog(parent, tr("Export as %1").arg(job.format->title));
    dialog.setObjectName("export");
    auto* start = dialog.add(tr("Bodies"), "start", new QRadioButton(tr("&Start: as Reset would leave them")));
    auto* now = dialog.add({}, "now", new QRadioButton(tr("&Now: as they are at this moment")));
    (job.fromStart || !isPastStart ? start : now)->setChecked(true);
    now->setEnabled(isPastStart);

    QDoubleSpinBox* scale = dialog.addNumber(tr("Sc&ale"), "scale", 0.01, 100'000, tr(" pixels to the metre"));
    scale->setValue(scene.view.pixelsPerMetre
                        ? *scene.view.pixelsPerMetre
                        : QSettings().value("exportScale", job.options.pixelsPerMetre).toDouble());
    dialog.form().setRowVisible(scale, hasScale);
    if (!dialog.ask(tr("Export…")))
        return false;
    job.fromStart = start->isChecked();
    if (hasScale) {
        job.options.pixelsPerMetre = scale->value();
        QSettings().setValue("exportScale", scale->value());
    }
    return true;
}

} // namespace

SceneExporter::SceneExporter(Workspace& workspace, DocumentFile& file, TaskRunner& tasks)
    : workspace_(workspace), file_(file), tasks_(tasks) {
    connect(&workspace.document(), &Document::opened, this, [this] {
        lastExport_.reset();
        Q_EMIT lastExportChanged();
    });
}

bool SceneExporter::ask(const Format& format, bool selectionOnly) {
    const bool isPage = &format == &livePageFormat();
    if (const Strings missing = isPage ? failureOf(requireLivePages) : Strings(); !missing.empty()) {
        tasks_.showError(tr("The page cannot be written"), toQt(missing));
        return false;
    }
    ExportJob job{.format = &format, .fromStart = selectionOnly || isPage};
    if (selectionOnly)
        job.items = workspace_.selected().refs();
    if (!askHowToExport(&tasks_.window(), job, workspace_.design(), workspace_.frame()->step > 0))
        return false;
    job.path = file_.askWhereToSave(tr("Export"), format.title, isPage ? format.id : format.id + ".json",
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
