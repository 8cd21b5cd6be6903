#include "io/formats/disk.h"

#include "io/formats/json/json.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

namespace topple {
namespace {

[[noreturn]] void failOnDisk(const QString& path, const QString& cause) {
    FileError error({}, cause);
    error.fileName = path;
    throw FileError(error);
}

} // namespace

QByteArray readFile(const QString& path) {
    constexpr qint64 kChunk = 1 << 20;
    QFile file(path);
    if (QFileInfo(path).isDir())
        failOnDisk(path, QObject::tr("this is a folder, not a file"));
    if (!file.open(QIODevice::ReadOnly))
        failOnDisk(path, QObject::tr("cannot be read: %1").arg(file.errorString()));
    // In chunks, as a pipe or a device tells no size.
    QByteArray bytes;
    bytes.reserve(std::min(file.size(), kMaxFileSize));
    while (true) {
        if (std::max<qint64>(file.size(), bytes.size()) > kMaxFileSize)
            failOnDisk(path, QObject::tr("the file is larger than the limit of 512 MiB"));
        const QByteArray chunk = file.read(kChunk);
        if (file.error() != QFileDevice::NoError)
            failOnDisk(path, QObject::tr("cannot be read: %1").arg(file.errorString()));
        if (chunk.isEmpty())
            return bytes;
        bytes += chunk;
    }
}

OutputFile::OutputFile(const QString& path) : path_(path) {
    const QFileInfo target(path);
    if (target.exists() && !target.isFile() && !target.isDir())
        file_ = std::make_unique<QFile>(path); // A pipe or a device cannot be replaced.
    else
        file_ = std::make_unique<QSaveFile>(path);
    require(file_->open(QIODevice::WriteOnly));
}

OutputFile::~OutputFile() = default;

void OutputFile::write(const QByteArray& bytes) {
    require(file_->write(bytes) == bytes.size());
}

void OutputFile::commit() {
    require(file_->flush()); // QSaveFile::commit does not notice if its own flush fails.
    if (auto* replacement = qobject_cast<QSaveFile*>(file_.get()))
        require(replacement->commit());
}

void OutputFile::require(bool succeeded) const {
    if (!succeeded)
        failOnDisk(
            path_,
            QObject::tr("cannot be written: %1. Any file that was there is unchanged").arg(file_->errorString()));
}

void writeFile(const QString& path, const QByteArray& bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace topple
