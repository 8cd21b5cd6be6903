#include "app/window/canvas_area.h"

#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/style/theme.h"

#include <QToolButton>

namespace topple {
namespace {

/// Makes the label that shows the scene's description above the canvas, where it covers nothing.
QLabel* newCaption(Workspace& workspace) {
    QLabel* caption = plainLabel("caption", true, Qt::AlignCenter);
    caption->setContentsMargins(10, 4, 10, 4);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QObject::connect(&workspace.document(), &Document::changed, caption, [caption, &workspace] {
        const QString text = toQt(workspace.design().view.description).simplified();
        caption->setText(text.size() > 300 ? text.left(300) + "…" : text);
        caption->setHidden(text.isEmpty());
    });
    return caption;
}

} // namespace

CanvasArea::CanvasArea(Workspace& workspace, QWidget* parent)
    : QWidget(parent), canvas(workspace), canvasActions(workspace, canvas, this), notice(&canvas), find(workspace),
      transport(workspace) {
    auto* ghost = canvasActions.findChild<QAction*>("overlay.ghost");
    ghost->setIcon(themedIcon("previous-run"));
    transport.addActions({ghost, transport.findChild<QAction*>("run.replayInputs")});
    for (const QToolButton* button : transport.findChildren<QToolButton*>())
        connect(button, &QToolButton::clicked, &canvas, qOverload<>(&QWidget::setFocus));
    addWidgets(tightColumnIn(this), {newCaption(workspace), &canvas, &find, &transport}, &canvas);
}

void CanvasArea::addBar(QWidget* bar) {
    qobject_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(&canvas) + 1, bar);
}

} // namespace topple
