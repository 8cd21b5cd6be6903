#pragma once

#include <QHostAddress>
#include <QStringList>

#include <chrono>

namespace topple {

struct StreamOptions {
    QHostAddress address = QHostAddress::LocalHost;
    quint16 port = 8080;   ///< 0 picks a free one.
    QByteArray token;      ///< If empty, a random one is made unless only this computer can connect.
    QString publicAddress; ///< Where viewers reach the server through a proxy or a tunnel, if they do.
    QStringList allowedOrigins;
    bool playAllowed = false; ///< Viewers may play, pause, reset and press the scene's keys.
    int rate = 60;            ///< The most frames a second.

    int maxConnections = 1000; ///< The most viewers that may receive a stream.
    /// A request must arrive whole within this time.
    std::chrono::milliseconds handshakeTime{5000};
    /// A connection that takes no data, or stops answering pings, for this long is dropped.
    std::chrono::milliseconds stallTime{30'000};
};

} // namespace topple
