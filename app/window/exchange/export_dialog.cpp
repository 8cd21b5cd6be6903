#include "app/window/exchange/export_dialog.h"

#include "io/exporters/live_page.h"
#include "io/formats/registry.h"
#include "model/workspace/workspace.h"
#include "widgets/common/form_dialog.h"
#include "widgets/painting/film.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>

namespace topple {
namespace {

struct Purpose {
    enum class Output : std::uint8_t { Scene, Run, Still };

    QString id;
    Output output = Output::Scene;
    QString ending;
    QString title;
    QString explanation;
};

const QList<Purpose>& exportPurposes() {
    using enum Purpose::Output;
    static const QList<Purpose> all{
        {"page", Scene, "html", tr("A web page to hand out"),
         tr("One HTML file that runs the scene in any browser, also offline. Whoever opens it can drag bodies, move "
            "the "
            "controls and see the plots.")},
        {"mp4", Run, "mp4", tr("A video for slides"), tr("An MP4 of the run, with your inputs and your view.")},
        {"gif", Run, "gif", tr("An animation for a chat or a README"), tr("A GIF of the run, which loops.")},
        {"replay", Run, "html", tr("A web page that replays this run"),
         tr("One HTML file with a recording that can be paused and scrubbed, but not changed.")},
        {"png", Still, "png", tr("A picture"), tr("A PNG of what the canvas shows.")},
        {"svg", Still, "svg", tr("A drawing for print"), tr("An SVG of what the canvas shows, sharp at any size.")},
        {"csv", Run, "csv", tr("A table for a spreadsheet"),
         tr("A CSV with the position and velocity of every moving body at every step, in metres, seconds and "
            "radians. Plots have a CSV button of their own, which gives degrees.")},
        {"game", Scene, "json", tr("A level for a game"),
         tr("The bodies and joints in your engine's format. Topple says what that format cannot hold.")},
        {"topple", Scene, "json", tr("A copy for Topple"),
         tr("A scene file of everything, or of the selection alone.")},
    };
    return all;
}

QComboBox* addChoice(QFormLayout& form, const QString& label, const char* name, const QStringList& choices) {
    auto* list = named(name, new QComboBox);
    list->addItems(choices);
    form.addRow(label, list);
    return list;
}

} // namespace

ExportDialog::ExportDialog(QWidget* parent, const Workspace& workspace, QSize canvasSize, int runsOfTalk, bool ofTalk)
    : QDialog(parent), workspace_(workspace), canvasSize_(canvasSize), purposes_(named("purpose", new QListWidget)),
      explanation_(new QLabel), form_(new QFormLayout) {
    setWindowTitle(tr("Export"));
    const QString last = ofTalk ? "mp4" : QSettings().value("exportPurpose").toString();
    for (const Purpose& purpose : exportPurposes()) {
        auto* row = new QListWidgetItem(purpose.title, purposes_);
        row->setData(Qt::UserRole, purpose.id);
        row->setSizeHint({fontMetrics().horizontalAdvance(purpose.title) + 24, fontMetrics().height() + 14});
        if (purpose.id == last || purposes_->count() == 1)
            purposes_->setCurrentItem(row);
    }
    purposes_->setFixedSize(purposes_->sizeHintForColumn(0) + 8, purposes_->count() * purposes_->sizeHintForRow(0) + 8);
    explanation_->setWordWrap(true);
    explanation_->setAlignment(Qt::AlignTop);
    explanation_->setFixedSize(fontMetrics().averageCharWidth() * 54, fontMetrics().lineSpacing() * 4);
    addSceneOptions();
    addRunOptions(runsOfTalk);
    run_->setCurrentIndex(int(ofTalk));

    auto* question = new QLabel(tr("&What is it for?"));
    question->setBuddy(purposes_);
    QDialogButtonBox* buttons = buttonsFor(this, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Export…"));
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(8);
    form_->setSpacing(8);
    grid->addWidget(question, 0, 0);
    grid->addWidget(purposes_, 1, 0, 2, 1, Qt::AlignTop);
    grid->addWidget(explanation_, 1, 1);
    grid->addLayout(form_, 2, 1);
    grid->addWidget(buttons, 3, 0, 1, 2);
    grid->setRowStretch(2, 1);
    purposes_->setFocus();

    connect(purposes_, &QListWidget::currentRowChanged, this, &ExportDialog::takePurpose);
    for (const QComboBox* list : {engine_, run_})
        connect(list, &QComboBox::currentIndexChanged, this, &ExportDialog::showOptions);
    takePurpose();
}

void ExportDialog::addSceneOptions() {
    engine_ = addChoice(*form_, tr("&Engine"), "engine", {});
    for (const Format* format : allFormats().subspan(1))
        engine_->addItem(format->title, format->id);
    engine_->setCurrentIndex(std::max(0, engine_->findData(QSettings().value("exportEngine"))));
    items_ = addChoice(*form_, tr("&Of"), "items", {tr("The whole scene"), tr("The selection")});
    when_ = addChoice(*form_, tr("&Bodies"), "when", {tr("At the start, as after Reset"), tr("As they are now")});
    scale_ = addNumberRow(*form_, tr("Sc&ale"), "scale", 0.01, 100'000, tr(" pixels to the metre"));
    const std::optional<float> ownScale = workspace_.design().view.pixelsPerMetre;
    scale_->setValue(ownScale ? *ownScale : QSettings().value("exportScale", kDefaultPixelsPerMetre).toDouble());
}

void ExportDialog::addRunOptions(int runsOfTalk) {
    const Frame& frame = *workspace_.frame();
    const Scene& design = workspace_.design();
    run_ = addChoice(*form_, tr("&Run"), "run", {tr("This scene's timeline")});
    if (runsOfTalk > 0)
        run_->addItem(tr("Each slide of the last talk (%1)").arg(runsOfTalk));
    from_ = addNumberRow(*form_, tr("&From"), "from", design.timeAt(frame.firstStep), design.timeAt(frame.lastStep),
                         tr(" s"));
    to_ = addNumberRow(*form_, tr("&To"), "to", from_->minimum(), from_->maximum() + 86'400, tr(" s"));
    to_->setToolTip(tr("Past the end of the timeline, the run goes on by itself"));
    to_->setValue(frame.lastStep > frame.firstStep ? from_->maximum() : from_->minimum() + 10);
    speed_ = addNumberRow(*form_, tr("&Speed"), "speed", 0.01, 100, "×");
    speed_->setValue(1);
    frames_ = addNumberRow(*form_, tr("Fra&mes a second"), "fps", 1, 240, {});
    width_ = addNumberRow(*form_, tr("Wi&dth"), "width", kSmallestPictureSide, kLargestPictureSide, tr(" px"));
    height_ = addNumberRow(*form_, tr("&Height"), "height", kSmallestPictureSide, kLargestPictureSide, tr(" px"));
    for (QDoubleSpinBox* count : {frames_, width_, height_})
        count->setDecimals(0);
}

void ExportDialog::takePurpose() {
    const Purpose& purpose = exportPurposes()[purposes_->currentRow()];
    const QSize size = purpose.output == Purpose::Output::Still ? canvasSize_ * 2 : QSize(1280, 720);
    explanation_->setText(purpose.explanation);
    frames_->setValue(usualFramesPerSecond(purpose.ending));
    width_->setValue(size.width());
    height_->setValue(size.height());
    showOptions();
}

void ExportDialog::showOptions() {
    const Purpose& purpose = exportPurposes()[purposes_->currentRow()];
    const bool isScene = purpose.output == Purpose::Output::Scene;
    const bool isRun = purpose.output == Purpose::Output::Run;
    const bool hasPixels = purpose.id == "mp4" || purpose.id == "gif" || purpose.id == "png";
    const auto show = [this](std::initializer_list<QWidget*> options, bool matter) {
        for (QWidget* option : options)
            form_->setRowVisible(option, matter);
    };
    show({engine_}, purpose.id == "game");
    show({scale_}, purpose.id == "game" && findFormat(engine_->currentData().toString())->usesPixels);
    show({items_}, isScene && purpose.id != "page" && !workspace_.selected().bodies.empty());
    show({when_}, isScene && workspace_.frame()->step > 0);
    show({run_}, isRun && run_->count() > 1);
    show({from_, to_}, isRun && run_->currentIndex() == 0);
    show({speed_, frames_}, isRun && purpose.id != "csv");
    show({width_, height_}, hasPixels);
}

ExportChoice ExportDialog::choice() const {
    const Purpose& purpose = exportPurposes()[purposes_->currentRow()];
    QSettings settings;
    settings.setValue("exportPurpose", purpose.id);
    const QSize size(int(width_->value()), int(height_->value()));
    if (purpose.output == Purpose::Output::Still)
        return StillExport{purpose.ending, size};
    if (purpose.output == Purpose::Output::Run)
        return RunExport{purpose.ending,
                         run_->currentIndex() == 1,
                         from_->value(),
                         to_->value(),
                         speed_->value(),
                         int(frames_->value()),
                         size};
    ExportJob job{.format = purpose.id == "page"   ? &livePageFormat()
                            : purpose.id == "game" ? findFormat(engine_->currentData().toString())
                                                   : &nativeFormat(),
                  .items =
                      !items_->isHidden() && items_->currentIndex() == 1 ? workspace_.selected().refs() : ItemRefs(),
                  .fromStart = when_->currentIndex() == 0};
    settings.setValue("exportEngine", engine_->currentData());
    if (job.format->usesPixels)
        settings.setValue("exportScale", job.options.pixelsPerMetre = scale_->value());
    return job;
}

} // namespace topple
