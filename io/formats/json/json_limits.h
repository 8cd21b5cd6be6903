#pragma once

#include "model/core/json_parser.h"
#include "model/core/text.h"

namespace topple {

inline constexpr std::int64_t kMaxFileSize = 512LL * 1024 * 1024;

inline constexpr std::size_t kMaxJsonValues = 40'000'000;

/// The limit that the text passes, such as "512 MiB", or an empty string. One quick pass, which takes no memory.
std::string limitPassedBy(std::string_view json);

} // namespace topple
