#pragma once

#include "io/formats/json/json.h"

#include <span>

namespace topple {

/// A key of the scene file, and the first version that has it.
struct FileKey {
    std::string_view name;
    int since = 1;
};

/// One object of a scene file. It remembers which keys its reader asks for, so that the others are known to be unknown.
class ObjectReader {
public:
    ObjectReader(const Json& object, int version) : object_(object.expectObject()), version_(version) {}

    /// In a file that is older than the key, the member counts as missing.
    Json take(std::string_view key, int since = 1) {
        keys_.push_back({key, since});
        return since <= version_ ? object_[key] : object_.missing(key);
    }
    const Json& json() const { return object_; }
    std::span<const FileKey> keys() const { return keys_; }

private:
    Json object_;
    int version_;
    std::vector<FileKey> keys_;
};

} // namespace topple
