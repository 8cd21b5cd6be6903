#pragma once

#include "model/core/text.h"
#include "model/scene/validation.h"

#include <exception>

namespace topple {

/// Why a file cannot be read or written. It holds at least one problem.
class FileError : public std::exception {
public:
    explicit FileError(Problems found) : problems(std::move(found)) {}
    FileError(const std::string& place, const std::string& cause) : problems{{place, cause}} {}

    const char* what() const noexcept override { return "topple::FileError"; }

    /// One line for each problem, each beginning with the file's name if that is known.
    Strings lines() const {
        Strings result;
        for (const Problem& problem : problems)
            result.push_back((fileName.empty() ? problem.text() : fileName + ": " + problem.text()));
        return result;
    }

    std::string fileName;
    Problems problems;
};

/// Does the work, and returns why it failed for a file or for lack of memory. Empty if it did not.
template <class Work>
Strings failureOf(const Work& work) {
    try {
        work();
        return {};
    } catch (const FileError& error) {
        return error.lines();
    } catch (const std::bad_alloc&) {
        return {"there is not enough memory for this"};
    }
}

} // namespace topple
