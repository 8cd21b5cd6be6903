#pragma once

#include "widgets/tools/tool.h"

#include <QKeySequence>

namespace topple {

struct ToolInfo {
    QString name; ///< Its action is "tool.NAME" and its icon "tool-NAME".
    QString title;
    QKeySequence shortcut;
    QString hint;
    std::function<std::unique_ptr<Tool>(Stage&)> make;
    bool startsGroup = false;
};

/// In the order of the tool strip. The first is the one to start with and to escape to.
const std::vector<ToolInfo>& allTools();

} // namespace topple
