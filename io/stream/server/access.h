#pragma once

#include "io/stream/server/http.h"

#include <QStringList>

namespace topple {

/// Who may ask the server for anything.
struct AccessRules {
    bool loopbackOnly = true;
    QByteArray token;           ///< Empty if none is needed.
    QStringList allowedOrigins; ///< As normalisedOrigin gives them, or "*".
    QStringList hostNames;      ///< In lower case: what the server may be called, besides an address and localhost.

    /// Why the request is refused, if it is.
    std::optional<QString> refusalOf(const HttpRequest& request) const;
};

/// "scheme://host[:port]" as a browser sends it, or "null" for pages opened from a file. Empty if the text is no
/// origin.
QString normalisedOrigin(const QString& text);

/// 96 random bits that need no escaping in an address.
QByteArray randomToken();

} // namespace topple
