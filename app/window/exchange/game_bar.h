#pragma once

#include "io/attach/attached_game.h"
#include "widgets/common/panel_parts.h"

#include <QWidget>

class QPushButton;

namespace topple {

class Canvas;
class DocumentFile;
class NoticeBar;
class TaskRunner;

/// Attaches the workspace to a running game. The bar shows while there is a game or a recording, and has what can be
/// done with either.
class GameBar : public QWidget {
    Q_OBJECT

public:
    GameBar(Workspace& workspace, Canvas& canvas, DocumentFile& file, TaskRunner& tasks, NoticeBar& notice);

    void askToAttach();
    /// Replaces the open scene, and asks nothing. Returns false after saying why that failed.
    bool attach(const AttachOptions& options);
    /// The recording stays.
    void detach();

private:
    QPushButton* addButton(const char* name, const QString& text, const QString& tip, const std::function<void()>& act);
    void takeFrame(const RecordedFramePtr& frame);
    /// A run that goes on from a frame must not get the game's later bodies, so their shapes wait until it has ended.
    void takeDesign();
    void sendState();
    void goLive();
    void showStatus();

    Workspace& workspace_;
    Canvas& canvas_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    NoticeBar& notice_;
    std::unique_ptr<AttachedGame> game_;
    std::vector<std::function<void(Scene&)>> heldChanges_;
    std::int64_t lastRecordedStep_ = 0; ///< The playhead's, when it last showed the recording.
    bool fitsView_ = false;
    RefreshThrottle designs_{100, [this] { takeDesign(); }};

    NoteLabel* status_;
    QPushButton* pause_ = nullptr;
    QPushButton* step_ = nullptr;
    QPushButton* send_ = nullptr;
    QPushButton* live_ = nullptr;
    QPushButton* simulate_ = nullptr;
    QPushButton* back_ = nullptr;
    QPushButton* detach_ = nullptr;
    QPushButton* keep_ = nullptr;
};

} // namespace topple
