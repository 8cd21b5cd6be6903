#pragma once

#include <QToolBar>

namespace topple {

/// Shows the tools' actions as buttons in two columns. A separator among the actions begins a new group.
class ToolStrip : public QToolBar {
    Q_OBJECT

public:
    ToolStrip(const QList<QAction*>& tools, QWidget* parent);
};

} // namespace topple
