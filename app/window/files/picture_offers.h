#pragma once

#include "io/formats/picture_files.h"

namespace topple {

class NoticeBar;
class TaskRunner;
class Workspace;

/// Offers, one notice after the other, what only the user can decide about a scene's pictures: to allow a folder, to
/// replace embedded pictures by their files, and to look for missing ones.
class PictureOffers {
public:
    PictureOffers(Workspace& workspace, TaskRunner& tasks, NoticeBar& notice)
        : workspace_(workspace), tasks_(tasks), notice_(notice) {}

    /// Shows the first offer, with the report as its details, or else the report under the summary. The folder is that
    /// of the scene that names the files. Returns false if there is nothing to say.
    bool show(const QString& summary, const Report& report, const std::vector<PendingPicture>& pending = {},
              const QString& folder = {});
    void askToFind();

private:
    /// Takes the chosen files as one edit, and goes on to the next offer.
    void take(const std::vector<PendingPicture>& chosen, const std::vector<PendingPicture>& rest,
              const QString& folder);
    /// Changes a copy of the design's images in the background, and commits them.
    bool changeImages(const QString& title, const std::function<void(Scene&)>& change);

    Workspace& workspace_;
    TaskRunner& tasks_;
    NoticeBar& notice_;
};

/// Reads a picture again when its file changes, for as long as the owner lives.
void watchPictures(Workspace& workspace, QObject* owner);

} // namespace topple
