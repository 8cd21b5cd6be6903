#include "app/window/export_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>
#include <QSettings>

namespace topple {

bool askHowToExport(QWidget* parent, ExportJob& job, bool isPastStart) {
    const bool hasScale = job.format->usesPixels();
    if (!hasScale && !isPastStart)
        return true;
    QDialog dialog(parent);
    dialog.setObjectName("export");
    dialog.setWindowTitle(QObject::tr("Export as %1").arg(job.format->title()));
    auto* form = new QFormLayout(&dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);

    auto* start = new QRadioButton(QObject::tr("&Start: as Reset would leave them"));
    auto* now = new QRadioButton(QObject::tr("&Now: as they are at this moment"));
    start->setObjectName("start");
    now->setObjectName("now");
    form->addRow(QObject::tr("Bodies"), start);
    form->addRow(QString(), now);
    (job.fromStart || !isPastStart ? start : now)->setChecked(true);
    now->setEnabled(isPastStart);

    auto* scale = new QDoubleSpinBox;
    scale->setObjectName("scale");
    scale->setRange(0.01, 100'000);
    scale->setValue(QSettings().value("exportScale", job.options.pixelsPerMetre).toDouble());
    scale->setSuffix(QObject::tr(" pixels to the metre"));
    form->addRow(QObject::tr("Sc&ale"), scale);
    form->setRowVisible(scale, hasScale);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(QObject::tr("Export…"));
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return false;
    job.fromStart = start->isChecked();
    if (hasScale) {
        job.options.pixelsPerMetre = scale->value();
        QSettings().setValue("exportScale", scale->value());
    }
    return true;
}

} // namespace topple
