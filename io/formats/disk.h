#pragma once

#include "io/file_error.h"
#include "model/workspace/qt_text.h"

#include <QByteArray>
#include <QDateTime>
#include <QFileInfo>

#include <memory>

class QFileDevice;

namespace topple {

/// Throws FileError, also for a file past the size limit.
QByteArray readFile(const QString& path);

/// Takes the place of the file on commit(), and leaves it untouched otherwise. A pipe, a device and a file that the
/// program's output is redirected to are written as they stand. Every function throws FileError.
class OutputFile {
public:
    explicit OutputFile(const QString& path);
    ~OutputFile();

    /// Returns false for a pipe, a device or the program's own output.
    bool replacesFile() const;
    void write(const QByteArray& bytes);
    void commit();

private:
    void require(bool succeeded) const;

    QString path_;
    std::unique_ptr<QFileDevice> file_;
};

/// Replaces the file whole or not at all. Throws FileError.
void writeFile(const QString& path, const QByteArray& bytes);

/// Calls read(bytes) on the file's contents, and puts the file's name into any FileError.
template <class Read>
auto withFileContents(const QString& path, const Read& read) {
    try {
        return read(readFile(path));
    } catch (FileError& error) {
        error.fileName = toStd(path);
        throw;
    }
}

/// A file's time and size, which change when the file does.
struct FileStamp {
    QDateTime modified;
    qint64 size = 0;

    bool operator==(const FileStamp&) const = default;

    static FileStamp of(const QString& path) {
        const QFileInfo file(path);
        return {file.lastModified(), file.size()};
    }
};

} // namespace topple
