#include "app/commands/commands.h"

#include "app/commands/loading.h"
#include "app/commands/outputs.h"
#include "io/formats/disk.h"
#include "io/formats/file_names.h"
#include "io/formats/saving.h"

namespace topple {
namespace {

QStringList formatIds() {
    QStringList ids;
    for (const Format* format : allFormats())
        ids << format->id;
    return ids;
}

const Format& targetFormat(const QCommandLineParser& line, const QString& path) {
    if (!line.isSet("to"))
        return sceneFormatFor(path);
    const Format* format = findFormat(line.value("to").toLower());
    if (!format)
        throw UsageError{tr("--to must be one of %1, not \"%2\"").arg(formatIds().join(", "), line.value("to"))};
    if (fitOfName(path, "json") == NameFit::Misleads)
        printWarning(path + ": " + adviceOnName(path, "json"));
    return *format;
}

ExitStatus convertFile(const QCommandLineParser& line) {
    const QString input = line.positionalArguments().at(0);
    const QString output = line.positionalArguments().at(1);
    const Format& format = targetFormat(line, output);
    const ReadResult read =
        loadScene(input, line, &format == &nativeFormat() ? EditedPictures::Leave : EditedPictures::Take);
    refuseToReplace(input, read, output, &format);
    Report report;
    writeFile(output, bytesToSaveAt(output, read.file, format, formatOptions(line), report));
    printReport(output, report);
    return ExitStatus::Done;
}

} // namespace

Command convertCommand() {
    return {
        "convert",
        tr("Converts a scene to another format, naming what is lost"),
        {{"IN", tr("A scene in any format")}, {"OUT", tr("The file to write")}},
        {{"to",
          tr("One of %1. By default the one in OUT's name (level.rube.json), else topple.").arg(formatIds().join(", ")),
          "FORMAT"}},
        convertFile};
}

} // namespace topple
