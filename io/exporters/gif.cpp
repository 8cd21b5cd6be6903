#include "io/exporters/video.h"
#include "io/formats/disk.h"
#include "model/workspace/qt_text.h"

#include <gif_lib.h>

#include <cmath>
#include <limits>

namespace topple {
namespace {

constexpr int kUnchanged = 255;

/// Colours fall into bins of six bits a channel.
class GifPalette {
public:
    void count(QRgb color) {
        Bin& bin = bins_[binOf(color)];
        if (bin.count++ == 0)
            used_.push_back(&bin);
        if (bin.votes == 0) // A majority vote keeps flat colours exact.
            bin.color = color;
        bin.votes += bin.color == color ? 1 : -1;
    }

    /// Begins with the commonest colour, and then always adds the one that is served worst so far. Only the root of a
    /// colour's count weighs in that, so that a small thing of its own colour is not lost beside a large gradient.
    std::array<GifColorType, 256> choose() {
        std::array<GifColorType, 256> colors{};
        std::vector<Candidate> candidates;
        candidates.reserve(used_.size());
        for (const Bin* bin : used_)
            candidates.push_back(
                {qRed(bin->color), qGreen(bin->color), qBlue(bin->color), std::sqrt(float(bin->count))});
        auto worst = std::ranges::max_element(candidates, {}, &Candidate::weight);
        for (int index = 0; index < kUnchanged && worst != candidates.end(); ++index) {
            const Candidate chosen = *std::exchange(worst, candidates.end());
            colors[index] = {GifByteType(chosen.red), GifByteType(chosen.green), GifByteType(chosen.blue)};
            float greatest = 0;
            for (auto each = candidates.begin(); each != candidates.end(); ++each) {
                if (const int gap = each->gapTo(chosen); gap < each->gap) {
                    each->gap = gap;
                    each->index = GifPixelType(index);
                }
                if (const float error = float(each->gap) * each->weight; error > greatest) {
                    greatest = error;
                    worst = each;
                }
            }
        }
        for (std::size_t i = 0; i < used_.size(); ++i)
            used_[i]->index = candidates[i].index;
        return colors;
    }

    GifPixelType indexOf(QRgb color) const { return bins_[binOf(color)].index; }

private:
    struct Bin {
        int count = 0;
        int votes = 0;
        QRgb color = 0;
        GifPixelType index = 0;
    };

    struct Candidate {
        int red;
        int green;
        int blue;
        float weight;
        int gap = std::numeric_limits<int>::max(); ///< The squared distance to the nearest colour of the palette.
        GifPixelType index = 0;

        int gapTo(const Candidate& other) const {
            const auto square = [](int value) { return value * value; };
            return square(red - other.red) + square(green - other.green) + square(blue - other.blue);
        }
    };

    static int binOf(QRgb color) { return qRed(color) >> 2 << 12 | qGreen(color) >> 2 << 6 | qBlue(color) >> 2; }

    std::vector<Bin> bins_ = std::vector<Bin>(1 << 18);
    std::vector<Bin*> used_;
};

const QRgb* pixelsOfLine(const QImage& image, int y) {
    return image.isNull() ? nullptr : reinterpret_cast<const QRgb*>(image.constScanLine(y));
}

/// A GIF that loops. Each frame holds what has changed, in 255 colours that are chosen for that.
class Gif : public Video {
public:
    /// Delays are in hundredths of a second, and browsers stretch those below two.
    static constexpr int kMaxFramesPerSecond = 50;

    Gif(const QString& path, QSize size, int framesPerSecond)
        : path_(path), file_(path), framesPerSecond_(framesPerSecond) {
        if (framesPerSecond > kMaxFramesPerSecond)
            throw FileError(toStd(path), fmt::format("a GIF can have at most {} frames a second", kMaxFramesPerSecond));
        const auto gather = [](GifFileType* gif, const GifByteType* bytes, int count) {
            static_cast<QByteArray*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
            return count;
        };
        gif_ = EGifOpen(&pending_, gather, nullptr);
        if (!gif_)
            throw std::bad_alloc();
        constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
        EGifSetGifVersion(gif_, true);
        EGifPutScreenDesc(gif_, size.width(), size.height(), 8, 0, nullptr);
        EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0");
        EGifPutExtensionBlock(gif_, kForever.size(), kForever.data());
        EGifPutExtensionTrailer(gif_);
    }

    ~Gif() override {
        if (gif_)
            EGifCloseFile(gif_, nullptr);
    }

    void add(const QImage& picture) override {
        GifPalette palette;
        QRect changed;
        for (int y = 0; y < picture.height(); ++y) {
            const QRgb* now = pixelsOfLine(picture, y);
            const QRgb* before = pixelsOfLine(previous_, y);
            int first = -1;
            int last = -1;
            for (int x = 0; x < picture.width(); ++x) {
                if (!before || now[x] != before[x]) {
                    palette.count(now[x]);
                    first = first < 0 ? x : first;
                    last = x;
                }
            }
            if (first >= 0)
                changed |= QRect(QPoint(first, y), QPoint(last, y));
        }
        if (changed.isEmpty())
            changed = {0, 0, 1, 1};

        const auto hundredthsAt = [this](std::int64_t frame) { return (200 * frame / framesPerSecond_ + 1) / 2; };
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false,
                                           int(hundredthsAt(frames_ + 1) - hundredthsAt(frames_)), kUnchanged};
        std::array<GifByteType, 4> extension{};
        require(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, int(EGifGCBToExtension(&control, extension.data())),
                                 extension.data()));
        std::array<GifColorType, 256> colors = palette.choose();
        const ColorMapObject map{int(colors.size()), 8, false, colors.data()};
        require(EGifPutImageDesc(gif_, changed.x(), changed.y(), changed.width(), changed.height(), false, &map));
        std::vector<GifPixelType> line(changed.width());
        for (int y = changed.top(); y <= changed.bottom(); ++y) {
            const QRgb* now = pixelsOfLine(picture, y);
            const QRgb* before = pixelsOfLine(previous_, y);
            for (int x = changed.left(); x <= changed.right(); ++x)
                line[x - changed.left()] = before && now[x] == before[x] ? kUnchanged : palette.indexOf(now[x]);
            require(EGifPutLine(gif_, line.data(), changed.width()));
        }
        file_.write(std::exchange(pending_, {}));
        previous_ = picture;
        ++frames_;
    }

    void finish() override {
        require(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
        file_.write(pending_);
        file_.commit();
    }

private:
    void require(int result) {
        if (result != GIF_OK)
            throw FileError(toStd(path_), fmt::format("cannot be written: {}",
                                                      GifErrorString(gif_ ? gif_->Error : E_GIF_ERR_CLOSE_FAILED)));
    }

    QString path_;
    OutputFile file_;
    QByteArray pending_; ///< Nothing may be thrown through giflib.
    GifFileType* gif_ = nullptr;
    int framesPerSecond_;
    std::int64_t frames_ = 0;
    QImage previous_;
};

} // namespace

std::unique_ptr<Video> makeGif(const QString& path, QSize size, int framesPerSecond) {
    return std::make_unique<Gif>(path, size, framesPerSecond);
}

} // namespace topple
