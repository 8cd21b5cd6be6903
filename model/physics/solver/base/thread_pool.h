#pragma once

#include <algorithm>
#include <cstddef>

namespace topple::solver {

/// Calls task(context, i) for each i below the count, on all cores, and returns when all calls have. The calls are made
/// on the calling thread alone while the cores work for another caller, as when a task calls this itself. The
/// environment variable TOPPLE_THREADS sets the number of threads.
void runTasks(std::size_t count, void (*task)(const void* context, std::size_t index), const void* context);

/// Whether this thread is one of the pool's own.
bool isWorkerThread();

/// Calls visit(begin, end) for consecutive ranges of at most `grain` indices, in any order and on any thread.
template <class Visit>
void forEachRange(std::size_t count, std::size_t grain, const Visit& visit) {
    if (count <= 2 * grain) { // So little is not worth waking another thread for.
        for (std::size_t begin = 0; begin < count; begin += grain)
            visit(begin, std::min(count, begin + grain));
        return;
    }
    const auto task = [&](std::size_t index) { visit(index * grain, std::min(count, (index + 1) * grain)); };
    runTasks((count + grain - 1) / grain,
             [](const void* context, std::size_t index) { (*static_cast<const decltype(task)*>(context))(index); },
             &task);
}

/// The same for single indices.
template <class Visit>
void forEachIndex(std::size_t count, std::size_t grain, const Visit& visit) {
    forEachRange(count, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index)
            visit(index);
    });
}

} // namespace topple::solver
