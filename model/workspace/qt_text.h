#pragma once

#include "model/core/bytes.h"
#include "model/core/text.h"

#include <QByteArray>
#include <QStringList>

// Text and bytes on their way between the core and Qt.

namespace topple {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

inline QStringList toQt(const Strings& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << toQt(text);
    return list;
}

inline QByteArray toQtBytes(std::string_view bytes) {
    return {bytes.data(), qsizetype(bytes.size())};
}

inline QString withCapital(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

inline std::string toStd(const QString& text) {
    return text.toStdString();
}

inline Strings toStd(const QStringList& list) {
    Strings texts;
    for (const QString& text : list)
        texts.push_back(toStd(text));
    return texts;
}

/// The result lasts as long as the bytes do.
inline std::string_view viewOf(QByteArrayView bytes) {
    return {bytes.data(), std::size_t(bytes.size())};
}

inline Bytes toStd(const QByteArray& bytes) {
    return bytes.toStdString();
}

} // namespace topple
