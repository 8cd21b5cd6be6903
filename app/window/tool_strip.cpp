#include "app/window/menus.h"
#include "io/tr.h"
#include "widgets/common/layouts.h"

#include <QAction>
#include <QGridLayout>
#include <QToolBar>
#include <QToolButton>

namespace topple {

QToolBar* newToolStrip(const QList<QAction*>& tools) {
    constexpr int kColumns = 2;
    QToolBar* strip = named("tools", new QToolBar(tr("Tools")));
    strip->setMovable(false);
    QGridLayout* group = nullptr;
    for (QAction* tool : tools) {
        if (tool->isSeparator()) {
            strip->addSeparator();
            group = nullptr;
            continue;
        }
        if (!group) {
            auto* holder = new QWidget;
            group = new QGridLayout(holder);
            group->setContentsMargins({});
            group->setSpacing(1);
            strip->addWidget(holder);
        }
        auto* button = new QToolButton;
        button->setDefaultAction(tool);
        button->setAutoRaise(true);
        button->setIconSize({22, 22});
        button->setFixedSize(32, 29); // At this size all tools fit on a screen that is 720 pixels high.
        group->addWidget(button, group->count() / kColumns, group->count() % kColumns);
    }
    return strip;
}

} // namespace topple
