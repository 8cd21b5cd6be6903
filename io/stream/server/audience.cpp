#include "io/stream/server/audience.h"

#include "model/scene/keys.h"

namespace topple {

Audience::Audience(Simulation& simulation, bool playAllowed) : simulation_(simulation), playAllowed_(playAllowed) {
    pause_.setSingleShot(true);
    pause_.setTimerType(Qt::PreciseTimer);
    pause_.setInterval(50);
    pause_.callOnTimeout(this, &Audience::passOn);
}

Audience::~Audience() {
    for (const Held& held : told_)
        tell(held, false);
}

const QStringList& Audience::keys() {
    constexpr qsizetype kMostKeys = 24;
    const FramePtr frame = simulation_.frame();
    bool changed = false;
    DrawnKinds::forEach(
        [&]<class Item>() { changed |= !ofKind<Item>(frame->world->scene).sharesAllWith(ofKind<Item>(keysScene_)); });
    if (playAllowed_ && changed) {
        keysScene_ = frame->world->scene;
        keys_ = keysOf(keysScene_).mid(0, kMostKeys);
    }
    return keys_;
}

void Audience::hear(std::uint32_t viewer, const ViewerMessage& message) {
    using enum ViewerMessage::Type;
    if (message.type == Key) {
        if (keys().contains(message.key))
            hold(viewer, message.key, message.value != 0);
    } else if (message.type == Work) {
        const FramePtr frame = simulation_.frame();
        const Control* control = frame->world->scene.find<Control>(message.control);
        if (control && control->type == ControlType::Button)
            hold(viewer, control->id, control->audience && control->nearestTo(message.value) == control->maximum);
        else if (control && control->audience)
            values_[control->id] = message.value;
    } else if (playAllowed_) {
        command_ = message.type;
    }
    passOnSoon();
}

void Audience::hold(std::uint32_t viewer, const Held& held, bool down) {
    if (down) {
        holders_[held].insert(viewer);
        pressed_.insert(held);
    } else if (const auto found = holders_.find(held); found != holders_.end()) {
        found->second.erase(viewer);
    }
}

void Audience::leave(std::uint32_t viewer) {
    for (auto& [held, viewers] : holders_) {
        if (viewers.erase(viewer) > 0)
            hasNews_ = true;
    }
    if (hasNews_ && !pause_.isActive())
        pause_.start();
}

void Audience::passOnSoon() {
    hasNews_ = true;
    if (!pause_.isActive())
        passOn();
}

void Audience::passOn() {
    if (!std::exchange(hasNews_, !pressed_.empty()))
        return;
    pause_.start();
    const FramePtr frame = simulation_.frame();
    if (frame->inPast() || frame->seekTarget) { // Anything new would end the presenter's future.
        values_.clear();
        pressed_.clear();
        holders_.clear();
    }
    if (const auto command = std::exchange(command_, std::nullopt)) {
        if (command == ViewerMessage::Type::Reset)
            simulation_.reset();
        simulation_.setRunning(command == ViewerMessage::Type::Reset ? frame->running
                                                                     : command == ViewerMessage::Type::Play);
    }
    for (const auto& [control, value] : std::exchange(values_, {}))
        Q_EMIT controlMoved(control, value);

    std::erase_if(holders_, [](const auto& entry) { return entry.second.empty(); });
    std::set<Held> down = std::exchange(pressed_, {});
    for (const auto& [held, viewers] : holders_)
        down.insert(held);
    for (const Held& held : told_) {
        if (!down.contains(held))
            tell(held, false);
    }
    for (const Held& held : down) {
        if (!told_.contains(held))
            tell(held, true);
    }
    told_ = std::move(down);
}

void Audience::tell(const Held& held, bool down) {
    if (const auto* key = std::get_if<QString>(&held))
        simulation_.input(KeyChange{*key, down});
    if (const auto* id = std::get_if<ControlId>(&held)) {
        const FramePtr frame = simulation_.frame();
        if (const Control* button = frame->world->scene.find<Control>(*id))
            Q_EMIT controlMoved(*id, down ? button->maximum : button->minimum);
    }
}

} // namespace topple
