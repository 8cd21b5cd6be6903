#pragma once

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

private:
    QScreen* screenToPresentOn() const;
    void start();

    Workspace& workspace_;
    Canvas& canvas_;
    SharePanel& share_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    QWidget& editor_;
    PresentWindow* presentation_ = nullptr;
};

} // namespace topple
