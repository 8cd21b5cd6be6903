#pragma once

#include "io/stream/server/viewer_message.h"
#include "model/workspace/simulation.h"

#include <QTimer>

namespace topple {

/// Merges what all viewers do to controls, keys and playback. However many viewers there are, the run gets each input
/// at most 20 times a second, and no new input while the presenter is in the past.
class Audience : public QObject {
    Q_OBJECT

public:
    Audience(Simulation& simulation, bool playAllowed);
    ~Audience() override;

    /// Clearing this releases every key that viewers hold.
    void setPlayAllowed(bool allowed);
    /// Returns the keys that viewers may press.
    const QStringList& keys();
    /// Takes a viewer's message, and ignores what is not allowed.
    void hear(std::uint32_t viewer, const ViewerMessage& message);
    /// Call this for each frame, so that held keys and buttons outlast a Reset, and are released with their scene or
    /// control.
    void follow();
    /// What a silent viewer holds does not count until it is heard again.
    void setSilent(std::uint32_t viewer, bool silent);
    /// Releases every key and button that the viewer holds.
    void leave(std::uint32_t viewer);

Q_SIGNALS:
    void controlMoved(std::uint64_t sceneNumber, topple::ControlId control, float value);

private:
    /// A key or a button.
    using Held = std::variant<std::string, ControlId>;

    /// Takes the latest frame. Returns true if the held keys and buttons must be checked again.
    bool catchUp();
    /// Returns null unless viewers may use that control.
    const Control* openControl(ControlId id) const;
    void hold(std::uint32_t viewer, const Held& held, bool down);
    /// Returns the held keys and buttons, including the keys that those buttons press.
    std::set<Held> heldNow();
    void passOnSoon();
    void passOn();
    void tell(const Held& held, bool down);

    Simulation& simulation_;
    bool playAllowed_;
    FramePtr frame_;
    Scene keysScene_;
    QStringList keys_;
    std::map<Held, std::set<std::uint32_t>> holders_;
    std::set<std::uint32_t> silent_;
    std::set<Held> pressed_; ///< These were pressed since the last input to the run, so that a quick tap counts.
    std::set<Held> told_;
    std::map<ControlId, float> values_;
    std::optional<ViewerMessage::Type> command_;
    bool hasJumped_ = false; ///< Whether time has jumped since the last input to the run.
    bool hasNews_ = false;
    QTimer pause_;
};

} // namespace topple
