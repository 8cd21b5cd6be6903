#pragma once

#include <QByteArray>
#include <QResource>

namespace topple {

/// Returns topple.wasm as zlib compresses it. It is empty in a program that was built without WebAssembly's toolchain.
inline QByteArray compressedModule() {
    return QResource(":/runtime/topple.wasm.zlib").uncompressedData();
}

/// Compresses as the browser's DecompressionStream("deflate") expects.
inline QByteArray compressedForBrowser(const QByteArray& bytes) {
    constexpr qsizetype kSizeThatQtPrepends = 4;
    return qCompress(bytes).sliced(kSizeThatQtPrepends);
}

} // namespace topple
