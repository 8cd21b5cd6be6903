#include "io/formats/topple_format.h"

#include "io/formats/base/pictures.h"
#include "io/formats/topple/scene_file.h"
#include "model/workspace/qt_text.h"

namespace topple {

bool ToppleFormat::recognisesJson(const Json& root) const {
    return isToppleScene(root);
}

SceneFile ToppleFormat::readJson(const Json& root, const FormatOptions&, Report& report) const {
    return readToppleScene(
        root, [](std::string_view, const Bytes& bytes) { return pictureOf(toQtBytes(bytes)); }, report);
}

QByteArray ToppleFormat::write(const SceneFile& file, const FormatOptions&, Report&) const {
    return toQtBytes(writeToppleScene(file));
}

} // namespace topple
