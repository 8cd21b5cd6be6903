#pragma once

#include <QByteArray>
#include <QMap>
#include <QString>

#include <optional>

namespace topple {

inline constexpr qsizetype kMaxRequestSize = 8192;

struct HttpRequest {
    QByteArray method;
    QByteArray path;
    QByteArray version;                   ///< Such as "HTTP/1.1".
    QMap<QByteArray, QByteArray> query;   ///< Percent-decoded.
    QMap<QByteArray, QByteArray> headers; ///< By lower-case name.

    bool wantsWebSocket() const { return headers.value("upgrade").toLower() == "websocket"; }
    /// Whether it has all that RFC 6455 asks of an opening handshake.
    bool isSoundUpgrade() const;
    bool wantsPage() const { return headers.value("accept").contains("text/html"); }
    /// Empty if the request has no cookie of that name.
    QByteArray cookie(const QByteArray& name) const;
};

/// Reads a request line and headers up to the empty line. Nothing if they are malformed, unfinished or too long.
std::optional<HttpRequest> parseHttpRequest(const QByteArray& bytes);

struct HttpResponse {
    int status = 200;
    QByteArray type = "text/plain; charset=utf-8";
    QByteArray body;
    bool stylesItself = false; ///< A page whose style sheet is within it.
    QByteArray cookie;         ///< "name=value" for the browser to keep, or empty.

    static HttpResponse refusal(int status, const QString& reason) {
        return {.status = status, .body = reason.toUtf8() + '\n'};
    }
    /// A refusal as a page for people. That of a full server tries again by itself.
    HttpResponse asPage() const;
    /// The status line and the headers. A page of the given origin may read the response.
    QByteArray head(const QByteArray& sharedWithOrigin = {}) const;
};

} // namespace topple
