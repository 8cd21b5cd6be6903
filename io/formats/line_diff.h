#pragma once

#include <QStringList>

#include <functional>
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

/// Gives the lines to take where both sides have changed the same ones differently. The line of the base counts from 0.
using ConflictResolver = std::function<QStringList(const QStringList& ours, const QStringList& theirs, qsizetype line)>;

/// A three-way merge. Unlike git's, it takes changes of neighbouring lines.
QStringList mergedLines(const QStringList& base, const QStringList& ours, const QStringList& theirs,
                        const ConflictResolver& resolve);

} // namespace topple
