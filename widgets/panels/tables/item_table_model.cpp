#include "widgets/panels/tables/item_table_model.h"

#include "model/fields/bad_values.h"
#include "model/workspace/qt_text.h"
#include "widgets/panels/tables/custom_columns.h"
#include "widgets/panels/tables/row_filter.h"
#include "widgets/style/theme.h"

#include <QCollator>

namespace topple {
namespace {

QFont italicFont() {
    QFont font;
    font.setItalic(true);
    return font;
}

} // namespace
namespace {

/// Past this many rows added or removed, starting over is quicker than telling the view of each.
constexpr std::size_t kMaxRowsChangedSingly = 32;

std::uint64_t designRank(Slot slot, std::uint32_t index) {
    return (std::uint64_t(slot) << 32) | index;
}

template <class Item>
std::uint32_t rowsGivenBy(ItemKind kind, const Item* item) {
    if constexpr (requires { item->shapes; }) {
        if (item && kind == ItemKind::Shape)
            return std::uint32_t(item->shapes.size());
    }
    return item ? 1 : 0;
}

std::vector<const Field*> columnsOf(ItemKind kind) {
    std::vector<const Field*> columns;
    for (const Field& field : fieldsOf(kind)) {
        if (field.inTables)
            columns.push_back(&field);
    }
    return columns;
}

bool showsAsNumber(ValueKind kind) {
    return kind == ValueKind::Number || kind == ValueKind::Integer;
}

/// The key is empty for a cell that has no value, which sorts last.
using CellSortKey = std::variant<std::monostate, double, QString>;

CellSortKey cellSortKey(const Field& field, const FieldSource& source, ItemRef item) {
    const PropertyInfo* info = field.infoFor(source.design, item);
    if (!info)
        return {};
    const Value value = field.read(source, item);
    if (!showsAsNumber(info->kind)) {
        const QString text = valueText(value, *info, source.design);
        return text.isEmpty() ? CellSortKey() : text;
    }
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return double(*integer);
    const auto* number = std::get_if<float>(&value);
    return number && !std::isnan(*number) ? CellSortKey(*number * ShownUnit(*info, source.design.view).scale)
                                          : CellSortKey();
}

} // namespace

ItemTableModel::ItemTableModel(Workspace& workspace, ItemKind kind, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace), kind_(kind), fields_(columnsOf(kind)) {
    followCustomFields();
    rebuild();
}

QVariant ItemTableModel::displayText(const Field& field, const PropertyInfo& info, ItemRef item) const {
    if (info.kind == ValueKind::Flag)
        return {};
    const QString text =
        fieldText(field, sourceOf(workspace_, when_), item, field.live ? Digits::Steady : Digits::Brief);
    return hasOneUnit(field) || text.isEmpty() ? text
                                               : text + ' ' + toQt(ShownUnit(info, workspace_.design().view).symbol);
}

QVariant ItemTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || role == Qt::FontRole || role == Qt::BackgroundRole)
        return {};
    const Field& field = fieldAt(index.column());
    const ItemRef item = itemAt(index.row());
    const FieldSource source = sourceOf(workspace_, when_);
    const PropertyInfo* info = field.infoFor(source.design, item);
    if (!info)
        return {};
    const auto isAutomatic = [&] { return field.isAutomatic && field.isAutomatic(source.design, item); };
    if (role == Qt::DisplayRole || role == Qt::ForegroundRole || role == Qt::ToolTipRole) {
        if (const QString bad = toQt(badSpellingOf(field, source, item)).left(12); !bad.isEmpty())
            return role == Qt::DisplayRole      ? QVariant(bad)
                   : role == Qt::ForegroundRole ? QVariant(theme().error)
                                                : tr("This was no number. Type a value to mend it");
    }
    switch (role) {
    case Qt::DisplayRole: return displayText(field, *info, item);
    case Qt::EditRole: return fieldText(field, source, item, field.live ? Digits::Brief : Digits::Exact);
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (showsAsNumber(info->kind) ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole: return field.write ? QVariant() : QVariant(theme().muted);
    case Qt::FontRole: return isAutomatic() ? QVariant(italicFont()) : QVariant();
    case Qt::ToolTipRole: return isAutomatic() ? QVariant(tr("Automatic. Type a value to override it")) : QVariant();
    case Qt::CheckStateRole:
        if (info->kind == ValueKind::Flag)
            return std::get<bool>(field.read(source, item)) ? Qt::Checked : Qt::Unchecked;
        return {};
    case Qt::DecorationRole:
        if (const Value value = info->kind == ValueKind::Colour ? field.read(source, item) : Value(); value != Value())
            return toQColor(std::get<Color>(value));
        return {};
    default: return {};
    }
}

