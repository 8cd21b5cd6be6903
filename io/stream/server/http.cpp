#include "io/stream/server/http.h"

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
    // Access is decided by these two, so neither may be ambiguous.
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

QByteArray HttpResponse::head(const QByteArray& sharedWithOrigin) const {
    QByteArray text = "HTTP/1.1 " + QByteArray::number(status) + ' ' + reasonPhrase(status) + "\r\n";
    text += "Content-Type: " + type + "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n";
    if (!sharedWithOrigin.isEmpty())
        text += "Access-Control-Allow-Origin: " + sharedWithOrigin + "\r\n";
    return text + "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                  "connect-src 'self'; base-uri 'none'; form-action 'none'\r\n"
                  "X-Content-Type-Options: nosniff\r\n"
                  "Referrer-Policy: no-referrer\r\n"
                  "Cache-Control: no-store\r\n"
                  "Connection: close\r\n\r\n";
}

QByteArray webSocketFrame(const QByteArray& payload, bool isText) {
    const auto size = std::uint64_t(payload.size());
    const int sizeBytes = size < 126 ? 0 : size <= 0xFFFF ? 2 : 8;
    QByteArray frame;
    frame.reserve(2 + sizeBytes + payload.size());
    frame.append(char(isText ? 0x81 : 0x82)).append(char(sizeBytes == 0 ? size : sizeBytes == 2 ? 126 : 127));
    for (int i = sizeBytes; i-- > 0;)
        frame.append(char(size >> (8 * i)));
    return frame.append(payload);
}

} // namespace topple
