#include "widgets/panels/trials/trials_panel.h"

#include "io/stream/codecs/trials_encoder.h"
#include "model/fields/lookup.h"
#include "model/fields/trial_table.h"
#include "model/history/trial_runs.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/background.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/panels/plots/quantity_menu.h"
#include "widgets/panels/trials/trial_chart.h"
#include "widgets/values/number_text.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTableWidget>
#include <QToolButton>
#include <ranges>

namespace topple {
namespace {

/// The name by which formulas know the probe's value.
std::string valueNameOf(const Probe& probe, const WorldState& state) {
    if (probe.item == ItemRef())
        return probe.key;
    const std::string byName = state.scene.nameOf(probe.item) + '.' + probe.key;
    const bool needsId = probe.item.kind == ItemKind::Body && !whyNoTrialColumn(byName, state).empty();
    return needsId ? fmt::format("#{}.{}", number(probe.item.body()), probe.key) : byName;
}

} // namespace

TrialsPanel::TrialsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), table_(named("trials.table", new QTableWidget)), chart_(new TrialChart),
      when_(named("trials.when", new QLineEdit)), x_(named("trials.x", new QComboBox)),
      y_(named("trials.y", new QComboBox)), fit_(named("trials.fit", new QComboBox)) {
    makeCompact(table_);
    table_->setAccessibleName(tr("Trials"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);

    QToolButton* column =
        panelButton("trials.column", "panel-add", tr("Column"), tr("Add a setting or a result to the table"));
    column->setMenu(freshMenu(column, [this](QMenu* menu) { fillColumnMenu(menu); }));
    QToolButton* row = panelButton("trials.row", "panel-add", tr("Row"), tr("Write down the values of this step"));
    connect(row, &QToolButton::clicked, this, &TrialsPanel::addRow);
    QToolButton* range = panelButton("trials.range", "array", tr("Range…"),
                                     tr("Run the scene for several values of a slider, and add a row for each"));
    connect(range, &QToolButton::clicked, this, &TrialsPanel::askForRange);
    QToolButton* remove = panelButton("trials.remove", "panel-remove", tr("Remove"));
    remove->setMenu(freshMenu(remove, [this](QMenu* menu) { fillRemoveMenu(menu); }));
    QToolButton* csv = panelButton("trials.csv", "panel-export", "CSV", tr("Export the table for a spreadsheet"));
    connect(csv, &QToolButton::clicked, this, [this] {
        const auto bytes = [this] { return toQtBytes(trialsAsCsv(WorldState::of(workspace_.design()))); };
        note_->setNote(exportThroughDialog(this, "trials.csv", bytes), NoteLabel::Tone::Error);
    });
    when_->setPlaceholderText(tr("A condition, such as ball.y < 0"));
    when_->setAccessibleName(tr("Add a row when"));
    when_->setToolTip(tr("A run adds a row each time that this becomes true"));
    connect(when_, &QLineEdit::editingFinished, this, [this] {
        if (const std::string text = toStd(when_->text().trimmed()); text.empty() || accepts(text))
            change(tr("Set Trials' Condition"), [&](Trials& trials) { trials.when = text; });
    });

    QWidget* side = newChartSide();
    auto* content = new QWidget;
    auto* halves = new QHBoxLayout;
    halves->addWidget(table_, 1);
    halves->addWidget(side, 1);
    addWidgets(tightColumnIn(content), {note_})->addLayout(halves, 1);
    addWidgets(layOutPanel(this, content), {column, row, new QLabel(tr(" and a row when")), when_, range, remove, csv},
               when_);
    note_->hideWhileEmpty();
    needColumns_ = {row, when_, range, remove, csv, side};
    connect(&workspace.document(), &Document::changed, this, &TrialsPanel::showTrials);
    showTrials();
}

QWidget* TrialsPanel::newChartSide() {
    fit_->addItems({tr("No fit"), tr("Line"), tr("Parabola"), tr("Power law")});
    for (const auto& [box, name] : {std::pair{y_, tr("The column on the y axis")},
                                    {x_, tr("The column on the x axis")},
                                    {fit_, tr("The curve to fit")}}) {
        box->setAccessibleName(name);
        box->setToolTip(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(6);
        connect(box, &QComboBox::activated, this, [this] {
            change(tr("Chart Trials"), [this](Trials& trials) {
                trials.x = std::size_t(std::max(x_->currentIndex(), 0));
                trials.y = std::size_t(std::max(y_->currentIndex(), 0));
                trials.fit = FitKind(fit_->currentIndex());
            });
        });
    }
    fitText_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* side = new QWidget;
    auto* choices = new QHBoxLayout;
    choices->addWidget(y_, 1);
    choices->addWidget(new QLabel(tr(" against ")));
    choices->addWidget(x_, 1);
    choices->addWidget(fit_);
    QBoxLayout* layout = tightColumnIn(side);
    layout->addLayout(choices);
    addWidgets(layout, {chart_, fitText_}, chart_);
    return side;
}

void TrialsPanel::fillColumnMenu(QMenu* menu) {
    const Scene& scene = workspace_.design();
    const auto offer = [this, menu](const QString& text, const std::string& name) {
        return makeAction(menu, {.text = text}, [this, name] { addColumn(name); });
    };
    const auto offerByName = [&](const std::string& name) {
        menu->addAction(named(toQt(name), offer(literalMenuText(toQt(name)), name)));
    };
    for (const Control& control : ofKind<Control>(scene) | std::views::take(8))
        offerByName(control.name);
    for (const Gauge& gauge : ofKind<Gauge>(scene) | std::views::take(8))
        offerByName(gauge.type == GaugeType::Gate ? gauge.name + ".speed" : gauge.name);
    offerByName("time");
    menu->addAction(makeAction(menu, {"trials.formula", tr("A Formula…")}, [this] {
        FormDialog dialog(this, tr("Add a Column"));
        auto* text = dialog.add(tr("&Formula"), "formula", new QLineEdit);
        text->setMinimumWidth(320);
        text->setPlaceholderText("1 / cart.mass");
        text->setToolTip(tr("Angles in a formula are in radians. A name with signs in it goes in braces"));
        const auto refusal = [&] {
            workspace_.settle();
            return withCapital(toQt(whyNoTrialColumn(toStd(text->text().trimmed()), *workspace_.frame()->world)));
        };
        if (dialog.ask(tr("Add"), refusal))
            addColumn(toStd(text->text().trimmed()));
    }));
    menu->addSeparator();
    Selected items = workspace_.selected();
    ofKind<Control>(items).clear();
    fillQuantityMenu(*menu, workspace_, items, QuantityUse::Axis,
                     [&](const QString& text, const std::vector<Probe>& probes) {
                         return offer(text, valueNameOf(probes.front(), *workspace_.frame()->world));
                     });
}

void TrialsPanel::fillRemoveMenu(QMenu* menu) {
    const auto offer = [&](const QString& text, const std::function<void(Trials&)>& how) {
        return menu->addAction(text, this, [this, how] { change(tr("Remove from Trials"), how); });
    };
    std::set<int, std::greater<>> rows;
    for (const QModelIndex& cell : table_->selectionModel()->selectedIndexes())
        rows.insert(cell.row());
    offer(tr("The Selected Rows"), [rows](Trials& trials) {
        for (const int row : rows) {
            if (row < std::ssize(trials.rows))
                trials.rows.erase(trials.rows.begin() + row);
        }
    })->setEnabled(!rows.empty());
    offer(tr("All Rows"), [](Trials& trials) { trials.rows.clear(); });
    menu->addSeparator();
    for (std::size_t column = 0; const std::string& text : workspace_.design().view.trials.columns)
        offer(tr("Column %1").arg(literalMenuText(toQt(text))),
              [column = column++](Trials& trials) { removeTrialColumn(trials, column); });
}

void TrialsPanel::change(const QString& title, const std::function<void(Trials&)>& how) {
    note_->setNote({});
    workspace_.edit(title, [&](Draft& draft) { how(draft.scene.view.trials); });
}

bool TrialsPanel::accepts(const std::string& text) {
    workspace_.settle();
    const std::string refusal = whyNoTrialColumn(text, *workspace_.frame()->world);
    note_->setNote(withCapital(toQt(refusal)), NoteLabel::Tone::Error);
    return refusal.empty();
}

void TrialsPanel::addColumn(const std::string& text) {
    if (workspace_.design().view.trials.columns.size() == kMaxTrialColumns)
        return note_->setNote(tr("A table has at most %1 columns").arg(kMaxTrialColumns), NoteLabel::Tone::Error);
    if (!accepts(text))
        return;
    change(tr("Add Column"), [&](Trials& trials) {
        trials.columns.push_back(text);
        for (TrialRow& row : trials.rows)
            row.emplace_back();
    });
}

void TrialsPanel::addRow() {
    workspace_.settle();
    const Frame& frame = *workspace_.frame();
    workspace_.addTrials(std::array{trialRowAt(*frame.world, workspace_.design().timeAt(frame.step))});
}

void TrialsPanel::askForRange() {
    std::vector<Control> sliders;
    std::ranges::copy_if(ofKind<Control>(workspace_.design()), std::back_inserter(sliders),
                         [](const Control& each) { return each.type == ControlType::Slider; });
    if (sliders.empty())
        return note_->setNote(tr("A range needs a slider. Add one with the Control tool"), NoteLabel::Tone::Error);
    const TrialRange last = workspace_.design().view.trials.range.value_or(TrialRange());
    FormDialog dialog(this, tr("Run a Range of Trials"));
    auto* slider = dialog.add(tr("&Slider"), "slider", new QComboBox);
    QDoubleSpinBox* from = dialog.addNumber(tr("&From"), "from", -1e9, 1e9, {});
    QDoubleSpinBox* to = dialog.addNumber(tr("&To"), "to", -1e9, 1e9, {});
    QDoubleSpinBox* count = dialog.addCount(tr("&Runs"), "count", 2, kMaxTrialsInARange, last.count);
    auto* hint = new NoteLabel({}, true);
    hint->setNote(when_->text().isEmpty() ? tr("Each run gives its row when all has come to rest, or after 10 s.")
                                          : tr("Each run gives its row when %1.").arg(when_->text()));
    dialog.form().addRow(hint);
    double scale = 1;
    connect(slider, &QComboBox::currentIndexChanged, &dialog, [&](int index) {
        const Control& control = sliders[std::size_t(index)];
        const Unit unit = NamedValue{NamedValue::Source::Control, control.id}.unitIn(workspace_.design());
        scale = shownScale(unit);
        for (QDoubleSpinBox* end : {from, to}) {
            end->setRange(scale * std::min(control.minimum, control.maximum),
                          scale * std::max(control.minimum, control.maximum));
            end->setSuffix(' ' + toQt(shownSymbol(unit)));
        }
        from->setValue(scale * (control.name == last.control ? last.from : control.minimum));
        to->setValue(scale * (control.name == last.control ? last.to : control.maximum));
    });
    for (const Control& control : sliders)
        slider->addItem(toQt(control.name));
    slider->setCurrentText(toQt(last.control));
    if (!dialog.ask(tr("Run")))
        return;
    change(tr("Set Range"), [&](Trials& trials) {
        trials.range = {toStd(slider->currentText()), float(from->value() / scale), float(to->value() / scale),
                        int(count->value())};
    });
    RangeResult result;
    Progress progress;
    const auto run = [&, design = workspace_.designAsItRuns()] {
        result = runTrialRange(design, [&](double share) { return progress.share = share, progress.cancelled.load(); });
    };
    runInBackground(window(), tr("Running the trials…"), run, &progress);
    workspace_.addTrials(result.rows);
    note_->setNote(withCapital(toQt(result.notice)), NoteLabel::Tone::Error);
}

void TrialsPanel::showTrials() {
    const Trials& trials = workspace_.design().view.trials;
    if (shown_ == trials)
        return;
    const std::optional<Trials> before = std::exchange(shown_, trials);
    const QStringList headings =
        trials.columns.empty() ? QStringList() : toQt(trialHeadingsOf(WorldState::of(workspace_.design())));
    table_->setColumnCount(int(headings.size()));
    table_->setHorizontalHeaderLabels(headings);
    table_->setRowCount(int(trials.rows.size()));
    for (int row = 0; const TrialRow& cells : trials.rows) {
        for (int column = 0; const std::optional<double>& cell : cells) {
            auto* item = new QTableWidgetItem(cell ? QLocale().toString(*cell, 'g', 5) : "–");
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            table_->setItem(row, column++, item);
        }
        ++row;
    }
    if (before && trials.rows.size() > before->rows.size())
        table_->scrollToBottom();
    for (const auto& [box, column] : {std::pair{x_, trials.x}, {y_, trials.y}}) {
        box->clear();
        box->addItems(headings);
        box->setCurrentIndex(int(column));
    }
    fit_->setCurrentIndex(int(trials.fit));
    if (!before || before->when != trials.when)
        when_->setText(toQt(trials.when));
    fitText_->setNote(chart_->showTrials(trials));
    for (QWidget* widget : needColumns_)
        widget->setEnabled(!trials.columns.empty());
    if (trials.columns.empty())
        note_->setNote(
            tr("A table of trials keeps results from run to run. Begin with a column for each setting and result."));
    else if (!before || before->columns.empty())
        note_->setNote({});
}

} // namespace topple
