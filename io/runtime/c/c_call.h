#pragma once

#include "io/runtime/runtime.h"
#include "io/runtime/topple.h"

/// A run with the memory that the C interface lends to its caller.
struct ToppleRun {
    explicit ToppleRun(std::size_t historyBytes) : runtime(historyBytes) {}

    topple::Runtime runtime;
    bool isBroken = false; ///< A call ended half done, so only opening a scene can make the run sound again.

    std::string warnings;
    std::string valueText;
    std::string report;
    std::string saved;
    std::vector<TopplePose> poses;
    std::vector<topple::Runtime::Event> eventSources; ///< These hold the events' texts.
    std::vector<ToppleEvent> events;
};

namespace topple {

/// Does the work of one C function. Any exception becomes the thread's error, and the result false.
bool callFromC(ToppleRun* run, void (*work)(const void* context, Runtime& runtime), const void* context) noexcept;

template <class Work>
bool callFromC(ToppleRun* run, const Work& work) noexcept {
    return callFromC(
        run, [](const void* context, Runtime& runtime) { (*static_cast<const Work*>(context))(runtime); }, &work);
}

/// Returns a caller's text as valid UTF-8. Throws FileError for a null pointer.
std::string textFromC(const char* text);

/// Is topple_load() for a run that may keep a history.
ToppleRun* loadFromC(const char* text, std::size_t size, std::size_t historyBytes) noexcept;

} // namespace topple
