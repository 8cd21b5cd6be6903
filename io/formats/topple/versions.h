#pragma once

#include "model/scene/moment.h"

namespace topple {

/// Every file is written in this version.
inline constexpr int kNewestFileVersion = 3;

/// Whether version 2 has a use for the key, besides properties and lists of items: in the object of that kind, or at
/// the top of the file for none.
bool isKeyOfVersion2(std::optional<ItemKind> kind, std::string_view key);

std::vector<std::string_view> viewKeysOfVersion2();
/// Whether that version has a list under this key at the top of the file.
bool isListKey(std::string_view key, int version);

} // namespace topple
