#pragma once

#include <QByteArrayView>
#include <QString>

namespace topple {

inline constexpr qint64 kMaxFileSize = 512LL * 1024 * 1024;
inline constexpr std::size_t kMaxNesting = 64;
inline constexpr std::size_t kMaxJsonValues = 40'000'000;

/// The limit that the text passes, such as "512 MiB", or an empty string. One quick pass, which takes no memory.
QString limitPassedBy(QByteArrayView json);

} // namespace topple
