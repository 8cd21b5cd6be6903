#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// Each element of a drawing becomes a static body that is solid where it is painted. Nothing outside the file is read.
class SvgReader : public Reader {
public:
    QString title() const override { return "SVG"; }
    bool usesPixels() const override { return true; }

    bool recognises(const Contents& contents) const override;
    SceneFile read(const Contents& contents, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
