#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// The JSON that the R.U.B.E. editor exports and b2dJson loads.
class RubeFormat : public JsonFormat {
public:
    bool linksPictures() const override { return true; }
    QString id() const override { return "rube"; }
    QString title() const override { return "R.U.B.E."; }
    bool recognisesJson(const Json& root) const override;
    SceneFile readJson(const Json& root, const FormatOptions& options, Report& report) const override;
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
