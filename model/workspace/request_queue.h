#pragma once

#include "model/edit/edit.h"
#include "model/scene/items/shape_geometry.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace topple {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

/// Something for the simulation's thread to do between steps.
struct Request {
    /// How long a step may have taken before it is given up for the request.
    static constexpr Seconds kUrgent{0.05};
    static constexpr Seconds kSoon{1};
    static constexpr Seconds kNoHurry = Seconds::max();

    enum class Seek : std::uint8_t { Ignores, Starts, Awaits };

    std::variant<std::function<void()>, Edit> work;
    Seconds patience = kUrgent;
    Seek seek = Seek::Ignores;
};

/// Requests from any thread to the one that takes them, in order. Only cancelling a seek and closing go ahead.
class RequestQueue {
public:
    /// Edits that come faster than they are taken are merged.
    void post(Request request);
    void cancelSeek();
    void close();

    bool isClosed() const;
    std::size_t size() const;
    /// Returns early if there is anything to do.
    void sleepUntil(std::optional<Instant> until);
    /// Whether the seek under way was cancelled since the last call.
    bool takeCancellation();
    /// Nothing if there is none, or the next one awaits the end of the seek.
    std::optional<Request> take(bool seeking);
    /// Whether a step that has taken this long is in the way of something.
    bool isHeldUpBy(Seconds step, bool seeking) const;

private:
    mutable std::mutex mutex_;
    std::condition_variable wakeUp_;
    std::deque<Request> requests_;
    bool seekCancelled_ = false;
    bool closed_ = false;
};

} // namespace topple
