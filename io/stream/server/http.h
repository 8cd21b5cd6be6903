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
    QMap<QByteArray, QByteArray> query;   ///< Percent-decoded.
    QMap<QByteArray, QByteArray> headers; ///< By lower-case name.

    bool wantsWebSocket() const { return headers.value("upgrade").toLower() == "websocket"; }
};

/// Reads a request line and headers up to the empty line. Nothing if they are malformed, unfinished or too long.
std::optional<HttpRequest> parseHttpRequest(const QByteArray& bytes);

struct HttpResponse {
    int status = 200;
    QByteArray type = "text/plain; charset=utf-8";
    QByteArray body;

    static HttpResponse refusal(int status, const QString& reason) {
        return {.status = status, .body = reason.toUtf8() + '\n'};
    }
    /// The status line and the headers. A page of the given origin may read the response.
    QByteArray head(const QByteArray& sharedWithOrigin = {}) const;
};

/// One unmasked WebSocket frame. It is the same for every viewer, so that they can share its bytes.
QByteArray webSocketFrame(const QByteArray& payload, bool isText);

} // namespace topple
