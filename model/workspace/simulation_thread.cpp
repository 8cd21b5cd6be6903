#include "model/workspace/simulation_thread.h"

#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// How long the thread works before it shows a frame and looks for requests, and the least time between frames.
constexpr Seconds kSlice{0.008};
/// A run that is further behind real time than this does not make up the rest.
constexpr Seconds kMaxLag{0.05};
/// At rest the steps are empty, so they are taken in batches.
constexpr Seconds kRestingSlice{0.25};

} // namespace

SimulationThread::SimulationThread(Simulation& owner) : owner_(owner) {
    publish();
    thread_ = std::thread([this] { loop(); });
}

SimulationThread::~SimulationThread() {
    requests.close();
    thread_.join();
}

FramePtr SimulationThread::frame() const {
    const std::lock_guard lock(frameMutex_);
    return frame_;
}

void SimulationThread::setRunning(bool running) {
    running_ = running;
    restartClock();
}

void SimulationThread::setSpeed(double factor) {
    pacer_.setSpeed(factor);
    restartClock();
}

void SimulationThread::startSeek(std::int64_t step) {
    running_ = false;
    target_ = std::max(step, player.present().firstStep());
    if (*target_ != player.step() + 1)
        ++jumpNumber_;
}

void SimulationThread::noteJump(Seconds delay) {
    target_.reset();
    ++jumpNumber_;
    pacer_.restart(Clock::now() + delay, player.step());
}

void SimulationThread::loop() {
    while (!requests.isClosed()) {
        sleepUntilNeeded();
        if (isResting()) // These come first, or a request that wakes a body would find steps overdue.
            runDueSteps(Clock::now() + kSlice);
        serveRequests();

        const Instant deadline = Clock::now() + kSlice;
        const auto inTime = [&] { return Clock::now() < deadline; };
        if (target_) {
            player.present().approach(*target_);
            while (target_ && (inTime() || *target_ == player.step()))
                stepTowardsTarget();
            restartClock();
        } else if (running_) {
            runDueSteps(deadline);
        }
        applyEditAtEnd();
        do
            ghostBehind_ = ghostShown && !target_ && player.advanceGhost(stopForRequests());
        while (ghostBehind_ && Clock::now() < deadline + kSlice);
        do
            fillsIn_ = !target_ && player.fillIn(stopForRequests());
        while (fillsIn_ && Clock::now() < deadline + kSlice);
        publish();
        if (!target_ && !ghostBehind_ && !fillsIn_)
            releaseWaiters();
    }
}

void SimulationThread::sleepUntilNeeded() {
    if (target_ || ghostBehind_ || fillsIn_)
        return;
    const Instant nextStep = std::max(pacer_.due(), lastBurst_ + (isResting() ? kRestingSlice : kSlice));
    requests.sleepUntil(running_ ? std::optional(nextStep) : std::nullopt);
}

void SimulationThread::serveRequests() {
    for (std::size_t left = requests.size() + 1; left > 0; --left) {
        if (requests.takeCancellation())
            target_.reset();
        const std::optional<Request> request = left > 1 ? requests.take(target_.has_value()) : std::nullopt;
        if (!request)
            return;
        if (const auto* edit = std::get_if<Edit>(&request->work)) {
            editAtEnd.reset();
            player.apply(*edit);
        } else {
            std::get<std::function<void()>>(request->work)();
        }
        applyEditAtEnd();
        unpublished_ = true;
    }
}

void SimulationThread::applyEditAtEnd() {
    if (editAtEnd && !target_ && player.step() == player.lastStep()) {
        player.apply(*editAtEnd);
        editAtEnd.reset();
    }
}

Stop SimulationThread::stopForRequests() {
    return [this, start = Clock::now()] {
        const Seconds taken = Clock::now() - start;
        if (taken < Request::kUrgent)
            return false;
        if (unpublished_) // Pause and Cancel Seek must be offered before the step is over.
            publish();
        if (running_ && !target_)
            releaseWaiters();
        return requests.isHeldUpBy(taken, target_.has_value());
    };
}

void SimulationThread::stepTowardsTarget() {
    player.present().approach(*target_);
    if (player.step() < *target_)
        advance();
    if (target_ && player.step() >= *target_)
        target_.reset();
}

void SimulationThread::runDueSteps(Instant deadline) {
    const int stepsPerSecond = player.design().world.stepsPerSecond;
    for (Instant now = Clock::now(); running_ && pacer_.due() <= now && now < deadline; now = Clock::now()) {
        lastBurst_ = deadline - kSlice;
        pacer_.beginStep(now, stepsPerSecond, kMaxLag + (isResting() ? kRestingSlice : Seconds{}));
        applyEditAtEnd();
        advance();
    }
    pacer_.measure(Clock::now(), player.step(), stepsPerSecond);
}

void SimulationThread::advance() {
    if (player.present().isRecorded() && !player.present().isInPast()) { // Only a person asks to simulate on.
        running_ = running_ && isLive;
        return target_.reset();
    }
    const auto start = Clock::now();
    const std::optional<Halt> halt = player.advance(stopForRequests());
    if (halt && halt->requested)
        return;
    unpublished_ = true;
    stepMilliseconds_ += (1000 * Seconds(Clock::now() - start).count() - stepMilliseconds_) / 8;
    if (!player.present().justLost().empty())
        notify(&Simulation::lostBodies, toQt(lossNotice(player.present().justLost(), player.design())));
    if (const std::vector<TrialRow> rows = player.takeTrialRows(); !rows.empty())
        notify(&Simulation::trialsMeasured, sceneNumber, rows);
    if (halt) {
        running_ = false;
        target_.reset();
        notify(&Simulation::halted, toQt(halt->reason), halt->bodies);
        if (halt->script)
            notify(&Simulation::scriptFailed, *halt->script, halt->line, toQt(halt->reason));
    }
}

void SimulationThread::publish() {
    unpublished_ = false;
    FramePtr next = std::make_shared<const Frame>(Frame{
        .world = player.shownState(),
        .ghost = ghostShown && !target_ ? player.ghost() : nullptr,
        .step = player.step(),
        .firstStep = player.present().firstStep(),
        .lastStep = player.lastStep(),
        .marks = player.present().marks(),
        .sceneNumber = sceneNumber,
        .jumpNumber = jumpNumber_,
        .hasRecording = player.recordedFrames() != nullptr,
        .isRecorded = player.present().isRecorded(),
        .running = running_,
        .atRest = isResting(),
        .seekTarget = target_,
        .speed = pacer_.speed(),
        .realTimeFactor = running_ ? pacer_.achievedSpeed() : 0,
        .stepMilliseconds = stepMilliseconds_,
    });
    {
        const std::lock_guard lock(frameMutex_);
        frame_.swap(next);
    }
    if (!announced_.exchange(true)) {
        notify([this](Simulation& owner) {
            announced_ = false;
            Q_EMIT owner.frameReady();
        });
    }
}

void SimulationThread::releaseWaiters() {
    for (const auto& waiter : std::exchange(waiters, {}))
        waiter->set_value();
}

} // namespace topple
