#pragma once

#include "io/formats/base/unread_kinds.h"
#include "io/formats/json/json.h"
#include "model/workspace/qt_text.h"

#include <QByteArray>

namespace topple {

/// A file's bytes, and the JSON that they spell, which is parsed once for all formats that ask.
class Contents {
public:
    explicit Contents(QByteArray bytes) : bytes_(std::move(bytes)) {}

    const QByteArray& bytes() const { return bytes_; }

    bool isJson() const {
        try {
            if (!document_ && !whyNotJson_)
                document_.emplace(viewOf(bytes_));
        } catch (const FileError& error) {
            whyNotJson_ = error.problems;
        }
        return document_.has_value();
    }

    /// Throws FileError, which names what the bytes are instead, or where they go wrong.
    const JsonDocument& json() const {
        if (isJson())
            return *document_;
        refuseUnreadKind(bytes_);
        throw FileError(*whyNotJson_);
    }

    /// Returns the top of the JSON, or null if the bytes are not JSON.
    Json root() const {
        static const JsonDocument null("null");
        return (isJson() ? *document_ : null).root();
    }

private:
    QByteArray bytes_;
    mutable std::optional<JsonDocument> document_;
    mutable std::optional<Problems> whyNotJson_;
};

} // namespace topple
