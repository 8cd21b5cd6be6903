#include "model/workspace/simulation.h"

#include "model/history/player.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/pacer.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/request_queue.h"

#include <atomic>
#include <functional>
#include <thread>

namespace topple {

/// The simulation's thread: it serves requests, steps or seeks the player, and publishes frames.
class Simulation::Worker {
public:
    using Clock = std::chrono::steady_clock;

    explicit Worker(Simulation& owner) : owner_(owner) {
        publish();
        thread_ = std::thread([this] { loop(); });
    }

    ~Worker() {
        requests.close();
        thread_.join();
    }

    FramePtr frame() const {
        const std::lock_guard lock(mutex_);
        return frame_;
    }

    void post(std::function<void()> work, Seconds patience = Request::kUrgent,
              Request::Seek seek = Request::Seek::Ignores) {
        requests.post({std::move(work), patience, seek});
    }

    template <class Question>
    auto ask(const Question& question, Request::Seek seek) {
        using Answer = std::invoke_result_t<Question, Player&>;
        const auto promise = std::make_shared<std::promise<Answer>>();
        std::future<Answer> future = promise->get_future();
        const auto answer = [this, promise, question] {
            try {
                promise->set_value(std::invoke(question, player));
            } catch (const std::bad_alloc&) {
                promise->set_exception(std::current_exception());
            }
        };
        post(answer, Request::kSoon, seek);
        return future;
    }

    void setDesignToSave(std::optional<Scene> design) {
        const std::lock_guard lock(mutex_);
        designToSave_.swap(design);
    }

    std::future<Moment> askForMoment(Request::Seek seek) {
        const std::lock_guard lock(mutex_);
        return ask([design = designToSave_](
                       Player& asked) { return design ? asked.present().momentFor(*design) : asked.moment(); },
                   seek);
    }

    RequestQueue requests;

    // All that follows is for the worker's thread, and so for the inside of a request.

    void setRunning(bool running) {
        running_ = running;
        restartClock();
    }

    void toggleRunning() { setRunning(!running_); }

    void setSpeed(double factor) {
        pacer_.setSpeed(factor);
        restartClock();
    }

    std::int64_t headedFor() const { return target_.value_or(player.step()); }

    void headFor(std::int64_t step) {
        running_ = false;
        target_ = std::max(step, player.present().firstStep());
        if (*target_ != player.step() + 1)
            ++jumpNumber_;
    }

    /// Ends any seek and restarts the clock, after a new take has begun.
    void jump(const QString& whyInexact = {}) {
        target_.reset();
        ++jumpNumber_;
        restartClock();
        if (!whyInexact.isEmpty())
            notify([=, this] { Q_EMIT owner_.resumedInexactly(whyInexact); });
    }

    void restart() {
        player.reset();
        jump();
        pacer_.restart(Clock::now() + kRestartDelay, player.step());
    }

    void loadSnapshot(const Moment& moment) {
        if (!player.resumeFrom(moment).empty())
            notify([this] { Q_EMIT owner_.snapshotOutdated(); });
        jump();
    }

    Player player;
    std::optional<Edit> editAtEnd;
    bool ghostShown = false;
    std::uint64_t sceneNumber = 0;
    std::vector<std::shared_ptr<std::promise<void>>> waiters;

private:
    /// How long the thread works before it shows a frame and looks for requests, and the least time between frames.
    static constexpr Seconds kSlice{0.008};
    /// A run that is further behind real time than this does not make up the rest.
    static constexpr Seconds kMaxLag{0.05};
    /// At rest the steps are empty, so they are taken in batches.
    static constexpr Seconds kRestingSlice{0.25};
    static constexpr Seconds kRestartDelay{0.3};

    template <class Function>
    void notify(Function function) {
        QMetaObject::invokeMethod(&owner_, std::move(function), Qt::QueuedConnection);
    }

    bool isResting() const { return running_ && !target_ && !ghostShown && player.isAtRest(); }

