// A fork-join pool for loops of a few microseconds, hundreds of which make one step. Each thread begins with its own
// share of the tasks, so that it meets the same data in each loop, and then steals from the others' ends. Workers spin
// between loops, and sleep when none has come for a while. The caller never waits for a worker to wake.

#include "model/physics/solver/base/thread_pool.h"

#include "model/core/processor.h"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <thread>
#include <vector>

namespace topple::solver {
namespace {

constexpr unsigned kMaxThreads = 16;
constexpr std::chrono::microseconds kSpinTime{500};

thread_local bool isWorker = false;

class ThreadPool {
public:
    using Task = void (*)(const void*, std::size_t);

    ThreadPool() : shares_(threadCount()) {
        for (std::size_t thread = 1; thread < shares_.size(); ++thread)
            workers_.emplace_back([this, thread] { work(thread); });
    }
    ~ThreadPool() {
        isEnding_ = true;
        announce();
    }

    /// Returns false if the pool cannot help.
    bool run(std::size_t count, Task task, const void* context) {
        if (workers_.empty() || isBusy_.exchange(true))
            return false;
        task_ = task;
        context_ = context;
        unfinished_ = count;
        for (std::uint64_t thread = 0; thread < shares_.size(); ++thread)
            shares_[thread].range = count * (thread + 1) / shares_.size() << 32 | count * thread / shares_.size();
        announce();
        help(0);
        for (int spins = 0; unfinished_ > 0; ++spins) {
            if (spins > 20'000) // The worker may have lost its core.
                std::this_thread::yield();
        }
        isBusy_ = false;
        return true;
    }

private:
    struct alignas(64) Share {
        std::atomic<std::uint64_t> range; ///< The end in the upper half, and the first index in the lower.
    };

    static unsigned threadCount() {
        const char* given = std::getenv("TOPPLE_THREADS");
        return std::clamp(given ? unsigned(std::atoi(given)) : std::thread::hardware_concurrency(), 1U, kMaxThreads);
    }

    void announce() {
        ++loopNumber_;
        loopNumber_.notify_all();
    }

    void help(std::size_t thread) {
        std::size_t finished = 0;
        for (std::size_t i = 0; i < shares_.size(); ++i) {
            std::atomic<std::uint64_t>& range = shares_[(thread + i) % shares_.size()].range;
            for (std::uint64_t seen = range; std::uint32_t(seen) < seen >> 32;) {
                if (!range.compare_exchange_weak(seen, i == 0 ? seen + 1 : seen - (std::uint64_t{1} << 32)))
                    continue;
                task_(context_, i == 0 ? std::uint32_t(seen) : (seen >> 32) - 1);
                ++finished;
                seen = range;
            }
        }
        unfinished_ -= finished;
    }

    void work(std::size_t thread) {
        isWorker = true;
        leaveAvxState();
        for (std::uint32_t seen = 0; !isEnding_;) {
            const auto sleepTime = std::chrono::steady_clock::now() + kSpinTime;
            while (loopNumber_ == seen && std::chrono::steady_clock::now() < sleepTime) {
            }
            loopNumber_.wait(seen);
            seen = loopNumber_;
            help(thread);
        }
    }

    std::vector<Share> shares_;
    Task task_ = nullptr;
    const void* context_ = nullptr;
    std::atomic<bool> isBusy_ = false;
    std::atomic<bool> isEnding_ = false;
    alignas(64) std::atomic<std::size_t> unfinished_ = 0;
    alignas(64) std::atomic<std::uint32_t> loopNumber_ = 0;
    std::vector<std::jthread> workers_;
};

} // namespace

bool isWorkerThread() {
    return isWorker;
}

void runTasks(std::size_t count, void (*task)(const void*, std::size_t), const void* context) {
    static ThreadPool pool;
    if (pool.run(count, task, context))
        return;
    for (std::size_t index = 0; index < count; ++index)
        task(context, index);
}

} // namespace topple::solver
