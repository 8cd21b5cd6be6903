#include "io/formats/matter/matter_format.h"

#include "io/formats/foreign/export.h"
#include "io/formats/matter/matter_node.h"
#include "io/formats/matter/matter_reader.h"
#include "io/formats/matter/matter_writer.h"

namespace topple {
namespace {

bool looksLikeMatterBodies(const Json& list) {
    if (!list.isArray())
        return false;
    for (const Json item : list) {
        // Topple's own files and reports, and ammo.js states, have a list of bodies too.
        if (item["shapes"].exists() || item["linearVelocity"].isArray() || item["activationState"].exists() ||
            item["rotation"].isObject())
            return false;
        if ((item["x"].exists() && item["y"].exists()) || item["vertices"].exists() || item["circleRadius"].exists() ||
            (item["type"].isString() && (item["position"].isObject() || item["isStatic"].exists())))
            return true;
    }
    return list.size() == 0;
}

} // namespace

bool MatterFormat::recognisesJson(const Json& root) const {
    if (root.isArray())
        return !matter::referencePrefixOf(root).empty() || looksLikeMatterBodies(root);
    return looksLikeMatterBodies(root["bodies"]) || looksLikeMatterBodies(root["world"]["bodies"]) ||
           looksLikeMatterBodies(root["engine"]["world"]["bodies"]) || root["composites"].isArray();
}

SceneFile MatterFormat::readJson(const Json& root, const FormatOptions& options, Report& report) const {
    return {matter::readScene(root, options, report)};
}

QByteArray MatterFormat::write(const SceneFile& file, const FormatOptions& options, Report& report) const {
    return matter::writeScene(sceneToExport(file, {.hiding = true}, report), options, report);
}

QByteArray MatterArrayFormat::write(const SceneFile& file, const FormatOptions& options, Report& report) const {
    Scene scene = sceneToExport(file, {.hiding = true}, report);
    if (!std::exchange(ofKind<Image>(scene), {}).empty())
        report.addMinor("images", "this format has no images");
    return matter::writeBareArray(scene, options, report);
}

} // namespace topple
