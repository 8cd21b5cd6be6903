#pragma once

#include <QString>

#include <chrono>
#include <optional>
#include <vector>

namespace topple {

struct ViewerStatus {
    std::uint32_t id = 0;
    QString address;
    /// The round trip of a ping, which queues behind the frames. Nothing until one is answered.
    std::optional<std::chrono::milliseconds> lag;
    double bytesPerSecond = 0;
    bool skipping = false; ///< Too slow for every frame.
    bool holding = false;
};

struct RelayStatus {
    enum class State : std::uint8_t { Off, Connecting, Publishing, Retrying };

    State state = State::Off;
    QString problem; ///< While retrying.
    int viewers = 0;
};

struct StreamStatus {
    std::vector<ViewerStatus> viewers; ///< In order of arrival.
    RelayStatus relay;

    int viewerCount() const { return int(viewers.size()) + relay.viewers; }
};

} // namespace topple
