#include "model/display/amounts.h"

#include <QLocale>

namespace topple {

QString amountText(double stored, Unit unit) {
    if (!std::isfinite(stored))
        return "–";
    const bool inDegrees = shownScale(unit) != 1;
    const double size = std::abs(stored * shownScale(unit));
    const double shown = size < (inDegrees ? 0.05 : 5e-4) ? 0 : stored * shownScale(unit);
    const int decimals = size >= 1000 ? 0 : size >= 100 || inDegrees ? 1 : size >= 0.1 || shown == 0 ? 2 : 3;
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    const QString digits = size < 1e7 ? locale.toString(shown, 'f', decimals) : locale.toString(shown, 'e', 2);
    return digits + (inDegrees || unit == Unit::None ? "" : " ") + shownSymbol(unit);
}

} // namespace topple
