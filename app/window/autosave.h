#pragma once

#include "model/run/workspace.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace topple {

/// The autosave of one editor. Whoever holds its lock owns its files.
class RecoveryFile {
public:
    /// A new one, for this editor.
    RecoveryFile();
    /// The newest one that an editor left behind when it crashed or was killed, or null.
    static std::unique_ptr<RecoveryFile> findAbandoned();

    QString scenePath() const { return stem_ + ".topple.json"; }
    /// The file that the work belongs to; empty if it was never saved.
    QString origin() const;
    QDateTime time() const;

    /// Throws FileError.
    void write(const SceneFile& file, const QString& origin) const;
    void remove() const;

private:
    explicit RecoveryFile(const QString& stem);

    QString stem_;
    QLockFile lock_;
};

/// Keeps unsaved work in a recovery file, written in the background, and removes that file when there is none.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Workspace& workspace);
    ~Autosave() override;

    void setOrigin(const QString& path) { origin_ = path; }
    /// Blocks until the recovery file is up to date. False if it could not be written.
    bool flush();

Q_SIGNALS:
    /// Once for each run of failures.
    void failed(const QString& reason);

private:
    void begin();
    bool finish();

    Workspace& workspace_;
    RecoveryFile file_;
    QString origin_;
    QTimer timer_;
    std::future<std::chrono::milliseconds> writing_; ///< Gives how long it took.
    bool failing_ = false;
};

} // namespace topple
