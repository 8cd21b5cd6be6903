#pragma once

#include "widgets/common/panel_parts.h"

#include <QStatusBar>

namespace topple {

/// Shows the tool's hint, the cursor, body counts, the real-time factor and the viewers.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(Workspace& workspace);

    void setHint(const QString& hint);
    void setCursorPosition(Vec2 position);
    /// The count is negative while the scene is not shared.
    void setViewerCount(int count);

private:
    void showFrame();

    Workspace& workspace_;
    QLabel* hint_;
    QLabel* cursor_;
    QLabel* counts_;
    QLabel* pace_;
    QLabel* viewers_;
    /// Numbers that changed with every frame could not be read.
    RefreshThrottle frames_{200, [this] { showFrame(); }};
};

} // namespace topple
