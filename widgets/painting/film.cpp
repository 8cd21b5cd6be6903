#include "widgets/painting/film.h"

#include "io/exporters/video.h"
#include "widgets/painting/follower.h"
#include "widgets/painting/render.h"
#include "widgets/painting/scene_painter.h"

namespace topple {
namespace {

/// Paints the steps on which video frames fall. The last step is left out, so that a loop is seamless.
class Film : public Exporter {
public:
    Film(std::unique_ptr<Video> video, const Shot& shot, QSize size, const Theme& theme)
        : video_(std::move(video)), shot_(shot), size_(size), theme_(theme) {}

    void add(Player& player) override {
        const std::int64_t due =
            shot_.framesBefore(std::min(++done_, std::max<std::int64_t>(shot_.steps, 1)), player.design().world);
        if (frames_ >= due)
            return;
        const Frame frame = shot_.frameOf(player);
        shot_.area = follower_.follow(*frame.world, shot_.area).value_or(shot_.area);
        auto [picture, camera] = blankPicture(size_, shot_.area);
        if (picture.isNull())
            throw std::bad_alloc();
        painter_.paint(picture, *frame.world, camera, theme_, false, frame.ghost.get());
        for (; frames_ < due; ++frames_)
            video_->add(picture);
    }

    void finish() override { video_->finish(); }

private:
    std::unique_ptr<Video> video_;
    Shot shot_;
    QSize size_;
    Theme theme_;
    ScenePainter painter_;
    Follower follower_;
    std::int64_t done_ = 0;
    std::int64_t frames_ = 0;
};

} // namespace

std::unique_ptr<Exporter> makeRecorder(const QString& path, const QString& ending, const Shot& shot, QSize size,
                                       const Theme& theme) {
    if (ending == "html")
        return makeWebPage(path, shot);
    if (ending == "gif")
        return std::make_unique<Film>(makeGif(path, size, shot.framesPerSecond), shot, size, theme);
    return std::make_unique<Film>(makeMp4(path, size, shot.framesPerSecond), shot, size, theme);
}

int usualFramesPerSecond(const QString& ending) {
    return ending == "html" ? 60 : ending == "gif" ? 25 : 30;
}

} // namespace topple
