#pragma once

#include "model/workspace/workspace.h"

#include <QToolBar>

class QComboBox;
class QLabel;

namespace topple {

class Scrubber;

/// Holds the buttons to play, step and reset, the speed and the timeline.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    explicit TransportBar(Workspace& workspace, QWidget* parent = nullptr);

    /// Returns the actions in menu order, with null for a separator.
    const QList<QAction*>& menuActions() const { return menuActions_; }

private:
    void createActions();
    void showFrame();

    Workspace& workspace_;
    Scrubber* scrubber_;
    QLabel* clock_;
    QComboBox* speed_;
    QAction* play_ = nullptr;
    QAction* stepBack_ = nullptr;
    QAction* cancelSeek_ = nullptr;
    QAction* setAsStart_ = nullptr;
    QList<QAction*> menuActions_;
    FramePtr shown_;
};

} // namespace topple
