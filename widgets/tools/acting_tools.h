#pragma once

#include "widgets/tools/span_tool.h"

// Tools for what acts in a run. Each chooses figures that suit the zoom and the bodies, so that something shows at
// once.

namespace topple {

/// From a body, in the direction of the push. A longer drag pushes harder.
class ThrustTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    Vec2 forceFor(const Span& span, BodyId body) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// From its place to where it pulls as hard as the Earth.
class AttractorTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    float reachOf(const Span& span) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// From corner to corner.
class FluidTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    Points outlineFor(const Span& span) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// From its place, or from the body that is to be its template, along the velocity.
class EmitterTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// From a body to where it turns back.
class PathTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

} // namespace topple
