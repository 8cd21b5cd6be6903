#include "widgets/panels/tables/item_table_view.h"

#include "model/workspace/qt_text.h"
#include "widgets/common/key_names.h"
#include "widgets/common/panel_parts.h"
#include "widgets/panels/tables/item_table_model.h"
#include "widgets/panels/tables/table_paste.h"
#include "widgets/style/theme.h"
#include "widgets/values/value_edit.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include <numeric>

namespace topple {
namespace {

/// Returns the option for a cell's contents alone, as paint() draws selection and focus itself.
QStyleOptionViewItem paddedCellOption(QStyleOptionViewItem option) {
    option.rect.adjust(3, 0, -3, 0);
    option.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
    return option;
}

/// Edits a cell as text, or from a list. An editor is filled once, and stays open when its text is refused.
class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(ItemTableModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QColor tint = theme().accent;
        if (option.state.testFlag(QStyle::State_Selected) || model_.isSelected(index.row())) {
            tint.setAlpha(option.state.testFlag(QStyle::State_Selected) ? 64 : 24);
            painter->fillRect(option.rect, option.palette.base()); // This covers the style's own solid highlight.
            painter->fillRect(option.rect, tint);
        }
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(theme().accent);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        QStyledItemDelegate::paint(painter, paddedCellOption(option), index);
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override {
        const Field& field = model_.fieldAt(index.column());
        const QString text = index.data(Qt::EditRole).toString();
        if (field.kind() != ValueKind::Choice) {
            auto* edit = new TypedEdit(parent);
            edit->setAlignment(Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()));
            edit->present(text);
            return edit;
        }
        auto* list = new QComboBox(parent);
        list->addItems(choiceNames(field.variants.front()));
        list->setCurrentText(text);
        connect(list, &QComboBox::activated, this, [self = const_cast<CellDelegate*>(this), list] {
            list->setProperty("chosen", true);
            Q_EMIT self->commitData(list);
            Q_EMIT self->closeEditor(list);
        });
        return list;
    }

    // createEditor() has filled the editor, and nothing may overwrite what is typed after that.
    void setEditorData(QWidget*, const QModelIndex&) const override {}

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        if (auto* edit = qobject_cast<TypedEdit*>(editor); edit && edit->isTyped()) {
            if (model->setData(index, edit->text()))
                edit->present(edit->text());
            else
                edit->markRefused();
        } else if (const auto* list = qobject_cast<QComboBox*>(editor); list && list->property("chosen").toBool()) {
            model->setData(index, list->currentText());
        }
    }

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override {
        return QStyledItemDelegate::editorEvent(event, model, paddedCellOption(option), index);
    }

    bool eventFilter(QObject* editor, QEvent* event) override {
        auto* edit = qobject_cast<TypedEdit*>(editor);
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool enters = isEnter(key);
        if (!edit || (!enters && key != Qt::Key_Tab && key != Qt::Key_Backtab))
            return QStyledItemDelegate::eventFilter(editor, event);
        Q_EMIT commitData(edit);
        if (!edit->isRefused())
            Q_EMIT closeEditor(edit, enters ? SubmitModelCache : key == Qt::Key_Tab ? EditNextItem : EditPreviousItem);
        return true;
    }

private:
    ItemTableModel& model_;
};

} // namespace

