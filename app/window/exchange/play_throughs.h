#pragma once

class QMenu;

namespace topple {

class DocumentFile;
class NoticeBar;
class TaskRunner;
class Workspace;

/// Saves what the player has done in the present run to a file, and plays such a file.
class PlayThroughs {
public:
    PlayThroughs(Workspace& workspace, DocumentFile& file, TaskRunner& tasks, NoticeBar& notice)
        : workspace_(workspace), file_(file), tasks_(tasks), notice_(notice) {}

    void fillMenu(QMenu& menu);

private:
    void save();
    void play();

    Workspace& workspace_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    NoticeBar& notice_;
};

} // namespace topple
