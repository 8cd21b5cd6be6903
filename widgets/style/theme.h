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

/// Returns the ratio of the two colours' luminances, as WCAG defines it: from 1 to 21.
double contrastOf(const QColor& a, const QColor& b);
/// Darkens or lightens the colour until it has the contrast with the theme's canvas that WCAG asks of text.
QColor legibleOn(const Theme& theme, QColor color);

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
