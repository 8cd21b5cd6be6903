#pragma once

#include "model/scene/image.h"

#include <QImage>

namespace topple {

inline constexpr qsizetype kMaxPictureBytes = qsizetype{16} << 20;

/// Whether the bytes begin as a PNG or a JPEG does.
bool looksLikePicture(QByteArrayView bytes);

/// Throws FileError unless the bytes are a PNG or a JPEG that decodes within the limits.
Picture pictureOf(const QByteArray& bytes);
/// The same for a regular file, with its name in the error.
Picture readPictureFile(const QString& path);
/// As a PNG.
Picture pictureOf(const QImage& image);

/// Upright, as browsers show it.
QImage decoded(const Picture& picture);

QString dataUrlOf(const Picture& picture);

} // namespace topple
