#pragma once

#include "io/formats/base/format.h"

namespace topple::rube {

/// Throws FileError.
Scene readScene(const Json& root, Report& report);

} // namespace topple::rube
