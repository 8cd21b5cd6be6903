#pragma once

#include "model/core/color.h"

#include <QColor>
#include <QIcon>

namespace topple {

/// The colours that QPalette has no role for.
struct Theme {
    bool dark = false;
    QColor canvas;
    QColor gridMinor;
    QColor gridMajor;
    QColor gridAxis;
    QColor foreground; ///< The colour of text and joints on the canvas.
    QColor muted;      ///< The colour of secondary text.
    QColor border;
    QColor accent; ///< The colour of the selection, handles and previews.
    QColor warning;
    QColor error;

    static const Theme& light();
    static const Theme& night();
};

/// Returns the current theme. When it changes, every widget gets a QEvent::PaletteChange.
const Theme& theme();
void applyTheme(const Theme& theme);

/// Loads resources/icons/NAME.svg, with `currentColor` following the theme and the icon's state.
QIcon themedIcon(const QString& name);
QIcon swatchIcon(const QColor& color);

inline QColor toQColor(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}
inline Color fromQColor(const QColor& color) {
    return {std::uint8_t(color.red()), std::uint8_t(color.green()), std::uint8_t(color.blue()),
            std::uint8_t(color.alpha())};
}

} // namespace topple
