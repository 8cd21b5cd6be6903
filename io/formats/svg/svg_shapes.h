#pragma once

#include "io/formats/base/format.h"
#include "io/formats/svg/svg_path.h"
#include "io/formats/svg/svg_style.h"

namespace topple::svg {

/// The geometry of one element.
class Geometry {
public:
    Geometry(const Element& element, const Style& style, Report& report)
        : element_(element), style_(style), report_(report) {}

    static bool isDrawn(const Element& element);

    /// Reads an attribute, or the property that overrides it. Gives nothing if that is missing, "auto" or unknown.
    std::optional<double> lengthIn(const QString& name) const;
    QPointF pointIn(const char* x, const char* y) const;

    void draw(Pen& pen) const;
    /// A circle or a box, if what the pen has drawn of it is one.
    std::optional<Shape> plainShape(const Pen& pen) const;

private:
    QPointF radii() const;
    void drawRectangle(Pen& pen) const;
    QString pathData() const;

    const Element& element_;
    const Style& style_;
    Report& report_;
};

} // namespace topple::svg
