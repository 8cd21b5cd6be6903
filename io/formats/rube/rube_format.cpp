#include "io/formats/rube/rube_format.h"

#include "io/formats/foreign/export.h"

namespace topple {
namespace {

bool isRubeScene(const Contents& contents) {
    const Json root = contents.root();
    return root["body"].isArray() || root["metaworld"].exists() || root["autoClearForces"].exists() ||
           root["continuousPhysics"].exists();
}

SceneFile readRubeFile(const Contents& contents, const FormatOptions&, Report& report) {
    if (contents.root()["metaworld"].exists()) {
        throw FileError({}, "this is the R.U.B.E. editor's own .rube document. Export it from the editor as "
                            "JSON (File > Export Scene), and open that file");
    }
    return {rube::readScene(contents.root(), report)};
}

QByteArray writeRubeFile(const SceneFile& file, const FormatOptions&, Report& report) {
    Scene scene = sceneToExport(file, {}, report);
    tagWhatActsInWorld(scene, true, report);
    return rube::writeScene(scene, report);
}

} // namespace

/// The JSON that the R.U.B.E. editor exports and b2dJson loads.
const Format& rubeFormat() {
    static const Format format{"rube", "R.U.B.E.", false, true, isRubeScene, readRubeFile, writeRubeFile};
    return format;
}

} // namespace topple
