#include "app/commands/convert.h"

#include "io/formats/disk.h"

#include <QFileInfo>

namespace topple {
namespace {

QStringList formatIds() {
    QStringList ids;
    for (const Format* format : allFormats())
        ids << format->id();
    return ids;
}

/// From --to, else from a name such as "level.rube.json", else Topple's own.
const Format& targetFormat(const QCommandLineParser& line, const QString& path) {
    if (line.isSet("to")) {
        if (const Format* format = findFormat(line.value("to").toLower()))
            return *format;
        throw UsageError{
            QObject::tr("--to must be one of %1, not \"%2\"").arg(formatIds().join(", "), line.value("to"))};
    }
    const QString name = QFileInfo(path).fileName().toLower();
    for (const Format* format : allFormats()) {
        if (name.endsWith('.' + format->id() + ".json"))
            return *format;
    }
    return nativeFormat();
}

ExitStatus convertFile(const QCommandLineParser& line) {
    const QString output = line.positionalArguments().at(1);
    const Format& format = targetFormat(line, output);
    const SceneFile file = loadScene(line.positionalArguments().at(0), line);
    Report report;
    writeFile(output, format.write(file, formatOptions(line), report));
    printReport(output, report);
    return ExitStatus::Done;
}

} // namespace

Command convertCommand() {
    return {"convert",
            QObject::tr("Converts a scene to another format, naming what is lost"),
            {{"IN", QObject::tr("A scene in any format")}, {"OUT", QObject::tr("The file to write")}},
            {{"to",
              QObject::tr("One of %1. By default the one in OUT's name (level.rube.json), else topple.")
                  .arg(formatIds().join(", ")),
              "FORMAT"},
             scaleOption()},
            convertFile};
}

} // namespace topple
