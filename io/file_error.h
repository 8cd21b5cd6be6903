#pragma once

#include "model/scene/validation.h"

#include <exception>

namespace topple {

/// Why a file cannot be read or written. It holds at least one problem.
class FileError : public std::exception {
public:
    explicit FileError(Problems found) : problems(std::move(found)) {}
    FileError(const QString& place, const QString& cause) : problems{{place, cause}} {}

    const char* what() const noexcept override { return "topple::FileError"; }

    /// One line for each problem, each beginning with the file's name if that is known.
    QStringList lines() const {
        QStringList result;
        for (const Problem& problem : problems)
            result << (fileName.isEmpty() ? problem.text() : fileName + ": " + problem.text());
        return result;
    }

    QString fileName;
    Problems problems;
};

/// Does the work, and returns why it failed for a file or for lack of memory. Empty if it did not.
template <class Work>
QStringList failureOf(const Work& work) {
    try {
        work();
        return {};
    } catch (const FileError& error) {
        return error.lines();
    } catch (const std::bad_alloc&) {
        return {QObject::tr("there is not enough memory for this")};
    }
}

} // namespace topple
