#pragma once

#include "io/formats/format.h"

namespace topple::rube {

/// Throws FileError.
Scene readScene(const Json& root, Report& report);

} // namespace topple::rube
