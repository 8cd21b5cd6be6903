#include "io/formats/disk.h"

#include "io/formats/json/json.h"
#include "io/platform.h"
#include "io/tr.h"

#include <QFile>
#include <QSaveFile>

namespace topple {
namespace {

[[noreturn]] void failOnDisk(const QString& path, const QString& cause) {
    FileError error({}, toStd(cause));
    error.fileName = toStd(path);
    throw FileError(error);
}

} // namespace

QByteArray readFile(const QString& path) {
    constexpr qint64 kChunk = 1 << 20;
    QFile file(path);
    if (QFileInfo(path).isDir())
        failOnDisk(path, tr("this is a folder, not a file"));
    if (!file.open(QIODevice::ReadOnly))
        failOnDisk(path, tr("cannot be read: %1").arg(file.errorString()));
    // The file is read in chunks, as a pipe or a device tells no size.
    QByteArray bytes;
    bytes.reserve(std::min<qint64>(file.size(), kMaxFileSize));
    while (true) {
        if (std::max<qint64>(file.size(), bytes.size()) > kMaxFileSize)
            failOnDisk(path, tr("the file is larger than the limit of 512 MiB"));
        const QByteArray chunk = file.read(kChunk);
        if (file.error() != QFileDevice::NoError)
            failOnDisk(path, tr("cannot be read: %1").arg(file.errorString()));
        if (chunk.isEmpty())
            return bytes;
        bytes += chunk;
    }
}

OutputFile::OutputFile(const QString& path) : path_(path) {
    // Qt's own buffer would hide why a write fell short.
    constexpr QIODevice::OpenMode kMode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    if (const auto descriptor = platform::outputStreamAt(path)) {
        auto stream = std::make_unique<QFile>();
        const bool opened = stream->open(*descriptor, kMode);
        file_ = std::move(stream);
        require(opened);
        return;
    }
    const QFileInfo target(path);
    if (target.exists() && !target.isFile() && !target.isDir())
        file_ = std::make_unique<QFile>(path); // A pipe or a device cannot be replaced.
    else
        file_ = std::make_unique<QSaveFile>(path);
    require(file_->open(kMode));
}

OutputFile::~OutputFile() = default;

bool OutputFile::replacesFile() const {
    return qobject_cast<QSaveFile*>(file_.get()) != nullptr;
}

void OutputFile::write(const QByteArray& bytes) {
    // A disk that fills up takes a part without complaint, and names the cause only at the next write.
    for (qint64 done = 0; done < bytes.size();) {
        const qint64 taken = file_->write(bytes.constData() + done, bytes.size() - done);
        require(taken > 0);
        done += taken;
    }
}

void OutputFile::commit() {
    if (auto* replacement = qobject_cast<QSaveFile*>(file_.get()))
        require(replacement->commit());
}

void OutputFile::require(bool succeeded) const {
    if (succeeded)
        return;
    const QString cause = tr("cannot be written: %1").arg(file_->errorString());
    failOnDisk(path_, replacesFile() ? tr("%1. Any file that was there is unchanged").arg(cause) : cause);
}

void writeFile(const QString& path, const QByteArray& bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace topple
