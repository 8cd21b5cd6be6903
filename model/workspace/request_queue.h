#pragma once

#include "model/edit/edit.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <utility>
#include <variant>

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
    void post(Request request) {
        constexpr std::size_t kBacklog = 16;
        const std::lock_guard lock(mutex_);
        auto* waiting = requests_.size() >= kBacklog ? std::get_if<Edit>(&requests_.back().work) : nullptr;
        if (const auto* edit = std::get_if<Edit>(&request.work); edit && waiting)
            waiting->append(*edit);
        else
            requests_.push_back(std::move(request));
        wakeUp_.notify_one();
    }

    void cancelSeek() {
        const std::lock_guard lock(mutex_);
        std::erase_if(requests_, [](const Request& request) { return request.seek == Request::Seek::Starts; });
        seekCancelled_ = true;
        wakeUp_.notify_one();
    }

    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        wakeUp_.notify_one();
    }

    bool isClosed() const {
        const std::lock_guard lock(mutex_);
        return closed_;
    }

    std::size_t size() const {
        const std::lock_guard lock(mutex_);
        return requests_.size();
    }

    /// Returns early if there is anything to do.
    void sleepUntil(std::optional<Instant> until) {
        std::unique_lock lock(mutex_);
        const auto isWanted = [this] { return !requests_.empty() || closed_; };
        if (until)
            wakeUp_.wait_until(lock, *until, isWanted);
        else
            wakeUp_.wait(lock, isWanted);
    }

    /// Whether the seek under way was cancelled since the last call.
    bool takeCancellation() {
        const std::lock_guard lock(mutex_);
        return std::exchange(seekCancelled_, false);
    }

    /// Gives nothing if no request waits, or the next one awaits the end of the seek.
    std::optional<Request> take(bool seeking) {
        const std::lock_guard lock(mutex_);
        // A cancellation is for the seek before, never for one that this request starts.
        if (requests_.empty() || seekCancelled_ || (seeking && requests_.front().seek == Request::Seek::Awaits))
            return std::nullopt;
        Request next = std::move(requests_.front());
        requests_.pop_front();
        return next;
    }

    /// Whether a step that has taken this long is in the way of something.
    bool isHeldUpBy(Seconds step, bool seeking) const {
        const std::lock_guard lock(mutex_);
        if (closed_ || (seeking && seekCancelled_))
            return true;
        for (const Request& request : requests_) {
            if (seeking && request.seek == Request::Seek::Awaits)
                break;
            if (step >= request.patience)
                return true;
        }
        return false;
    }

private:
    mutable std::mutex mutex_;
    std::condition_variable wakeUp_;
    std::deque<Request> requests_;
    bool seekCancelled_ = false;
    bool closed_ = false;
};

} // namespace topple
