#include "widgets/panels/outliner/outliner.h"

#include "model/edit/arrange/organising.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/panel_parts.h"
#include "widgets/panels/outliner/outliner_model.h"

#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>

namespace topple {
namespace {

/// A selection of more items than this is not highlighted, which would take the view seconds.
constexpr std::size_t kMostHighlightedRows = 2000;

class OutlinerView : public QTreeView {
public:
    OutlinerView(OutlinerModel& model, std::function<void(const QModelIndex&)> drop)
        : model_(model), drop_(std::move(drop)) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        const QModelIndex index = indexAt(event->pos());
        if (index.column() > OutlinerModel::Name && event->button() == Qt::LeftButton)
            model_.toggle(index);
        else
            QTreeView::mousePressEvent(event);
    }
    void mouseDoubleClickEvent(QMouseEvent* event) override {
        indexAt(event->pos()).column() > OutlinerModel::Name ? mousePressEvent(event)
                                                             : QTreeView::mouseDoubleClickEvent(event);
    }
    void dropEvent(QDropEvent* event) override {
        drop_(indexAt(event->position().toPoint()));
        event->setDropAction(Qt::IgnoreAction); // Otherwise the view would remove the rows.
        stopAutoScroll();
        setState(NoState);
    }

private:
    OutlinerModel& model_;
    std::function<void(const QModelIndex&)> drop_;
};

/// Lists, finds, renames, groups, hides and locks the items of a scene. Its selection is the workspace's.
class Outliner : public QWidget {
public:
    /// The actions are for its context menu.
    Outliner(Workspace& workspace, const QList<QAction*>& actions, QWidget* parent = nullptr)
        : QWidget(parent), workspace_(workspace), model_(new OutlinerModel(workspace, this)),
          search_(named("outliner.search", new QLineEdit)),
          view_(named("outliner.items",
                      new OutlinerView(*model_, [this](const QModelIndex& target) { dropOn(target); }))) {
        setObjectName("outliner");
        search_->setPlaceholderText(tr("Search"));
        search_->setClearButtonEnabled(true);
        view_->setAccessibleName(tr("Outliner"));
        view_->setModel(model_);
        view_->setFrameShape(QFrame::NoFrame);
        view_->setHeaderHidden(true);
        view_->setUniformRowHeights(true);
        view_->setIndentation(14);
        view_->setIconSize({16, 16});
        view_->setExpandsOnDoubleClick(false);
        view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        view_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
        view_->setDragDropMode(QAbstractItemView::InternalMove);
        view_->setContextMenuPolicy(Qt::ActionsContextMenu);
        view_->addActions(actions);
        QHeaderView* header = view_->header();
        header->setStretchLastSection(false);
        header->setMinimumSectionSize(1);
        header->setDefaultSectionSize(24);
        header->setSectionResizeMode(OutlinerModel::Name, QHeaderView::Stretch);
        layOutPanel(this, view_)->addWidget(search_);

        const auto keyOf = [this](const QModelIndex& index) {
            const QString group = model_->groupAt(index);
            const ItemRefs items = group.isEmpty() ? model_->itemsAt(index) : ItemRefs();
            return std::pair(group, items.empty() ? ItemRef() : items.front());
        };
        connect(view_, &QTreeView::expanded, this, [this, keyOf](const QModelIndex& index) {
            if (search_->text().isEmpty())
                expanded_.insert(keyOf(index));
        });
        connect(view_, &QTreeView::collapsed, this,
                [this, keyOf](const QModelIndex& index) { expanded_.erase(keyOf(index)); });
        connect(search_, &QLineEdit::textChanged, this, &Outliner::refresh);
        // The connection is queued, as an edit may come from within the view's own editor.
        connect(&workspace.document(), &Document::changed, this, &Outliner::refresh, Qt::QueuedConnection);
        connect(&workspace.document(), &Document::opened, this, [this] { expanded_.clear(); });
        connect(&workspace.selection(), &Selection::changed, this, &Outliner::takeSelection);
        connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::giveSelection);
    }

    QSize sizeHint() const override { return {220, 400}; }

protected:
    void showEvent(QShowEvent*) override {
        refresh();
        takeSelection();
    }

private:
    void refresh() {
        view_->viewport()->update();
        if (!isVisible() || !model_->isOutdated(search_->text()))
            return;
        {
            const QScopedValueRollback guard(syncing_, true);
            const int scrolled = view_->verticalScrollBar()->value();
            model_->rebuild(search_->text());
            for (const auto& [group, item] : std::set(expanded_))
                view_->expand(group.isEmpty() ? model_->indexOf(item) : model_->indexOf(group));
            if (!search_->text().isEmpty())
                view_->expandAll();
            view_->doItemsLayout();
            view_->verticalScrollBar()->setValue(scrolled);
        }
        takeSelection();
    }

    void takeSelection() {
        if (syncing_ || !isVisible())
            return;
        const Scene& design = workspace_.design();
        const Selected& selected = workspace_.selected();
        const ItemRefs items = selected.size() <= kMostHighlightedRows ? selected.refs() : ItemRefs();
        const QString group = items.empty() ? QString() : toQt(design.metadata.of(items.front()).group);
        QItemSelection rows;
        if (!group.isEmpty() && selected == handlesOf(design, membersOf(design, toStd(group)))) {
            rows.select(model_->indexOf(group), model_->indexOf(group));
        } else {
            for (const ItemRef item : items)
                rows.select(model_->indexOf(item), model_->indexOf(item));
        }
        const QScopedValueRollback guard(syncing_, true);
        view_->selectionModel()->clearSelection();
        view_->selectionModel()->select(rows, QItemSelectionModel::Select);
        if (!rows.isEmpty()) {
            view_->selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
            view_->scrollTo(rows.front().topLeft());
        }
    }

    void giveSelection() {
        if (syncing_)
            return;
        Selected selected;
        for (const QModelIndex& index : view_->selectionModel()->selectedIndexes()) {
            const ItemRefs items = model_->itemsAt(index);
            for (const ItemRef item :
                 model_->groupAt(index).isEmpty() ? items : handlesOf(workspace_.design(), items).refs())
                selected.add(item);
        }
        const QScopedValueRollback guard(syncing_, true);
        workspace_.selection().set(std::move(selected));
    }

    /// Moves the selection into the group of the target row, or out of its groups.
    void dropOn(const QModelIndex& target) {
        QModelIndex top = target;
        while (top.parent().isValid())
            top = top.parent();
        const QString group = model_->groupAt(top);
        workspace_.edit(group.isEmpty() ? tr("Take out of Group") : tr("Add to Group"),
                        [&](Draft& draft) { setGroup(draft, workspace_.selected().refs(), toStd(group)); });
    }

    Workspace& workspace_;
    OutlinerModel* model_;
    QLineEdit* search_;
    QTreeView* view_;
    std::set<std::pair<QString, ItemRef>> expanded_;
    bool syncing_ = false;
};

} // namespace

QWidget* newOutliner(Workspace& workspace, const QList<QAction*>& actions) {
    return new Outliner(workspace, actions);
}

} // namespace topple
