#pragma once

#include "widgets/tools/span_tool.h"

namespace topple {

/// From corner to corner.
class BoxTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

private:
    QString title() const override { return tr("Draw Box"); }
    Body bodyFor(const Span& span) const override;
    QString dimensionsOf(const Body& body) const override;
};

/// From the centre to the edge.
class CircleTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

private:
    QString title() const override { return tr("Draw Circle"); }
    Body bodyFor(const Span& span) const override;
    QString dimensionsOf(const Body& body) const override;
};

/// From the centre of one cap to that of the other.
class CapsuleTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

private:
    QString title() const override { return tr("Draw Capsule"); }
    Body bodyFor(const Span& span) const override;
    QString dimensionsOf(const Body& body) const override;
};

} // namespace topple