QVariant ItemTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Field& field = fieldAt(section);
    switch (role) {
    case Qt::DisplayRole: return headingOf(field, workspace_.design().view);
    case Qt::ToolTipRole: return toQt(field.variants.front().help);
    case Qt::TextAlignmentRole: // The sorted column has its arrow on the right.
        return int(Qt::AlignVCenter |
                   (showsAsNumber(field.kind()) && section != sortColumn_ ? Qt::AlignRight : Qt::AlignLeft));
    default: return {};
    }
}

Qt::ItemFlags ItemTableModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return {};
    const Qt::ItemFlags readOnly = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    const Field& field = fieldAt(index.column());
    if (!field.write || !field.infoFor(workspace_.design(), itemAt(index.row())))
        return readOnly;
    return readOnly | (field.kind() == ValueKind::Flag ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool ItemTableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!(flags(index) & (role == Qt::CheckStateRole ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable)))
        return false;
    const QString text = role != Qt::CheckStateRole     ? value.toString()
                         : value.toInt() == Qt::Checked ? "true"
                                                        : "false";
    const Field* field = &fieldAt(index.column());
    std::vector<FieldEntry> entries;
    for (const ItemRef item : isSelected(index.row()) ? workspace_.selected().refs(kind_, workspace_.design())
                                                      : std::vector{itemAt(index.row())}) {
        if (rowOf(item) >= 0)
            entries.push_back({field, item, text});
    }
    return enter(entries);
}

bool ItemTableModel::enter(std::span<const FieldEntry> entries) {
    const QString refusal = enterFields(workspace_, entries, when_);
    Q_EMIT entered(refusal);
    return refusal.isEmpty();
}

int ItemTableModel::rowOf(ItemRef item) const {
    const auto found = ranks_.find(item);
    return found == ranks_.end() ? -1
                                 : int(std::ranges::lower_bound(rows_, found->second, {}, &Row::rank) - rows_.begin());
}

bool ItemTableModel::isSelected(int row) const {
    return workspace_.selected().contains(itemAt(row));
}

QString ItemTableModel::exactText(int row, int column) const {
    return fieldText(fieldAt(column), sourceOf(workspace_, when_), itemAt(row), Digits::Exact);
}

void ItemTableModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column < columnCount() ? column : -1;
    sortOrder_ = order;
    rebuild();
}

void ItemTableModel::setFilter(const QString& filter) {
    filter_ = filter;
    rebuild();
}

void ItemTableModel::rearrange() {
    if (sortColumn_ >= 0 || !filter_.isEmpty())
        rebuild();
}

void ItemTableModel::rebuild() {
    beginResetModel();
    rows_.clear();
    const FieldSource source = sourceOf(workspace_, when_);
    const RowFilter filter(kind_, customFields_, filter_);
    const auto addAll = [&](const auto& table) {
        for (Slot slot = 0; slot < table.slotCount(); ++slot) {
            const auto* item = table.atSlot(slot);
            for (std::uint32_t index = 0; index < rowsGivenBy(kind_, item); ++index) {
                if (const ItemRef ref(kind_, number(item->id), index); filter.accepts(source, ref))
                    rows_.push_back({designRank(slot, index), ref});
            }
        }
    };
    listed_ = sceneToList();
    withKind<Kinds>(holderOf(kind_), [&]<class Item>() { addAll(ofKind<Item>(listed_)); });
    if (sortColumn_ >= 0)
        sortRows();
    ranks_.clear();
    for (const Row& row : rows_)
        ranks_.emplace_hint(ranks_.end(), row.item, row.rank);
    endResetModel();
}

