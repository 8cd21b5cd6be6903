#include "io/exporters/video.h"
#include "io/formats/disk.h"
#include "model/workspace/qt_text.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace topple {
namespace {

/// H.264 in 4:2:0, as slides and phones play it, through the ffmpeg program. The sides must be even.
class Mp4 : public Video {
public:
    Mp4(const QString& path, QSize size, int framesPerSecond) : path_(path), file_(path) {
        const QString program = QStandardPaths::findExecutable("ffmpeg");
        if (program.isEmpty())
            throw FileError(toStd(path), "MP4 needs the ffmpeg program, which is not installed (Debian: apt install "
                                         "ffmpeg); GIF and HTML do not");
        if (size.width() % 2 != 0 || size.height() % 2 != 0)
            throw FileError(toStd(path), fmt::format("an MP4's width and height must be even, not {} and {}",
                                                     size.width(), size.height()));
        // The video waits beside its file, since the temporary folder is often small.
        if (file_.replacesFile())
            encoded_.setFileTemplate(QFileInfo(path).absoluteDir().filePath(".topple-XXXXXX"));
        if (!encoded_.open())
            throw FileError(toStd(path),
                            fmt::format("no temporary file can be made: {}", toStd(encoded_.errorString())));
        // Without -xerror, ffmpeg exits with 0 when the end of its file cannot be written.
        const QString arguments =
            QString("-v error -xerror -y -f rawvideo -pixel_format %1 -video_size %2x%3 -framerate %4 -i - "
                    "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p "
                    "-c:v libx264 -preset veryfast -crf 20 -profile:v main "
                    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
                    "-movflags +faststart -f mp4")
                .arg(QSysInfo::ByteOrder == QSysInfo::LittleEndian ? "bgr0" : "0rgb")
                .arg(size.width())
                .arg(size.height())
                .arg(framesPerSecond);
        ffmpeg_.start(program, arguments.split(' ') << "file:" + encoded_.fileName());
        if (!ffmpeg_.waitForStarted())
            fail();
    }

    ~Mp4() override {
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    void add(const QImage& picture) override {
        ffmpeg_.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
        while (ffmpeg_.bytesToWrite() > 0 ||
               ffmpeg_.state() != QProcess::Running) { // QProcess would buffer without limit.
            if (!ffmpeg_.waitForBytesWritten(120'000))
                fail();
        }
    }

    void finish() override {
        ffmpeg_.closeWriteChannel();
        if (!ffmpeg_.waitForFinished(600'000) || ffmpeg_.exitStatus() != QProcess::NormalExit ||
            ffmpeg_.exitCode() != 0)
            fail();
        while (!encoded_.atEnd()) {
            const QByteArray chunk = encoded_.read(1 << 20);
            if (chunk.isEmpty())
                throw FileError(toStd(path_),
                                fmt::format("the video cannot be read back: {}", toStd(encoded_.errorString())));
            file_.write(chunk);
        }
        file_.commit();
    }

private:
    [[noreturn]] void fail() {
        ffmpeg_.waitForFinished(1000);
        const QString said = QString::fromLocal8Bit(ffmpeg_.readAllStandardError()).simplified().left(400);
        throw FileError(toStd(path_),
                        fmt::format("ffmpeg failed: {}", toStd(said.isEmpty() ? ffmpeg_.errorString() : said)));
    }

    QString path_;
    OutputFile file_;
    QTemporaryFile encoded_; ///< ffmpeg must be able to seek in what it writes.
    QProcess ffmpeg_;
};

} // namespace

std::unique_ptr<Video> makeMp4(const QString& path, QSize size, int framesPerSecond) {
    return std::make_unique<Mp4>(path, size, framesPerSecond);
}

} // namespace topple
