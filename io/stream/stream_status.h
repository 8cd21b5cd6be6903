#pragma once

#include <QString>

#include <chrono>
#include <optional>
#include <vector>

namespace topple {

struct ViewerStatus {
    std::uint32_t id = 0;
    QString address;
    /// The round-trip time of a ping, which queues behind the frames. It is empty until a ping is answered.
    std::optional<std::chrono::milliseconds> lag;
    double bytesPerSecond = 0;
    bool skipping = false; ///< Whether the viewer is too slow to get every frame.
    bool holding = false;
};

struct RelayStatus {
    enum class State : std::uint8_t { Off, Connecting, Publishing, Retrying };

    State state = State::Off;
    QString problem; ///< Why the last attempt failed, while it is retrying.
    int viewers = 0;
};

struct StreamStatus {
    std::vector<ViewerStatus> viewers; ///< The viewers are in order of arrival.
    RelayStatus relay;

    int viewerCount() const { return int(viewers.size()) + relay.viewers; }
};

} // namespace topple
