#pragma once

#include "io/stream/codecs/compact_encoder.h"
#include "model/scene/items/shape_geometry.h"
#include "tests/support/paths.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTcpSocket>
#include <QTest>
#include <QUrlQuery>
#include <QWebSocket>

#include <set>

namespace topple::test {

/// What the viewer's own JavaScript makes of each message; null where it waits for a keyframe.
inline QJsonArray decodeInViewer(const QByteArrayList& messages) {
    QJsonArray input;
    for (const QByteArray& message : messages)
        input.append(QString::fromLatin1(message.toBase64()));
    QProcess node;
    node.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    node.start("node", {sourcePath("tests/io/stream/decode.mjs")});
    node.write(QJsonDocument(input).toJson(QJsonDocument::Compact));
    node.closeWriteChannel();
    node.waitForFinished(120'000);
    return QJsonDocument::fromJson(node.readAllStandardOutput()).array();
}

/// The farthest that a decoded state puts any point of a body from where it is; infinite if the bodies differ.
inline double worstDrawingError(const QJsonValue& state, const WorldState& world) {
    const QJsonArray bodies = state["bodies"].toArray();
    const QJsonArray poses = state["poses"].toArray();
    if (std::size_t(bodies.size()) != world.scene.bodies.size())
        return INFINITY;
    double worst = 0;
    int i = 0;
    for (const Body& body : world.scene.bodies) {
        if (bodies[i]["id"].toInteger(-1) != number(body.id))
            return INFINITY;
        const Motion& motion = *world.motionOf(body.id);
        const double shift =
            std::hypot(poses[3 * i].toDouble() - motion.position.x, poses[3 * i + 1].toDouble() - motion.position.y);
        worst = std::max(worst, shift + std::abs(poses[3 * i + 2].toDouble() - motion.angle) * reachOf(body));
        ++i;
    }
    return worst;
}

inline constexpr double kPromisedError = 0.0025;

/// A compact message's frame, read without the decoder.
struct CompactMessage {
    explicit CompactMessage(const QByteArray& bytes) : flags(std::uint8_t(bytes[1])) {
        qsizetype offset = 2;
        const auto varint = [&] {
            qint64 value = 0;
            for (int shift = 0;; shift += 7) {
                const auto byte = std::uint8_t(bytes[offset++]);
                value |= qint64(byte & 0x7F) << shift;
                if (byte < 0x80)
                    return value;
            }
        };
        sequence = varint();
        step = varint();
        varint();
        while (offset < bytes.size()) {
            sections.insert(CompactEncoder::Section(bytes[offset++]));
            const qint64 size = varint();
            offset += size;
        }
    }
    bool hasGeometry() const {
        return sections.contains(CompactEncoder::Section::Bodies) || sections.contains(CompactEncoder::Section::Joints);
    }

    std::uint8_t flags;
    qint64 sequence = 0;
    qint64 step = 0;
    std::set<CompactEncoder::Section> sections;
};

inline QUrl streamAddress(QUrl link, const QString& query) {
    link.setScheme("ws");
    link.setQuery(link.hasQuery() ? link.query() + '&' + query : query);
    return link;
}

/// A WebSocket that keeps all it gets.
struct StreamClient {
    explicit StreamClient(const QUrl& link, const QString& query = "format=compact") {
        QObject::connect(&socket, &QWebSocket::binaryMessageReceived, [this](const QByteArray& m) { messages << m; });
        QObject::connect(&socket, &QWebSocket::textMessageReceived, [this](const QString& text) { texts << text; });
        socket.open(streamAddress(link, query));
    }
    qint64 lastStep() const { return messages.empty() ? -1 : CompactMessage(messages.last()).step; }
    QJsonValue lastState() const {
        const QJsonArray states = decodeInViewer(messages);
        return states.isEmpty() ? QJsonValue() : states.last();
    }
    bool isClosed() const { return socket.state() == QAbstractSocket::UnconnectedState; }

    QByteArrayList messages;
    QStringList texts;
    QWebSocket socket;
};

inline QByteArray upgradeRequest(const QByteArray& target, const QByteArray& moreHeaders = {}) {
    return "GET " + target + " HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
           "Sec-WebSocket-Key: dG9wcGxlIHRlc3Qga2V5IQ==\r\nSec-WebSocket-Version: 13\r\n" + moreHeaders + "\r\n";
}

/// A bare connection that has sent those bytes. Until told otherwise, it takes next to nothing off the wire.
struct RawClient {
    RawClient(const QUrl& link, const QByteArray& request) {
        socket.setReadBufferSize(1024);
        socket.bind(QHostAddress(QHostAddress::LocalHost));
        socket.setSocketOption(QAbstractSocket::ReceiveBufferSizeSocketOption, 4096);
        socket.connectToHost(QHostAddress::LocalHost, quint16(link.port()));
        socket.write(request);
    }
    /// 0 if no answer comes.
    int status() {
        return QTest::qWaitFor([&] { return socket.bytesAvailable() >= 12; }, 20'000) ? socket.peek(12).right(3).toInt()
                                                                                      : 0;
    }
    bool waitUntilClosed() {
        socket.setReadBufferSize(0);
        return QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; }, 20'000);
    }

    QTcpSocket socket;
};

/// Takes the whole WebSocket frames off the front of a server's bytes, and returns the binary ones' payloads.
inline QByteArrayList takeBinaryMessages(QByteArray& bytes) {
    QByteArrayList messages;
    while (bytes.size() >= 2) {
        qsizetype size = std::uint8_t(bytes[1]);
        const qsizetype start = size < 126 ? 2 : size == 126 ? 4 : 10;
        if (start > 2)
            size = bytes.mid(2, start - 2).toHex().toLongLong(nullptr, 16);
        if (bytes.size() < start + size)
            break;
        if (std::uint8_t(bytes[0]) == 0x82)
            messages << bytes.mid(start, size);
        bytes.remove(0, start + size);
    }
    return messages;
}

/// Circles that drift and spin for ever without meeting, with ids from 1.
inline Scene driftingScene(int count) {
    Scene scene;
    scene.world.gravity = {};
    scene.world.allowSleep = false;
    for (int i = 0; i < count; ++i) {
        const int row = i / 50;
        scene.bodies.add({.start = {.position = {float(i % 50), float(row)},
                                    .linearVelocity = {0.5F, 0.25F},
                                    .angularVelocity = float(i % 7)},
                          .shapes = {Shape::circle(0.3F)}});
    }
    return scene;
}

} // namespace topple::test
