#include "widgets/painting/look_painter.h"

#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

#include <QFontMetricsF>

namespace topple {
namespace {

/// Text is laid out at this size and then scaled, so that it keeps its proportions at every zoom.
constexpr int kLayoutPixels = 64;
// This is in units of the font's size.
constexpr double kLinePitch = 1.2;
constexpr double kBaselineDrop = 0.35; ///< The baseline lies this far below the middle of a line.
constexpr double kTagPixels = 14;

QFont sceneFont() {
    QFont font("DejaVu Sans");
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(kLayoutPixels);
    return font;
}

bool hasFrame(const Figure& figure) {
    return figure.form == Figure::Form::Text || figure.form == Figure::Form::Card;
}

QStringList linesOfText(const Figure& figure) {
    return toQt(figure.text).remove('\r').replace('\t', ' ').split('\n');
}

/// Returns the size in metres.
Vec2 sizeOfText(const Figure& figure) {
    const QFontMetricsF metrics(sceneFont());
    const QStringList lines = linesOfText(figure);
    double widest = 0;
    for (const QString& line : lines)
        widest = std::max(widest, metrics.horizontalAdvance(line));
    return Vec2{float(widest / kLayoutPixels), float(kLinePitch * double(lines.size()))} * figure.size.y;
}

Vec2 placeOfSpot(const Spot& spot, const WorldState& state) {
    return state.transformOf(spot.body).toWorld(spot.point);
}

float angleOfFigure(const Look& look, const Figure& figure, const WorldState& state) {
    const Motion* motion = figure.upright ? nullptr : state.motionOf(look.spots[figure.first].body);
    return figure.angle + (motion ? motion->angle : 0);
}

Pose poseOfFigure(const Look& look, const Figure& figure, const WorldState& state) {
    const Vec2 from = placeOfSpot(look.spots[figure.first], state);
    return {from + (placeOfSpot(look.spots[figure.last], state) - from) * figure.along,
            angleOfFigure(look, figure, state)};
}

/// Returns the box around a text or a card, in the world's frame.
Shape frameOfText(const Look& look, const Figure& figure, const WorldState& state) {
    const Vec2 size = figure.form == Figure::Form::Card ? figure.size * 2 : sizeOfText(figure);
    const Pose pose = poseOfFigure(look, figure, state);
    return Shape::box(size.x, size.y, pose.position, pose.angle);
}

void paintCoil(Surface& surface, QPointF from, QPointF to, int bends, double size, QRgb color, double width) {
    const double span = lengthOf(to - from);
    if (span < 1)
        return;
    // A short spring, as in a soft body, gets fewer bends so that it does not cover what it joins.
    bends = std::clamp(int(span / 7), std::min(bends, 4), bends);
    const QPointF across = sideways(to - from) / span * std::min(size, span / 18);
    std::vector<QPointF> points{from, from + (to - from) * 0.12};
    for (int bend = 0; bend < bends; ++bend)
        points.push_back(from + (to - from) * (0.12 + 0.76 * (bend + 0.5) / bends) + (bend % 2 ? across : -across));
    points.insert(points.end(), {from + (to - from) * 0.88, to});
    surface.polyline(points, color, width);
}

class LookPainter {
public:
    LookPainter(Surface& surface, const Look& look, const WorldState& state, const Camera& camera, const Theme& theme,
                Emphasis emphasis, std::vector<QRectF>& tags)
        : surface_(surface), look_(look), state_(state), scale_(camera.scale), theme_(theme),
          selected_(emphasis == Emphasis::Selected),
          glyph_(std::clamp(camera.scale * 0.07, 1.5, 5.0) + (selected_ ? 1.5 : 0)),
          width_((selected_ ? 2 : 1) * (glyph_ > 2 ? 1.3 : 0.8)), tags_(tags) {
        for (const Spot& spot : look.spots) {
            const Transform place = state.transformOf(spot.body);
            spots_.push_back(camera.toScreen(place.toWorld(spot.point)) + onScreen(place.rotate(spot.nudge)) * glyph_);
        }
    }

