#include "app/commands/commands.h"

#include "app/commands/loading.h"
#include "app/commands/outputs.h"
#include "io/exporters/live_page.h"
#include "io/formats/disk.h"
#include "io/formats/file_names.h"
#include "io/formats/saving.h"

namespace topple {
namespace {

QStringList formatIds() {
    QStringList ids;
    for (const Format* format : allFormats())
        ids << format->id;
    return ids << livePageFormat().id;
}

const Format& targetFormat(const QCommandLineParser& line, const QString& path) {
    const bool isNamedAsPage = QStringList{"html", "htm"}.contains(QFileInfo(path).suffix().toLower());
    if (!line.isSet("to"))
        return isNamedAsPage ? livePageFormat() : sceneFormatFor(path);
    const bool isPage = line.value("to").toLower() == livePageFormat().id;
    const Format* format = isPage ? &livePageFormat() : findFormat(line.value("to").toLower());
    if (!format)
        throw UsageError{tr("--to must be one of %1, not \"%2\"").arg(formatIds().join(", "), line.value("to"))};
    if (const QString ending = isPage ? "html" : "json";
        fitOfName(path, ending) == NameFit::Misleads && !(isPage && isNamedAsPage))
        printWarning(path + ": " + adviceOnName(path, ending));
    return *format;
}

ExitStatus convertFile(const QCommandLineParser& line) {
    const QString input = line.positionalArguments().at(0);
    const QString output = line.positionalArguments().at(1);
    const Format& format = targetFormat(line, output);
    const EditedPictures edited = &format == &nativeFormat() ? EditedPictures::Leave : EditedPictures::Take;
    const ReadResult read =
        &format == &livePageFormat() ? loadSceneToRun(input, line, edited) : loadScene(input, line, edited);
    refuseToReplace(input, read, output, &format);
    Report report;
    writeFile(output, bytesToSaveAt(output, read.file, format, formatOptions(line), report));
    printReport(output, report);
    return ExitStatus::Done;
}

} // namespace

Command convertCommand() {
    return {"convert",
            tr("Converts a scene to another format, or to a web page that runs it"),
            {{"IN", tr("A scene in any format")}, {"OUT", tr("The file to write")}},
            {{"to",
              tr("One of %1. By default the one in OUT's name (level.rube.json, page.html), else topple.")
                  .arg(formatIds().join(", ")),
              "FORMAT"},
             fromStartOption()},
            convertFile};
}

} // namespace topple
