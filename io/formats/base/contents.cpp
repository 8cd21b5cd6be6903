#include "io/formats/base/contents.h"

#include "io/formats/base/unread_kinds.h"
#include "model/workspace/qt_text.h"

namespace topple {

bool Contents::isJson() const {
    try {
        if (!document_ && !whyNotJson_)
            document_.emplace(viewOf(bytes_));
    } catch (const FileError& error) {
        whyNotJson_ = error.problems;
    }
    return document_.has_value();
}

const JsonDocument& Contents::json() const {
    if (isJson())
        return *document_;
    refuseUnreadKind(bytes_);
    throw FileError(*whyNotJson_);
}

Json Contents::root() const {
    static const JsonDocument null("null");
    return (isJson() ? *document_ : null).root();
}

} // namespace topple
