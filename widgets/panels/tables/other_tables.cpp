#include "widgets/panels/tables/other_tables.h"

#include "io/tr.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/panels/tables/table_panel.h"

#include <QListWidget>
#include <QStackedWidget>

namespace topple {

QWidget* newOtherTables(Workspace& workspace) {
    auto* kinds = named("otherKinds", new QListWidget);
    auto* tables = new QStackedWidget;
    kinds->setAccessibleName(tr("Kind of item"));
    kinds->setFrameShape(QFrame::NoFrame);
    kinds->setFixedWidth(kinds->fontMetrics().horizontalAdvance(tr("Emitters (1,000)")) + 24);
    OtherKinds::forEach([&]<class Item>() {
        if (!Traits<Item>::info.hasPlace)
            return;
        tables->addWidget(new TablePanel(workspace, kKindOf<Item>));
        const auto showCount = [&workspace, row = new QListWidgetItem(kinds)] {
            row->setText(tr("%1 (%L2)")
                             .arg(withCapital(toQt(Traits<Item>::info.plural())))
                             .arg(ofKind<Item>(workspace.design()).size()));
        };
        QObject::connect(&workspace.document(), &Document::changed, kinds, showCount);
        showCount();
    });
    QObject::connect(kinds, &QListWidget::currentRowChanged, tables, &QStackedWidget::setCurrentIndex);
    kinds->setCurrentRow(0);
    auto* panel = new QWidget;
    addWidgets(new QHBoxLayout(panel), {kinds, tables}, tables)->setContentsMargins({});
    return panel;
}

} // namespace topple
