#pragma once

#include "app/window/files/file_stamp.h"
#include "io/formats/picture_files.h"
#include "model/workspace/workspace.h"

namespace topple {

class DocumentFile;
class TaskRunner;

/// Takes the workspace through the slides of the open scene. Every file is read beforehand, so that nothing can fail in
/// front of the audience.
class SlideShow {
public:
    SlideShow(Workspace& workspace, DocumentFile& file, TaskRunner& tasks)
        : workspace_(workspace), file_(file), tasks_(tasks) {}

    /// Reads the slides. Returns false, with the reason shown, if one cannot be read or the user keeps unsaved work.
    bool prepare();
    int count() const { return int(slides_.size()); }
    int index() const { return index_; }
    /// Returns the step at which the slide on show began. It is empty until a slide is shown.
    std::optional<std::int64_t> firstStep() const { return firstStep_; }
    /// Does nothing if the index is out of range, or if the user keeps unsaved work.
    void goTo(int index);
    /// Brings back the scene that holds the list, with its controls as they were. Offers to save the trials that other
    /// scenes have gained.
    void end();

private:
    struct Source {
        SceneFile file;
        Origin origin; ///< The origin is empty unless the scene can be saved there.
        QString name;
        bool hasNewTrials = false; ///< The talk has added rows that are not saved.
    };

    /// Asks whether the files may be read, and remembers a yes. Returns true at once if there are none.
    bool mayRead(const QString& text, QStringList outside) const;
    /// Asks for the pictures that the slides name but are not allowed yet, and reads them.
    bool takeLackingPictures(const std::map<QString, std::vector<PendingPicture>>& lacking);
    bool hasOnlyNewTrials() const;
    void offerToSaveTrials(const Source& source);
    bool switchTo(const QString& file);

    Workspace& workspace_;
    DocumentFile& file_;
    TaskRunner& tasks_;
    std::vector<Slide> slides_;
    std::map<QString, Source> sources_; ///< The key is Slide::file.
    QString open_;
    SceneFile asOpened_;
    int index_ = 0;
    std::optional<std::int64_t> firstStep_;
    bool homeIsUnsaved_ = false;
};

} // namespace topple
