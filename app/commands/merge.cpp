#include "app/commands/commands.h"
#include "io/formats/disk.h"
#include "io/formats/merge/scene_merge.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

ExitStatus mergeFiles(const QCommandLineParser& line) {
    constexpr std::size_t kMostNotes = 20;
    const QStringList paths = line.positionalArguments();
    const auto contentsOf = [](const QString& path) {
        return withFileContents(path, [](const QByteArray& bytes) { return bytes; });
    };
    MergeResult result;
    try {
        result = mergeScenes(contentsOf(paths[0]), contentsOf(paths[1]), contentsOf(paths[2]));
    } catch (const FileError&) {
        // git reports a conflict all the same, and the file has no markers to show what it lacks.
        printDiagnostic(tr("note"),
                        tr("nothing was merged, so the file lacks all of their changes. Mend the error below "
                           "in its branch, and merge again"));
        throw;
    }
    writeFile(paths[1], result.text);
    for (const std::string& note : std::span(result.notes).first(std::min(kMostNotes, result.notes.size())))
        printDiagnostic(tr("note"), toQt(note));
    if (result.notes.size() > kMostNotes)
        printDiagnostic(tr("note"), tr("and %L1 more").arg(result.notes.size() - kMostNotes));
    for (const std::string& conflict : result.conflicts)
        printDiagnostic(tr("conflict"), toQt(conflict));
    return result.conflicts.empty() ? ExitStatus::Done : ExitStatus::Differences;
}

} // namespace

Command mergeCommand() {
    return {"merge",
            tr("Merges two versions of a scene into OURS, as a git merge driver"),
            {{"BASE", tr("The version that both come from")},
             {"OURS", tr("One version, which the result replaces")},
             {"THEIRS", tr("The other version")}},
            {},
            mergeFiles};
}

} // namespace topple
