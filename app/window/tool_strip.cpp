#include "app/window/tool_strip.h"

#include <QAction>
#include <QGridLayout>
#include <QToolButton>

namespace topple {

ToolStrip::ToolStrip(const QList<QAction*>& tools, QWidget* parent) : QToolBar(tr("Tools"), parent) {
    constexpr int kColumns = 2;
    setObjectName("tools");
    setMovable(false);
    QGridLayout* group = nullptr;
    for (QAction* tool : tools) {
        if (tool->isSeparator()) {
            addSeparator();
            group = nullptr;
            continue;
        }
        if (!group) {
            auto* holder = new QWidget;
            group = new QGridLayout(holder);
            group->setContentsMargins({});
            group->setSpacing(1);
            addWidget(holder);
        }
        auto* button = new QToolButton;
        button->setDefaultAction(tool);
        button->setAutoRaise(true);
        button->setIconSize({22, 22});
        button->setFixedSize(32, 29); // At this size all tools fit on a screen that is 720 pixels high.
        group->addWidget(button, group->count() / kColumns, group->count() % kColumns);
    }
}

} // namespace topple
