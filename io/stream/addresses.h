#pragma once

#include <QHostAddress>
#include <QUrl>

#include <optional>
#include <vector>

namespace topple {

struct NetworkAddress {
    QString interfaceName;
    QHostAddress address;
};

/// Returns the IPv4 addresses at which other devices may reach this computer, with real adapters first.
std::vector<NetworkAddress> networkAddresses();

/// Returns the viewer's address for a server that listens there.
QUrl viewerLink(const QHostAddress& address, quint16 port, const QByteArray& token);

/// Returns why the stream cannot be published to that address, or nothing if it can.
std::optional<QString> problemOfRelayAddress(const QUrl& publishUrl);
/// Returns the viewer's link behind a proxy or tunnel with this public address, or an empty link if that is no web
/// address.
QUrl publicViewerLink(const QString& address, const QByteArray& token);

/// Escapes apostrophes, which browsers do and Qt does not. The relay compares tokens as they are spelled.
QUrl spelledAsByBrowsers(QUrl url);

/// Every room of a relay needs a token. An address that has none gets this one.
QUrl withRoomToken(QUrl publishUrl, const QByteArray& token);

/// Returns the link at which a relay with the shipped configuration shows what is published to it. The link holds no
/// secret.
QUrl relayViewerLink(const QUrl& publishUrl);

/// Returns false for a link that works only on this computer.
bool reachesOthers(const QUrl& link);

} // namespace topple
