#include "widgets/panels/layers/layers_panel.h"

#include "model/edit/collision/collision_verdict.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/key_names.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/layers/layer_matrix_model.h"
#include "widgets/style/theme.h"

#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QToolButton>

namespace topple {
namespace {

/// Centres a cell's tick, and lets the whole cell toggle it.
class MatrixTickDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QVariant tick = index.data(Qt::CheckStateRole);
        if (!tick.isValid())
            return QStyledItemDelegate::paint(painter, option, index);
        const QStyle* style = option.widget->style();
        style->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        QStyleOptionViewItem box = option;
        const int size = style->pixelMetric(QStyle::PM_IndicatorWidth);
        box.rect = QStyle::alignedRect(option.direction, Qt::AlignCenter, {size, size}, option.rect);
        box.state |= tick.toInt() == Qt::Checked     ? QStyle::State_On
                     : tick.toInt() == Qt::Unchecked ? QStyle::State_Off
                                                     : QStyle::State_NoChange;
        style->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter, option.widget);
    }

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem&,
                     const QModelIndex& index) override {
        const bool toggles =
            (event->type() == QEvent::MouseButtonRelease &&
             static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) ||
            (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space);
        if (!toggles || !index.flags().testFlag(Qt::ItemIsUserCheckable))
            return false;
        const bool ticked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        return model->setData(index, ticked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }
};

/// Keeps the window's shortcuts from taking the keys that operate the matrix.
class LayerMatrixView : public QTableView {
protected:
    bool event(QEvent* event) override {
        const auto wants = [this](const QKeyEvent& key) {
            return key.key() == Qt::Key_Space
                       ? currentIndex().flags().testFlag(Qt::ItemIsUserCheckable)
                       : key.key() == Qt::Key_F2 || (key.key() >= Qt::Key_Home && key.key() <= Qt::Key_PageDown);
        };
        return claimsKey(event, wants) || QTableView::event(event);
    }
};

} // namespace

LayersPanel::LayersPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), model_(new LayerMatrixModel(workspace, this)), view_(new LayerMatrixView),
      ignoreItself_(
          named("ignoreItself", new QAction(themedIcon("layers-ignore"), tr("Make Selection Ignore Itself"), this))),
      assign_(
          panelButton("assign", "layers-assign", tr("Put Selection On"), tr("Move the selected shapes to one layer"))),
      ungroup_(
          panelButton("ungroup", {}, tr("Leave Group"), tr("Let layers alone decide what the selected bodies hit"))) {
    view_->setModel(model_);
    view_->setItemDelegate(new MatrixTickDelegate(view_));
    makeCompact(view_);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    view_->horizontalHeader()->setDefaultSectionSize(104);
    view_->horizontalHeader()->setTextElideMode(Qt::ElideRight);

    QToolButton* add = panelButton("addLayer", "panel-add", tr("Layer"), tr("Add a layer"));
    connect(add, &QToolButton::clicked, this, &LayersPanel::addLayer);
    QToolButton* remove =
        panelButton("removeLayer", "panel-remove", {}, tr("Remove the current layer. Its shapes go to the first"));
    const auto enableRemove = [this, remove] { remove->setEnabled(view_->currentIndex().row() > 0); };
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, enableRemove);
    connect(model_, &QAbstractItemModel::modelReset, this, enableRemove);
    enableRemove();
    connect(remove, &QToolButton::clicked, this, [this] {
        model_->enter(tr("Remove Layer"),
                      [this](Draft& draft) { removeLayer(draft, std::max(0, view_->currentIndex().row())); });
    });

    assign_->setMenu(freshMenu(assign_, [this](QMenu* menu) { fillAssignMenu(menu); }));
    ignoreItself_->setIconText(tr("Ignore Itself"));
    ignoreItself_->setToolTip(tr("The selected bodies pass through each other, and still hit everything else"));
    ignoreItself_->setShortcut(Qt::CTRL | Qt::Key_G);
    connect(ignoreItself_, &QAction::triggered, this, [this] {
        workspace_.edit(tr("Ignore Itself"),
                        [this](Draft& draft) { ignoreEachOther(draft, workspace_.selected().bodyList()); });
    });
    QToolButton* ignore = panelButton("ignore", "layers-ignore", ignoreItself_->iconText());
    ignore->setDefaultAction(ignoreItself_);
    connect(ungroup_, &QToolButton::clicked, this, [this] {
        model_->enter(tr("Leave Group"),
                      [this](Draft& draft) { leaveGroups(draft, workspace_.selected().bodyList()); });
    });

    // The sentence about two selected bodies needs more room than the bar has.
    auto* content = new QWidget;
    QVBoxLayout* column = tightColumnIn(content);
    column->addWidget(view_, 1);
    note_->setContentsMargins(8, 3, 8, 3);
    column->addWidget(note_);
    QHBoxLayout* bar = layOutPanel(this, content);
    addWidgets(bar, {add, remove});
    bar->addStretch(1);
    addWidgets(bar, {assign_, ignore, ungroup_});

    connect(model_, &LayerMatrixModel::entered, this, [this](const QString& refusal) {
        if (!refusal.isEmpty())
            note_->setNote(refusal, NoteLabel::Tone::Error);
    });
    connect(&workspace.selection(), &Selection::changed, this, &LayersPanel::showSelection);
    connect(&workspace.document(), &Document::changed, this, &LayersPanel::showSelection);
    showSelection();
}

void LayersPanel::fillAssignMenu(QMenu* menu) {
    for (int layer = 0; layer < model_->rowCount(); ++layer) {
        menu->addAction(literalMenuText(toQt(layerName(workspace_.design(), layer))), this, [this, layer] {
            model_->enter(tr("Put on Layer"), [&](Draft& draft) {
                putOnLayer(draft, workspace_.selected().refs(ItemKind::Shape, draft.scene), layer);
            });
        });
    }
}

void LayersPanel::addLayer() {
    const int layer = model_->rowCount();
    QString name = toQt(layerName(workspace_.design(), layer));
    for (int next = layer + 2; toQt(workspace_.design().layers).contains(name); ++next)
        name = tr("layer %1").arg(next);
    if (!model_->enter(tr("Add Layer"), [&](Draft& draft) { nameLayer(draft, layer, toStd(name)); }))
        return;
    view_->setCurrentIndex(model_->index(layer, LayerMatrixModel::kNameColumn));
    view_->edit(view_->currentIndex());
}

void LayersPanel::showSelection() {
    const Scene& scene = workspace_.design();
    const std::set<BodyId>& bodies = workspace_.selected().bodies;
    ignoreItself_->setEnabled(bodies.size() > 1);
    assign_->setEnabled(!bodies.empty());
    ungroup_->setEnabled(!bodies.empty());
    const Body* first = bodies.size() == 2 ? scene.bodies.find(*bodies.begin()) : nullptr;
    const Body* second = first ? scene.bodies.find(*bodies.rbegin()) : nullptr;
    note_->setNote(second ? toQt(collisionVerdict(scene, *first, *second).sentence)
                          : tr("Select two bodies to read why they do or do not collide."));
}

} // namespace topple
