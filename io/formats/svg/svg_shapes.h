#pragma once

#include "io/formats/base/format.h"
#include "io/formats/svg/svg_path.h"
#include "io/formats/svg/svg_tree.h"
#include "model/regions/regions.h"

namespace topple::svg {

/// Makes the shapes of drawn elements, in the scene's frame, within one allowance for a whole file.
class ShapeMaker {
public:
    ShapeMaker(QSizeF page, Report& report) : page_(page), report_(report) {}

    static bool isDrawn(const Element& element);

    struct Made {
        std::vector<Shape> shapes;
        bool isSolid = false;
    };
    /// Solid shapes by the fill rule, if there is one and it encloses anything. Otherwise chains, if it is stroked.
    /// Throws FileError and TooIntricate.
    Made shapesOf(const Element& element, const QTransform& toScene, std::optional<FillRule> fill, bool isStroked);

    /// Of an attribute; 0 if it is missing. Throws FileError.
    double lengthIn(const Element& element, const QString& name) const;

private:
    void draw(Pen& pen, const Element& element) const;
    void drawRectangle(Pen& pen, const Element& element) const;
    /// A circle or a box, if the transform leaves it one.
    std::optional<Shape> plainShapeOf(const Element& element, const Pen& pen) const;

    QSizeF page_;
    Report& report_;
    Cutter cutter_;
    std::size_t pointAllowance_ = 200'000;
};

} // namespace topple::svg
