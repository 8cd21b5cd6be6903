// Takes the place of the solver's thread pool, as a page that any host can serve has no shared memory.

#include "model/physics/solver/base/thread_pool.h"

namespace topple::solver {

bool isWorkerThread() {
    return false;
}

void runTasks(std::size_t count, void (*task)(const void*, std::size_t), const void* context) {
    for (std::size_t index = 0; index < count; ++index)
        task(context, index);
}

} // namespace topple::solver