    void sleepUntilNeeded() {
        if (target_ || ghostBehind_ || fillsIn_)
            return;
        const Instant nextStep = std::max(pacer_.due(), lastBurst_ + (isResting() ? kRestingSlice : kSlice));
        requests.sleepUntil(running_ ? std::optional(nextStep) : std::nullopt);
    }

    /// Serves only the requests that are already waiting, so that frames go on under a stream of them.
    void serveRequests() {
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

    void applyEditAtEnd() {
        if (editAtEnd && !target_ && player.step() == player.lastStep()) {
            player.apply(*editAtEnd);
            editAtEnd.reset();
        }
    }

    /// The Stop of a step that begins now. It gives the step up once a request has waited too long.
    Stop stopForRequests() {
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

    void loop() {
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

    void releaseWaiters() {
        for (const auto& waiter : std::exchange(waiters, {}))
            waiter->set_value();
    }

    void stepTowardsTarget() {
        player.present().approach(*target_);
        if (player.step() < *target_)
            advance();
        if (target_ && player.step() >= *target_)
            target_.reset();
    }

    void runDueSteps(Instant deadline) {
        const int stepsPerSecond = player.design().world.stepsPerSecond;
        for (Instant now = Clock::now(); running_ && pacer_.due() <= now && now < deadline; now = Clock::now()) {
            lastBurst_ = deadline - kSlice;
            pacer_.beginStep(now, stepsPerSecond, kMaxLag + (isResting() ? kRestingSlice : Seconds{}));
            applyEditAtEnd();
            advance();
        }
        pacer_.measure(Clock::now(), player.step(), stepsPerSecond);
    }

    void advance() {
        const auto start = Clock::now();
        const std::optional<Halt> halt = player.advance(stopForRequests());
        if (halt && halt->requested)
            return;
        unpublished_ = true;
        stepMilliseconds_ += (1000 * Seconds(Clock::now() - start).count() - stepMilliseconds_) / 8;
        if (!player.present().justLost().empty())
            notify([this, notice = toQt(lossNotice(player.present().justLost(), player.design()))] {
                Q_EMIT owner_.lostBodies(notice);
            });
        if (halt) {
            running_ = false;
            target_.reset();
            notify([this, halt = *halt] {
                Q_EMIT owner_.halted(toQt(halt.reason), halt.bodies);
                if (halt.script)
                    Q_EMIT owner_.scriptFailed(*halt.script, halt.line, toQt(halt.reason));
            });
        }
    }

    void restartClock() { pacer_.restart(Clock::now(), player.step()); }

    void publish() {
        unpublished_ = false;
        FramePtr next = std::make_shared<const Frame>(Frame{
            .world = player.shownState(),
            .ghost = ghostShown && !target_ ? player.ghost() : nullptr,
            .step = player.step(),
            .firstStep = player.present().firstStep(),
            .lastStep = player.lastStep(),
            .marks = player.present().timeline().marks(),
            .sceneNumber = sceneNumber,
            .jumpNumber = jumpNumber_,
            .running = running_,
            .atRest = isResting(),
            .seekTarget = target_,
            .speed = pacer_.speed(),
            .realTimeFactor = running_ ? pacer_.achievedSpeed() : 0,
            .stepMilliseconds = stepMilliseconds_,
        });
        {
            const std::lock_guard lock(mutex_);
            frame_.swap(next);
        }
        if (!announced_.exchange(true)) {
            notify([this] {
                announced_ = false;
                Q_EMIT owner_.frameReady();
            });
        }
    }

    Simulation& owner_;
    mutable std::mutex mutex_; ///< Guards the next two.
    FramePtr frame_;
    std::optional<Scene> designToSave_;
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

Simulation::Simulation() : worker_(std::make_unique<Worker>(*this)) {}

Simulation::~Simulation() {
    Q_EMIT aboutToEnd();
}

FramePtr Simulation::frame() const {
    return worker_->frame();
}

const Recording& Simulation::recording() const {
    return worker_->player.recording();
}

const Journal& Simulation::journal() const {
    return worker_->player.present().journal();
}

void Simulation::open(Scene design, std::optional<Moment> moment) {
    cancelSeek();
    worker_->setDesignToSave({});
    worker_->post([&worker = *worker_, design = std::move(design), moment = std::move(moment)] {
        ++worker.sceneNumber;
        worker.editAtEnd.reset();
        worker.setRunning(false);
        worker.jump(toQt(worker.player.open(design, moment)));
    });
}

void Simulation::apply(Edit edit) {
    worker_->requests.post({std::move(edit), Request::kSoon, Request::Seek::Awaits});
}

void Simulation::applyAtEnd(Edit edit) {
    worker_->post([&worker = *worker_, edit = std::move(edit)] { worker.editAtEnd = edit; }, Request::kSoon);
}

void Simulation::input(Input input) {
    worker_->post([&worker = *worker_, input = std::move(input)] { worker.player.apply(input); }, Request::kNoHurry,
                  Request::Seek::Awaits);
}

void Simulation::setRunning(bool running) {
    worker_->post([&worker = *worker_, running] { worker.setRunning(running); });
}

void Simulation::toggleRunning() {
    worker_->post([&worker = *worker_] { worker.toggleRunning(); });
}

void Simulation::setSpeed(double factor) {
    worker_->post([&worker = *worker_, factor] { worker.setSpeed(std::clamp(factor, 0.001, 1000.0)); },
                  Request::kNoHurry);
}

void Simulation::stepBy(std::int64_t steps) {
    worker_->post([&worker = *worker_, steps] { worker.headFor(worker.headedFor() + steps); }, Request::kUrgent,
                  Request::Seek::Starts);
}

void Simulation::seek(std::int64_t step) {
    worker_->post([&worker = *worker_, step] { worker.headFor(std::min(step, worker.player.lastStep())); },
                  Request::kUrgent, Request::Seek::Starts);
}

void Simulation::cancelSeek() {
    worker_->requests.cancelSeek();
}

void Simulation::reset() {
    cancelSeek();
    worker_->post([&worker = *worker_] {
        worker.setRunning(false);
        worker.player.reset();
        worker.jump();
    });
}

void Simulation::restart() {
    cancelSeek();
    worker_->post([&worker = *worker_] { worker.restart(); });
}

void Simulation::resumeFrom(std::shared_ptr<const Moment> moment) {
    cancelSeek();
    worker_->post([&worker = *worker_, moment = std::move(moment)] { worker.loadSnapshot(*moment); });
}

void Simulation::setGhostShown(bool shown) {
    worker_->post([&worker = *worker_, shown] { worker.ghostShown = shown; });
}

void Simulation::setContactsShown(bool shown) {
    worker_->post([&worker = *worker_, shown] { worker.player.present().setContactsShown(shown); });
}

void Simulation::setContactsLogged(bool logged) {
    worker_->post([&worker = *worker_, logged] { worker.player.setContactsLogged(logged); }, Request::kNoHurry);
}

void Simulation::setInputsReplayed(bool replayed) {
    worker_->post([&worker = *worker_, replayed] { worker.player.setInputsReplayed(replayed); }, Request::kNoHurry);
}

void Simulation::setMemoryCap(std::size_t bytes) {
    worker_->post([&worker = *worker_, bytes] { worker.player.setMemoryCap(bytes); }, Request::kNoHurry);
}

void Simulation::keepNoHistory() {
    worker_->post([&worker = *worker_] { worker.player.keepNoHistory(); }, Request::kNoHurry);
}

void Simulation::setDesignToSave(Scene design) {
    worker_->setDesignToSave(std::move(design));
}

std::future<Moment> Simulation::moment() {
    return worker_->askForMoment(Request::Seek::Awaits);
}

std::future<Moment> Simulation::passingMoment() {
    return worker_->askForMoment(Request::Seek::Ignores);
}

std::future<std::unique_ptr<Player>> Simulation::fork() {
    setRunning(false);
    return worker_->ask(&Player::fork, Request::Seek::Awaits);
}

void Simulation::wait() {
    const auto promise = std::make_shared<std::promise<void>>();
    const std::future<void> future = promise->get_future();
    worker_->post([&worker = *worker_, promise] { worker.waiters.push_back(promise); }, Request::kSoon);
    future.wait();
}

} // namespace topple
