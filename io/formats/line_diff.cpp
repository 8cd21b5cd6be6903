#include "io/formats/line_diff.h"

#include <algorithm>
#include <cstdint>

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

} // namespace topple
