#pragma once

#include "io/formats/svg/svg_values.h"

#include <QTransform>

namespace topple::svg {

/// From the attribute `transform`, whose numbers have no units. Nothing if it is no list of transforms.
std::optional<QTransform> transformOfAttribute(QStringView text);

/// From the CSS property `transform`, `translate`, `rotate` or `scale`, in lower case. Percentages are of the box.
std::optional<QTransform> transformOfProperty(const QString& name, QStringView text, QSizeF box,
                                              const Metrics& metrics = {});

/// A `transform-origin`, from the top left corner of the box.
std::optional<QPointF> originOf(QStringView text, QSizeF box, const Metrics& metrics = {});

/// Takes a `viewBox` into its viewport, as that value of `preserveAspectRatio` says.
QTransform fitting(const QRectF& viewBox, const QRectF& viewport, const QString& fit);

} // namespace topple::svg
