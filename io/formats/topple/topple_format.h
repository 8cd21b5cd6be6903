#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// Every file is written in this version. Older ones are upgraded as they are read.
inline constexpr int kNewestFileVersion = 3;

/// Topple's own scene file, which loses nothing. Reading is in topple_reader.cpp, writing in topple_writer.cpp.
class ToppleFormat : public JsonFormat {
public:
    QString id() const override { return "topple"; }
    QString title() const override { return "Topple"; }
    bool recognisesJson(const Json& root) const override;
    SceneFile readJson(const Json& root, const FormatOptions& options, Report& report) const override;
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
