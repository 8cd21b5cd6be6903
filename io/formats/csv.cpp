#include "io/formats/csv.h"

#include "io/formats/json/json_writer.h"

#include <QRegularExpression>

namespace topple {

bool needsTextMark(const QString& text) {
    static const QRegularExpression formulaOrFigure(R"(^\s*([=+\-@]|[.,]?\d[\d.,:/\-+eE% ]*$))");
    return formulaOrFigure.match(text).hasMatch();
}

QByteArray csvText(const QString& text) {
    QByteArray cell = text.toUtf8();
    if (needsTextMark(text))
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
