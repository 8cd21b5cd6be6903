#include "io/stream/addresses.h"

#include "io/tr.h"

#include <QNetworkInterface>
#include <QUrlQuery>

#include <algorithm>

namespace topple {

namespace {

QString tokenQuery(const QByteArray& token) {
    return token.isEmpty() ? QString() : "token=" + QString::fromLatin1(token.toPercentEncoding());
}

} // namespace

std::vector<NetworkAddress> networkAddresses() {
    QList<QNetworkInterface> adapters = QNetworkInterface::allInterfaces();
    std::ranges::stable_sort(adapters, {}, [](const QNetworkInterface& adapter) {
        return adapter.type() == QNetworkInterface::Wifi ? 0 : adapter.type() == QNetworkInterface::Ethernet ? 1 : 2;
    });
    std::vector<NetworkAddress> found;
    for (const QNetworkInterface& adapter : adapters) {
        if (!adapter.flags().testFlag(QNetworkInterface::IsRunning))
            continue;
        for (const QNetworkAddressEntry& entry : adapter.addressEntries()) {
            if (entry.ip().protocol() == QAbstractSocket::IPv4Protocol && !entry.ip().isLoopback())
                found.push_back({adapter.humanReadableName(), entry.ip()});
        }
    }
    return found;
}

QUrl viewerLink(const QHostAddress& address, quint16 port, const QByteArray& token) {
    QHostAddress host = address;
    if (address == QHostAddress::Any || address == QHostAddress::AnyIPv4 || address == QHostAddress::AnyIPv6) {
        const std::vector<NetworkAddress> networks = networkAddresses();
        host = networks.empty() ? QHostAddress(QHostAddress::LocalHost) : networks.front().address;
    }
    QUrl link;
    link.setScheme("http");
    link.setHost(host.toString());
    link.setPort(port);
    link.setPath("/");
    link.setQuery(tokenQuery(token));
    return link;
}

std::optional<QString> problemOfRelayAddress(const QUrl& publishUrl) {
    if (publishUrl.isValid() && !publishUrl.host().isEmpty() && QStringList{"ws", "wss"}.contains(publishUrl.scheme()))
        return std::nullopt;
    return tr("A relay's address looks like wss://example.org/publish?secret=...");
}

QUrl publicViewerLink(const QString& address, const QByteArray& token) {
    const QString typed = address.trimmed();
    QUrl link(typed.contains("://") ? typed : "https://" + typed, QUrl::StrictMode);
    if (!link.isValid() || link.host().isEmpty() || !QStringList{"http", "https"}.contains(link.scheme()) ||
        !link.userInfo().isEmpty())
        return {};
    if (!link.path().endsWith('/')) // The page loads its other files by relative paths.
        link.setPath(link.path(QUrl::FullyEncoded) + '/', QUrl::TolerantMode);
    link.setFragment({});
    link.setQuery(tokenQuery(token));
    return link;
}

QUrl spelledAsByBrowsers(QUrl url) {
    if (url.hasQuery())
        url.setQuery(url.query(QUrl::FullyEncoded).replace('\'', "%27"));
    return url;
}

QUrl withRoomToken(QUrl publishUrl, const QByteArray& token) {
    if (!QUrlQuery(publishUrl).queryItemValue("token").isEmpty())
        return publishUrl;
    QStringList pairs = publishUrl.query(QUrl::FullyEncoded).split('&', Qt::SkipEmptyParts);
    pairs.removeIf([](const QString& pair) { return pair.section('=', 0, 0) == "token"; });
    publishUrl.setQuery((pairs << tokenQuery(token)).join('&'));
    return publishUrl;
}

QUrl relayViewerLink(const QUrl& publishUrl) {
    QUrl link =
        publishUrl.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFilename | QUrl::RemoveQuery | QUrl::RemoveFragment);
    link.setScheme(publishUrl.scheme() == "wss" ? "https" : "http");
    if (const QString token = QUrlQuery(publishUrl).queryItemValue("token", QUrl::FullyEncoded); !token.isEmpty())
        link.setQuery("token=" + token);
    return spelledAsByBrowsers(link);
}

bool reachesOthers(const QUrl& link) {
    return link.host() != "localhost" && !QHostAddress(link.host()).isLoopback();
}

} // namespace topple
