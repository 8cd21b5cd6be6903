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

/// The IPv4 addresses at which other devices may reach this computer, those of real adapters first.
std::vector<NetworkAddress> networkAddresses();

/// The viewer's address for a server that listens there.
QUrl viewerLink(const QHostAddress& address, quint16 port, const QByteArray& token);

/// Why the stream cannot be published to that address, if it cannot.
std::optional<QString> problemOfRelayAddress(const QUrl& publishUrl);
/// The viewer's address behind a proxy or tunnel that has this public one. Empty if that is no web address.
QUrl publicViewerLink(const QString& address, const QByteArray& token);

/// The relay compares tokens as they are spelled, and browsers escape an apostrophe where Qt does not.
QUrl spelledAsByBrowsers(QUrl url);

/// Every room of a relay needs a token. An address that has none gets this one.
QUrl withRoomToken(QUrl publishUrl, const QByteArray& token);

/// Where a relay with the shipped configuration shows what is published to it. It holds no secret.
QUrl relayViewerLink(const QUrl& publishUrl);

} // namespace topple
