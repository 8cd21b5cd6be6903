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
    QColor ink;   ///< Text and joints on the canvas.
    QColor muted; ///< Secondary text.
    QColor border;
    QColor accent; ///< Selection, handles, previews.
    QColor warning;
    QColor error;

    static const Theme& light();
    static const Theme& night();
};

/// The theme in force. When it changes, every widget gets a QEvent::PaletteChange.
const Theme& theme();
void applyTheme(const Theme& theme);

/// resources/icons/NAME.svg, with `currentColor` following the theme and the icon's state.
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