    void paint(const Figure& figure) {
        const QPointF from = spots_[figure.first];
        const QPointF to = spots_[figure.last];
        if ((figure.weight == 0 && !(selected_ && hasFrame(figure))) ||
            (figure.onlyApart && (to - from).manhattanLength() <= 2 * glyph_))
            return;
        const QPointF at = from + (to - from) * figure.along;
        const QRgb color = selected_ ? theme_.accent.rgb() : colorOf(figure);
        const QRgb stroke = withAlpha(color, qAlpha(color) * 215 / 255);
        const double width = width_ * figure.weight;
        switch (figure.form) {
        case Figure::Form::Line:
            return surface_.polyline({&spots_[figure.first], &spots_[figure.last] + 1}, stroke, width);
        case Figure::Form::Dashes:
            for (int spot = figure.first; spot < figure.last; ++spot)
                surface_.dashedLine(spots_[spot], spots_[spot + 1], stroke);
            return;
        case Figure::Form::Area:
            return surface_.polygon({&spots_[figure.first], &spots_[figure.last] + 1},
                                    selected_ ? ShapeStyle{0, color, 2} : ShapeStyle{color, 0});
        case Figure::Form::Arrow: return paintArrow(figure, from, color, stroke, width);
        case Figure::Form::Coil:
            return paintCoil(surface_, from, to, int(figure.size.x), figure.size.y * glyph_, stroke, width);
        case Figure::Form::Disc: return surface_.disc(at, figure.size.x * glyph_, fillOf(figure, color, width));
        case Figure::Form::Box:
            return surface_.box({at, axisOf(figure), figure.size.x * glyph_, figure.size.y * glyph_},
                                fillOf(figure, color, width));
        case Figure::Form::Text:
            return selected_ ? frameText(figure, at) : paintText(figure, at, axisOf(figure), figure.size.y * scale_);
        case Figure::Form::Tag: return paintTag(figure, at);
        case Figure::Form::Scale: return paintScale(from, to, stroke, width);
        case Figure::Form::Card:
            return paintCard(figure, at, selected_ ? ShapeStyle{0, color, 2} : fillOf(figure, color, width));
        }
    }

private:
    QRgb colorOf(const Figure& figure) const {
        return figure.color ? toQColor(*figure.color).rgba() : theme_.foreground.rgb();
    }

    ShapeStyle fillOf(const Figure& figure, QRgb color, double width) const {
        switch (figure.fill) {
        case Figure::Fill::Paper: return {theme_.canvas.rgb(), color, float(width)};
        case Figure::Fill::Power: return {qRgb(0xF5, 0xC5, 0x42), color, float(width)};
        case Figure::Fill::Ink: break;
        }
        return ShapeStyle::solid(color);
    }

    QPointF axisOf(const Figure& figure) const {
        return onScreen(rotated({1, 0}, angleOfFigure(look_, figure, state_)));
    }

    void paintArrow(const Figure& figure, QPointF from, QRgb color, QRgb stroke, double width) {
        const QPointF axis = axisOf(figure);
        const double size = figure.size.x * scale_ + figure.size.y * glyph_;
        const double head = std::min(size / 2, 4 + 3 * width);
        const QPointF neck = from + axis * (size - head);
        const QPointF barb = sideways(axis) * (0.45 * head);
        surface_.polygon(std::array{from + axis * size, neck - barb, neck + barb}, {color, 0});
        surface_.line(from, neck, stroke, width);
    }

    void frameText(const Figure& figure, QPointF at) {
        constexpr double kMargin = 3;
        const Vec2 half = sizeOfText(figure) / 2;
        surface_.box({at, axisOf(figure), half.x * scale_ + kMargin, half.y * scale_ + kMargin},
                     {withAlpha(theme_.accent.rgb(), 30), theme_.accent.rgb(), 2});
    }

    void paintCard(const Figure& figure, QPointF at, const ShapeStyle& style) {
        const QPointF half(figure.size.x * scale_, figure.size.y * scale_);
        const double radius = figure.along * std::min(half.x(), half.y());
        QPainter& painter = surface_.painter();
        painter.setPen(figure.fill == Figure::Fill::Ink ? QPen(Qt::NoPen)
                                                        : QPen(QColor::fromRgba(style.edge), style.edgeWidth));
        painter.setBrush(QColor::fromRgba(style.fill));
        painter.drawRoundedRect(QRectF(at - half, at + half), radius, radius);
    }

