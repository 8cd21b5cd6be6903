#include "model/core/color.h"

#include <QRegularExpression>

namespace topple {

std::optional<Color> Color::parse(const QString& text) {
    static const QRegularExpression form("^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$");
    QString digits = form.match(text.trimmed()).captured(1);
    if (digits.isEmpty())
        return std::nullopt;
    if (digits.size() == 3)
        digits = QString(2, digits[0]) + QString(2, digits[1]) + QString(2, digits[2]);
    Color color = fromRgb(digits.left(6).toUInt(nullptr, 16));
    if (digits.size() == 8)
        color.alpha = std::uint8_t(digits.right(2).toUInt(nullptr, 16));
    return color;
}

QString Color::text() const {
    return alpha == 255 ? QString::asprintf("#%02x%02x%02x", red, green, blue)
                        : QString::asprintf("#%02x%02x%02x%02x", red, green, blue, alpha);
}

} // namespace topple
