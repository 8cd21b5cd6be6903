#pragma once

#include "model/core/bytes.h"
#include "model/scene/look.h"

namespace topple {

// These functions encode the two parts of a look's record. resources/viewer/geometry.js reads them.

Bytes wireSpotsOf(const Look& look);
Bytes wireFiguresOf(const Look& look);

} // namespace topple
