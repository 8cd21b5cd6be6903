#include "io/formats/base/picture_metadata.h"

#include <QtEndian>
#include <libexif/exif-data.h>

#include <algorithm>
#include <array>
#include <memory>

namespace topple {
namespace {

constexpr qsizetype kPngSignatureSize = 8;
/// A chunk has its length and its type before its data, and a checksum after it.
constexpr qsizetype kPngChunkHead = 8;
constexpr qsizetype kPngChunkFrame = 12;

/// Calls visit(type, whole chunk), up to the PNG's end or to a chunk that is cut short.
template <class Visit>
void forEachPngChunk(QByteArrayView file, const Visit& visit) {
    for (qsizetype at = kPngSignatureSize; at + kPngChunkFrame <= file.size();) {
        const qint64 size = kPngChunkFrame + qint64(qFromBigEndian<quint32>(file.data() + at));
        if (size > file.size() - at)
            return;
        const QByteArrayView type = file.sliced(at + 4, 4);
        visit(type, file.sliced(at, size));
        if (type == "IEND")
            return;
        at += size;
    }
}

QByteArray pngWithoutMetadata(QByteArrayView file) {
    static constexpr std::array<QByteArrayView, 6> kKept{"IHDR", "PLTE", "tRNS", "pHYs", "IDAT", "IEND"};
    QByteArray kept = file.first(std::min(file.size(), kPngSignatureSize)).toByteArray();
    forEachPngChunk(file, [&](QByteArrayView type, QByteArrayView chunk) {
        if (std::ranges::count(kKept, type) > 0)
            kept += chunk;
    });
    return kept;
}

/// Within a scan, 0xFF is followed by 0 or by a restart marker. Any other byte after it names a segment.
qsizetype nextJpegMarker(QByteArrayView file, qsizetype from) {
    for (qsizetype at = from; at + 1 < file.size(); ++at) {
        const auto code = uchar(file[at + 1]);
        if (uchar(file[at]) == 0xFF && code != 0xFF && code > 0x01 && (code < 0xD0 || code > 0xD7))
            return at;
    }
    return file.size();
}

/// Of the application segments, JFIF's and Adobe's say how the colours are coded. Longer ones hold more than that.
bool isJpegMetadata(uchar code, QByteArrayView segment) {
    const QByteArrayView data = segment.sliced(4);
    if ((code == 0xE0 && data.size() == 14 && data.startsWith("JFIF")) ||
        (code == 0xEE && data.size() == 12 && data.startsWith("Adobe")))
        return false;
    return code >= 0xE0;
}

/// Calls visit(code, whole segment), where a scan has its coded data too. Returns whether the JPEG's end was reached.
template <class Visit>
bool forEachJpegSegment(QByteArrayView file, const Visit& visit) {
    constexpr uchar kEndOfImage = 0xD9;
    constexpr uchar kStartOfScan = 0xDA;
    for (qsizetype at = nextJpegMarker(file, 2); at < file.size();) {
        const auto code = uchar(file[at + 1]);
        if (code == kEndOfImage)
            return true;
        const qsizetype size = at + 4 <= file.size() ? 2 + qFromBigEndian<quint16>(file.data() + at + 2) : 0;
        if (size < 4 || size > file.size() - at)
            break;
        const qsizetype next = nextJpegMarker(file, at + size);
        visit(code, file.sliced(at, code == kStartOfScan ? next - at : size));
        at = next;
    }
    return false;
}

QByteArray jpegWithoutMetadata(QByteArrayView file) {
    QByteArray kept = file.first(2).toByteArray();
    forEachJpegSegment(file, [&](uchar code, QByteArrayView segment) {
        if (!isJpegMetadata(code, segment))
            kept += segment;
    });
    return kept + "\xFF\xD9";
}

} // namespace

QByteArray withoutMetadata(QByteArrayView file) {
    return file.startsWith("\x89PNG") ? pngWithoutMetadata(file) : jpegWithoutMetadata(file);
}

bool isCutShort(QByteArrayView file) {
    if (!file.startsWith("\x89PNG"))
        return !forEachJpegSegment(file, [](uchar, QByteArrayView) {});
    bool ends = false;
    forEachPngChunk(file, [&](QByteArrayView type, QByteArrayView) { ends = type == "IEND"; });
    return !ends;
}

QImageIOHandler::Transformations orientationOfPng(QByteArrayView file) {
    using enum QImageIOHandler::Transformation;
    static constexpr std::array kByExifValue{TransformationNone,
                                             TransformationMirror,
                                             TransformationRotate180,
                                             TransformationFlip,
                                             TransformationFlipAndRotate90,
                                             TransformationRotate90,
                                             TransformationMirrorAndRotate90,
                                             TransformationRotate270};
    QByteArray exif;
    forEachPngChunk(file, [&](QByteArrayView type, QByteArrayView chunk) {
        if (type == "eXIf" && exif.isEmpty()) // libexif expects the header that Exif has in a JPEG.
            exif = QByteArray("Exif\0\0", 6) + chunk.sliced(kPngChunkHead, chunk.size() - kPngChunkFrame).toByteArray();
    });
    if (exif.isEmpty())
        return TransformationNone;
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const uchar*>(exif.constData()), unsigned(exif.size())),
        exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2)
        return TransformationNone;
    const std::size_t value = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return value >= 1 && value <= kByExifValue.size() ? kByExifValue[value - 1] : TransformationNone;
}

} // namespace topple
