#pragma once

#include "app/window/file_stamp.h"
#include "model/workspace/workspace.h"

namespace topple {

class FileController;

/// Takes the workspace through the slides of the open scene. Every file is read beforehand, so that nothing can fail in
/// front of the room.
class Talk {
public:
    Talk(Workspace& workspace, FileController& files) : workspace_(workspace), files_(files) {}

    /// False, with the reason shown, if a slide cannot be had or unsaved work is in the way.
    bool prepare();
    int count() const { return int(slides_.size()); }
    int index() const { return index_; }
    /// Stays where it is beyond either end, and if the user keeps unsaved work.
    void goTo(int index);
    /// Brings back the scene that holds the list, with its controls as they were.
    void end();

private:
    struct Source {
        SceneFile file;
        Origin origin; ///< Empty unless it can be saved there.
        QString name;
    };

    bool switchTo(const QString& file);

    Workspace& workspace_;
    FileController& files_;
    std::vector<Slide> slides_;
    std::map<QString, Source> sources_; ///< By Slide::file.
    QString open_;
    int index_ = 0;
    bool homeIsUnsaved_ = false;
};

} // namespace topple
