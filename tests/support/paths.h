#pragma once

#include <QString>

namespace topple::test {

/// A file of the project, by its path from the root.
inline QString sourcePath(const QString& path) {
    return QStringLiteral(TOPPLE_SOURCE_DIR "/") + path;
}

inline QString programPath() {
    return QStringLiteral(TOPPLE_BINARY_DIR "/topple");
}

} // namespace topple::test