    /// Paints ticks at each power of ten of a metre that leaves room between them.
    void paintScale(QPointF from, QPointF to, QRgb stroke, double width) {
        const double span = lengthOf(to - from);
        if (span < 1)
            return;
        const QPointF along = (to - from) / span;
        const QPointF across = sideways(along) * (along.x() < 0 ? -1 : 1);
        const double spacing = scale_ * std::pow(10, std::ceil(std::log10(5 / scale_)));
        const double middle = QPointF::dotProduct(surface_.rect().center() - from, along);
        const double reach = lengthOf(surface_.rect().center());
        surface_.line(from, to, stroke, width);
        for (auto i = std::int64_t(std::max(0.0, middle - reach) / spacing);
             double(i) * spacing <= std::min(span, middle + reach); ++i) {
            const QPointF at = from + along * (double(i) * spacing);
            surface_.line(at, at + across * (i % 10 == 0 ? 10 : i % 5 == 0 ? 7 : 4), stroke, 1);
        }
        for (const QPointF end : {from, to})
            surface_.line(end - across * 5, end + across * 10, stroke, width);
    }

    /// A tag moves aside for earlier tags.
    void paintTag(const Figure& figure, QPointF from) {
        const QPointF tip = from + axisOf(figure) * (figure.size.x * scale_);
        const QPointF side = onScreen(rotated({1.6F, 0}, angleOfFigure(look_, figure, state_) + figure.size.y));
        const QPointF half(
            QFontMetricsF(sceneFont()).horizontalAdvance(toQt(figure.text)) * kTagPixels / kLayoutPixels / 2 + 3,
            0.65 * kTagPixels);
        QRectF box(tip - half, tip + half);
        box.translate(std::clamp(side.x(), -1.0, 1.0) * (half.x() + 4),
                      std::clamp(side.y(), -1.0, 1.0) * (half.y() + 4));
        if (surface_.rect().contains(from)) // The tag stays readable at the edge of a narrow view.
            box.moveLeft(std::max(0.0, std::min(box.left(), surface_.rect().right() - box.width())));
        for (int tries = 0; tries < 16 && std::ranges::any_of(
                                              tags_, [&](const QRectF& other) { return other.intersects(box); });
             ++tries)
            // Two such moves clear another tag by a pixel.
            box.translate(0, (side.y() > 0.01 ? 1 : -1) * (half.y() + 0.5));
        tags_.push_back(box);
        if (!box.intersects(surface_.rect()))
            return;
        surface_.painter().setPen(Qt::NoPen);
        surface_.painter().setBrush(QColor::fromRgba(withAlpha(theme_.canvas.rgb(), 215)));
        surface_.painter().drawRoundedRect(box, 4, 4);
        paintText(figure, box.center(), {1, 0}, kTagPixels);
    }

