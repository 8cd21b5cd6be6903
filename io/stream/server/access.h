#pragma once

#include "io/stream/server/http.h"

#include <QStringList>

namespace topple {

/// Decides who may ask the server for anything.
struct AccessRules {
    bool loopbackOnly = true;
    QByteArray token;           ///< The token is empty if none is needed.
    QStringList allowedOrigins; ///< Each is a result of normalisedOrigin(), or "*".
    QStringList hostNames;      ///< The server's names besides its addresses and localhost, in lower case.

    /// Returns why the request is refused, or nothing if it is accepted.
    std::optional<QString> refusalOf(const HttpRequest& request) const;
};

/// Returns "scheme://host[:port]" as a browser sends it, or "null" for pages opened from a file. The result is empty if
/// the text is no origin.
QString normalisedOrigin(const QString& text);

/// Returns 96 random bits that need no escaping in an address.
QByteArray randomToken();

} // namespace topple
