#pragma once

#include <QStyledItemDelegate>

namespace topple {

class ItemTableModel;

/// Edits a cell as text, or from a list. An editor is filled once, and stays open when its text is refused.
class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(ItemTableModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;
    bool eventFilter(QObject* editor, QEvent* event) override;

private:
    ItemTableModel& model_;
};

} // namespace topple
