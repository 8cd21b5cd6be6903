#pragma once

#include <string>
#include <string_view>

namespace topple {

/// Any bytes, where std::string says that they are text.
using Bytes = std::string;

std::string toBase64(std::string_view bytes);
std::string toHex(std::string_view bytes);
/// These two skip what is no digit, such as line ends and padding.
Bytes fromBase64(std::string_view text);
Bytes fromHex(std::string_view text);

} // namespace topple
