#pragma once

#include <QTcpServer>
#include <QTcpSocket>

namespace topple {

/// Counts the bytes that arrive, before any reader can take them away.
class MeteredSocket : public QTcpSocket {
public:
    explicit MeteredSocket(QObject* parent) : QTcpSocket(parent) {
        connect(this, &QIODevice::readyRead, this, [this] { received_ += bytesAvailable(); });
    }

    /// Bytes that a reader leaves waiting count again when more arrive.
    qint64 received() const { return received_; }
    void restartCount() { received_ = 0; }

private:
    qint64 received_ = 0;
};

class MeteredServer : public QTcpServer {
public:
    MeteredSocket* nextPendingConnection() override {
        return static_cast<MeteredSocket*>(QTcpServer::nextPendingConnection());
    }

protected:
    void incomingConnection(qintptr descriptor) override {
        auto* socket = new MeteredSocket(this);
        socket->setSocketDescriptor(descriptor);
        addPendingConnection(socket);
    }
};

} // namespace topple
