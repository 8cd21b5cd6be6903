#include "io/formats/base/format.h"

namespace topple {

std::optional<Place> placeNamed(const QString& name) {
    if (name == "centre" || name == "center")
        return Place::Centre;
    return name == "origin" ? std::optional(Place::Origin) : std::nullopt;
}

bool JsonFormat::recognises(const Contents& contents) const {
    return contents.isJson() && recognisesJson(contents.json().root());
}

SceneFile JsonFormat::read(const Contents& contents, const FormatOptions& options, Report& report) const {
    report.addBadBytesOf(contents.json());
    return readJson(contents.json().root(), options, report);
}

} // namespace topple
