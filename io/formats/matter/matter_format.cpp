#include "io/formats/matter/matter_format.h"

#include "io/formats/foreign/export.h"
#include "io/formats/matter/matter_node.h"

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

bool isMatterScene(const Contents& contents) {
    const Json root = contents.root();
    if (root.isArray())
        return !matter::referencePrefixOf(root).empty() || looksLikeMatterBodies(root);
    return looksLikeMatterBodies(root["bodies"]) || looksLikeMatterBodies(root["world"]["bodies"]) ||
           looksLikeMatterBodies(root["engine"]["world"]["bodies"]) || root["composites"].isArray();
}

SceneFile readMatterFile(const Contents& contents, const FormatOptions& options, Report& report) {
    return {matter::readScene(contents.root(), options, report)};
}

QByteArray writeMatterFile(const SceneFile& file, const FormatOptions& options, Report& report) {
    return matter::writeScene(sceneToExport(file, {.hiding = true}, report), options, report);
}

QByteArray writeMatterArray(const SceneFile& file, const FormatOptions& options, Report& report) {
    Scene scene = sceneToExport(file, {.hiding = true}, report);
    if (!std::exchange(ofKind<Image>(scene), {}).empty())
        report.addMinor("images", "this format has no images");
    return matter::writeBareArray(scene, options, report);
}

} // namespace

/// Saved states of Matter.js, and exports of the MatterTools Inspector.
const Format& matterFormat() {
    static const Format format{"matter", "Matter.js", true, true, isMatterScene, readMatterFile, writeMatterFile};
    return format;
}

/// The bare array of rectangles and circles, whatever the scene. It is read as any saved state is.
const Format& matterArrayFormat() {
    static const Format format{"matter-array", "Matter.js bare array", true, false, isMatterScene,
                               readMatterFile, writeMatterArray};
    return format;
}

} // namespace topple
