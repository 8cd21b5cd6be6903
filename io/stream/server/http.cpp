#include "io/stream/server/http.h"

#include "io/tr.h"

#include <QList>

#include <algorithm>

namespace topple {

namespace {

bool hasControlCharacter(const QByteArray& line) {
    return std::ranges::any_of(line, [](char c) { return (std::uint8_t(c) < ' ' && c != '\t') || c == 0x7F; });
}

bool readRequestLine(const QByteArray& line, HttpRequest& request) {
    const QList<QByteArray> words = line.split(' ');
    if (words.size() != 3 || words[0].isEmpty() || !words[1].startsWith('/') || !words[2].startsWith("HTTP/1."))
        return false;
    request.method = words[0];
    request.version = words[2];
    const qsizetype mark = words[1].indexOf('?');
    request.path = mark < 0 ? words[1] : words[1].first(mark);
    if (mark < 0)
        return true;
    for (const QByteArray& pair : words[1].sliced(mark + 1).split('&')) {
        if (const qsizetype equals = pair.indexOf('='); equals > 0)
            request.query.insert(pair.first(equals), QByteArray::fromPercentEncoding(pair.sliced(equals + 1)));
    }
    return true;
}

bool readHeaderLine(const QByteArray& line, HttpRequest& request) {
    const qsizetype colon = line.indexOf(':');
    if (colon <= 0)
        return false;
    const QByteArray name = line.first(colon).toLower();
    // Access is decided by these two headers, so neither may be repeated.
    const bool ambiguous = (name == "host" || name == "origin") && request.headers.contains(name);
    if (ambiguous || name.contains(' ') || name.contains('\t'))
        return false;
    request.headers.insert(name, line.sliced(colon + 1).trimmed());
    return true;
}

QByteArray reasonPhrase(int status) {
    switch (status) {
    case 200: return "OK";
    case 400: return "Bad Request";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 431: return "Request Header Fields Too Large";
    case 503: return "Service Unavailable";
    default: return "Internal Server Error";
    }
}

} // namespace

std::optional<HttpRequest> parseHttpRequest(const QByteArray& bytes) {
    const qsizetype end = bytes.indexOf("\r\n\r\n");
    if (end < 0 || end + 4 > kMaxRequestSize)
        return std::nullopt;
    HttpRequest request;
    for (qsizetype start = 0; start <= end;) {
        const qsizetype lineEnd = bytes.indexOf("\r\n", start);
        const QByteArray line = bytes.sliced(start, lineEnd - start);
        if (hasControlCharacter(line) || !(start == 0 ? readRequestLine : readHeaderLine)(line, request))
            return std::nullopt;
        start = lineEnd + 2;
    }
    return request;
}

bool HttpRequest::isSoundUpgrade() const {
    constexpr qsizetype kKeySize = 16;
    return method == "GET" && version != "HTTP/1.0" && headers.value("connection").toLower().contains("upgrade") &&
           headers.value("sec-websocket-version") == "13" &&
           QByteArray::fromBase64(headers.value("sec-websocket-key"), QByteArray::AbortOnBase64DecodingErrors).size() ==
               kKeySize;
}

QByteArray HttpRequest::cookie(const QByteArray& name) const {
    for (const QByteArray& pair : headers.value("cookie").split(';')) {
        if (pair.trimmed().startsWith(name + '='))
            return pair.trimmed().sliced(name.size() + 1);
    }
    return {};
}

HttpResponse HttpResponse::asPage() const {
    const QString title = status == 403   ? tr("This link does not let you in")
                          : status == 404 ? tr("Nothing here")
                          : status == 503 ? tr("No room just now")
                                          : tr("That did not work");
    const QString page =
        QString("<!doctype html><html lang=en><meta charset=utf-8>"
                "<meta name=viewport content='width=device-width, initial-scale=1'>"
                "<meta name=color-scheme content='light dark'>%1<title>%2 – Topple</title>"
                "<style>body{font:17px/1.5 system-ui,sans-serif;max-width:26em;margin:22vh auto 0;padding:0 24px}"
                "h1{font-size:24px;line-height:1.2}</style><h1>%2</h1><p>%3</p></html>\n")
            .arg(status == 503 ? "<meta http-equiv=refresh content=5>" : "", title,
                 QString::fromUtf8(body).trimmed().toHtmlEscaped());
    return {status, "text/html; charset=utf-8", page.toUtf8(), true};
}

QByteArray HttpResponse::head(const QByteArray& sharedWithOrigin) const {
    QByteArray text = "HTTP/1.1 " + QByteArray::number(status) + ' ' + reasonPhrase(status) + "\r\n";
    text += "Content-Type: " + type + "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n";
    if (!sharedWithOrigin.isEmpty())
        text += "Access-Control-Allow-Origin: " + sharedWithOrigin + "\r\n";
    if (!cookie.isEmpty())
        text += "Set-Cookie: " + cookie + "; HttpOnly; SameSite=Lax\r\n";
    if (status == 503)
        text += "Retry-After: 5\r\n";
    // Before version 15.4, Safari does not count a WebSocket as 'self'.
    return text + "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src " +
           (stylesItself ? "'unsafe-inline'" : "'self'") +
           "; img-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'\r\n"
           "X-Content-Type-Options: nosniff\r\n"
           "Referrer-Policy: no-referrer\r\n"
           "Cache-Control: no-store\r\n"
           "Connection: close\r\n\r\n";
}

} // namespace topple
