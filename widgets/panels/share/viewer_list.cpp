#include "widgets/panels/share/viewer_list.h"

#include "io/tr.h"
#include "widgets/common/layouts.h"
#include "widgets/style/theme.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace topple {

namespace {

std::uint32_t viewerIdOf(const QTreeWidgetItem* item) {
    return item->data(0, Qt::UserRole).toUInt();
}

void describeViewer(QTreeWidgetItem& item, const ViewerStatus& viewer) {
    item.setData(0, Qt::UserRole, viewer.id);
    item.setText(0, viewer.address);
    item.setData(0, Qt::ForegroundRole, viewer.holding ? theme().accent : QVariant());
    item.setToolTip(0, viewer.holding ? tr("Holding a body") : QString());
    const qint64 lag = viewer.lag ? viewer.lag->count() : 0;
    item.setText(1, !viewer.lag ? QString("–") : lag < 1000 ? tr("%1 ms").arg(lag) : tr("%1 s").arg(lag / 1000));
    item.setData(1, Qt::ForegroundRole, viewer.skipping ? theme().warning : QVariant());
    item.setToolTip(1, viewer.skipping ? tr("Too slow for every frame, so some are skipped") : QString());
    const double rate = viewer.bytesPerSecond / 1000;
    item.setText(2, tr("%L1 kB/s").arg(rate, 0, 'f', rate < 10 ? 1 : 0));
    for (const int column : {1, 2})
        item.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

} // namespace

ViewerList::ViewerList(QWidget* parent)
    : QWidget(parent), heading_(new QLabel), drop_(named("share.drop", new QPushButton(tr("Drop")))),
      list_(named("share.viewers", new QTreeWidget)) {
    QFont bold;
    bold.setWeight(QFont::DemiBold);
    heading_->setFont(bold);
    drop_->setToolTip(tr("Disconnect the selected viewers"));
    drop_->setEnabled(false);
    list_->setHeaderLabels({tr("Address"), tr("Lag"), tr("Data")});
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setMinimumHeight(96);
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->setColumnWidth(1, fontMetrics().horizontalAdvance("000 ms") + 14);
    list_->setColumnWidth(2, fontMetrics().horizontalAdvance("000 kB/s") + 14);
    for (const int column : {1, 2})
        list_->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(heading_, 0, 0);
    layout->addWidget(drop_, 0, 1);
    layout->addWidget(list_, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    layout->setRowStretch(1, 1);

    connect(list_, &QTreeWidget::itemSelectionChanged, this,
            [this] { drop_->setEnabled(!list_->selectedItems().isEmpty()); });
    connect(drop_, &QPushButton::clicked, this, [this] {
        for (const QTreeWidgetItem* item : list_->selectedItems())
            Q_EMIT dropRequested(viewerIdOf(item));
    });
}

void ViewerList::setStatus(const StreamStatus& status) {
    const int count = status.viewerCount();
    heading_->setText(count == 0 ? tr("No viewers yet") : count == 1 ? tr("1 viewer") : tr("%L1 viewers").arg(count));

    // Rows and viewers are both in order of arrival. A viewer keeps its row, so that a selection never slips onto
    // another.
    int row = 0;
    for (const ViewerStatus& viewer : status.viewers) {
        while (row < list_->topLevelItemCount() && viewerIdOf(list_->topLevelItem(row)) != viewer.id)
            delete list_->takeTopLevelItem(row);
        if (row == list_->topLevelItemCount())
            list_->addTopLevelItem(new QTreeWidgetItem);
        describeViewer(*list_->topLevelItem(row++), viewer);
    }
    while (row < list_->topLevelItemCount())
        delete list_->takeTopLevelItem(row);
}

} // namespace topple
