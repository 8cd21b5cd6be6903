#include "widgets/panels/plots/plots_panel.h"

#include "io/formats/base/plot_csv.h"
#include "model/fields/probes.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/plots/plot_view.h"
#include "widgets/panels/plots/quantity_menu.h"

#include <QBuffer>
#include <QComboBox>
#include <QGridLayout>
#include <QToolButton>

namespace topple {

PlotsPanel::PlotsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), view_(new PlotView(workspace)),
      energy_(panelButton("energy", "plot-energy", tr("Energy"),
                          tr("Plot the world’s kinetic, potential and total energy"))) {
    energy_->setCheckable(true);
    connect(energy_, &QToolButton::clicked, this, [this](bool plotted) { setPlotted(energyProbesOf({}), plotted); });
    QToolButton* add =
        panelButton("addPlot", "panel-add", tr("Plot"), tr("Plot a quantity of the selection or the world"));
    add->setMenu(freshMenu(add, [this](QMenu* menu) { fillAddMenu(menu); }));
    QToolButton* against = panelButton("plotAgainst", "plot-against", tr("Against"),
                                       tr("Plot a curve against another quantity in place of time"));
    against->setMenu(freshMenu(against, [this](QMenu* menu) { fillAgainstMenu(menu); }));
    QToolButton* remove = panelButton("removePlot", "panel-remove", tr("Remove"));
    remove->setMenu(freshMenu(remove, [this](QMenu* menu) { fillRemoveMenu(menu); }));

    auto* span = named("span", new QComboBox);
    span->setAccessibleName(tr("Time shown"));
    for (const int seconds : {3, 10, 30, 120})
        span->addItem(tr("Last %1 s").arg(seconds), seconds);
    span->addItem(tr("Whole run"), 0);
    span->addItem(tr("Type the axes…"), -1);
    span->setPlaceholderText(tr("Zoomed"));
    connect(span, &QComboBox::currentIndexChanged, this, [this, span](int index) {
        if (const int seconds = span->currentData().toInt(); seconds < 0)
            span->setCurrentIndex(-1), view_->askForAxes();
        else if (index >= 0)
            view_->setSeconds(seconds);
    });
    connect(view_, &PlotView::zoomed, span, [span] { span->setCurrentIndex(-1); });
    connect(&workspace.document(), &Document::opened, span, [span] {
        if (span->currentIndex() < 0)
            span->setCurrentIndex(1);
    });
    auto* figures = new NoteLabel("plotFigures", true);
    figures->setTextInteractionFlags(Qt::TextSelectableByMouse);
    connect(view_, &PlotView::measured, figures, [figures](const QString& text) { figures->setNote(text); });
    span->setCurrentIndex(1);

    const auto exportButton = [this](const QString& format, const QString& tip,
                                     QByteArray (PlotsPanel::*bytes)() const) {
        const QString suffix = format.toLower();
        QToolButton* button = panelButton("export" + format, "panel-export", format.toUpper(), tip);
        connect(button, &QToolButton::clicked, this, [this, suffix, bytes] {
            note_->setNote(exportThroughDialog(this, "plot." + suffix, [&] { return (this->*bytes)(); }),
                           NoteLabel::Tone::Error);
        });
        return button;
    };
    needPlots_ = {span, exportButton("Csv", tr("Export every recorded step"), &PlotsPanel::csv),
                  exportButton("Png", tr("Export a picture of the plots"), &PlotsPanel::png)};

    // The buttons stand beside the plots, which need the height.
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 0, 0, 0);
    grid->setSpacing(2);
    int place = 0;
    for (QWidget* button : QWidgetList{add, energy_, against, remove, needPlots_[1], needPlots_[2]}) {
        grid->addWidget(button, place / 2, place % 2);
        ++place;
    }
    grid->addWidget(span, 3, 0, 1, 2);
    QToolButton* trials = panelButton("showTrials", "array", tr("Table of Trials"),
                                      tr("Collect results from run to run, and fit a curve to them"));
    connect(trials, &QToolButton::clicked, this, &PlotsPanel::trialsWanted);
    grid->addWidget(trials, 4, 0, 1, 2);
    grid->addWidget(note_, 5, 0, 2, 2);
    grid->addWidget(view_, 0, 2, 6, 1);
    grid->addWidget(figures, 6, 2);
    figures->hideWhileEmpty();
    grid->setRowStretch(5, 1);
    grid->setColumnStretch(2, 1);
    needPlots_.insert(needPlots_.end(), {against, remove});

    connect(&workspace.document(), &Document::changed, this, &PlotsPanel::showPlots);
    showPlots();
}

