#include "io/formats/base/pictures.h"

#include "io/file_error.h"
#include "io/formats/base/picture_metadata.h"
#include "io/platform.h"
#include "model/workspace/qt_text.h"

#include <QBuffer>
#include <QColorSpace>
#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QImageReader>

#include <cmath>

namespace topple {
namespace {

constexpr double kLongestPictureSide = 8192;
constexpr double kMostPicturePixels = 4096.0 * 4096;
/// A PNG is decoded whole before it is scaled down, and a JPEG is not.
constexpr double kMostPngMegapixels = 64;
constexpr double kMostJpegMegapixels = 256;
constexpr int kJpegQuality = 92;

const char* qtFormatOf(QByteArrayView bytes) {
    return bytes.startsWith("\x89PNG") ? "png" : "jpeg";
}

QSize sizeScaledBy(QSize size, double factor) {
    return QSize(int(size.width() * factor), int(size.height() * factor)).expandedTo({1, 1});
}

QSize sizeWithinLimits(QSize size) {
    return sizeScaledBy(size, std::min({1.0, kLongestPictureSide / std::max(size.width(), size.height()),
                                        std::sqrt(kMostPicturePixels / size.width() / size.height())}));
}

/// Judges by what the colour space does to colours, since sRGB has many profiles. A gamma of 2.2 stands for its curve.
bool isAsGoodAsSrgb(QColorSpace space) {
    if (!space.isValid())
        return true;
    if (space.transferFunction() == QColorSpace::TransferFunction::Gamma && std::abs(space.gamma() - 2.2F) < 0.05F)
        space.setTransferFunction(QColorSpace::TransferFunction::SRgb);
    const QColorTransform toSrgb = space.transformationToColorSpace(QColorSpace::SRgb);
    return std::ranges::all_of(
        std::array{qRgb(40, 40, 40), qRgb(128, 128, 128), qRgb(200, 60, 60), qRgb(60, 200, 60), qRgb(60, 60, 200)},
        [&](QRgb color) {
            const QRgb mapped = toSrgb.map(color);
            return std::max({std::abs(qRed(mapped) - qRed(color)), std::abs(qGreen(mapped) - qGreen(color)),
                             std::abs(qBlue(mapped) - qBlue(color))}) <= 2;
        });
}

QImage turnedUpright(const QImage& image, QImageIOHandler::Transformations turn) {
    const QImage mirrored = image.mirrored(turn.testFlag(QImageIOHandler::TransformationMirror),
                                           turn.testFlag(QImageIOHandler::TransformationFlip));
    return turn.testFlag(QImageIOHandler::TransformationRotate90) ? mirrored.transformed(QTransform().rotate(90))
                                                                  : mirrored;
}

Picture pictureWith(const QByteArray& bytes, QSize size) {
    return {std::make_shared<const Bytes>(toStd(bytes)),
            toStd(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).left(12).toHex()), size.width(),
            size.height()};
}

/// Shrinks the image until it is within the limits of pixels and of bytes.
Picture compressed(QImage image, const char* format) {
    image.convertTo(image.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    if (!isAsGoodAsSrgb(image.colorSpace()))
        image.convertToColorSpace(QColorSpace::SRgb);
    for (QSize size = sizeWithinLimits(image.size());;) {
        QBuffer file;
        if (!image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                 .save(&file, format, qstrcmp(format, "png") == 0 ? -1 : kJpegQuality))
            throw std::bad_alloc();
        const QByteArray bytes = withoutMetadata(file.data());
        if (bytes.size() <= kMaxPictureBytes)
            return pictureWith(bytes, size);
        size = sizeScaledBy(size, 0.95 * std::sqrt(double(kMaxPictureBytes) / double(bytes.size())));
    }
}

} // namespace

bool looksLikePicture(QByteArrayView bytes) {
    return bytes.startsWith("\x89PNG") || bytes.startsWith("\xFF\xD8\xFF");
}

Picture pictureOf(const QByteArray& bytes) {
    if (!looksLikePicture(bytes))
        throw FileError({}, "this is neither a PNG nor a JPEG");
    if (bytes.size() > kMaxPictureFileBytes)
        throw FileError({}, "the picture is larger than the limit of 128 MiB");
    const bool isPng = bytes.startsWith("\x89PNG");
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, qtFormatOf(bytes));
    reader.setAutoDetectImageFormat(false);
    const QSize size = reader.size();
    if (size.isEmpty())
        throw FileError({}, "the picture is damaged");
    if (const double limit = isPng ? kMostPngMegapixels : kMostJpegMegapixels;
        double(size.width()) * size.height() > limit * 1e6) {
        throw FileError({}, fmt::format("the picture has {} × {} pixels; the limit is {:g} million", size.width(),
                                        size.height(), limit));
    }
    const QImageIOHandler::Transformations turn = isPng ? orientationOfPng(bytes) : reader.transformation();
    const bool fits = sizeWithinLimits(size) == size;
    if (!fits && !isPng)
        reader.setScaledSize(sizeWithinLimits(size));
    const QImage image = reader.read();
    if (image.isNull())
        throw FileError({}, "the picture is damaged");

    if (fits && !turn && isAsGoodAsSrgb(image.colorSpace())) {
        if (const QByteArray stripped = withoutMetadata(bytes); stripped.size() <= kMaxPictureBytes)
            return pictureWith(stripped, size);
    }
    Picture picture = compressed(turnedUpright(image, turn), qtFormatOf(bytes));
    picture.reduction = float(std::max(size.width(), size.height())) / float(std::max(picture.width, picture.height));
    return picture;
}

Picture readPictureFile(const QString& path) {
    try {
        // Opening a pipe or a device could wait for ever.
        if (!QFileInfo(path).isFile())
            throw FileError({}, "this is not a regular file");
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw FileError({}, fmt::format("cannot be read: {}", toStd(file.errorString())));
        const qint64 wanted = looksLikePicture(file.peek(4)) ? std::min(file.size(), kMaxPictureFileBytes + 1) : 0;
        const QByteArray bytes = file.read(wanted);
        if (looksLikePicture(bytes) && bytes.size() <= kMaxPictureFileBytes && isCutShort(bytes))
            throw FileError({}, "the picture is damaged: its end is missing");
        Picture picture = pictureOf(bytes);
        picture.source = toStd(platform::resolvedPath(path));
        return picture;
    } catch (FileError& error) {
        error.fileName = toStd(path);
        throw;
    }
}

Picture pictureOf(const QImage& image) {
    if (image.isNull())
        throw FileError({}, "the picture is damaged");
    return compressed(image, "png");
}

QImage decoded(const Picture& picture) {
    return QImage::fromData(QByteArrayView(picture.bytes()), qtFormatOf(picture.bytes()));
}

QString dataUrlOf(const Picture& picture) {
    return QString("data:%1;base64,").arg(picture.mediaType()) + toQt(toBase64(picture.bytes()));
}

} // namespace topple
