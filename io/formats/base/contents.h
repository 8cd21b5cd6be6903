#pragma once

#include "io/formats/json/json.h"

#include <QByteArray>

namespace topple {

/// A file's bytes, and the JSON that they spell, which is parsed once for all formats that ask.
class Contents {
public:
    explicit Contents(QByteArray bytes) : bytes_(std::move(bytes)) {}

    const QByteArray& bytes() const { return bytes_; }
    bool isJson() const;
    /// Throws FileError, which names what the bytes are instead, or where they go wrong.
    const JsonDocument& json() const;
    /// Returns the top of the JSON, or null if the bytes are not JSON.
    Json root() const;

private:
    QByteArray bytes_;
    mutable std::optional<JsonDocument> document_;
    mutable std::optional<Problems> whyNotJson_;
};

} // namespace topple
