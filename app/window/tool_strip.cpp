#include "app/window/tool_strip.h"

#include "widgets/actions/canvas_actions.h"
#include "widgets/common/layouts.h"
#include "widgets/common/panel_parts.h"
#include "widgets/tools/registry.h"

#include <QMenu>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace topple {
namespace {

QString firstWordOf(const QAction* tool) {
    return tool->iconText().section(' ', 0, 0);
}

QToolButton* newFamilyButton(const QList<QAction*>& tools) {
    auto* button = new QToolButton;
    button->setAutoRaise(true);
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({20, 20});
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    if (tools.size() > 1) {
        button->setMenu(new QMenu(button));
        button->menu()->addActions(tools);
        button->setPopupMode(QToolButton::MenuButtonPopup);
    }
    const auto show = [button, tools](QAction* tool) {
        QStringList others;
        for (const QAction* other : tools) {
            if (other != tool)
                others << firstWordOf(other);
        }
        button->setProperty("tool", QVariant::fromValue(tool));
        button->setIcon(tool->icon());
        button->setText(firstWordOf(tool));
        button->setChecked(tool->isChecked());
        button->setStatusTip(tool->statusTip());
        button->setToolTip(others.isEmpty() ? tool->toolTip()
                                            : tr("%1\nUnder the arrow: %2").arg(tool->toolTip(), others.join(", ")));
    };
    const QString setting = "tools/" + tools.front()->objectName();
    const auto last = std::ranges::find(tools, QSettings().value(setting).toString(), &QObject::objectName);
    show(last == tools.end() || tools.front()->isChecked() ? tools.front() : *last);
    for (QAction* tool : tools) {
        QObject::connect(tool, &QAction::toggled, button, [button, tool, show, setting](bool isChosen) {
            if (isChosen)
                QSettings().setValue(setting, tool->objectName());
            if (isChosen || button->property("tool").value<QAction*>() == tool)
                show(tool);
        });
    }
    QObject::connect(button, &QToolButton::clicked, button, [button] {
        button->setChecked(true);
        button->property("tool").value<QAction*>()->trigger();
    });
    return button;
}

} // namespace

QToolBar* newToolStrip(const CanvasActions& actions) {
    constexpr int kIconAndArrowWidth = 48;
    auto* page = new QWidget;
    QVBoxLayout* column = tightColumnIn(page);
    column->setSpacing(1);
    int widestWord = 0;
    for (const ToolFamily& family : toolFamilies()) {
        if (!family.heading.isEmpty()) {
            auto* heading = new NoteLabel;
            heading->setNote(family.heading);
            heading->setContentsMargins(5, 9, 0, 2);
            column->addWidget(heading);
        }
        QList<QAction*> tools;
        for (const QString& name : family.tools) {
            tools << actions.findChild<QAction*>("tool." + name);
            widestWord = std::max(widestWord, page->fontMetrics().horizontalAdvance(firstWordOf(tools.back())));
        }
        column->addWidget(newFamilyButton(tools));
    }
    page->setFixedWidth(widestWord + kIconAndArrowWidth);
    QToolBar* strip = named("tools", new QToolBar(tr("Tools")));
    strip->setMovable(false);
    strip->addWidget(page);
    return strip;
}

} // namespace topple
