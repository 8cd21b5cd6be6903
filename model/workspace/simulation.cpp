#include "model/workspace/simulation.h"

#include "model/workspace/qt_text.h"
#include "model/workspace/simulation_thread.h"

namespace topple {
namespace {

/// Has the simulation's thread put a question to the player.
template <class Question>
auto askPlayer(SimulationThread& thread, const Question& question, Request::Seek seek) {
    const auto promise = std::make_shared<std::promise<std::invoke_result_t<Question, Player&>>>();
    auto future = promise->get_future();
    const auto answer = [promise, question](SimulationThread& asked) {
        try {
            promise->set_value(std::invoke(question, asked.player));
        } catch (const std::bad_alloc&) {
            promise->set_exception(std::current_exception());
        }
    };
    thread.post(answer, Request::kSoon, seek);
    return future;
}

} // namespace

Simulation::Simulation() : thread_(std::make_unique<SimulationThread>(*this)) {}

Simulation::~Simulation() {
    Q_EMIT aboutToEnd();
}

FramePtr Simulation::frame() const {
    return thread_->frame();
}

const Recording& Simulation::recording() const {
    return thread_->player.recording();
}

const Journal& Simulation::journal() const {
    return thread_->player.present().journal();
}

void Simulation::open(Scene design, std::optional<Moment> moment, std::shared_ptr<const FrameLog> recording) {
    cancelSeek();
    setDesignToSave({});
    thread_->post(
        [design = std::move(design), moment = std::move(moment), recording = std::move(recording)](auto& thread) {
            ++thread.sceneNumber;
            thread.isLive = false;
            thread.editAtEnd.reset();
            thread.setRunning(false);
            if (const std::string whyInexact = thread.player.open(design, moment, recording); !whyInexact.empty())
                thread.notify(&Simulation::resumedInexactly, toQt(whyInexact));
            thread.noteJump();
        });
}

void Simulation::apply(Edit edit) {
    thread_->requests.post({std::move(edit), Request::kSoon, Request::Seek::Awaits});
}

void Simulation::applyAtEnd(Edit edit) {
    thread_->post([edit = std::move(edit)](auto& thread) { thread.editAtEnd = edit; }, Request::kSoon);
}

void Simulation::input(Input input) {
    thread_->post([input = std::move(input)](auto& thread) { thread.player.apply(input); }, Request::kNoHurry,
                  Request::Seek::Awaits);
}

void Simulation::play(PlayThrough actions) {
    reset();
    thread_->post([actions = std::move(actions)](auto& thread) {
        thread.player.play(actions);
        thread.setRunning(true);
    });
}

std::future<RecordedPlay> Simulation::recordedPlay() {
    const auto question = [](Player& player) { return recordedPlayOf(player.present().timeline()); };
    return askPlayer(*thread_, question, Request::Seek::Ignores);
}

void Simulation::setLive(bool isLive) {
    thread_->post([isLive](auto& thread) { thread.isLive = isLive; }, Request::kNoHurry);
}

void Simulation::addFrame(RecordedFramePtr frame) {
    thread_->post([frame = std::move(frame)](auto& thread) { thread.player.addFrame(frame, thread.isRunning()); },
                  Request::kNoHurry);
}

void Simulation::showRecording(std::int64_t step) {
    cancelSeek();
    thread_->post([step](auto& thread) {
        thread.setRunning(false);
        thread.player.showRecording(step);
        thread.noteJump();
    });
}

void Simulation::simulateOn() {
    thread_->post([](auto& thread) { thread.player.simulateOn(); }, Request::kUrgent, Request::Seek::Awaits);
}

std::future<std::shared_ptr<const FrameLog>> Simulation::recordedFrames() {
    const auto question = [](Player& player) {
        return player.recordedFrames() ? std::make_shared<const FrameLog>(*player.recordedFrames()) : nullptr;
    };
    return askPlayer(*thread_, question, Request::Seek::Ignores);
}

void Simulation::setRunning(bool running) {
    thread_->post([running](auto& thread) { thread.setRunning(running); });
}

void Simulation::toggleRunning() {
    thread_->post([](auto& thread) { thread.setRunning(!thread.isRunning()); });
}

void Simulation::setSpeed(double factor) {
    thread_->post([factor](auto& thread) { thread.setSpeed(std::clamp(factor, 0.001, 1000.0)); }, Request::kNoHurry);
}

void Simulation::stepBy(std::int64_t steps) {
    thread_->post([steps](auto& thread) { thread.startSeek(thread.targetStep() + steps); }, Request::kUrgent,
                  Request::Seek::Starts);
}

void Simulation::seek(std::int64_t step) {
    thread_->post([step](auto& thread) { thread.startSeek(std::min(step, thread.player.lastStep())); },
                  Request::kUrgent, Request::Seek::Starts);
}

void Simulation::cancelSeek() {
    thread_->requests.cancelSeek();
}

void Simulation::reset() {
    cancelSeek();
    thread_->post([](auto& thread) {
        thread.setRunning(false);
        thread.player.reset();
        thread.noteJump();
    });
}

void Simulation::restart() {
    cancelSeek();
    thread_->post([](auto& thread) {
        thread.player.reset();
        constexpr Seconds kRestartDelay{0.3};
        thread.noteJump(kRestartDelay);
    });
}

void Simulation::resumeFrom(std::shared_ptr<const Moment> moment) {
    cancelSeek();
    thread_->post([moment = std::move(moment)](auto& thread) {
        if (!thread.player.resumeFrom(*moment).empty())
            thread.notify(&Simulation::snapshotOutdated);
        thread.noteJump();
    });
}

void Simulation::setGhostShown(bool shown) {
    thread_->post([shown](auto& thread) { thread.ghostShown = shown; });
}

void Simulation::setContactsShown(bool shown) {
    thread_->post([shown](auto& thread) { thread.player.present().setContactsShown(shown); });
}

void Simulation::setContactsLogged(bool logged) {
    thread_->post([logged](auto& thread) { thread.player.setContactsLogged(logged); }, Request::kNoHurry);
}

void Simulation::setInputsReplayed(bool replayed) {
    thread_->post([replayed](auto& thread) { thread.player.setInputsReplayed(replayed); }, Request::kNoHurry);
}

void Simulation::setMemoryCap(std::size_t bytes) {
    thread_->post([bytes](auto& thread) { thread.player.setMemoryCap(bytes); }, Request::kNoHurry);
}

void Simulation::keepNoHistory() {
    thread_->post([](auto& thread) { thread.player.keepNoHistory(); }, Request::kNoHurry);
}

void Simulation::setDesignToSave(std::optional<Scene> design) {
    const std::lock_guard lock(designMutex_);
    designToSave_.swap(design);
}

std::future<Moment> Simulation::askForMoment(bool awaitsSeek) {
    const std::lock_guard lock(designMutex_);
    const auto question = [design = designToSave_](Player& player) {
        return design ? player.present().momentFor(*design) : player.moment();
    };
    return askPlayer(*thread_, question, awaitsSeek ? Request::Seek::Awaits : Request::Seek::Ignores);
}

std::future<SceneFile> Simulation::runningScene() {
    const auto question = [](Player& player) { return SceneFile{player.design(), player.moment()}; };
    return askPlayer(*thread_, question, Request::Seek::Ignores);
}

std::future<std::unique_ptr<Player>> Simulation::fork() {
    setRunning(false);
    return askPlayer(*thread_, &Player::fork, Request::Seek::Awaits);
}

void Simulation::wait() {
    const auto promise = std::make_shared<std::promise<void>>();
    const std::future<void> future = promise->get_future();
    thread_->post([promise](auto& thread) { thread.waiters.push_back(promise); }, Request::kSoon);
    future.wait();
}

} // namespace topple
