#include "io/formats/json/json_limits.h"

#include <QObject>

namespace topple {

QString limitPassedBy(QByteArrayView json) {
    if (json.size() > kMaxFileSize)
        return QObject::tr("512 MiB");
    // The root, and then each value follows a comma or is the first in its list or object.
    std::size_t values = 1;
    std::size_t depth = 0;
    bool justOpened = false;
    for (const char *at = json.begin(), *end = json.end(); at < end; ++at) {
        const char character = *at;
        if (uchar(character) <= ' ')
            continue;
        const bool closes = character == ']' || character == '}';
        values += std::size_t(std::exchange(justOpened, false) && !closes) + std::size_t(character == ',');
        if (character == '"') {
            for (++at; at < end && *at != '"'; ++at)
                at += *at == '\\' && at + 1 < end;
            if (at == end)
                break;
        } else if (character == '[' || character == '{') {
            justOpened = true;
            if (++depth > kMaxNesting)
                return QObject::tr("64 levels of nesting");
        } else if (closes && depth > 0) {
            --depth;
        }
    }
    return values > kMaxJsonValues ? QObject::tr("40,000,000 values") : QString();
}

} // namespace topple
