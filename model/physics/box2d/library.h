#pragma once

#include "model/core/text.h"

// These functions tell which Box2D is in use. Its CMake files cannot, as those of 2.4.2 say 2.4.1.

namespace topple {

/// The release of the library that was loaded, such as "2.4.1".
std::string box2dRelease();

/// Why that library cannot be used with the headers that Topple was built from, or an empty string.
std::string box2dMismatch();

} // namespace topple
