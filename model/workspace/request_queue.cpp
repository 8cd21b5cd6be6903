#include "model/workspace/request_queue.h"

#include "model/scene/items/shape_geometry.h"

namespace topple {

void RequestQueue::post(Request request) {
    constexpr std::size_t kBacklog = 16;
    const std::lock_guard lock(mutex_);
    auto* waiting = requests_.size() >= kBacklog ? std::get_if<Edit>(&requests_.back().work) : nullptr;
    if (const auto* edit = std::get_if<Edit>(&request.work); edit && waiting)
        waiting->append(*edit);
    else
        requests_.push_back(std::move(request));
    wakeUp_.notify_one();
}

void RequestQueue::cancelSeek() {
    const std::lock_guard lock(mutex_);
    std::erase_if(requests_, [](const Request& request) { return request.seek == Request::Seek::Starts; });
    seekCancelled_ = true;
    wakeUp_.notify_one();
}

void RequestQueue::close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    wakeUp_.notify_one();
}

bool RequestQueue::isClosed() const {
    const std::lock_guard lock(mutex_);
    return closed_;
}

std::size_t RequestQueue::size() const {
    const std::lock_guard lock(mutex_);
    return requests_.size();
}

void RequestQueue::sleepUntil(std::optional<Instant> until) {
    std::unique_lock lock(mutex_);
    const auto isWanted = [this] { return !requests_.empty() || closed_; };
    if (until)
        wakeUp_.wait_until(lock, *until, isWanted);
    else
        wakeUp_.wait(lock, isWanted);
}

bool RequestQueue::takeCancellation() {
    const std::lock_guard lock(mutex_);
    return std::exchange(seekCancelled_, false);
}

std::optional<Request> RequestQueue::take(bool seeking) {
    const std::lock_guard lock(mutex_);
    // A cancellation is for the seek before, never for one that this request starts.
    if (requests_.empty() || seekCancelled_ || (seeking && requests_.front().seek == Request::Seek::Awaits))
        return std::nullopt;
    Request next = std::move(requests_.front());
    requests_.pop_front();
    return next;
}

bool RequestQueue::isHeldUpBy(Seconds step, bool seeking) const {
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

} // namespace topple
