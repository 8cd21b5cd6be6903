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
    QMap<QByteArray, QByteArray> headers; ///< The keys are the names in lower case.

    bool wantsWebSocket() const { return headers.value("upgrade").toLower() == "websocket"; }
    /// Returns whether the request has all that RFC 6455 asks of an opening handshake.
    bool isSoundUpgrade() const;
    bool wantsPage() const { return headers.value("accept").contains("text/html"); }
    /// The result is empty if the request has no cookie of that name.
    QByteArray cookie(const QByteArray& name) const;
};

/// Reads a request line and headers up to the empty line. Returns nothing if they are malformed, unfinished or too
/// long.
std::optional<HttpRequest> parseHttpRequest(const QByteArray& bytes);

struct HttpResponse {
    int status = 200;
    QByteArray type = "text/plain; charset=utf-8";
    QByteArray body;
    bool stylesItself = false; ///< Whether the page has an inline style sheet.
    QByteArray cookie;         ///< "name=value" for the browser to keep, or empty.

    static HttpResponse refusal(int status, const QString& reason) {
        return {.status = status, .body = reason.toUtf8() + '\n'};
    }
    /// Turns a refusal into a page for people. The page of a full server reloads by itself.
    HttpResponse asPage() const;
    /// Returns the status line and the headers. A page of the given origin may read the response.
    QByteArray head(const QByteArray& sharedWithOrigin = {}) const;
};

} // namespace topple
