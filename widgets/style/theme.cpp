#include "widgets/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

namespace topple {
namespace {

const Theme* themeInForce = nullptr;

class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(const QString& name) : path_(":/icons/" + name + ".svg") {}

    QIconEngine* clone() const override { return new ThemedIconEngine(*this); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QColor color = mode == QIcon::Disabled ? QApplication::palette().color(QPalette::Disabled, QPalette::Text)
                             : state == QIcon::On    ? theme().accent
                                                     : theme().foreground;
        const QString key = QString("%1 %2 %3x%4").arg(path_, color.name()).arg(size.width()).arg(size.height());
        QPixmap drawn;
        if (QPixmapCache::find(key, &drawn) || size.isEmpty())
            return drawn;
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        if (QFile file(path_); file.open(QIODevice::ReadOnly)) {
            QPainter painter(&drawn);
            QSvgRenderer(file.readAll().replace("currentColor", color.name().toLatin1())).render(&painter);
        }
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    ThemedIconEngine(const ThemedIconEngine&) = default;

    QString path_;
};

/// The Fusion style, with check boxes that can be seen on a dark background too.
class ThemedStyle : public QProxyStyle {
public:
    ThemedStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck)
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool marked = option->state.testAnyFlags(State_On | State_NoChange);
        const QRectF box = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
        const auto at = [&](double x, double y) { return box.topLeft() + QPointF(box.width() * x, box.height() * y); };
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(option->state.testFlag(State_Enabled) ? 1 : 0.35);
        painter->setPen(option->state.testFlag(State_HasFocus) ? theme().foreground
                        : marked                               ? theme().accent
                                                               : theme().muted);
        painter->setBrush(marked ? theme().accent : option->palette.color(QPalette::Base));
        painter->drawRoundedRect(box, 3, 3);
        painter->setPen(QPen(option->palette.color(QPalette::Base), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (option->state.testFlag(State_NoChange))
            painter->drawLine(at(0.27, 0.5), at(0.73, 0.5));
        else if (marked)
            painter->drawPolyline(QPolygonF({at(0.25, 0.52), at(0.43, 0.7), at(0.76, 0.32)}));
        painter->restore();
    }
};

QPalette paletteOf(const Theme& colors) {
    const auto pick = [&](QRgb light, QRgb dark) { return QColor(colors.dark ? dark : light); };
    QPalette palette(pick(0xFBFCFD, 0x343B47), pick(0xEEF0F4, 0x262B34));
    palette.setColor(QPalette::Base, pick(0xFFFFFF, 0x1E222A));
    palette.setColor(QPalette::AlternateBase, pick(0xF6F8FA, 0x232831));
    palette.setColor(QPalette::Mid, colors.border);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, pick(0xFFFFFF, 0x10141A));
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::ToolTipBase, palette.color(QPalette::Base));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.foreground);
        palette.setColor(QPalette::Disabled, role, pick(0xA6AEBB, 0x667082));
    }
    return palette;
}

QString styleSheetOf(const Theme& colors) {
    const auto wash = [](const QColor& color, int alpha) {
        return QString("rgba(%1, %2, %3, %4)").arg(color.red()).arg(color.green()).arg(color.blue()).arg(alpha);
    };
    return QString(R"(
        QToolBar { border: none; spacing: 2px; padding: 3px; }
        QToolBar::separator { background: %1; width: 1px; height: 1px; }
        QToolBar::separator { margin: 5px; }
        QToolButton[autoRaise="true"] { border: none; border-radius: 5px; padding: 4px; }
        QToolButton[autoRaise="true"]:hover, QToolButton[autoRaise="true"]:focus { background: %4; }
        QToolButton[autoRaise="true"]:checked, QToolButton[autoRaise="true"]:pressed { background: %5; }
        QToolButton[autoRaise="true"][popupMode="1"] { padding-right: 16px; }
        QToolButton[autoRaise="true"]::menu-button { border: none; border-radius: 5px; width: 18px; }
        QToolButton[autoRaise="true"]::menu-button:hover { background: %4; }
        QSplitter::handle { background: %1; }
        QToolButton[popupMode="2"][toolButtonStyle="2"] { padding-right: 10px; }
        QToolButton[popupMode="2"][toolButtonStyle="2"]::menu-indicator { subcontrol-position: right center; right: 2px; }
        QTableView { gridline-color: %4; }
        QHeaderView { background: palette(alternate-base); }
        QHeaderView::section { background: palette(alternate-base); color: %3; padding: 2px 6px; border: none;
                               border-right: 1px solid %4; border-bottom: 1px solid %1; }
        QTabBar { qproperty-drawBase: 0; }
        QTabBar::tab { color: %3; padding: 5px 10px; border: none; border-bottom: 2px solid transparent; }
        QTabBar::tab:selected { color: palette(text); border-bottom-color: %2; }
        QTabBar::tab:bottom { border-bottom: none; border-top: 2px solid transparent; }
        QTabBar::tab:bottom:selected { border-top-color: %2; }
        QTabBar::tab:hover { background: %4; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QStatusBar { border-top: 1px solid %1; }
        QStatusBar::item { border: none; }
        QStatusBar QLabel { color: %3; padding: 0 6px; }
    )")
        .arg(colors.border.name(), colors.accent.name(), colors.muted.name(), wash(colors.foreground, 22),
             wash(colors.accent, 48));
}

} // namespace

const Theme& Theme::light() {
    static const Theme colors{false,    0xF6F7F9, 0xEBEDF1, 0xDDE1E8, 0xC2C9D4, 0x27303F,
                              0x657084, 0xD3D8E0, 0x2F6FDE, 0xB7791F, 0xD1403A};
    return colors;
}

const Theme& Theme::night() {
    static const Theme colors{true,     0x1B1F26, 0x22272F, 0x2C323D, 0x414A59, 0xDDE3EC,
                              0x929DB0, 0x3A424F, 0x69A2FF, 0xE5B454, 0xF2766F};
    return colors;
}

const Theme& theme() {
    return themeInForce ? *themeInForce : Theme::light();
}

void applyTheme(const Theme& theme) {
    if (!std::exchange(themeInForce, &theme))
        QApplication::setStyle(new ThemedStyle);
    // Widgets under a style sheet keep their palette until it is set again.
    qApp->setStyleSheet({});
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
}

double contrastOf(const QColor& a, const QColor& b) {
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.05 + 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
    };
    return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

QColor legibleOn(const Theme& theme, QColor color) {
    const auto shifted = [&](float part) { return 0.95F * part + (theme.dark ? 0.05F : 0); };
    while (contrastOf(color, theme.canvas) < 4.5)
        color = QColor::fromRgbF(shifted(color.redF()), shifted(color.greenF()), shifted(color.blueF()));
    return color;
}

QIcon themedIcon(const QString& name) {
    return QIcon(new ThemedIconEngine(name));
}

QIcon swatchIcon(const QColor& color) {
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(128, 128, 128, 160), 2));
    painter.setBrush(color);
    painter.drawRoundedRect(3, 3, 42, 42, 9, 9);
    return pixmap;
}

} // namespace topple
