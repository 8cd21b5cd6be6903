#include "io/formats/base/csv_cells.h"

#include "io/formats/json/json_writer.h"

namespace topple {

bool needsTextMark(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n\v\f\r")));
    if (text.find_first_of("=+-@") == 0)
        return true;
    if (text.find_first_of(".,") == 0)
        text.remove_prefix(1);
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    return text.find_first_of("0123456789") == 0 &&
           text.find_first_not_of("0123456789.,:/-+eE% ") == std::string_view::npos;
}

std::string textCell(std::string_view text) {
    const std::string cell = std::string(needsTextMark(text) ? "'" : "").append(text);
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string numberCell(float number) {
    return std::isfinite(number) ? std::string(JsonWriter().value(number).text()) : std::string();
}

} // namespace topple
