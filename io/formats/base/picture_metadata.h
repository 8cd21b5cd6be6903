#pragma once

#include <QByteArray>
#include <QImageIOHandler>

namespace topple {

/// Keeps only those parts of a PNG or a JPEG that its pixels are decoded from, without compressing them again. Exif,
/// XMP, comments, thumbnails, colour profiles, further frames and whatever follows the picture's end are left out.
QByteArray withoutMetadata(QByteArrayView file);

/// Whether a PNG or a JPEG lacks the mark of its end. A decoder would fill what a JPEG lacks with grey.
bool isCutShort(QByteArrayView file);

/// How a PNG's eXIf chunk says to turn it. Browsers do so, and Qt does not.
QImageIOHandler::Transformations orientationOfPng(QByteArrayView file);

} // namespace topple
