#include "io/formats/base/pictures.h"

#include "io/file_error.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QImageReader>

namespace topple {
namespace {

constexpr int kLongestPictureSide = 8192;
constexpr std::int64_t kMostPicturePixels = std::int64_t{4096} * 4096;

QImage decodedWithinLimits(const Picture& picture) {
    QBuffer buffer;
    buffer.setData(picture.bytes);
    QImageReader reader(&buffer, QByteArray(picture.mediaType()).mid(qstrlen("image/")));
    reader.setAutoDetectImageFormat(false);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (std::max(size.width(), size.height()) > kLongestPictureSide ||
        std::int64_t(size.width()) * size.height() > kMostPicturePixels) {
        throw FileError(
            {}, QObject::tr("the picture has %1 × %2 pixels; the limit is 8192 on a side and 4096 × 4096 in all")
                    .arg(size.width())
                    .arg(size.height()));
    }
    return size.isValid() ? reader.read() : QImage();
}

} // namespace

bool looksLikePicture(QByteArrayView bytes) {
    return bytes.startsWith("\x89PNG") || bytes.startsWith("\xFF\xD8\xFF");
}

Picture pictureOf(const QByteArray& bytes) {
    if (!looksLikePicture(bytes))
        throw FileError({}, QObject::tr("this is neither a PNG nor a JPEG"));
    if (bytes.size() > kMaxPictureBytes)
        throw FileError({}, QObject::tr("the picture is larger than the limit of 16 MiB"));
    Picture picture{bytes, QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).left(12).toHex()};
    const QImage image = decodedWithinLimits(picture);
    if (image.isNull())
        throw FileError({}, QObject::tr("the picture is damaged"));
    picture.width = image.width();
    picture.height = image.height();
    return picture;
}

Picture readPictureFile(const QString& path) {
    try {
        // Opening a pipe or a device could wait for ever.
        if (!QFileInfo(path).isFile())
            throw FileError({}, QObject::tr("this is not a regular file"));
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw FileError({}, QObject::tr("cannot be read: %1").arg(file.errorString()));
        Picture picture = pictureOf(file.read(std::min<qint64>(file.size(), kMaxPictureBytes + 1)));
        picture.source = QFileInfo(path).absoluteFilePath();
        return picture;
    } catch (FileError& error) {
        error.fileName = path;
        throw;
    }
}

Picture pictureOf(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG");
    return pictureOf(png.data());
}

QImage decoded(const Picture& picture) {
    return decodedWithinLimits(picture);
}

QString dataUrlOf(const Picture& picture) {
    return QString("data:%1;base64,").arg(picture.mediaType()) + QString::fromLatin1(picture.bytes.toBase64());
}

} // namespace topple
