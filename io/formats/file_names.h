#pragma once

#include <QString>

namespace topple {

/// What a file's name says of its contents.
enum class NameFit : std::uint8_t {
    Fits,     ///< The right ending, one that says nothing (.tmp, .txt), or none.
    Unknown,  ///< An ending that is not known here.
    Misleads, ///< That of another format.
};

/// The ending is the one that suits the contents, such as "csv".
NameFit fitOfName(const QString& path, const QString& ending);

/// Returns advice such as "this is written as CSV, so its name should end in .csv and not in .xlsx".
QString adviceOnName(const QString& path, const QString& ending);

} // namespace topple
