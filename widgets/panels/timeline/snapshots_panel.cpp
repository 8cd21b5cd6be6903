#include "widgets/panels/timeline/snapshots_panel.h"

#include "model/scene/state/pools.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/background.h"
#include "widgets/common/layouts.h"
#include "widgets/common/lazy_icon_item.h"
#include "widgets/common/panel_parts.h"
#include "widgets/painting/render.h"
#include "widgets/panels/timeline/comparison_dialog.h"

#include <QEvent>
#include <QListWidget>

namespace topple {
namespace {

constexpr QSize kSnapshotThumbnail{112, 63};

QString quickSnapshotName() {
    return tr("Quick save");
}

} // namespace

SnapshotsPanel::SnapshotsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), list_(named("snapshots", new QListWidget)),
      emptyHint_(new QLabel(tr("A snapshot keeps a moment exactly, and is saved with the scene. F5 takes a quick one "
                               "and F9 returns to it."))) {
    take_ = makeAction(
        this,
        {"snapshot.take", tr("&Take Snapshot"), tr("Keeps this moment under a name"), "snapshot", Qt::CTRL | Qt::Key_K},
        [this] { take(unusedName()); });
    take_->setIconText(tr("Take"));
    quickSave_ = makeAction(this,
                            {"snapshot.quickSave", tr("&Quick Save"),
                             tr("Keeps this moment in place of the last quick save"), "", Qt::Key_F5},
                            [this] { take(quickSnapshotName()); });
    quickLoad_ =
        makeAction(this, {"snapshot.quickLoad", tr("Q&uick Load"), tr("Returns to the quick save"), "", Qt::Key_F9},
                   [this] { load(*std::ranges::find(shown_, toStd(quickSnapshotName()), &Snapshot::name)); });
    load_ = makeAction(
        this, {"snapshot.load", tr("Load"), tr("Returns to the selected moment, with the present design"), "reset"},
        [this] { load(shown_[list_->currentRow()]); });
    delete_ =
        makeAction(this, {"snapshot.delete", tr("Delete"), tr("Deletes the selected snapshot"), "dismiss"}, [this] {
            workspace_.edit(tr("Delete Snapshot"), [this](Draft& draft) {
                draft.snapshots.erase(draft.snapshots.begin() + list_->currentRow());
            });
        });

    delete_->setPriority(QAction::LowPriority); // The button shows only its icon, as its text would not fit.
    compare_ = makeAction(
        this,
        {"snapshot.compare", tr("Compare"), tr("Compares two selected snapshots, or one with the present moment")},
        [this] { compare(); });

    layOutGallery(this, {take_, load_, compare_, delete_}, emptyHint_, list_, kSnapshotThumbnail);
    list_->setAccessibleName(tr("Snapshots"));
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setEditTriggers(QAbstractItemView::SelectedClicked | QAbstractItemView::EditKeyPressed);

    connect(list_, &QListWidget::itemActivated, load_, &QAction::trigger);
    connect(list_, &QListWidget::currentRowChanged, this, &SnapshotsPanel::updateActions);
    connect(list_, &QListWidget::itemSelectionChanged, this, &SnapshotsPanel::updateActions);
    connect(list_, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
        const int row = list_->row(item);
        shown_[row].name = toStd(item->text()); // This keeps the list from being rebuilt under its own editor.
        workspace_.edit(tr("Rename Snapshot"), [&](Draft& draft) { draft.snapshots[row].name = toStd(item->text()); });
        updateActions();
    });
    connect(&workspace_.document(), &Document::changed, this, [this] {
        if (shown_ != workspace_.document().snapshots())
            showSnapshots();
    });
    showSnapshots();
}

void SnapshotsPanel::take(const QString& name) {
    std::future<Moment> pending = workspace_.moment();
    Snapshot snapshot{toStd(name), {}};
    runInBackground(window(), tr("Taking a snapshot…"),
                    [&] { snapshot.moment = std::make_shared<const Moment>(pending.get()); });
    workspace_.edit(tr("Take Snapshot"), [&](Draft& draft) {
        std::erase_if(draft.snapshots, [&](const Snapshot& old) { return toQt(old.name) == name; });
        draft.snapshots.push_back(snapshot);
    });
    list_->setCurrentRow(list_->count() - 1, QItemSelectionModel::ClearAndSelect);
    Q_EMIT taken(name);
}

void SnapshotsPanel::load(const Snapshot& snapshot) {
    workspace_.simulation().resumeFrom(snapshot.moment);
}

void SnapshotsPanel::compare() {
    std::vector<Snapshot> pair;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->isSelected())
            pair.push_back(shown_[row]);
    }
    pair.push_back({"Now", std::make_shared<const Moment>(workspace_.moment().get())});
    showComparison(workspace_, pair[0], pair[1], this);
}

QString SnapshotsPanel::unusedName() const {
    const QString stem = tr("At %1 s").arg(locale().toString(workspace_.frame()->time(), 'f', 2));
    QString name = stem;
    for (int i = 2; std::ranges::count(shown_, toStd(name), &Snapshot::name) > 0; ++i)
        name = QString("%1 (%2)").arg(stem).arg(i);
    return name;
}

QIcon SnapshotsPanel::thumbnailAt(int row) {
    if (!thumbnails_.contains(row)) {
        const WorldState state = stateWithLiquids(workspace_.design(), *shown_[std::size_t(row)].moment);
        thumbnails_.insert(row, new QIcon(QPixmap::fromImage(renderScene(state, 2 * kSnapshotThumbnail, theme()))));
    }
    return *thumbnails_[row];
}

void SnapshotsPanel::showSnapshots() {
    list_->clear();
    thumbnails_.clear();
    shown_ = workspace_.document().snapshots();
    for (const auto& [name, moment] : shown_) {
        auto* item = new LazyIconItem(toQt(name), [this, row = list_->count()] { return thumbnailAt(row); });
        item->setToolTip(tr("Step %1. Double-click to load, F2 to rename").arg(moment->step));
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        list_->addItem(item);
    }
    emptyHint_->setVisible(shown_.empty());
    updateActions();
}

void SnapshotsPanel::updateActions() {
    load_->setEnabled(list_->currentRow() >= 0);
    delete_->setEnabled(list_->currentRow() >= 0 && list_->selectedItems().size() < 2);
    compare_->setEnabled(list_->selectedItems().size() == 1 || list_->selectedItems().size() == 2);
    quickLoad_->setEnabled(std::ranges::count(shown_, toStd(quickSnapshotName()), &Snapshot::name) > 0);
}

void SnapshotsPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && !shown_.empty()) {
        thumbnails_.clear();
        list_->viewport()->update();
    }
    QWidget::changeEvent(event);
}

} // namespace topple
