#pragma once

#include "app/window/files/autosave.h"
#include "app/window/files/file_stamp.h"
#include "io/formats/base/format.h"

#include <QTimer>

namespace topple {

class NoticeBar;
class PictureOffers;
class TaskRunner;
class Viewport;

/// Returns the file's name without its folder and endings.
QString sceneNameOf(const QString& path);

/// The file of the open scene. This opens, saves, backs up and watches it, and asks the questions that go with that.
/// Whatever fails says why, and leaves the scene and the file as they were.
class DocumentFile : public QObject {
    Q_OBJECT

public:
    DocumentFile(Workspace& workspace, const Viewport& viewport, TaskRunner& tasks, NoticeBar& notice,
                 PictureOffers& pictures);

    /// The path is empty until the scene has a file in Topple's own format.
    const QString& path() const { return origin_.path; }
    const Origin& origin() const { return origin_; }
    /// The scene was read from this folder or saved in it, whatever its format.
    const QString& folder() const { return folder_; }
    /// The name appears in titles and in suggested file names.
    const QString& name() const { return name_; }
    bool hasSavedSinceOpening() const { return saved_; }

    // These three first ask about unsaved work.
    void newScene();
    bool open(const QString& path);
    bool openExample(const QString& path);
    /// Opens a scene that was read earlier from the origin, and asks nothing.
    void show(const SceneFile& file, const Origin& origin, const QString& name);
    /// Offers the work of an editor that crashed or was killed. Returns true if the user recovers it.
    bool offerRecovery();

    /// Returns true if nothing unsaved would be lost, or the user accepts the loss.
    bool mayDiscard();
    /// Asks the same before the editor closes, and removes the backup if the answer is yes.
    bool mayClose();

    bool save();
    bool saveAs(const QString& path);
    /// Switching this on also makes the present view the one that the scene opens with.
    void setSavesDesignOnly(bool isOn);
    /// Writes what select() keeps of the scene and its present moment. The path does not become the scene's file.
    bool write(const QString& path, const Format& format, const std::function<SceneFile(SceneFile)>& select,
               const FormatOptions& options = {});
    /// Shows a file dialog that suggests the scene's name followed by the tag. A name without a suffix gets this one.
    QString askWhereToSave(const QString& title, const QString& filter, const QString& suffix, const QString& tag = {});

    /// Makes the field that has the focus commit what was typed into it.
    void commitTyping();
    /// Includes a script's uncommitted text in the backup. Null ends that.
    void backUpTyping(const Script* typed) { autosave_.setTyping(typed); }

Q_SIGNALS:
    void nameChanged();

private:
    /// Returns the file's format, or null if it could not be read. Paths in the file are relative to the folder.
    const Format* load(const QString& path, const QString& folder);
    void offerReload();
    bool mayOverwriteOwnFile();
    void setFile(const Origin& origin, const QString& name);

    Workspace& workspace_;
    const Viewport& viewport_;
    TaskRunner& tasks_;
    NoticeBar& notice_;
    PictureOffers& pictures_;
    Autosave autosave_;
    Origin origin_;
    QString folder_;
    QString name_;
    FileStamp offeredStamp_;
    QTimer watch_;
    bool saved_ = false;
};

} // namespace topple
