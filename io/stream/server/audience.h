#pragma once

#include "io/stream/server/viewer_message.h"
#include "model/workspace/simulation.h"

#include <QTimer>

namespace topple {

/// What all viewers together do to controls, keys and the clock. However many they are, the run hears of each thing at
/// most 20 times a second, and of nothing new while the presenter is in the past.
class Audience : public QObject {
    Q_OBJECT

public:
    Audience(Simulation& simulation, bool playAllowed);
    ~Audience() override;

    /// Those that may be pressed.
    const QStringList& keys();
    /// Passes over what is not allowed.
    void hear(std::uint32_t viewer, const ViewerMessage& message);
    /// Call for each frame, so that what is held outlasts a Reset, and ends with its scene or its control.
    void follow();
    /// What a silent viewer holds does not count until it is heard again.
    void setSilent(std::uint32_t viewer, bool silent);
    /// Lets go of all that the viewer holds.
    void leave(std::uint32_t viewer);

Q_SIGNALS:
    void controlMoved(std::uint64_t sceneNumber, topple::ControlId control, float value);

private:
    /// A key or a button.
    using Held = std::variant<QString, ControlId>;

    /// Takes the latest frame. True if what is held must be looked at again.
    bool catchUp();
    /// Null unless viewers may work that control.
    const Control* openControl(ControlId id) const;
    void hold(std::uint32_t viewer, const Held& held, bool down);
    /// With the keys that buttons hold.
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
    std::set<Held> pressed_; ///< Since the run was last told, so that a quick tap counts.
    std::set<Held> told_;
    std::map<ControlId, float> values_;
    std::optional<ViewerMessage::Type> command_;
    bool hasJumped_ = false; ///< Since the run was last told.
    bool hasNews_ = false;
    QTimer pause_;
};

} // namespace topple
