#include "io/exporters/exporter.h"
#include "io/exporters/shot.h"
#include "io/exporters/viewer_page.h"
#include "io/formats/disk.h"
#include "io/stream/codecs/compact_encoder.h"
#include "io/stream/codecs/wire_writer.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// The page decodes one reel at a time.
constexpr int kMessagesPerReel = 300;
constexpr qsizetype kLargestReel = 2 << 20;

QByteArray dataElement(const QByteArray& attributes, const QByteArray& bytes) {
    return "<script type=\"text/plain\" " + attributes + '>' + bytes.toBase64() + "</script>\n";
}

/// One HTML file: the viewer, and the compact stream of the run for resources/viewer/replay.js to play. All that comes
/// from the scene is in base64, so none of it can become markup.
class WebPage : public Exporter {
public:
    WebPage(const QString& path, const Shot& shot) : file_(path), shot_(shot) {
        file_.write(beginViewerPage(joinedViewerScript("replay_main"), "script-src 'unsafe-inline'"));
    }

    void add(Player& player) override {
        const World& world = player.design().world;
        const std::int64_t step = done_++;
        if (step < shot_.steps && shot_.framesBefore(step + 1, world) == shot_.framesBefore(step, world))
            return;
        Frame frame = shot_.frameOf(player);
        frame.speed = shot_.speed;
        frame.running = step < shot_.steps; // This sends the last step even if nothing moves.
        const std::chrono::milliseconds clock(1000 * step / world.stepsPerSecond);
        const Bounds camera = frame.world->scene.view.follow || frame.world->camera ? Bounds() : shot_.area;
        if (!encoder_.advance(frame, player.recording(), {.camera = camera}, clock))
            return;
        for (const Picture& picture : picturesOf(encoder_.scene())) {
            if (pictures_.insert(toQt(picture.key)).second)
                file_.write(dataElement("data-picture=\"" + toQt(picture.key).toUtf8().toBase64() + '"',
                                        toQtBytes(picture.bytes())));
        }
        if (reelMessages_ == kMessagesPerReel || reel_.size() > kLargestReel)
            writeReel();
        if (reelMessages_ == 0)
            reelStep_ = frame.step;
        reel_ +=
            toQtBytes(WireWriter().block(reelMessages_++ == 0 ? encoder_.keyframe(true) : encoder_.delta()).bytes());
        lastStep_ = frame.step;
    }

    void finish() override {
        writeReel();
        file_.write(kEndOfViewerPage);
        file_.commit();
    }

private:
    void writeReel() {
        file_.write(dataElement(QString(R"(data-first="%1" data-last="%2")").arg(reelStep_).arg(lastStep_).toUtf8(),
                                std::exchange(reel_, {})));
        reelMessages_ = 0;
    }

    OutputFile file_;
    Shot shot_;
    CompactEncoder encoder_;
    std::int64_t done_ = 0;
    std::set<QString> pictures_;
    /// Messages with their lengths, from a keyframe on.
    QByteArray reel_;
    int reelMessages_ = 0;
    std::int64_t reelStep_ = 0;
    std::int64_t lastStep_ = 0;
};

} // namespace

std::unique_ptr<Exporter> makeWebPage(const QString& path, const Shot& shot) {
    return std::make_unique<WebPage>(path, shot);
}

} // namespace topple
