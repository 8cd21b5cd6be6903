#include "widgets/panels/tables/table_panel.h"

#include "io/formats/base/csv.h"
#include "io/formats/disk.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/tables/item_table_view.h"
#include "widgets/panels/tables/table_paste.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QSettings>
#include <QToolButton>

#include <ranges>

namespace topple {
namespace {

/// Returns the keys of the columns that are shown at first, in their order.
QStringList usualColumnsOf(ItemKind kind) {
    std::multimap<int, QString> placed;
    for (const Field& field : fieldsOf(kind)) {
        if (const int place = field.variants.front().column; place > 0)
            placed.emplace(place, toQt(field.key));
    }
    const auto keys = std::views::values(placed);
    return {keys.begin(), keys.end()};
}

int leastColumnWidth(const Field& field, const QFontMetrics& metrics) {
    switch (field.kind()) {
    case ValueKind::Text: return field.variants.front().multiline ? 240 : 104;
    case ValueKind::Bits:
    case ValueKind::Reference: return 104;
    case ValueKind::Flag: return 48;
    case ValueKind::Integer: // The id of a spawned body has one digit more.
        return std::max(48,
                        metrics.horizontalAdvance(QString::number(10 * qint64(field.variants.front().maximum))) + 12);
    case ValueKind::Number: // A bead's mass has an exponent, which must not be cut off.
        if (field.variants.front().unit == Unit::Kilogram)
            return metrics.horizontalAdvance("0.0000e-00") + 18;
        break;
    case ValueKind::Vector:
    case ValueKind::Key:
    case ValueKind::Colour:
    case ValueKind::Outline:
    case ValueKind::Choice: break;
    }
    return 74;
}

} // namespace

TablePanel::TablePanel(Workspace& workspace, ItemKind kind, QWidget* parent)
    : QWidget(parent), workspace_(workspace), model_(new ItemTableModel(workspace, kind, this)),
      view_(new ItemTableView(*model_)) {
    setObjectName(infoOf(kind).many);
    const auto sizeColumns = [this](const QModelIndex&, int first, int last) {
        for (int column = first; column <= last; ++column) {
            const Field& field = model_->fieldAt(column);
            view_->setColumnWidth(
                column,
                std::max(leastColumnWidth(field, fontMetrics()),
                         fontMetrics().horizontalAdvance(headingOf(field, workspace_.design().view).left(40)) + 20));
        }
    };
    sizeColumns({}, 0, model_->columnCount() - 1);
    connect(model_, &QAbstractItemModel::columnsInserted, this, sizeColumns);
    const auto widenColumns = [this] { // Other units may have longer symbols.
        for (int column = 0; column < model_->columnCount(); ++column) {
            const int needed = fontMetrics().horizontalAdvance(
                                   model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().left(40)) +
                               20;
            if (!view_->isColumnHidden(column))
                view_->setColumnWidth(column, std::max(needed, view_->columnWidth(column)));
        }
    };
    connect(model_, &QAbstractItemModel::headerDataChanged, this, widenColumns);
    connect(&workspace.document(), &Document::opened, this, widenColumns);
    showColumns(QSettings().value("columns/" + objectName(), usualColumnsOf(kind)).toStringList());

    auto* filter = named("filter", new QLineEdit);
    filter->setPlaceholderText(tr("Filter"));
    filter->setToolTip(tr("Part of a name, type or layer, an id, or a comparison with a column, such as angle>45"));
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(180);
    connect(filter, &QLineEdit::textChanged, model_, &ItemTableModel::setFilter);

    QMenu* menu = freshMenu(this, [this](QMenu* into) { fillColumnMenu(into); });
    QToolButton* columns = panelButton("columns", "table-columns", tr("Columns"), tr("Choose the columns"));
    columns->setMenu(menu);
    QHeaderView* header = view_->horizontalHeader();
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QWidget::customContextMenuRequested, menu,
            [menu, header](QPoint at) { menu->popup(header->mapToGlobal(at)); });
    connect(header, &QHeaderView::sectionMoved, this, &TablePanel::rememberColumns);

    QToolButton* save = panelButton("exportCsv", "panel-export", tr("CSV"), tr("Export the rows and columns shown"));
    connect(save, &QToolButton::clicked, this,
            [this] { showRefusal(exportThroughDialog(this, objectName() + ".csv", [this] { return csv(); })); });

    QToolButton* apply = panelButton("applyCsv", "panel-import", tr("Apply CSV"),
                                     tr("Take the values of an exported CSV, matching its rows by id"));
    connect(apply, &QToolButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Apply CSV"), QSettings().value("folder").toString(),
                                                          tr("CSV (*.csv *.tsv *.txt)"));
        try {
            if (!path.isEmpty())
                showRefusal(applyCsv(readFile(path)));
        } catch (const FileError& error) {
            showRefusal(toQt(error.lines()).join(' '));
        }
    });

    QHBoxLayout* bar = layOutPanel(this, view_);
    bar->addWidget(filter);
    if (kind == ItemKind::Body) {
        auto* when = new WhenSwitch;
        bar->addWidget(when);
        connect(when, &WhenSwitch::switched, this, [this](When chosen) {
            model_->setWhen(chosen);
            view_->followItems();
            showSummary();
        });
    }
    addWidgets(bar, {note_, columns, save, apply}, note_);

    connect(model_, &ItemTableModel::entered, this, &TablePanel::showRefusal);
    connect(view_, &ItemTableView::refused, this, &TablePanel::showRefusal);
    connect(model_, &QAbstractItemModel::modelReset, this, &TablePanel::showSummary);
    connect(&workspace.document(), &Document::changed, this, &TablePanel::showSummary);
    connect(&workspace.selection(), &Selection::changed, this, &TablePanel::showSummary);
    connect(&workspace.document(), &Document::opened, model_, &ItemTableModel::rearrange);
    if (std::ranges::any_of(fieldsOf(kind), &Field::live))
        frames_.follow(workspace, this);
    showSummary();
}

