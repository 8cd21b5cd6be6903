#include "app/window/help/examples_dialog.h"

#include "app/examples/examples.h"
#include "io/formats/registry.h"
#include "model/scene/state/pools.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/painting/render.h"
#include "widgets/style/theme.h"

#include <QLabel>
#include <QListWidget>
#include <QTabBar>

namespace topple {

ExamplesDialog::ExamplesDialog(QWidget* parent) : QDialog(parent) {
    constexpr QSize kThumbnail{208, 117};
    setWindowTitle(tr("Examples"));
    auto* gallery = new QListWidget;
    gallery->setAccessibleName(windowTitle());
    gallery->setViewMode(QListView::IconMode);
    gallery->setMovement(QListView::Static);
    gallery->setResizeMode(QListView::Adjust);
    gallery->setIconSize(kThumbnail);
    gallery->setGridSize(kThumbnail + QSize(18, 38));
    const QStringList paths = examplePaths();
    QStringList descriptions;
    for (const QString& path : paths) {
        const Scene scene = readSceneFile(path).file.design;
        const QPixmap picture = QPixmap::fromImage(renderScene(stateWithLiquids(scene), 2 * kThumbnail, theme()));
        QIcon icon(picture);
        icon.addPixmap(picture, QIcon::Selected);
        new QListWidgetItem(icon, toQt(scene.view.title), gallery);
        descriptions << toQt(scene.view.description);
    }
    auto* groups = new QTabBar;
    groups->setExpanding(false);
    for (const QString& title : exampleGroups())
        groups->addTab('&' + title);
    const auto showGroup = [=](int group) {
        for (int row = gallery->count() - 1; row >= 0; --row) {
            gallery->setRowHidden(row, groupOfExample(paths[row]) != group);
            if (!gallery->isRowHidden(row))
                gallery->setCurrentRow(row);
        }
        gallery->setFocus();
    };
    auto* description = new QLabel;
    description->setWordWrap(true);
    description->setMinimumHeight(2 * fontMetrics().lineSpacing());
    QDialogButtonBox* buttons = buttonsFor(this, QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    addWidgets(new QVBoxLayout(this), {groups, gallery, description, buttons}, gallery);

    connect(gallery, &QListWidget::currentRowChanged, this,
            [=](int row) { description->setText(descriptions.value(row)); });
    connect(gallery, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
    connect(this, &QDialog::accepted, this, [=, this] { Q_EMIT chosen(paths.value(gallery->currentRow())); });
    connect(groups, &QTabBar::currentChanged, this, showGroup);
    showGroup(0);
    resize(4 * gallery->gridSize().width() + 50, 3 * gallery->gridSize().height() + 145);
}

} // namespace topple
