#pragma once

#include "model/workspace/workspace.h"

#include <QAbstractItemModel>

namespace topple {

/// Lists every item of a design: bodies and backdrops from front to back, and then the rest. Each stands within its
/// group, or below the body that it rides on.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Hidden, Locked, ColumnCount };

    OutlinerModel(Workspace& workspace, QObject* parent) : QAbstractItemModel(parent), workspace_(workspace) {}

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Renames the item or the group.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }

    /// Returns whether the rows no longer fit the design.
    bool isOutdated(const QString& search) const;
    /// Keeps what has every word in its name, kind, group or prefab, with the rows above it.
    void rebuild(const QString& search);

    /// Returns the item, or the members of the group.
    ItemRefs itemsAt(const QModelIndex& index) const;
    /// Returns an empty name for the row of an item.
    QString groupAt(const QModelIndex& index) const { return nodeAt(index).group; }
    QModelIndex indexOf(ItemRef item) const { return indexOfNode(items_.contains(item) ? items_.at(item) : kRoot); }
    QModelIndex indexOf(const QString& group) const {
        return indexOfNode(groups_.contains(group) ? groups_.at(group) : kRoot);
    }
    /// Switches the row's hidden or locked flag, depending on the column.
    void toggle(const QModelIndex& index);

private:
    static constexpr int kRoot = 0;

    struct Node {
        ItemRef item;
        QString group;
        int parent = kRoot;
        int row = 0;
        std::vector<int> children;
    };

    const Node& nodeAt(const QModelIndex& index) const { return nodes_[index.isValid() ? index.internalId() : kRoot]; }
    QModelIndex indexOfNode(int node) const {
        return node == kRoot ? QModelIndex() : createIndex(nodes_[node].row, Name, node);
    }
    int addNode(int parent, Node node);
    int nodeFor(ItemRef item);
    bool isSet(const QModelIndex& index) const;

    Workspace& workspace_;
    Scene listed_;
    QString search_;
    std::vector<Node> nodes_{1};
    std::map<ItemRef, int> items_;
    std::map<QString, int> groups_;
};

} // namespace topple
