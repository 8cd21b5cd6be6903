#pragma once

#include <QImage>

#include <memory>

namespace topple {

/// Takes pictures of one size, in Format_RGB32. Its file takes its place on finish(); without that, nothing is left.
/// Every function throws FileError.
class Video {
public:
    virtual ~Video() = default;

    virtual void add(const QImage& picture) = 0;
    virtual void finish() = 0;
};

/// The sides of an MP4 must be even.
std::unique_ptr<Video> makeMp4(const QString& path, QSize size, int framesPerSecond);
std::unique_ptr<Video> makeGif(const QString& path, QSize size, int framesPerSecond);

} // namespace topple
