#include "widgets/canvas/image_dialog.h"

#include "io/formats/base/pictures.h"
#include "model/edit/shapes/image_fitting.h"
#include "model/geometry/tracing.h"
#include "model/scene/items/shape_geometry.h"
#include "widgets/common/form_dialog.h"
#include "widgets/style/theme.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QPainter>
#include <QRadioButton>
#include <QSlider>

namespace topple {
namespace {

/// A larger picture is traced at this size.
constexpr int kLongestTracedSide = 1024;
constexpr QSize kPreviewSize{340, 230};
constexpr int kFinestDetail = 10;

Tracing tracingOf(const QImage& picture) {
    const QSize size =
        picture.size()
            .boundedTo(picture.size().scaled(kLongestTracedSide, kLongestTracedSide, Qt::KeepAspectRatio))
            .expandedTo({1, 1});
    const QImage alpha =
        picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_Alpha8);
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < alpha.height(); ++y)
        bytes.insert(bytes.end(), alpha.constScanLine(y), alpha.constScanLine(y) + alpha.width());
    return {bytes, alpha.width(), alpha.height()};
}

/// Maps the detail to a tolerance between 5% of the picture and a third of a pixel.
float toleranceOf(int detail, const QImage& picture) {
    const auto coarsest = 0.05F * float(std::min(kLongestTracedSide, std::max(picture.width(), picture.height())));
    return std::max(0.33F, coarsest * std::pow(0.6F, float(detail)));
}

QPixmap previewOf(const QImage& picture, Vec2 size, const std::vector<Points>& outlines) {
    QPixmap preview(kPreviewSize);
    preview.fill(theme().canvas);
    QPainter painter(&preview);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const double scale = std::min((kPreviewSize.width() - 16) / size.x, (kPreviewSize.height() - 16) / size.y);
    painter.translate(QRectF(preview.rect()).center());
    painter.setOpacity(outlines.empty() ? 1 : 0.6);
    painter.drawImage(QRectF(-size.x * scale / 2, -size.y * scale / 2, size.x * scale, size.y * scale), picture);
    painter.setOpacity(1);
    for (const Points& outline : outlines) {
        for (const Points& loop : loopsOf(outline)) {
            QPolygonF corners;
            for (const Vec2 point : loop)
                corners << QPointF(point.x, -point.y) * scale;
            painter.setPen(QPen(theme().accent, 1.5));
            painter.drawPolygon(corners);
            painter.setPen(QPen(theme().foreground, 3.5, Qt::SolidLine, Qt::RoundCap));
            painter.drawPoints(corners);
        }
    }
    return preview;
}

} // namespace

std::optional<Scene> askHowToInsert(QWidget* parent, Image image) {
    const QImage picture = decoded(image.picture);
    const QImage small =
        picture.scaled((2 * kPreviewSize).boundedTo(picture.size()), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const Tracing tracing = tracingOf(picture);
    FormDialog dialog(parent, tr("Insert Picture"));
    auto* preview = new QLabel;
    dialog.form().addRow(preview);
    auto* body = dialog.add(tr("Make"), "body", new QRadioButton(tr("A &body, traced from what is opaque")));
    auto* backdrop = dialog.add({}, "backdrop", new QRadioButton(tr("A back&drop")));
    QDoubleSpinBox* width = dialog.addNumber(tr("&Width"), "width", 0.05, 10'000, " m");
    width->setValue(image.width);
    auto* detail = dialog.add(tr("D&etail"), "detail", new QSlider(Qt::Horizontal));
    detail->setRange(0, kFinestDetail);
    detail->setValue(kFinestDetail / 2);
    detail->setPageStep(1);
    QLabel* count = dialog.add({}, "count", new QLabel);

    std::vector<Points> outlines;
    const auto update = [&] {
        image.width = float(width->value());
        image.height = image.width * float(picture.height()) / float(picture.width());
        outlines.clear();
        QString note = tr("Nothing in it is opaque and large enough");
        try {
            if (body->isChecked())
                outlines = tracing.outlines({image.width, image.height}, toleranceOf(detail->value(), picture));
        } catch (const TooIntricate&) {
            note = tr("It is too intricate; choose less detail");
        }
        std::size_t points = 0;
        for (const Points& outline : outlines)
            points += outline.size();
        detail->setEnabled(body->isChecked());
        count->setText(!body->isChecked() ? tr("Nothing collides with it")
                       : outlines.empty() ? note
                                          : tr("%L1 points").arg(points));
        preview->setPixmap(previewOf(small, {image.width, image.height}, outlines));
    };
    const bool isCutOut = std::ranges::any_of(
        std::array{QPoint(), picture.rect().topRight(), picture.rect().bottomLeft(), picture.rect().bottomRight()},
        [&](QPoint corner) { return qAlpha(picture.pixel(corner)) < 128; });
    (isCutOut ? body : backdrop)->setChecked(true);
    QObject::connect(body, &QRadioButton::toggled, &dialog, update);
    QObject::connect(width, &QDoubleSpinBox::valueChanged, &dialog, update);
    QObject::connect(detail, &QSlider::valueChanged, &dialog, update);
    update();
    if (!dialog.ask(tr("Insert")))
        return std::nullopt;
    if (body->isChecked())
        return outlines.empty() ? Scene() : tracedScene(std::move(image), outlines);
    Scene scene;
    ofKind<Image>(scene).add(std::move(image));
    return scene;
}

} // namespace topple
