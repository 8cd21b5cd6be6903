#include "app/window/exchange/export_dialog.h"

#include "widgets/common/form_dialog.h"

#include <QDoubleSpinBox>

#include <QRadioButton>
#include <QSettings>

namespace topple {

bool askHowToExport(QWidget* parent, ExportJob& job, const Scene& scene, bool isPastStart) {
    const bool hasScale = job.format->usesPixels;
    if (!hasScale && !isPastStart)
        return true;
    FormDialog dialog(parent, QObject::tr("Export as %1").arg(job.format->title));
    dialog.setObjectName("export");
    auto* start =
        dialog.add(QObject::tr("Bodies"), "start", new QRadioButton(QObject::tr("&Start: as Reset would leave them")));
    auto* now = dialog.add({}, "now", new QRadioButton(QObject::tr("&Now: as they are at this moment")));
    (job.fromStart || !isPastStart ? start : now)->setChecked(true);
    now->setEnabled(isPastStart);

    QDoubleSpinBox* scale =
        dialog.addNumber(QObject::tr("Sc&ale"), "scale", 0.01, 100'000, QObject::tr(" pixels to the metre"));
    scale->setValue(scene.view.pixelsPerMetre
                        ? *scene.view.pixelsPerMetre
                        : QSettings().value("exportScale", job.options.pixelsPerMetre).toDouble());
    dialog.form().setRowVisible(scale, hasScale);
    if (!dialog.ask(QObject::tr("Export…")))
        return false;
    job.fromStart = start->isChecked();
    if (hasScale) {
        job.options.pixelsPerMetre = scale->value();
        QSettings().setValue("exportScale", scale->value());
    }
    return true;
}

} // namespace topple
