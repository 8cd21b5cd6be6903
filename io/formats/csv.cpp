#include "io/formats/csv.h"

#include "io/formats/json/json_writer.h"

namespace topple {

QByteArray csvText(const QString& text) {
    QByteArray cell = text.toUtf8();
    if (const QByteArray visible = cell.trimmed(); !visible.isEmpty() && QByteArray("=+-@").contains(visible[0]))
        cell.prepend('\'');
    const auto isSpecial = [](char byte) {
        return std::string_view(",;\"\t\r\n").find(byte) != std::string_view::npos;
    };
    return std::ranges::any_of(cell, isSpecial) ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
}

QByteArray csvNumber(float number) {
    return std::isfinite(number) ? QByteArrayView(JsonWriter().value(number).text()).toByteArray() : QByteArray();
}

} // namespace topple
