#pragma once

#include <QString>

namespace topple {

/// What a file's name says of its contents.
enum class NameFit : std::uint8_t {
    Fits,     ///< The right ending, one that says nothing (.tmp, .txt), or none.
    Unknown,  ///< An ending that is not known here.
    Misleads, ///< That of another format.
};

/// For contents whose own ending is given, such as "csv".
NameFit fitOfName(const QString& path, const QString& ending);

/// Such as "this is written as CSV, so its name should end in .csv and not in .xlsx".
QString adviceOnName(const QString& path, const QString& ending);

} // namespace topple
