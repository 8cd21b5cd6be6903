#pragma once

#include "app/window/exchange/kept_run.h"

#include <QObject>

class QMenu;
class QScreen;
class QWidget;

namespace topple {

class Canvas;
class DocumentFile;
class PresentWindow;
class SharePanel;
class TaskRunner;
class Workspace;

/// Starts and ends presenting in full screen, and tells viewers which area the presenter sees.
class Presenter : public QObject {
    Q_OBJECT

public:
    Presenter(Workspace& workspace, Canvas& canvas, SharePanel& share, DocumentFile& file, TaskRunner& tasks);
    ~Presenter() override;

    void fillMenu(QMenu& menu);
    /// Ends the presentation, if there is one.
    void stop();
    /// Returns a run for each time that a slide was shown and played, in order.
    const std::vector<KeptRun>& runsOfLastTalk() const { return runs_; }

Q_SIGNALS:
    /// A talk with slides has ended, and has left runs to export.
    void talkEnded();

private:
    QScreen* screenToPresentOn() const;
    void start();
    /// Keeps the run of the slide on show, which began at that step, if it has been played.
    void keepRun(std::int64_t firstStep);

    Workspace& workspace_;
    Canvas& canvas_;
    SharePanel& share_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    QWidget& editor_;
    PresentWindow* presentation_ = nullptr;
    std::vector<KeptRun> runs_;
};

} // namespace topple