void ItemTableModel::sortRows() {
    const FieldSource source = sourceOf(workspace_, when_);
    std::vector<std::pair<CellSortKey, ItemRef>> keyed;
    keyed.reserve(rows_.size());
    for (const Row& row : rows_)
        keyed.emplace_back(cellSortKey(fieldAt(sortColumn_), source, row.item), row.item);

    // The C locale's collator does not put "leg 2" before "leg 10".
    QCollator collator(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
    collator.setNumericMode(true);
    const auto precedes = [&](const CellSortKey& a, const CellSortKey& b) {
        const auto* text = std::get_if<QString>(&a);
        return text ? collator.compare(*text, std::get<QString>(b)) < 0 : std::get<double>(a) < std::get<double>(b);
    };
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        if (a.first.index() == 0 || b.first.index() == 0)
            return a.first.index() != 0;
        return sortOrder_ == Qt::AscendingOrder ? precedes(a.first, b.first) : precedes(b.first, a.first);
    });
    for (std::size_t row = 0; row < rows_.size(); ++row)
        rows_[row] = {row, keyed[row].second};
}

const Scene& ItemTableModel::sceneToList() const {
    return kind_ == ItemKind::Body ? sourceOf(workspace_, when_).design : workspace_.design();
}

bool ItemTableModel::followCustomFields() {
    if (!customFieldsMayDiffer(kind_, std::exchange(designOfCustomFields_, workspace_.design()), workspace_.design()))
        return false;
    Fields fields = customFieldsOf(kind_, workspace_.design());
    const int first = columnCount() - int(customFields_.size());
    if (std::ranges::equal(fields, customFields_, {}, &Field::key, &Field::key)) {
        // The fields are replaced in place, as the columns point to them.
        std::ranges::move(fields, customFields_.begin());
        return false;
    }
    sortColumn_ = sortColumn_ < first ? sortColumn_ : -1;
    if (!customFields_.empty()) {
        beginRemoveColumns({}, first, columnCount() - 1);
        fields_.resize(first);
        customFields_.clear();
        endRemoveColumns();
    }
    if (!fields.empty()) {
        beginInsertColumns({}, first, first + int(fields.size()) - 1);
        customFields_ = std::move(fields);
        for (const Field& field : customFields_)
            fields_.push_back(&field);
        endInsertColumns();
    }
    return true;
}

bool ItemTableModel::follow() {
    const bool columnsChanged = followCustomFields();
    const Scene before = std::exchange(listed_, sceneToList());
    if (std::tie(before.view.gameUnits, before.view.pixelsPerMetre) !=
        std::tie(listed_.view.gameUnits, listed_.view.pixelsPerMetre))
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    std::vector<ItemRef> removed;
    std::vector<Row> added;
    const auto gather = [&](const auto& changes) {
        for (const auto& change : changes) {
            const std::uint32_t before = rowsGivenBy(kind_, change.before.get());
            const std::uint32_t after = rowsGivenBy(kind_, change.after.get());
            for (std::uint32_t index = after; index < before; ++index)
                removed.emplace_back(kind_, number(change.id()), index);
            for (std::uint32_t index = before; index < after; ++index)
                added.push_back({designRank(change.slot, index), {kind_, number(change.id()), index}});
        }
    };
    withKind<Kinds>(holderOf(kind_),
                    [&]<class Item>() { gather(ofKind<Item>(listed_).changesSince(ofKind<Item>(before))); });
    if (removed.empty() && added.empty())
        return columnsChanged;
    if (removed.size() + added.size() > kMaxRowsChangedSingly) {
        rebuild();
        return true;
    }
    for (const ItemRef item : removed)
        dropRow(item);
    const RowFilter filter(kind_, customFields_, filter_);
    for (const Row& row : added) {
        if (filter.accepts(sourceOf(workspace_, when_), row.item))
            addRow(row);
    }
    return true;
}

void ItemTableModel::addRow(Row row) {
    if (sortColumn_ >= 0)
        row.rank = rows_.empty() ? 0 : rows_.back().rank + 1;
    const auto place = std::ranges::lower_bound(rows_, row.rank, {}, &Row::rank);
    const int position = int(place - rows_.begin());
    beginInsertRows({}, position, position);
    rows_.insert(place, row);
    ranks_[row.item] = row.rank;
    endInsertRows();
}

void ItemTableModel::dropRow(ItemRef item) {
    const int row = rowOf(item);
    if (row < 0)
        return;
    beginRemoveRows({}, row, row);
    rows_.erase(rows_.begin() + row);
    ranks_.erase(item);
    endRemoveRows();
}

} // namespace topple
