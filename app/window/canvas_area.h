#pragma once

#include "widgets/actions/canvas_actions.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/notice_bar.h"
#include "widgets/panels/timeline/find_bar.h"
#include "widgets/panels/timeline/transport_bar.h"

namespace topple {

/// The middle of the window: the scene's caption, the canvas with its notices, and the transport bar.
class CanvasArea : public QWidget {
public:
    CanvasArea(Workspace& workspace, QWidget* parent);

    /// Puts a bar directly below the canvas.
    void addBar(QWidget* bar);

    Canvas canvas;
    CanvasActions canvasActions;
    NoticeBar notice;
    FindBar find;
    TransportBar transport;
};

} // namespace topple
