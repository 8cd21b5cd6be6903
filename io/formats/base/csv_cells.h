#pragma once

#include <string>
#include <string_view>

namespace topple {

/// Returns whether a spreadsheet would take the text for a formula, a number or a date, but for an apostrophe in front.
bool needsTextMark(std::string_view text);

/// Returns a cell of text, with quotes where it needs them, and an apostrophe where a spreadsheet would compute with
/// it.
std::string textCell(std::string_view text);

/// Returns the shortest text that reads back to the same float in any locale, or nothing if it is not finite.
std::string numberCell(float number);

} // namespace topple
