#pragma once

#include "io/formats/svg/svg_coverage.h"
#include "io/formats/svg/svg_shapes.h"
#include "io/formats/svg/svg_strokes.h"
#include "io/formats/svg/svg_styling.h"

#include <memory>

namespace topple::svg {

/// What one element paints, as shapes in the scene's frame.
struct PaintedElement {
    const Element* element = nullptr;
    QString name;
    QString group;
    std::optional<Color> color;
    std::vector<Shape> shapes;
    bool isBackdrop = false; ///< It fills the page, behind everything else.
};

/// What a visit to the elements is for.
enum class Purpose : std::uint8_t { Paint, Clip, LuminanceMask, AlphaMask, FillBox, StrokeBox };

/// What the content of a clip or a mask lets through.
struct Opening {
    Region region;
    bool isKnown = true; ///< It has no text or picture.
};

/// What an element takes over from those around it.
struct Context {
    QTransform toScene;
    Style style;
    double opacity = 1;
    std::shared_ptr<const Region> clip;
    QString group;
    QString name; ///< The name of a `use`, which goes to what it shows.
    int depth = 0;
    Purpose purpose = Purpose::Paint;
    Opening* opening = nullptr; ///< Gathers a clip or a mask.
    Bounds* box = nullptr;      ///< Gathers a bounding box.
};

/// Turns the fill and stroke of shapes into painted elements, or into the clip, mask or box that their context gathers.
class Painter {
public:
    Painter(Styling& styling, Report& report) : styling_(styling), report_(report) {}

    /// The page is empty if the drawing has no size. The transform is that of strokes that do not scale.
    void setPage(const Bounds& page, const QTransform& pixelsToScene);
    /// Throws FileError and TooIntricate, as do the two that narrow a clip.
    void paint(const Element& element, const Context& context);
    void narrowClip(Context& context, Region region);
    void narrowClip(Context& context, const QRectF& viewport);
    std::vector<PaintedElement> finish();

private:
    Coverage filled(const Geometry& geometry, const Pen& pen, const QString& rule);
    Coverage withStroke(const Coverage& fill, const Stroke& stroke, const std::vector<Subpath>& lines,
                        double pathLength);
    bool isBackdrop(const Element& element, Coverage coverage, const Context& context);
    void add(const Element& element, Coverage coverage, const std::optional<Paint>& paint, const Context& context,
             Cutter& cutter);
    void addToOpening(Region region, Color color, const Context& context);

    Styling& styling_;
    Report& report_;
    Allowance drawnPoints_{200'000, "a drawing may come to at most 200,000 points"};
    Allowance derivedPoints_{1'000'000, "strokes and clips may come to at most 1,000,000 points"};
    Allowance clipping_{100'000'000, TooIntricate::cause()};
    Cutter cutter_;
    Cutter strokeCutter_; ///< Wide strokes have an allowance of their own, as a drawing can do without their width.
    Bounds page_;
    QTransform pixelsToScene_;
    std::vector<PaintedElement> painted_;
    std::size_t backdrops_ = 0; ///< This many of the first painted elements fill the page.
};

} // namespace topple::svg
