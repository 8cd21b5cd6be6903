#include "io/stream/server/stream_worker.h"

#include "io/stream/compressed_module.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

#include <atomic>

namespace topple {

namespace {

constexpr std::chrono::milliseconds kCheckUpInterval{250};
/// The worker looks for the next frame from this long before it is due, and this often, and so keeps in phase with the
/// simulation without depending on the window's thread for a signal.
constexpr double kFrameLookAhead = 3;
constexpr double kFramePollInterval = 3;

std::uint32_t newViewerId() {
    // All servers share one counter, as a run's timeline may still hold the grabs of an earlier server.
    static std::atomic<std::uint32_t> last = kLocalHand;
    return ++last;
}

} // namespace

StreamWorker::StreamWorker(Simulation& simulation, const StreamOptions& options)
    : simulation_(simulation), stallTime_(options.stallTime),
      presentation_{.interactive = true, .playAllowed = options.playAllowed},
      audience_(simulation, options.playAllowed), listener_(simulation, options),
      frameInterval_(1000.0 / options.rate) {
    clock_.start();
    frameTimer_.setSingleShot(true);
    frameTimer_.setTimerType(Qt::PreciseTimer);
    connect(&frameTimer_, &QTimer::timeout, this, &StreamWorker::tick);
    connect(&checkTimer_, &QTimer::timeout, this, &StreamWorker::checkUp);
    connect(&listener_, &Listener::subscribed, this, &StreamWorker::admit);
    checkTimer_.start(kCheckUpInterval);
}

void StreamWorker::setGrabsAllowed(bool allowed) {
    presentation_.grabsAllowed = allowed;
    for (const auto& subscriber : subscribers_)
        subscriber->setGrabsAllowed(allowed);
}

void StreamWorker::setPlayAllowed(bool allowed) {
    presentation_.playAllowed = allowed;
    audience_.setPlayAllowed(allowed);
}

void StreamWorker::setCopiesAllowed(bool allowed) {
    presentation_.copiesAllowed = allowed;
    presentation_.runsAllowed = allowed && !compressedModule().isEmpty();
    listener_.routes().setCopiesAllowed(allowed);
}

void StreamWorker::drop(std::uint32_t viewer) {
    for (const auto& subscriber : subscribers_) {
        if (subscriber->id() != viewer)
            continue;
        if (!subscriber->browser().isEmpty())
            droppedBrowsers_.insert(subscriber->browser());
        subscriber->drop();
    }
}

void StreamWorker::publishTo(const QUrl& url) {
    if (const std::unique_ptr<RelayPublisher> earlier = std::move(relay_))
        earlier->leave();
    if (url.isEmpty())
        return;
    relay_ = std::make_unique<RelayPublisher>(url, listener_.routes());
    if (!frameTimer_.isActive())
        tick();
}

void StreamWorker::admit(QWebSocket* webSocket, MeteredSocket* socket, Subscription subscription,
                         const QByteArray& browser) {
    Subscriber& subscriber = *subscribers_.emplace_back(
        std::make_unique<Subscriber>(newViewerId(), webSocket, socket, subscription, browser, simulation_, audience_));
    if (droppedBrowsers_.contains(browser))
        return subscriber.drop();
    subscriber.setGrabsAllowed(presentation_.grabsAllowed);
    if (!frameTimer_.isActive())
        tick();
    socket->flush(); // The handshake's answer would count as a backlog.
    subscriber.serve(messages_);
}

bool StreamWorker::isStepDue(double now) const {
    return lastFrame_ && lastFrame_->running && !lastFrame_->atRest && now - lastFrameAt_ < 2 * frameInterval_;
}

void StreamWorker::takeFrame(double now) {
    FramePtr frame = simulation_.frame();
    // An input between two steps makes a frame too, which must not take the place of the step that is about to come.
    if (frame == lastFrame_ || (isStepDue(now) && frame->running && frame->step == lastFrame_->step))
        return;
    lastFrame_ = std::move(frame);
    lastFrameAt_ = now;
    nextFrameFrom_ = std::max(nextFrameFrom_, now - kFrameLookAhead) + frameInterval_;
}

void StreamWorker::tick() {
    const std::chrono::milliseconds clock(clock_.elapsed());
    const auto now = double(clock.count());
    takeFrame(now);
    const FramePtr& frame = lastFrame_;
    audience_.follow();
    presentation_.keys = toStd(audience_.keys());
    if (messages_.advance(frame, simulation_.recording(), presentation_, clock)) {
        for (const auto& subscriber : subscribers_)
            subscriber->serve(messages_);
    }
    if (relay_)
        relay_->advance(*frame, simulation_.recording(),
                        {.camera = presentation_.camera,
                         .runsAllowed = presentation_.runsAllowed,
                         .scribbles = presentation_.scribbles},
                        clock);

    const double wakeAt = std::max(nextFrameFrom_, now + (isStepDue(now) ? kFramePollInterval : frameInterval_));
    if (!subscribers_.empty() || relay_)
        frameTimer_.start(std::max(1, int(std::ceil(wakeAt - double(clock_.elapsed())))));
}

void StreamWorker::checkUp() {
    listener_.checkUp();
    StreamStatus status;
    for (const auto& subscriber : subscribers_) {
        // A viewer that fell behind catches up even if no further frame comes.
        subscriber->serve(messages_);
        const ViewerStatus viewer = subscriber->checkUp(stallTime_);
        if (!subscriber->isClosed())
            status.viewers.push_back(viewer);
    }
    std::erase_if(subscribers_, [](const auto& subscriber) { return subscriber->isClosed(); });
    if (relay_)
        status.relay = relay_->checkUp();
    Q_EMIT reported(status);
}

} // namespace topple
