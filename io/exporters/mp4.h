#pragma once

#include "io/exporters/video.h"
#include "io/formats/disk.h"

#include <QProcess>
#include <QTemporaryFile>

namespace topple {

/// H.264 in 4:2:0, as slides and phones play it, through the ffmpeg program. The sides must be even.
class Mp4 : public Video {
public:
    Mp4(const QString& path, QSize size, int framesPerSecond);
    ~Mp4() override;

    void add(const QImage& picture) override;
    void finish() override;

private:
    [[noreturn]] void fail();

    QString path_;
    OutputFile file_;
    QTemporaryFile encoded_; ///< ffmpeg must be able to seek in what it writes.
    QProcess ffmpeg_;
};

} // namespace topple
