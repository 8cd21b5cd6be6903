#pragma once

#include "model/scene/look.h"

#include <QByteArray>

namespace topple {

// These functions encode the two parts of a look's record. resources/viewer/geometry.js reads them.

QByteArray wireSpotsOf(const Look& look);
QByteArray wireFiguresOf(const Look& look);

} // namespace topple
