#pragma once

#include "io/formats/disk.h"

namespace topple {

/// The file that a scene belongs to, and its stamp when the scene was last read from it or written to it.
struct Origin {
    QString path;
    FileStamp stamp;

    static Origin of(const QString& path) { return {QFileInfo(path).absoluteFilePath(), FileStamp::of(path)}; }
};

/// Files are polled at this interval. Unlike notifications, polling works on every disk and for every way of saving.
inline constexpr int kFileWatchMilliseconds = 500;

} // namespace topple
