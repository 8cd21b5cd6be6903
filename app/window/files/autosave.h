#pragma once

#include "app/window/files/file_stamp.h"
#include "model/workspace/workspace.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <atomic>

namespace topple {

/// The autosave of one editor. Whoever holds its lock owns its files.
class RecoveryFile {
public:
    /// Makes a new recovery file for this editor.
    RecoveryFile();
    /// Returns the newest one that an editor left behind when it crashed or was killed, or null.
    static std::unique_ptr<RecoveryFile> findAbandoned();

    QString scenePath() const { return stem_ + ".topple.json"; }
    /// Returns the file that the work belongs to, which is empty if the work was never saved.
    Origin origin() const;
    QDateTime time() const;

    /// Throws FileError.
    void write(const SceneFile& file, const Origin& origin) const;
    void remove() const;

private:
    explicit RecoveryFile(const QString& stem);

    QString stem_;
    QLockFile lock_;
};

/// Keeps unsaved work in a recovery file, written in the background. Only saving the work or discard() removes that
/// file: the editor may be ending because something went wrong.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Workspace& workspace);
    ~Autosave() override;

    void setOrigin(const Origin& origin) { origin_ = origin; }
    /// Makes the backup hold this script in place of the design's script with the same id. Null ends that.
    void setTyping(const Script* typed);
    /// Blocks until the recovery file has the present design. Returns false if it could not be written.
    bool flush();
    void discard();

Q_SIGNALS:
    /// Is emitted once for each series of failures.
    void failed(const QString& reason);
    /// A backup has succeeded after a failure.
    void resumed();

private:
    void schedule();
    void begin();
    /// This function and the next run on the writing thread.
    void backUp(SceneFile work, std::future<Moment> moment, const Origin& origin);
    void write(const SceneFile& work, const Origin& origin);
    void noteOutcome(const QString& failure, std::chrono::milliseconds cost);
    void finishWriting();

    Workspace& workspace_;
    RecoveryFile file_;
    Origin origin_;
    std::optional<Script> typed_;
    QTimer timer_;
    std::chrono::milliseconds delay_;
    std::future<void> writing_;
    std::atomic<bool> awaitsMoment_ = false;
    std::atomic<bool> written_ = false;
    bool failing_ = false;
};

} // namespace topple
