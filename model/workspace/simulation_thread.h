#pragma once

#include "model/history/player.h"
#include "model/workspace/pacer.h"
#include "model/workspace/simulation.h"

#include <atomic>
#include <thread>

namespace topple {

/// The thread behind a Simulation: it serves requests, steps or seeks the player, and publishes frames.
class SimulationThread {
public:
    explicit SimulationThread(Simulation& owner);
    ~SimulationThread();

    FramePtr frame() const;
    /// Has the thread call work(*this).
    void post(auto work, Seconds patience = Request::kUrgent, Request::Seek seek = Request::Seek::Ignores) {
        requests.post({[this, work = std::move(work)] { work(*this); }, patience, seek});
    }

    RequestQueue requests;

    // The members below are for this thread alone, and so for the inside of a request.

    bool isRunning() const { return running_; }
    void setRunning(bool running);
    void setSpeed(double factor);
    /// The step that the seek under way leads to, or else the present one.
    std::int64_t targetStep() const { return target_.value_or(player.step()); }
    void startSeek(std::int64_t step);
    /// Ends any seek after a new take has begun, and makes the next step due after the delay.
    void noteJump(Seconds delay = {});

    /// Calls a function or a signal of the Simulation on the thread that it lives on.
    void notify(auto function, const auto&... arguments) {
        const auto call = [=, this] { std::invoke(function, owner_, arguments...); };
        QMetaObject::invokeMethod(&owner_, call, Qt::QueuedConnection);
    }

    Player player;
    std::optional<Edit> editAtEnd;
    bool ghostShown = false;
    bool isLive = false;
    std::uint64_t sceneNumber = 0;
    std::vector<std::shared_ptr<std::promise<void>>> waiters;

private:
    using Clock = std::chrono::steady_clock;

    void loop();
    void sleepUntilNeeded();
    /// Serves only the requests that are already waiting, so that frames go on under a stream of them.
    void serveRequests();
    void applyEditAtEnd();
    /// The Stop of a step that begins now. It gives the step up once a request has waited too long.
    Stop stopForRequests();
    void stepTowardsTarget();
    void runDueSteps(Instant deadline);
    void advance();
    void publish();
    void releaseWaiters();
    bool isResting() const { return running_ && !target_ && !ghostShown && player.isAtRest(); }
    void restartClock() { pacer_.restart(Clock::now(), player.step()); }

    Simulation& owner_;
    mutable std::mutex frameMutex_;
    FramePtr frame_;
    std::atomic<bool> announced_ = false;

    bool unpublished_ = false;
    bool running_ = false;
    bool ghostBehind_ = false;
    bool fillsIn_ = false;
    std::optional<std::int64_t> target_;
    std::uint64_t jumpNumber_ = 0;
    Pacer pacer_;
    double stepMilliseconds_ = 0;
    Instant lastBurst_;
    std::thread thread_;
};

} // namespace topple
