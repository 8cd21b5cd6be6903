#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace topple {

/// Changes when the file does.
struct FileStamp {
    QDateTime modified;
    qint64 size = 0;

    bool operator==(const FileStamp&) const = default;

    static FileStamp of(const QString& path) {
        const QFileInfo file(path);
        return {file.lastModified(), file.size()};
    }
};

/// How often files are looked at. Unlike notifications, this works on every disk and for every way of saving.
inline constexpr int kFileWatchMilliseconds = 500;

} // namespace topple
