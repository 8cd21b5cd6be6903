#include "io/stream/server/audience.h"

#include "io/stream/codecs/compact_encoder.h"
#include "model/run/keys.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// In a rewound run, any new input would discard the rest of the presenter's timeline.
bool isRewound(const Frame& frame) {
    return frame.inPast() || frame.seekTarget;
}

} // namespace

Audience::Audience(Simulation& simulation, bool playAllowed)
    : simulation_(simulation), playAllowed_(playAllowed), frame_(simulation.frame()) {
    pause_.setSingleShot(true);
    pause_.setTimerType(Qt::PreciseTimer);
    pause_.setInterval(50);
    pause_.callOnTimeout(this, &Audience::passOn);
}

Audience::~Audience() {
    for (const Held& held : told_)
        tell(held, false);
}

void Audience::setPlayAllowed(bool allowed) {
    playAllowed_ = allowed;
    if (allowed)
        return;
    const auto isKey = [](const Held& held) { return std::holds_alternative<std::string>(held); };
    std::erase_if(holders_, [&](const auto& entry) { return isKey(entry.first); });
    std::erase_if(pressed_, isKey);
    command_.reset();
    keys_.clear();
    keysScene_ = {};
    passOnSoon();
}

const QStringList& Audience::keys() {
    constexpr qsizetype kMostKeys = 24;
    const FramePtr frame = simulation_.frame();
    bool changed = false;
    DrawnKinds::forEach(
        [&]<class Item>() { changed |= !ofKind<Item>(frame->world->scene).sharesAllWith(ofKind<Item>(keysScene_)); });
    if (playAllowed_ && changed) {
        keysScene_ = frame->world->scene;
        keys_ = toQt(keysOf(keysScene_)).mid(0, kMostKeys);
    }
    return keys_;
}

const Control* Audience::openControl(ControlId id) const {
    const Scene& scene = frame_->world->scene;
    const Control* control = scene.find<Control>(id);
    return control && control->audience && !scene.metadata.of(id).hidden ? control : nullptr;
}

void Audience::hear(std::uint32_t viewer, const ViewerMessage& message) {
    using enum ViewerMessage::Type;
    follow();
    if (message.scene && *message.scene != CompactEncoder::sceneIdOf(*frame_))
        return;
    if (message.type == Key) {
        hold(viewer, toStd(message.key), message.value != 0 && keys().contains(message.key));
    } else if (message.type == Work) {
        const Control* control = openControl(message.control);
        if (control && control->type != ControlType::Button)
            values_[control->id] = message.value;
        else
            hold(viewer, message.control, control && control->nearestTo(message.value) == control->maximum);
    } else if (playAllowed_) {
        command_ = message.type;
    }
    passOnSoon();
}

bool Audience::catchUp() {
    const FramePtr before = std::exchange(frame_, simulation_.frame());
    if (frame_->sceneNumber != before->sceneNumber) { // Another scene's controls reuse the same ids.
        values_.clear();
        pressed_.clear();
        holders_.clear();
        std::erase_if(told_, [](const Held& held) { return std::holds_alternative<ControlId>(held); });
    }
    hasJumped_ |= frame_->jumpNumber != before->jumpNumber;
    const Scene& scene = frame_->world->scene;
    return (!holders_.empty() || !told_.empty()) &&
           (hasJumped_ || isRewound(*frame_) != isRewound(*before) || scene.metadata != before->world->scene.metadata ||
            !ofKind<Control>(scene).sharesAllWith(ofKind<Control>(before->world->scene)));
}

void Audience::follow() {
    if (catchUp())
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

void Audience::setSilent(std::uint32_t viewer, bool silent) {
    if (silent ? silent_.insert(viewer).second : silent_.erase(viewer) > 0)
        passOnSoon();
}

void Audience::leave(std::uint32_t viewer) {
    silent_.erase(viewer);
    for (auto& [held, viewers] : holders_) {
        if (viewers.erase(viewer) > 0)
            hasNews_ = true;
    }
    if (hasNews_ && !pause_.isActive())
        pause_.start();
}

std::set<Audience::Held> Audience::heldNow() {
    std::erase_if(holders_, [](const auto& entry) { return entry.second.empty(); });
    std::set<Held> wanted = std::exchange(pressed_, {});
    for (const auto& [held, viewers] : holders_) {
        if (!std::ranges::includes(silent_, viewers))
            wanted.insert(held);
    }
    std::set<Held> down;
    for (const Held& held : isRewound(*frame_) ? std::set<Held>() : wanted) {
        const auto* id = std::get_if<ControlId>(&held);
        const Control* button = id ? openControl(*id) : nullptr;
        if (!id || button)
            down.insert(held);
        if (button && !button->heldKey().empty())
            down.insert(button->heldKey());
    }
    return down;
}

void Audience::passOnSoon() {
    hasNews_ = true;
    if (!pause_.isActive())
        passOn();
}

void Audience::passOn() {
    hasNews_ |= catchUp();
    if (!std::exchange(hasNews_, !pressed_.empty()))
        return;
    pause_.start();
    if (const auto command = std::exchange(command_, std::nullopt)) {
        if (command == ViewerMessage::Type::Reset)
            simulation_.reset();
        simulation_.setRunning(command == ViewerMessage::Type::Reset ? frame_->running
                                                                     : command == ViewerMessage::Type::Play);
    }
    for (const auto& [control, value] : std::exchange(values_, {})) {
        if (!isRewound(*frame_))
            Q_EMIT controlMoved(frame_->sceneNumber, control, value);
    }

    std::set<Held> down = heldNow();
    for (const Held& held : told_) {
        if (!down.contains(held))
            tell(held, false);
    }
    for (const Held& held : down) {
        // A new run begins with no key down.
        const auto* key = std::get_if<std::string>(&held);
        if (!told_.contains(held) || (hasJumped_ && key && !frame_->world->keysDown.contains(*key)))
            tell(held, true);
    }
    told_ = std::move(down);
    hasJumped_ = false;
}

void Audience::tell(const Held& held, bool down) {
    if (const auto* key = std::get_if<std::string>(&held))
        return simulation_.input(KeyChange{*key, down});
    const Control* button = frame_->world->scene.find<Control>(std::get<ControlId>(held));
    if (button && !button->property.empty())
        Q_EMIT controlMoved(frame_->sceneNumber, button->id, down ? button->maximum : button->minimum);
}

} // namespace topple
