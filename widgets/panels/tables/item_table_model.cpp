#include "widgets/panels/tables/item_table_model.h"

#include "widgets/panels/tables/row_filter.h"
#include "widgets/panels/values/field_lists.h"
#include "widgets/style/theme.h"

#include <QCollator>

namespace topple {
namespace {

/// Past this many rows added or removed, starting over is quicker than telling the view of each.
constexpr std::size_t kMaxRowsChangedSingly = 32;

std::uint64_t designRank(Slot slot, std::uint32_t index) {
    return (std::uint64_t(slot) << 32) | index;
}

std::uint32_t rowsGivenBy(ItemKind kind, const Body* body) {
    return !body ? 0 : kind == ItemKind::Shape ? std::uint32_t(body->shapes.size()) : 1;
}

std::uint32_t rowsGivenBy(ItemKind, const Joint* joint) {
    return joint ? 1 : 0;
}

bool showsAsNumber(Kind kind) {
    return kind == Kind::Number || kind == Kind::Integer;
}

/// Empty for a cell that has no value, which sorts last.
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
    return number && !std::isnan(*number) ? CellSortKey(*number * shownScale(info->unit)) : CellSortKey();
}

} // namespace

ItemTableModel::ItemTableModel(Workspace& workspace, ItemKind kind, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace), kind_(kind), fields_(fieldsOf(kind)) {
    rebuild();
}

QVariant ItemTableModel::displayText(const Field& field, const PropertyInfo& info, ItemRef item) const {
    if (info.kind == Kind::Flag)
        return {};
    const QString text = field.text({workspace_, when_}, item, field.live ? Digits::Steady : Digits::Brief);
    return field.hasOneUnit() || text.isEmpty() ? text : text + ' ' + shownSymbol(info.unit);
}

QVariant ItemTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || role == Qt::FontRole || role == Qt::BackgroundRole)
        return {};
    const Field& field = fieldAt(index.column());
    const ItemRef item = itemAt(index.row());
    const FieldSource source(workspace_, when_);
    const PropertyInfo* info = field.infoFor(source.design, item);
    if (!info)
        return {};
    const auto isAutomatic = [&] { return field.isAutomatic && field.isAutomatic(source.design, item); };
    switch (role) {
    case Qt::DisplayRole: return displayText(field, *info, item);
    case Qt::EditRole: return field.text(source, item, field.live ? Digits::Brief : Digits::Exact);
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (showsAsNumber(info->kind) ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole: return !field.write || isAutomatic() ? QVariant(theme().muted) : QVariant();
    case Qt::ToolTipRole: return isAutomatic() ? QVariant(tr("Automatic. Type a value to override it")) : QVariant();
    case Qt::CheckStateRole:
        if (info->kind == Kind::Flag)
            return std::get<bool>(field.read(source, item)) ? Qt::Checked : Qt::Unchecked;
        return {};
    case Qt::DecorationRole:
        if (info->kind == Kind::Colour) {
            const auto colour = std::get<Color>(field.read(source, item));
            return QColor(colour.red, colour.green, colour.blue, colour.alpha);
        }
        return {};
    default: return {};
    }
}

QVariant ItemTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Field& field = fieldAt(section);
    switch (role) {
    case Qt::DisplayRole: return field.heading();
    case Qt::ToolTipRole: return field.variants.front().help();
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
    return readOnly | (field.kind() == Kind::Flag ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool ItemTableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!(flags(index) & (role == Qt::CheckStateRole ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable)))
        return false;
    const QString text = role != Qt::CheckStateRole     ? value.toString()
                         : value.toInt() == Qt::Checked ? "true"
                                                        : "false";
    const Field* field = &fieldAt(index.column());
    std::vector<FieldEntry> entries;
    for (const ItemRef item :
         isSelected(index.row()) ? selectedItemRefs(workspace_, kind_) : std::vector{itemAt(index.row())}) {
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
    const Selected& selected = workspace_.selected();
    const ItemRef item = itemAt(row);
    if (kind_ == ItemKind::Joint)
        return selected.joints.contains(item.joint());
    if (kind_ == ItemKind::Shape && !selected.shapes.empty())
        return selected.shapes.contains({item.body(), item.index});
    return selected.bodies.contains(item.body());
}

QString ItemTableModel::exactText(int row, int column) const {
    return fieldAt(column).text({workspace_, when_}, itemAt(row), Digits::Exact);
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
    const FieldSource source(workspace_, when_);
    const RowFilter filter(kind_, filter_);
    const auto addAll = [&](const auto& table) {
        for (Slot slot = 0; slot < table.slotCount(); ++slot) {
            const auto* item = table.atSlot(slot);
            for (std::uint32_t index = 0; index < rowsGivenBy(kind_, item); ++index) {
                if (const ItemRef ref{number(item->id), index}; filter.accepts(source, ref))
                    rows_.push_back({designRank(slot, index), ref});
            }
        }
    };
    if (kind_ == ItemKind::Joint)
        addAll(source.design.joints);
    else
        addAll(source.design.bodies);
    if (sortColumn_ >= 0)
        sortRows();
    ranks_.clear();
    for (const Row& row : rows_)
        ranks_.emplace_hint(ranks_.end(), row.item, row.rank);
    endResetModel();
}

void ItemTableModel::sortRows() {
    const FieldSource source(workspace_, when_);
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

bool ItemTableModel::follow(const Patch& patch) {
    std::vector<ItemRef> removed;
    std::vector<Row> added;
    const auto gather = [&](const auto& changes) {
        for (const auto& change : changes) {
            const std::uint32_t before = rowsGivenBy(kind_, change.before.get());
            const std::uint32_t after = rowsGivenBy(kind_, change.after.get());
            for (std::uint32_t index = after; index < before; ++index)
                removed.push_back({number(change.id()), index});
            for (std::uint32_t index = before; index < after; ++index)
                added.push_back({designRank(change.slot, index), {number(change.id()), index}});
        }
    };
    if (kind_ == ItemKind::Joint)
        gather(patch.joints);
    else
        gather(patch.bodies);
    if (removed.empty() && added.empty())
        return false;
    if (removed.size() + added.size() > kMaxRowsChangedSingly) {
        rebuild();
        return true;
    }
    for (const ItemRef item : removed)
        dropRow(item);
    const RowFilter filter(kind_, filter_);
    for (const Row& row : added) {
        if (filter.accepts({workspace_, when_}, row.item))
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