    void paintText(const Figure& figure, QPointF at, QPointF direction, double pixels) {
        if (pixels < 1 || pixels > 20'000) // The text would be a blur, or a part of one letter.
            return;
        const QPointF axis = direction * pixels / kLayoutPixels;
        const QFont font = sceneFont();
        const QFontMetricsF metrics(font);
        const QStringList lines = linesOfText(figure);
        QPainter& painter = surface_.painter();
        painter.save();
        // Qt rounds a letter's place down to a quarter pixel, and browsers to the nearest.
        painter.setTransform({axis.x(), axis.y(), -axis.y(), axis.x(), at.x() + 0.125, at.y()}, true);
        painter.setFont(font);
        const QColor ink = QColor::fromRgba(colorOf(figure));
        painter.setPen(figure.form == Figure::Form::Tag ? legibleOn(theme_, ink) : ink);
        for (qsizetype i = 0; i < lines.size(); ++i) {
            const double baseline = (double(i) - double(lines.size() - 1) / 2) * kLinePitch + kBaselineDrop;
            painter.drawText(QPointF(-metrics.horizontalAdvance(lines[i]) / 2, baseline * kLayoutPixels), lines[i]);
        }
        painter.restore();
    }

    Surface& surface_;
    const Look& look_;
    const WorldState& state_;
    double scale_;
    const Theme& theme_;
    bool selected_;
    double glyph_; ///< The size of a glyph in pixels.
    double width_;
    QVarLengthArray<QPointF, 8> spots_;
    std::vector<QRectF>& tags_;
};

} // namespace

void paintLook(Surface& surface, const Look& look, const WorldState& state, const Camera& camera, const Theme& theme,
               Emphasis emphasis) {
    std::vector<QRectF> tags;
    LookPainter painter(surface, look, state, camera, theme, emphasis, tags);
    for (const Figure& figure : look.figures)
        painter.paint(figure);
}

void paintMarks(Surface& surface, std::span<const Look> marks, const WorldState& state, const Camera& camera,
                const Theme& theme) {
    std::vector<QRectF> tags;
    for (const bool paintsTags : {false, true}) {
        for (const Look& mark : marks) {
            LookPainter painter(surface, mark, state, camera, theme, Emphasis::Plain, tags);
            for (const Figure& figure : mark.figures) {
                if ((figure.form == Figure::Form::Tag) == paintsTags)
                    painter.paint(figure);
            }
        }
    }
}

void paintTrails(Surface& surface, std::span<const Trail> trails, const Camera& camera) {
    std::vector<QPointF> stretch;
    for (const auto& [style, color, line, dots] : trails) {
        const QRgb rgba = qRgba(color.red, color.green, color.blue, style == Trail::Style::Ghost ? 110 : 255);
        for (auto point = line.begin(); point != line.end(); stretch.clear()) {
            for (; point != line.end() && *point++ != Trail::kGap;)
                stretch.push_back(camera.toScreen(*std::prev(point)));
            if (stretch.size() > 1)
                surface.polyline(stretch, rgba, style == Trail::Style::Pen ? 3.5 : 2);
        }
        for (const Vec2 dot : dots) {
            if (style == Trail::Style::Pointer)
                surface.disc(camera.toScreen(dot), 14, ShapeStyle::solid(withAlpha(rgba, 70)));
            surface.disc(camera.toScreen(dot), style == Trail::Style::Pointer ? 6 : 3.5, ShapeStyle::solid(rgba));
        }
    }
}

float distanceToLook(const Look& look, const WorldState& state, Vec2 point) {
    float nearest = std::numeric_limits<float>::max();
    for (const Figure& figure : look.figures) {
        if (figure.guide)
            continue;
        if (hasFrame(figure)) {
            nearest = std::min(nearest, distanceToShape(frameOfText(look, figure, state), point));
        } else if (figure.form == Figure::Form::Disc || figure.form == Figure::Form::Box ||
                   figure.form == Figure::Form::Arrow) {
            nearest = std::min(nearest, distance(poseOfFigure(look, figure, state).position, point));
        } else {
            for (int spot = figure.first; spot < figure.last + (figure.form == Figure::Form::Area); ++spot)
                nearest = std::min(
                    nearest,
                    distanceToSegment(point, placeOfSpot(look.spots[spot], state),
                                      placeOfSpot(look.spots[spot < figure.last ? spot + 1 : figure.first], state)));
        }
    }
    return nearest;
}

bool areaHolds(const Look& look, const WorldState& state, Vec2 point) {
    return std::ranges::any_of(look.figures, [&](const Figure& figure) {
        return figure.form == Figure::Form::Area && outlineContains(cornersOf({look.spots, {figure}}, state), point);
    });
}

Points cornersOf(const Look& look, const WorldState& state) {
    Points corners;
    for (const Figure& figure : look.figures) {
        if (hasFrame(figure))
            std::ranges::copy(outlineOf(frameOfText(look, figure, state)), std::back_inserter(corners));
        for (int spot = figure.first; spot <= figure.last && !figure.guide; ++spot)
            corners.push_back(placeOfSpot(look.spots[spot], state));
    }
    return corners;
}

float angleOf(const Look& look, const WorldState& state) {
    return look.figures.empty() ? 0 : angleOfFigure(look, look.figures.front(), state);
}

float textReachOf(const Look& look) {
    float reach = 0;
    for (const Figure& figure : look.figures) {
        if (hasFrame(figure))
            reach = std::max(reach, length(figure.form == Figure::Form::Card ? figure.size : sizeOfText(figure) / 2));
    }
    return reach;
}

} // namespace topple
