#include "widgets/panels/layers/layer_matrix_model.h"

#include "model/workspace/qt_text.h"
#include "widgets/common/plain_text.h"

namespace topple {

LayerMatrixModel::LayerMatrixModel(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace), matrix_(workspace.design()),
      count_(matrix_.layerCount(workspace.design())) {
    connect(&workspace.document(), &Document::changed, this, &LayerMatrixModel::follow);
}

void LayerMatrixModel::follow(const Patch& patch) {
    if (!matrix_.follow(patch) && !patch.layers)
        return;
    if (const int count = matrix_.layerCount(workspace_.design()); count != count_) {
        beginResetModel();
        count_ = count;
        endResetModel();
        return;
    }
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

QString LayerMatrixModel::explain(int first, int second) const {
    if (!hasEntry(first, second))
        return tr("Put a shape on one of these layers first");
    const Hits hits = matrix_.between(first, second);
    const QString sentence = hits == Hits::Always  ? tr("“%1” hits “%2”")
                             : hits == Hits::Never ? tr("“%1” passes through “%2”")
                                                   : tr("Only some shapes on “%1” hit those on “%2”");
    return sentence.arg(toQt(layerName(workspace_.design(), first)), toQt(layerName(workspace_.design(), second)));
}

QVariant LayerMatrixModel::data(const QModelIndex& index, int role) const {
    const int layer = index.row();
    if (index.column() == kNameColumn && (role == Qt::DisplayRole || role == Qt::EditRole))
        return toQt(layerName(workspace_.design(), layer));
    if (index.column() == kCountColumn && role == Qt::DisplayRole)
        return qulonglong(matrix_.shapeCount(layer));
    if (index.column() == kCountColumn && role == Qt::TextAlignmentRole)
        return Qt::AlignCenter;
    const int other = index.column() - kFirstLayerColumn;
    if (other >= 0 && role == Qt::ToolTipRole)
        return literalToolTip(explain(layer, other));
    if (other < 0 || role != Qt::CheckStateRole)
        return {};
    const Hits hits = matrix_.between(layer, other);
    return hits == Hits::Always ? Qt::Checked : hits == Hits::Never ? Qt::Unchecked : Qt::PartiallyChecked;
}

QVariant LayerMatrixModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::TextAlignmentRole)
        return int(section == kNameColumn ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter);
    if (role != Qt::DisplayRole)
        return {};
    return section == kNameColumn ? tr("Layer")
           : section == kCountColumn
               ? tr("Shapes")
               : tr("hits %1").arg(toQt(layerName(workspace_.design(), section - kFirstLayerColumn)));
}

Qt::ItemFlags LayerMatrixModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags plain = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    if (index.column() < kFirstLayerColumn)
        return index.column() == kNameColumn ? plain | Qt::ItemIsEditable : plain;
    return hasEntry(index.row(), index.column() - kFirstLayerColumn) ? plain | Qt::ItemIsUserCheckable
                                                                     : Qt::NoItemFlags;
}

bool LayerMatrixModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (index.column() == kNameColumn && role == Qt::EditRole)
        return enter(tr("Rename Layer"),
                     [&](Draft& draft) { nameLayer(draft, index.row(), toStd(value.toString().simplified())); });
    if (index.column() < kFirstLayerColumn || role != Qt::CheckStateRole)
        return false;
    return enter(tr("Set What Layers Hit"), [&](Draft& draft) {
        setLayersHit(draft, index.row(), index.column() - kFirstLayerColumn, value.toInt() == Qt::Checked);
    });
}

bool LayerMatrixModel::enter(const QString& title, const std::function<void(Draft&)>& fill) {
    const auto problem = workspace_.tryEdit(title, fill);
    Q_EMIT entered(problem ? toQt(problem->text()) : QString());
    return !problem;
}

} // namespace topple
