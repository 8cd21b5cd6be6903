#pragma once

#include <QCoreApplication>

namespace topple {

/// Marks text for the user in code that belongs to no QObject.
inline QString tr(const char* text) {
    return QCoreApplication::translate("topple", text);
}

} // namespace topple
