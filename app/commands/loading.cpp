#include "app/commands/loading.h"

#include "model/physics/engine.h"
#include "model/systems/run_warnings.h"
#include "model/workspace/qt_text.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>

namespace topple {
namespace {

FileAccess accessGivenBy(const QCommandLineParser& line) {
    const QStringList folders = line.values("pictures");
    for (const QString& folder : folders) {
        if (!QFileInfo(folder).isDir())
            throw UsageError{tr("--pictures takes a folder, and \"%1\" is none").arg(folder)};
    }
    return {folders};
}

/// A file that is older than the scene is no edit of its picture, but another of the same name. A checkout or an
/// unpacked archive writes the two in either order, which the margin allows for.
bool isEditedSince(const QString& picture, const QString& scene) {
    constexpr int kMarginSeconds = 60;
    return QFileInfo(picture).lastModified().addSecs(kMarginSeconds) > QFileInfo(scene).lastModified();
}

void settlePendingPictures(ReadResult& read, const QString& path, const FileAccess& access, EditedPictures edited) {
    std::vector<PendingPicture> taken;
    QHash<QString, QString> foldersToAllow; // By the folder of a file.
    for (const PendingPicture& pending : read.pendingPictures) {
        const std::string name = toStd(pending.file.right(80));
        const QString folder = QFileInfo(pending.path).path();
        if (!foldersToAllow.contains(folder))
            foldersToAllow.insert(folder, QDir::toNativeSeparators(folderToAllow({pending.path}, folderOfScene(path))));
        const std::string option = fmt::format("--pictures \"{}\"", toStd(foldersToAllow.value(folder)));
        if (pending.reason == PendingPicture::Reason::Outside) {
            read.report.add(
                name, fmt::format("lies outside the scene's folder, and was not taken; to allow it, add {}", option));
        } else if (access.allows(pending.path) ||
                   (edited == EditedPictures::Take && isEditedSince(pending.path, path))) {
            taken.push_back(pending);
            read.report.addMinor(name, "the picture's file has changed, and was read again");
        } else {
            read.report.addMinor(
                name,
                fmt::format("differs from the picture in the scene, which was kept; to take the file, add {}", option));
        }
    }
    takePictures(read.file.design, taken, read.report);
}

} // namespace

QList<QCommandLineOption> readingOptions() {
    return {{"pixels-per-metre", tr("The scale of Matter.js, SVG and PhysicsEditor files"), "N", "100"},
            {"pictures", tr("A folder that the scene may take its pictures from. May be repeated."), "FOLDER"}};
}

QCommandLineOption fromStartOption() {
    return {"from-start", tr("Ignores the moment that the file was saved at")};
}

FormatOptions formatOptions(const QCommandLineParser& line) {
    return {numberOption(line, "pixels-per-metre", 0.001, 100'000)};
}

ReadResult loadScene(const QString& path, const QCommandLineParser& line, EditedPictures edited) {
    const FileAccess access = accessGivenBy(line);
    ReadResult read = readSceneFile(path, formatOptions(line), access);
    settlePendingPictures(read, path, access, edited);
    if (line.optionNames().contains("from-start"))
        read.file.moment.reset();
    printReport(path, read.report);
    return read;
}

ReadResult loadSceneToRun(const QString& path, const QCommandLineParser& line, EditedPictures edited) {
    ReadResult read = loadScene(path, line, edited);
    const SceneFile& file = read.file;
    if (file.recording) // Its bodies were never all there at once.
        return read;
    if (const auto crowd = Engine(file.design, file.moment.value_or(Moment{})).crowding())
        throw FileError(toStd(path), crowd->reason);
    for (const Warning& warning : allWarningsOf(file.design)) {
        const QString text = path + ": " + toQt(warning.problem.text());
        printWarning(warning.autoMends ? tr("%1 (auto accuracy mends this)").arg(text) : text);
    }
    return read;
}

} // namespace topple
