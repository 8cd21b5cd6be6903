#pragma once

#include "app/window/autosave.h"
#include "app/window/export_dialog.h"
#include "app/window/file_stamp.h"
#include "app/window/picture_offers.h"
#include "io/formats/base/format.h"

#include <QTimer>

class QWidget;

namespace topple {

class Canvas;
class NoticeBar;
struct Progress;

/// Without its folder and endings.
QString sceneNameOf(const QString& path);

/// Everything between the workspace and files, with the questions that go with it. Whatever fails says why, and
/// leaves the open scene and the file as they were.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(Workspace& workspace, QWidget& window, Canvas& canvas, NoticeBar& notice);

    /// Empty until the scene has a file in Topple's own format.
    const QString& path() const { return path_; }
    const QString& folder() const { return folder_; }
    /// For titles and suggested file names.
    const QString& name() const { return name_; }
    static QStringList recentFiles();

    // These first ask about unsaved work.
    void newScene();
    bool open(const QString& path);
    bool openExample(const QString& path);
    /// True if nothing unsaved would be lost, or the user accepts the loss.
    bool mayDiscard();
    /// The same, for the end of the editor: if so, the backup goes too.
    bool mayClose();
    /// Offers the work of an editor that crashed or was killed. True if it was taken.
    bool offerRecovery();

    /// Adds a scene of any format, or a picture, to the open one: at the point, or else in view.
    bool insert(const QString& path, std::optional<Vec2> at = {});
    void askToFindPictures() { pictures_.askToFind(); }
    /// Asks the user to allow the slides that lie outside the scene's folder. False if any stays barred.
    bool mayReadSlides(const std::vector<Slide>& slides);

    bool save();
    bool saveAs(const QString& path);
    /// A copy, which does not become the scene's file.
    bool saveDesignOnly(const QString& path);
    /// Asks how and where.
    bool askToExport(const Format& format, bool selectionOnly);
    bool exportScene(const ExportJob& job);
    /// Of the open scene, if there was one.
    const std::optional<ExportJob>& lastExport() const { return lastExport_; }
    bool exportPicture(const QString& path, const QByteArray& bytes);
    bool applyStateFrom(const QString& path);

    /// Shows a file dialog. The suffix is added to a name that has none.
    /// The tag sets the suggested name apart from the scene's own.
    QString askWhereToSave(const QString& title, const QString& filter, const QString& suffix, const QString& tag = {});
    /// The patterns are offered beside those of scenes.
    QString askWhatToOpen(const QString& title, const QString& patterns = {});
    /// Asks how and where, and records a stretch of the run.
    bool askToExportRun();
    void askToExportStill();
    /// Opens a scene that was read when its file had that stamp, and asks nothing.
    void show(const SceneFile& file, const Origin& origin, const QString& name);
    Origin origin() const { return {path_, stamp_}; }
    /// Has the backup hold a script's text that has not been handed to the run yet. Null ends that.
    void backUpTyping(const Script* typed) { autosave_.setTyping(typed); }
    bool hasSavedSinceOpening() const { return saved_; }

    /// Runs it, and shows why it failed under the title.
    bool succeeds(const QString& failureTitle, const std::function<void()>& work);
    /// The same in the background.
    bool attempt(const QString& label, const QString& failureTitle, const std::function<void()>& work,
                 Progress* progress = nullptr);
    void showError(const QString& title, const QStringList& lines);

Q_SIGNALS:
    void nameChanged();
    void lastExportChanged();

private:
    /// Returns the file's format, or null if it could not be read. The names in it count from the folder.
    const Reader* load(const QString& path, const QString& folder);
    void offerReload();
    bool write(const QString& path, const Format& format, const std::function<SceneFile(SceneFile)>& shape,
               const FormatOptions& options = {});
    void commitTyping();
    bool mayOverwriteOwnFile();
    void setFile(const Origin& origin, const QString& name);

    Workspace& workspace_;
    QWidget& window_;
    Canvas& canvas_;
    NoticeBar& notice_;
    Autosave autosave_;
    PictureOffers pictures_;
    QString path_;
    QString folder_; ///< That the open scene was read from or saved in, whatever its format.
    QString name_;
    std::optional<ExportJob> lastExport_;
    FileStamp stamp_; ///< Of the file, when it was last read or written here.
    FileStamp offeredStamp_;
    QTimer watch_;
    bool isBusy_ = false;
    bool saved_ = false;
};

} // namespace topple
