#include "widgets/panels/tables/cell_delegate.h"

#include "widgets/common/key_names.h"
#include "widgets/panels/tables/item_table_model.h"
#include "widgets/style/theme.h"
#include "widgets/values/value_edit.h"

#include <QComboBox>
#include <QPainter>

namespace topple {
namespace {

/// Returns the option for a cell's contents alone, as paint() draws selection and focus itself.
QStyleOptionViewItem paddedCellOption(QStyleOptionViewItem option) {
    option.rect.adjust(3, 0, -3, 0);
    option.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
    return option;
}

} // namespace

CellDelegate::CellDelegate(ItemTableModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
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

bool CellDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                               const QModelIndex& index) {
    return QStyledItemDelegate::editorEvent(event, model, paddedCellOption(option), index);
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const {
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
void CellDelegate::setEditorData(QWidget*, const QModelIndex&) const {}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const {
    if (auto* edit = qobject_cast<TypedEdit*>(editor); edit && edit->isTyped()) {
        if (model->setData(index, edit->text()))
            edit->present(edit->text());
        else
            edit->markRefused();
    } else if (const auto* list = qobject_cast<QComboBox*>(editor); list && list->property("chosen").toBool()) {
        model->setData(index, list->currentText());
    }
}

bool CellDelegate::eventFilter(QObject* editor, QEvent* event) {
    auto* edit = qobject_cast<TypedEdit*>(editor);
    const int key = edit && event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool enters = isEnter(key);
    if (!enters && key != Qt::Key_Tab && key != Qt::Key_Backtab)
        return QStyledItemDelegate::eventFilter(editor, event);
    Q_EMIT commitData(edit);
    if (!edit->isRefused())
        Q_EMIT closeEditor(edit, enters ? SubmitModelCache : key == Qt::Key_Tab ? EditNextItem : EditPreviousItem);
    return true;
}

} // namespace topple