ItemTableView::ItemTableView(ItemTableModel& model, QWidget* parent) : QTableView(parent), model_(model) {
    setModel(&model);
    setItemDelegate(new CellDelegate(model, this));
    makeCompact(this);
    setHorizontalScrollMode(ScrollPerPixel);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setIconSize({12, 12});

    QHeaderView* header = horizontalHeader();
    // A header that knows the selection reads every row of it to paint itself.
    header->setSelectionModel(new QItemSelectionModel(&model, this));
    header->setSectionsMovable(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    setSortingEnabled(true);

    Workspace& workspace = model.workspace();
    connect(&workspace.document(), &Document::changed, this, &ItemTableView::followItems);
    connect(&workspace.selection(), &Selection::changed, this, &ItemTableView::takeSelection);
    connect(&model, &QAbstractItemModel::modelReset, this, &ItemTableView::takeSelection);
    takeSelection();
}

void ItemTableView::followItems() {
    bool rowsChanged = false;
    {
        const QScopedValueRollback guard(syncing_, true);
        rowsChanged = model_.follow();
    }
    if (rowsChanged)
        takeSelection();
    viewport()->update();
}

void ItemTableView::takeSelection() {
    viewport()->update();
    if (syncing_)
        return;
    std::vector<int> rows;
    for (const ItemRef item : model_.workspace().selected().refs(model_.kind(), model_.workspace().design())) {
        if (const int row = model_.rowOf(item); row >= 0)
            rows.push_back(row);
    }
    std::ranges::sort(rows);
    if (rows == rowsWithSelection())
        return;

    QItemSelection ranges;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] == rows[last] + 1)
            ++last;
        ranges.append({model_.index(rows[first], 0), model_.index(rows[last], model_.columnCount() - 1)});
    }
    const QScopedValueRollback guard(syncing_, true);
    // Replacing one selection by another in one go compares each old range with each new one.
    selectionModel()->clearSelection();
    selectionModel()->select(ranges, QItemSelectionModel::Select);
    if (!rows.empty() && !std::ranges::binary_search(rows, currentIndex().row()))
        selectionModel()->setCurrentIndex(model_.index(rows.front(), std::max(0, currentIndex().column())),
                                          QItemSelectionModel::NoUpdate);
}

void ItemTableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (!syncing_)
        giveSelection();
}

void ItemTableView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    QTableView::closeEditor(editor, hint);
    const QModelIndex below = currentIndex().siblingAtRow(currentIndex().row() + 1);
    if (hint == QAbstractItemDelegate::SubmitModelCache && below.isValid() && rowsWithSelection().size() == 1)
        setCurrentIndex(below); // Enter moves down, as in a spreadsheet.
}

void ItemTableView::giveSelection() {
    Selected selected;
    for (const int row : rowsWithSelection())
        selected.add(model_.itemAt(row));
    const QScopedValueRollback guard(syncing_, true);
    model_.workspace().selection().set(std::move(selected));
}

std::vector<int> ItemTableView::shownColumns() const {
    std::vector<int> columns;
    for (int position = 0; position < model_.columnCount(); ++position) {
        if (const int column = horizontalHeader()->logicalIndex(position); !isColumnHidden(column))
            columns.push_back(column);
    }
    return columns;
}

std::vector<int> ItemTableView::rowsWithSelection() const {
    std::vector<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

CellBlock ItemTableView::shownBlock() const {
    CellBlock block{std::vector<int>(std::size_t(model_.rowCount())), shownColumns()};
    std::iota(block.rows.begin(), block.rows.end(), 0);
    return block;
}

CellBlock ItemTableView::selectedBlock() const {
    CellBlock block{rowsWithSelection(), shownColumns()};
    const QItemSelection ranges = selectionModel()->selection();
    std::erase_if(block.columns, [&](int column) {
        return std::ranges::none_of(
            ranges, [&](const auto& range) { return range.left() <= column && column <= range.right(); });
    });
    return block;
}

void ItemTableView::forEachSelectedCell(const std::function<void(int, int)>& visit) const {
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int column = range.left(); range.isValid() && column <= range.right(); ++column) {
            for (int row = range.top(); !isColumnHidden(column) && row <= range.bottom(); ++row)
                visit(row, column);
        }
    }
}

void ItemTableView::copy() {
    if (const CellBlock block = selectedBlock(); !block.rows.empty())
        QGuiApplication::clipboard()->setText(blockAsClipboardText(model_, block));
}

void ItemTableView::paste() {
    PasteTarget target{selectedBlock(), shownColumns(), std::max(0, currentIndex().column())};
    forEachSelectedCell([&](int row, int column) { target.cells.emplace_back(row, column); });
    const auto [entries, refusal] =
        entriesToPaste(model_, cellsOfClipboardText(QGuiApplication::clipboard()->text()), target);
    if (refusal.isEmpty())
        model_.enter(entries);
    else
        Q_EMIT refused(refusal);
}

