#pragma once

#include "io/exporters/exporter.h"
#include "io/exporters/shot.h"
#include "widgets/style/theme.h"

#include <QSize>

namespace topple {

inline constexpr int kSmallestPictureSide = 16;
inline constexpr int kLargestPictureSide = 8192;
/// The endings of the files that a run can be recorded as.
inline const QStringList kRecordingEndings{"mp4", "gif", "html"};

/// Writes an MP4, a GIF or a web page, as the ending says. A page has no size or theme of its own. Throws FileError.
std::unique_ptr<Exporter> makeRecorder(const QString& path, const QString& ending, const Shot& shot, QSize size,
                                       const Theme& theme);
int usualFramesPerSecond(const QString& ending);

} // namespace topple
