#include "io/formats/line_diff.h"

#include <algorithm>
#include <cstdint>

#include <array>

namespace topple {

std::vector<Hunk> hunksBetween(const QStringList& before, const QStringList& after) {
    constexpr qsizetype kMostCells = 16'000'000;
    const qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
        before.rbegin();
    const qsizetype rows = before.size() - head - tail;
    const qsizetype columns = after.size() - head - tail;
    if (rows * columns > kMostCells)
        return {{head, rows, head, columns}};

    // The length of the longest common subsequence of what follows each pair of lines.
    std::vector<std::uint16_t> lengths(std::size_t((rows + 1) * (columns + 1)));
    const auto common = [&](qsizetype row, qsizetype column) -> std::uint16_t& {
        return lengths[std::size_t(row * (columns + 1) + column)];
    };
    const auto isSame = [&](qsizetype row, qsizetype column) { return before[head + row] == after[head + column]; };
    for (qsizetype row = rows; row-- > 0;) {
        for (qsizetype column = columns; column-- > 0;)
            common(row, column) = isSame(row, column) ? common(row + 1, column + 1) + 1
                                                      : std::max(common(row + 1, column), common(row, column + 1));
    }

    std::vector<Hunk> hunks;
    bool isInHunk = false;
    for (qsizetype row = 0, column = 0; row < rows || column < columns;) {
        if (row < rows && column < columns && isSame(row, column)) {
            isInHunk = false;
            ++row;
            ++column;
            continue;
        }
        if (!std::exchange(isInHunk, true))
            hunks.push_back({.firstRemoved = head + row, .firstAdded = head + column});
        const bool removes = column == columns || (row < rows && common(row + 1, column) >= common(row, column + 1));
        ++(removes ? row : column);
        ++(removes ? hunks.back().removed : hunks.back().added);
    }
    return hunks;
}

QStringList mergedLines(const QStringList& base, const QStringList& ours, const QStringList& theirs,
                        const ConflictResolver& resolve) {
    std::vector<std::pair<Hunk, bool>> hunks; // With whether it is theirs.
    for (const bool isTheirs : {false, true}) {
        for (const Hunk& hunk : hunksBetween(base, isTheirs ? theirs : ours))
            hunks.emplace_back(hunk, isTheirs);
    }
    std::ranges::stable_sort(hunks, {},
                             [](const auto& each) { return std::pair(each.first.firstRemoved, each.first.removed); });
    QStringList merged;
    qsizetype done = 0;
    std::array<qsizetype, 2> shifts{}; // From a line of the base to the same line of each side.
    for (auto next = hunks.begin(); next != hunks.end();) {
        const qsizetype start = next->first.firstRemoved;
        qsizetype end = start + next->first.removed;
        const std::array<qsizetype, 2> before = shifts;
        for (; next != hunks.end() &&
               (next->first.firstRemoved < end || (next->first.firstRemoved == start && next->first.removed == 0));
             ++next) {
            end = std::max(end, next->first.firstRemoved + next->first.removed);
            shifts[next->second] += next->first.added - next->first.removed;
        }
        const QStringList old = base.mid(start, end - start);
        const QStringList own = ours.mid(start + before[0], end - start + shifts[0] - before[0]);
        const QStringList other = theirs.mid(start + before[1], end - start + shifts[1] - before[1]);
        merged << base.mid(done, start - done)
               << (own == old                     ? other
                   : other == old || other == own ? own
                                                  : resolve(own, other, start));
        done = end;
    }
    return merged << base.mid(done);
}

} // namespace topple
