#pragma once

#include "io/formats/file_error.h"

#include <QByteArray>

namespace topple {

/// Throws FileError, also for a file past the size limit.
QByteArray readFile(const QString& path);

/// Replaces the file whole or not at all. Throws FileError.
void writeFile(const QString& path, const QByteArray& bytes);

/// Calls read(bytes) on the file's contents, and puts the file's name into any FileError.
template <class Read>
auto withFileContents(const QString& path, const Read& read) {
    try {
        return read(readFile(path));
    } catch (FileError& error) {
        error.fileName = path;
        throw;
    }
}

} // namespace topple
