#pragma once

#include <QStringList>

#include <vector>

namespace topple {

/// A run of lines that another has replaced. Either may be empty. Lines count from 0.
struct Hunk {
    qsizetype firstRemoved = 0;
    qsizetype removed = 0;
    qsizetype firstAdded = 0;
    qsizetype added = 0;
};

/// What lies between the lines of a longest common subsequence. Where the first and the last difference are thousands
/// of lines apart in both texts, all between them is one hunk.
std::vector<Hunk> hunksBetween(const QStringList& before, const QStringList& after);

} // namespace topple
