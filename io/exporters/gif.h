#pragma once

#include "io/exporters/video.h"
#include "io/formats/disk.h"

struct GifFileType;

namespace topple {

/// A GIF that loops. Each frame holds what has changed, in 255 colours that are chosen for that.
class Gif : public Video {
public:
    /// Delays are in hundredths of a second, and browsers stretch those below two.
    static constexpr int kMaxFramesPerSecond = 50;

    Gif(const QString& path, QSize size, int framesPerSecond);
    ~Gif() override;

    void add(const QImage& picture) override;
    void finish() override;

private:
    void require(int result);

    QString path_;
    OutputFile file_;
    QByteArray pending_; ///< Nothing may be thrown through giflib.
    GifFileType* gif_ = nullptr;
    int framesPerSecond_;
    std::int64_t frames_ = 0;
    QImage previous_;
};

} // namespace topple