QByteArray PlotsPanel::csv() const {
    const Scene& design = workspace_.design();
    return toQtBytes(plotsAsCsv(design.view.plots, design, workspace_.simulation().recording(),
                                workspace_.frame()->ghost != nullptr));
}

QByteArray PlotsPanel::png() const {
    QBuffer buffer;
    view_->picture().save(&buffer, "PNG");
    return buffer.data();
}

void PlotsPanel::fillAddMenu(QMenu* menu) {
    const auto offer = [this, menu](const QString& text, const std::vector<Probe>& probes) {
        return checkable(
            makeAction(menu, {.text = text}, [this, probes](bool plotted) { setPlotted(probes, plotted); }),
            arePlotted(probes));
    };
    fillQuantityMenu(*menu, workspace_, workspace_.selected(), QuantityUse::Curves, offer);
}

void PlotsPanel::fillAgainstMenu(QMenu* menu) {
    const Scene& scene = workspace_.design();
    for (std::size_t index = 0; index < scene.view.plots.size(); ++index) {
        const Plot& plot = scene.view.plots[index];
        QMenu* own =
            named(QString("against.%1").arg(index), menu->addMenu(literalMenuText(toQt(describe(plot, scene)))));
        const auto choice = [&](const QString& text, const std::optional<Probe>& against) {
            const auto choose = [this, index, against] {
                workspace_.edit(tr("Plot Against"),
                                [&](Draft& draft) { draft.scene.view.plots.at(index).against = against; });
            };
            return checkable(makeAction(own, {.text = text}, choose), against == plot.against);
        };
        const bool isOfSelection = plot.item == ItemRef() || !workspace_.selected().empty();
        own->addAction(named("time", choice(tr("Time"), std::nullopt)));
        fillQuantityMenu(
            *own, workspace_, isOfSelection ? workspace_.selected() : Selected::of({plot.item}), QuantityUse::Axis,
            [&](const QString& text, const std::vector<Probe>& probes) { return choice(text, probes.front()); });
    }
}

void PlotsPanel::fillRemoveMenu(QMenu* menu) {
    const Scene& scene = workspace_.design();
    const auto offer = [&](const QString& text, const std::optional<Plot>& only) {
        menu->addAction(text, this, [this, only] {
            workspace_.edit(tr("Remove Plot"), [&](Draft& draft) {
                std::erase_if(draft.scene.view.plots, [&](const Plot& plot) { return !only || plot == *only; });
            });
        });
    };
    for (const Plot& plot : scene.view.plots)
        offer(literalMenuText(
                  plot.against
                      ? tr("%1 against %2").arg(toQt(describe(plot, scene)), toQt(describe(*plot.against, scene)))
                      : toQt(describe(plot, scene))),
              plot);
    menu->addSeparator();
    offer(tr("All"), std::nullopt);
}

bool PlotsPanel::arePlotted(const std::vector<Probe>& probes) const {
    return std::ranges::all_of(probes, [&](const Probe& probe) {
        return std::ranges::count(workspace_.design().view.plots, Plot{probe}) > 0;
    });
}

void PlotsPanel::setPlotted(const std::vector<Probe>& probes, bool plotted) {
    workspace_.edit(plotted ? tr("Add Plot") : tr("Remove Plot"), [&](Draft& draft) {
        std::vector<Plot>& plots = draft.scene.view.plots;
        for (const Probe& probe : probes) {
            if (!plotted)
                std::erase(plots, Plot{probe});
            else if (std::ranges::count(plots, Plot{probe}) == 0)
                plots.push_back({probe});
        }
    });
    if (plotted)
        Q_EMIT plotAdded();
}

void PlotsPanel::showPlots() {
    energy_->setChecked(arePlotted(energyProbesOf({})));
    for (QWidget* widget : needPlots_)
        widget->setEnabled(!workspace_.design().view.plots.empty());
}

} // namespace topple
