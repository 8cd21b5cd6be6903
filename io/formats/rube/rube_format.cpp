#include "io/formats/rube/rube_format.h"

#include "io/formats/foreign/export.h"
#include "io/formats/rube/rube_reader.h"
#include "io/formats/rube/rube_writer.h"

#include <QObject>

namespace topple {

bool RubeFormat::recognisesJson(const Json& root) const {
    return root["body"].isArray() || root["metaworld"].exists() || root["autoClearForces"].exists() ||
           root["continuousPhysics"].exists();
}

SceneFile RubeFormat::readJson(const Json& root, const FormatOptions&, Report& report) const {
    if (root["metaworld"].exists()) {
        throw FileError({}, "this is the R.U.B.E. editor's own .rube document. Export it from the editor as "
                            "JSON (File > Export Scene), and open that file");
    }
    return {rube::readScene(root, report)};
}

QByteArray RubeFormat::write(const SceneFile& file, const FormatOptions&, Report& report) const {
    Scene scene = sceneToExport(file, {}, report);
    tagWhatActsInWorld(scene, true, report);
    return rube::writeScene(scene, report);
}

} // namespace topple
