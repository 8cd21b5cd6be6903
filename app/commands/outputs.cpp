#include "app/commands/outputs.h"

#include "io/formats/file_names.h"
#include "io/platform.h"

#include <QFileInfo>

namespace topple {

void checkOutputName(const QString& path, const QString& ending) {
    const NameFit fit = fitOfName(path, ending);
    if (fit == NameFit::Misleads)
        throw UsageError{path + ": " + adviceOnName(path, ending)};
    if (fit == NameFit::Unknown)
        printWarning(path + ": " + adviceOnName(path, ending));
}

void refuseToReplace(const QString& input, const QString& output) {
    if (QFileInfo(input).isFile() && platform::isSameFile(input, output))
        throw UsageError{tr("writing %1 would replace the input %2; choose another name").arg(output, input)};
}

void refuseToReplace(const QString& input, const ReadResult& scene, const QString& output, const Format* format) {
    if (format != &nativeFormat() || scene.format != &nativeFormat())
        refuseToReplace(input, output);
    if (namesPictureFile(scene.file.design, folderOfScene(input), output))
        throw UsageError{tr("writing %1 would replace a picture of the scene; choose another name").arg(output)};
}

const Format& sceneFormatFor(const QString& path) {
    checkOutputName(path, "json");
    const Format* named = formatNamedBy(path);
    return named ? *named : nativeFormat();
}

} // namespace topple
