#pragma once

#include "model/scene/items/image.h"

#include <QImage>

namespace topple {

/// These are the limits of a picture in a scene, and of a file that one is made from.
inline constexpr qsizetype kMaxPictureBytes = qsizetype{16} << 20;
inline constexpr qsizetype kMaxPictureFileBytes = qsizetype{128} << 20;

/// Whether the bytes begin as a PNG or a JPEG does.
bool looksLikePicture(QByteArrayView bytes);

/// Normalises a PNG or a JPEG: upright, in sRGB, without metadata, and scaled down if it is too large. The pixels are
/// compressed again only if they must change, so a picture's own bytes give the same picture. Throws FileError.
Picture pictureOf(const QByteArray& bytes);
/// Normalises the picture of a whole, regular file, and names the file in the error. The picture's source has its links
/// resolved.
Picture readPictureFile(const QString& path);
/// Compresses the pixels as a PNG.
Picture pictureOf(const QImage& image);

QImage decoded(const Picture& picture);

QString dataUrlOf(const Picture& picture);

} // namespace topple
