#include "io/formats/svg/svg_path.h"

#include "io/file_error.h"
#include "model/geometry/curves.h"

#include <QHash>
#include <QtMath>

namespace topple::svg {

Vec2 Pen::inScene(QPointF point) const {
    const QPointF mapped = toScene_.map(point);
    if (!(std::abs(mapped.x()) < kWorldLimit && std::abs(mapped.y()) < kWorldLimit))
        throw FileError({}, "lies beyond the edge of the world, 1,000 km out");
    return {float(mapped.x()), float(mapped.y())};
}

Vec2 Pen::alongScene(QPointF vector) const {
    const QPointF mapped = toScene_.map(vector) - toScene_.map(QPointF());
    return {float(mapped.x()), float(mapped.y())};
}

/// Drawing on after a close begins a subpath where that one began.
Points& Pen::line() {
    if (subpaths.empty() || subpaths.back().closed)
        moveTo(at_);
    return subpaths.back().points;
}

void Pen::moveTo(QPointF point) {
    allowance_.spend(1);
    subpaths.push_back({{inScene(start_ = at_ = point)}});
}

void Pen::lineTo(QPointF point) {
    allowance_.spend(1);
    line().push_back(inScene(point));
    at_ = point;
}

void Pen::cubicTo(QPointF first, QPointF second, QPointF end) {
    Points& points = line();
    const std::size_t before = points.size();
    addCubic(points, inScene(first), inScene(second), inScene(end));
    allowance_.spend(qsizetype(points.size() - before));
    at_ = end;
}

void Pen::arcTo(QPointF radii, double turn, bool large, bool sweep, QPointF end) {
    // In a frame in which the ellipse is a circle of radius 1, or as much larger as it must be to reach.
    const QTransform fromCircle = QTransform().rotate(turn).scale(std::abs(radii.x()), std::abs(radii.y()));
    const QTransform toCircle = fromCircle.inverted();
    const QPointF from = toCircle.map(at_);
    const QPointF half = (toCircle.map(end) - from) / 2;
    const double reach = std::hypot(half.x(), half.y());
    if (!fromCircle.isInvertible() || !(reach > 1e-12))
        return lineTo(end);
    const double radius = std::max(1.0, reach);
    const double aside = std::sqrt(radius * radius - reach * reach) / reach * (large == sweep ? -1 : 1);
    const QPointF center = from + half + QPointF(-half.y(), half.x()) * aside;
    const double small = 2 * std::asin(reach / radius);
    const double angle = (large ? 2 * M_PI - small : small) * (sweep ? 1 : -1);
    const int parts = int(std::ceil(std::abs(angle) / M_PI_2 - 1e-6));
    const double handle = 4.0 / 3 * std::tan(angle / std::max(parts, 1) / 4);
    const double first = std::atan2(from.y() - center.y(), from.x() - center.x());
    const auto pointAt = [&](int part, double along) {
        const double at = first + angle * part / parts;
        return fromCircle.map(
            center + QPointF(std::cos(at) - along * std::sin(at), std::sin(at) + along * std::cos(at)) * radius);
    };
    for (int part = 1; part <= parts; ++part)
        cubicTo(pointAt(part - 1, handle), pointAt(part, -handle), part == parts ? end : pointAt(part, 0));
    if (parts == 0)
        lineTo(end);
}

void Pen::close() {
    if (!subpaths.empty())
        subpaths.back().closed = true;
    at_ = start_;
}

bool Pen::follow(const QString& data) {
    static const QHash<QChar, int> counts{{'M', 2}, {'L', 2}, {'H', 1}, {'V', 1}, {'C', 6},
                                          {'S', 4}, {'Q', 4}, {'T', 2}, {'A', 7}, {'Z', 0}};
    QChar letter;
    QChar before;
    QPointF control;
    for (Scanner scanner(data); !scanner.atEnd();) {
        if (scanner.atLetter())
            letter = scanner.character();
        else if (before == 'Z')
            return false;
        else if (before == 'M')
            letter = letter.isUpper() ? 'L' : 'l';
        const QChar command = letter.toUpper();
        if (!counts.contains(command) || (before.isNull() && command != 'M'))
            return false;
        std::array<double, 7> values{};
        for (int i = 0; i < counts[command]; ++i) {
            const auto value =
                command == 'A' && (i == 3 || i == 4) ? std::optional<double>(scanner.flag()) : scanner.number();
            if (!value)
                return false;
            values[i] = *value;
        }
        const QPointF base = letter.isUpper() ? QPointF() : at_;
        const auto point = [&](int i) { return base + QPointF(values[i], values[i + 1]); };
        const auto reflected = [&](QStringView after) { return after.contains(before) ? 2 * at_ - control : at_; };
        const auto quadTo = [&](QPointF end) { cubicTo((at_ + 2 * control) / 3, (end + 2 * control) / 3, end); };
        switch (command.toLatin1()) {
        case 'M': moveTo(point(0)); break;
        case 'L': lineTo(point(0)); break;
        case 'H': lineTo({base.x() + values[0], at_.y()}); break;
        case 'V': lineTo({at_.x(), base.y() + values[0]}); break;
        case 'C':
            control = point(2);
            cubicTo(point(0), control, point(4));
            break;
        case 'S':
            cubicTo(reflected(u"CS"), point(0), point(2));
            control = point(0);
            break;
        case 'Q':
            control = point(0);
            quadTo(point(2));
            break;
        case 'T':
            control = reflected(u"QT");
            quadTo(point(0));
            break;
        case 'A': arcTo({values[0], values[1]}, values[2], values[3] != 0, values[4] != 0, point(5)); break;
        default: close();
        }
        before = command;
    }
    return true;
}

} // namespace topple::svg
