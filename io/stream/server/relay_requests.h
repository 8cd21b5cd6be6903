#pragma once

#include <QNetworkAccessManager>
#include <QRegularExpression>
#include <QUrl>

#include <optional>

namespace topple {

/// Returns the HTTP address of a route below that of the stream's publisher.
inline QUrl relayRouteOf(QUrl publisher, const QString& route) {
    publisher.setScheme(publisher.scheme() == "wss" ? "https" : "http");
    publisher.setPath(publisher.path() + route);
    return publisher;
}

inline void prepareForRelay(QNetworkAccessManager& network) {
    network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy); // The address holds the secret.
    network.setTransferTimeout();
}

/// Reads the number of a channel's subscribers from what Nchan tells a publisher.
inline std::optional<int> subscribersIn(const QString& receipt) {
    static const QRegularExpression subscribers("subscribers\"?: *(\\d{1,8})");
    const QRegularExpressionMatch match = subscribers.match(receipt);
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

} // namespace topple
