#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace topple {

/// A file's time and size, which change when the file does.
struct FileStamp {
    QDateTime modified;
    qint64 size = 0;

    bool operator==(const FileStamp&) const = default;

    static FileStamp of(const QString& path) {
        const QFileInfo file(path);
        return {file.lastModified(), file.size()};
    }
};

/// The file that a scene belongs to, and its stamp when the scene was last read from it or written to it.
struct Origin {
    QString path;
    FileStamp stamp;

    static Origin of(const QString& path) { return {QFileInfo(path).absoluteFilePath(), FileStamp::of(path)}; }
};

/// Files are polled at this interval. Unlike notifications, polling works on every disk and for every way of saving.
inline constexpr int kFileWatchMilliseconds = 500;

} // namespace topple
