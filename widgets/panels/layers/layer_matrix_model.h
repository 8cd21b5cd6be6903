#pragma once

#include "model/edit/collision/collision_rules.h"
#include "model/workspace/workspace.h"

#include <QAbstractTableModel>

namespace topple {

/// Has a row for each layer: its name, its count of shapes, and a tick for each layer that it hits.
class LayerMatrixModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int kNameColumn = 0;
    static constexpr int kCountColumn = 1;
    static constexpr int kFirstLayerColumn = 2;

    explicit LayerMatrixModel(Workspace& workspace, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : count_; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : kFirstLayerColumn + count_;
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// Commits an edit, and sends entered().
    bool enter(const QString& title, const std::function<void(Draft&)>& fill);

Q_SIGNALS:
    /// The refusal is empty if the edit was made.
    void entered(const QString& refusal);

private:
    void follow(const Patch& patch);
    /// Only shapes store the matrix, so two empty layers have no entry.
    bool hasEntry(int first, int second) const { return matrix_.shapeCount(first) + matrix_.shapeCount(second) > 0; }
    QString explain(int first, int second) const;

    Workspace& workspace_;
    LayerMatrix matrix_;
    int count_;
};

} // namespace topple
