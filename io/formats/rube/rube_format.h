#pragma once

#include "io/formats/base/format.h"

namespace topple::rube {

/// Throws FileError.
Scene readScene(const Json& root, Report& report);

QByteArray writeScene(const Scene& scene, Report& report);

} // namespace topple::rube