QTableView* TablePanel::view() const {
    return view_;
}

int TablePanel::columnOf(const QString& key) const {
    for (int column = 0; column < model_->columnCount(); ++column) {
        if (toQt(model_->fieldAt(column).key) == key)
            return column;
    }
    return -1;
}

void TablePanel::showEvent(QShowEvent*) {
    frames_.request();
}

void TablePanel::refresh() {
    const Frame& frame = *workspace_.frame();
    const std::pair time{frame.sceneNumber, frame.step};
    const bool settled = (!frame.running && !frame.seekTarget) || time.first != arrangedAt_.first;
    if (settled && !view_->isEditing() && std::exchange(arrangedAt_, time) != time)
        model_->rearrange();
    if (std::exchange(shownWorld_, frame.world).lock() == frame.world || model_->when() != When::Now)
        return;
    const int rows = model_->rowCount();
    view_->isEditing() ? view_->viewport()->update() : view_->followItems();
    if (rows != model_->rowCount())
        showSummary();
}

QByteArray TablePanel::csv() const {
    return blockAsCsv(*model_, view_->shownBlock());
}

bool TablePanel::fitsCsv(const QByteArray& bytes) const {
    constexpr qsizetype kLongestHeadings = 64 << 10;
    QStringList headings;
    forEachCsvLine(bytes.left(kLongestHeadings),
                   [&](const QStringList& cells) { headings = headings.isEmpty() ? cells : headings; });
    const auto isKnown = [this](const QString& heading) {
        return heading.trimmed().isEmpty() || columnCalled(*model_, heading) >= 0;
    };
    return model_->rowCount() > 0 && columnCalled(*model_, headings.value(0)) == 0 &&
           std::ranges::all_of(headings, isKnown);
}

QString TablePanel::applyCsv(const QByteArray& bytes) {
    std::vector<QStringList> lines;
    forEachCsvLine(bytes, [&](QStringList cells) { lines.push_back(std::move(cells)); });
    const auto namesIds = [this](const QString& heading) { return columnCalled(*model_, heading) == 0; };
    if (lines.size() < 2 || std::ranges::none_of(lines.front(), namesIds))
        return tr("The CSV needs a line of headings with “%1” among them, and rows below it")
            .arg(toQt(model_->fieldAt(0).label));
    const auto [entries, refusal] = entriesToPaste(*model_, std::move(lines), {});
    return refusal.isEmpty() ? enterFields(workspace_, entries, model_->when()) : refusal;
}

void TablePanel::showColumns(const QStringList& keys) {
    QHeaderView* header = view_->horizontalHeader();
    for (int column = 1; column < model_->columnCount(); ++column)
        view_->setColumnHidden(column, !keys.contains(toQt(model_->fieldAt(column).key)) && !model_->isCustom(column));
    int position = 0;
    for (const QString& key : keys) {
        if (const int column = columnOf(key); column >= 0 && header->visualIndex(column) >= position)
            header->moveSection(header->visualIndex(column), position++);
    }
}

void TablePanel::fillColumnMenu(QMenu* menu) {
    for (int column = 1; column < model_->columnCount(); ++column) {
        QAction* action =
            menu->addAction(literalMenuText(headingOf(model_->fieldAt(column), workspace_.design().view)));
        checkable(action, !view_->isColumnHidden(column));
        connect(action, &QAction::toggled, this, [this, column](bool shown) {
            view_->setColumnHidden(column, !shown);
            rememberColumns();
        });
    }
    menu->addSeparator();
    menu->addAction(tr("Usual Columns"), this, [this] {
        showColumns(usualColumnsOf(model_->kind()));
        rememberColumns();
    });
}

void TablePanel::rememberColumns() {
    QStringList keys;
    for (const int column : view_->shownBlock().columns)
        keys << toQt(model_->fieldAt(column).key);
    QSettings().setValue("columns/" + objectName(), keys);
}

void TablePanel::showSummary() {
    const int rows = model_->rowCount();
    QStringList parts{rows == 1 ? tr("1 row") : tr("%L1 rows").arg(rows)};
    if (model_->kind() == ItemKind::Body && !workspace_.selected().bodies.empty())
        parts << selectedMassText(workspace_);
    note_->setNote(parts.join(" · "));
}

void TablePanel::showRefusal(const QString& refusal) {
    if (refusal.isEmpty())
        showSummary();
    else
        note_->setNote(refusal, NoteLabel::Tone::Error);
}

} // namespace topple
