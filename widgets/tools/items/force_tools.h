#pragma once

#include "widgets/tools/base/span_tool.h"

// These tools add forces, emitters and paths. Each chooses values that suit the zoom and the bodies, so that the effect
// shows at once.

namespace topple {

/// The drag goes from a body in the direction of the push. A longer drag pushes harder.
class ThrustTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    Vec2 forceFor(const Span& span, BodyId body) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// The drag goes from the attractor to where it pulls as hard as the Earth.
class AttractorTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    float reachOf(const Span& span) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// The drag goes from corner to corner of the fluid.
class FluidTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    Points outlineFor(const Span& span) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// The drag goes along the velocity, from the emitter's place or from the body that is to be its template.
class EmitterTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// The drag goes from a body to where it turns back.
class PathTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

} // namespace topple
