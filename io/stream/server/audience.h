#pragma once

#include "io/stream/server/viewer_message.h"
#include "model/run/simulation.h"

#include <QTimer>

namespace topple {

/// What all viewers together do to controls, keys and the clock. However many they are, the run hears of each thing at
/// most 20 times a second, and never while the presenter is in the past.
class Audience : public QObject {
    Q_OBJECT

public:
    Audience(Simulation& simulation, bool playAllowed);
    ~Audience() override;

    /// Those that may be pressed.
    const QStringList& keys();
    /// Passes over what is not allowed.
    void hear(std::uint32_t viewer, const ViewerMessage& message);
    /// Lets go of all that the viewer holds.
    void leave(std::uint32_t viewer);

Q_SIGNALS:
    void controlMoved(topple::ControlId control, float value);

private:
    /// A key or a button.
    using Held = std::variant<QString, ControlId>;

    void hold(std::uint32_t viewer, const Held& held, bool down);
    void passOnSoon();
    void passOn();
    void tell(const Held& held, bool down);

    Simulation& simulation_;
    bool playAllowed_;
    Scene keysScene_;
    QStringList keys_;
    std::map<Held, std::set<std::uint32_t>> holders_;
    std::set<Held> pressed_; ///< Since the run was last told, so that a quick tap counts.
    std::set<Held> told_;
    std::map<ControlId, float> values_;
    std::optional<ViewerMessage::Type> command_;
    bool hasNews_ = false;
    QTimer pause_;
};

} // namespace topple