void ItemTableView::clearCells() {
    std::vector<FieldEntry> entries;
    forEachSelectedCell([&](int row, int column) {
        const Field& field = model_.fieldAt(column);
        const bool mayBeEmpty =
            field.variants.front().optional || field.kind() == ValueKind::Text || field.kind() == ValueKind::Key;
        if (mayBeEmpty && field.kind() != ValueKind::Reference)
            entries.push_back({&field, model_.itemAt(row), {}});
    });
    if (entries.empty())
        Q_EMIT refused(tr("These cells cannot be empty. To delete rows, select their first column"));
    else
        model_.enter(entries);
}

void ItemTableView::deleteRows() {
    ItemRefs items;
    for (const int row : rowsWithSelection())
        items.push_back(model_.itemAt(row));
    const auto problem = model_.workspace().tryEdit(tr("Delete"), [&](Draft& draft) { draft.remove(items); });
    if (problem)
        Q_EMIT refused(toQt(problem->text()));
}

bool ItemTableView::wantsKey(const QKeyEvent& key) const {
    for (const auto standard :
         {QKeySequence::Copy, QKeySequence::Cut, QKeySequence::Paste, QKeySequence::Delete, QKeySequence::SelectAll}) {
        if (key.matches(standard))
            return true;
    }
    if (key.key() >= Qt::Key_Home && key.key() <= Qt::Key_PageDown)
        return true;
    if (key.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const Qt::ItemFlags flags = model_.flags(currentIndex());
    if (key.key() == Qt::Key_Space)
        return flags.testFlag(Qt::ItemIsUserCheckable);
    if (key.key() == Qt::Key_Escape)
        return false;
    return key.key() == Qt::Key_Backspace ||
           (flags.testFlag(Qt::ItemIsEditable) && (key.key() == Qt::Key_F2 || !key.text().isEmpty()));
}

bool ItemTableView::event(QEvent* event) {
    return claimsKey(event, [this](const QKeyEvent& key) { return wantsKey(key); }) || QTableView::event(event);
}

void ItemTableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::Cut)) {
        copy();
        clearCells();
    } else if (event->matches(QKeySequence::Paste)) {
        paste();
    } else if (event->matches(QKeySequence::Delete) || event->key() == Qt::Key_Backspace) {
        if (selectionModel()->columnIntersectsSelection(0))
            deleteRows();
        else if (selectionModel()->hasSelection())
            clearCells();
    } else if (isEnter(event->key()) && state() != EditingState) {
        edit(currentIndex(), AllEditTriggers, nullptr);
    } else {
        QTableView::keyPressEvent(event);
    }
}

void ItemTableView::contextMenuEvent(QContextMenuEvent* event) {
    if (!selectionModel()->hasSelection())
        return;
    QMenu menu(this);
    if (model_.flags(currentIndex()).testFlag(Qt::ItemIsEditable)) {
        menu.addAction(tr("Set %1 of Selected Rows").arg(toQt(model_.fieldAt(currentIndex().column()).label)), this,
                       [this] { edit(currentIndex()); });
        menu.addSeparator();
    }
    menu.addAction(tr("Copy"), QKeySequence::Copy, this, &ItemTableView::copy);
    menu.addAction(tr("Paste"), QKeySequence::Paste, this, &ItemTableView::paste);
    menu.addAction(tr("Clear Cells"), this, &ItemTableView::clearCells);
    menu.addSeparator();
    menu.addAction(tr("Delete Rows"), this, &ItemTableView::deleteRows);
    menu.exec(event->globalPos());
}

void ItemTableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_.rowCount() > 0)
        return;
    const Scene& scene = model_.workspace().design();
    const bool joints = model_.kind() == ItemKind::Joint;
    QPainter painter(viewport());
    painter.setPen(theme().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     joints && scene.joints.empty() ? tr("No joints yet. Join two bodies with a joint tool.")
                     : scene.bodies.empty() && model_.kind() <= ItemKind::Joint
                         ? tr("No bodies yet. Draw one on the canvas.")
                         : tr("Nothing matches the filter."));
}

} // namespace topple
