#pragma once

#include "io/formats/base/format.h"

namespace topple::rube {

QByteArray writeScene(const Scene& scene, Report& report);

} // namespace topple::rube
