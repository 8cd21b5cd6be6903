#include "io/stream/server/access.h"

#include "io/tr.h"

#include <QCryptographicHash>
#include <QHostAddress>
#include <QRandomGenerator>
#include <QUrl>

#include <algorithm>
#include <array>

namespace topple {

namespace {

/// The time that this takes depends only on the length of the guess.
bool equalsInConstantTime(const QByteArray& guess, const QByteArray& secret) {
    const QByteArray a = QCryptographicHash::hash(guess, QCryptographicHash::Sha256);
    const QByteArray b = QCryptographicHash::hash(secret, QCryptographicHash::Sha256);
    int difference = 0;
    for (qsizetype i = 0; i < a.size(); ++i)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

bool isLoopbackHost(const QString& host) {
    return host == "localhost" || host.endsWith(".localhost") || QHostAddress(host).isLoopback();
}

/// Guards against DNS rebinding: a page on a stranger's domain that resolves to this server still sends that domain's
/// name.
bool acceptsHost(const AccessRules& rules, const QString& ownOrigin) {
    const QString host = QUrl(ownOrigin).host();
    if (host.isEmpty())
        return false;
    const auto namesHost = [&](const QString& origin) { return QUrl(origin).host() == host; };
    return isLoopbackHost(host) || (!rules.loopbackOnly && !QHostAddress(host).isNull()) ||
           rules.hostNames.contains(host) || std::ranges::any_of(rules.allowedOrigins, namesHost);
}

bool acceptsOrigin(const AccessRules& rules, const QString& origin, const QString& ownOrigin) {
    return rules.allowedOrigins.contains("*") || rules.allowedOrigins.contains(origin) || origin == ownOrigin ||
           isLoopbackHost(QUrl(origin).host());
}

} // namespace

std::optional<QString> AccessRules::refusalOf(const HttpRequest& request) const {
    const QString ownOrigin = normalisedOrigin("http://" + QString::fromLatin1(request.headers.value("host")));
    if (!acceptsHost(*this, ownOrigin))
        return tr("This server does not answer to that host name. Ask the presenter for the link. Presenters: "
                  "give a public address, or use --allow-origin.");
    if (const auto origin = request.headers.find("origin"); origin != request.headers.end()) {
        if (!acceptsOrigin(*this, normalisedOrigin(QString::fromLatin1(*origin)), ownOrigin))
            return tr("Pages of that origin may not use this server. See --allow-origin.");
    }
    // Clients disagree on whether a plus in a query is a space.
    const auto spaced = [](QByteArray text) { return text.replace('+', ' '); };
    if (!token.isEmpty() && !equalsInConstantTime(spaced(request.query.value("token")), spaced(token)))
        return tr("This link is incomplete or out of date: it lacks the right token. Ask the presenter for a new one.");
    return std::nullopt;
}

QString normalisedOrigin(const QString& text) {
    if (text == "null")
        return text;
    QUrl url(text, QUrl::StrictMode);
    if (!url.isValid() || url.scheme().isEmpty() || url.host().isEmpty() || !url.userInfo().isEmpty() ||
        url.path().size() > 1 || url.hasQuery() || url.hasFragment())
        return {};
    if (url.port() == (url.scheme() == "https" ? 443 : 80))
        url.setPort(-1);
    return url.toString(QUrl::RemovePath | QUrl::FullyEncoded);
}

QByteArray randomToken() {
    std::array<quint32, 3> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return QByteArray(reinterpret_cast<const char*>(words.data()), sizeof words).toHex();
}

} // namespace topple
